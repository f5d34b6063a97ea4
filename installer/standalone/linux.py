"""A portable archive, and a .deb where dpkg is at hand."""

import os
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path

from app import RESOURCES, __version__
from installer import SetupError, notify
from installer.standalone import FILES, NAME, release_name

_SHARED = {
    FILES / f"{NAME}.desktop": f"applications/{NAME}.desktop",
    FILES / "mime.xml": f"mime/packages/{NAME}.xml",
    RESOURCES / "icon.png": f"icons/hicolor/256x256/apps/{NAME}.png",
    RESOURCES / "icon.svg": f"icons/hicolor/scalable/apps/{NAME}.svg",
}


def check_tools() -> None:
    if not shutil.which("objdump"):
        raise SetupError("PyInstaller needs objdump. Install the package binutils.")


def package(work: Path, output: Path) -> list[Path]:
    packages = [archive(work / NAME, output)]
    if shutil.which("dpkg-deb"):
        packages.append(deb(work / NAME, work / "deb", output))
    else:
        notify("This system has no dpkg-deb, so there is no .deb.")
    return packages


def archive(app: Path, output: Path) -> Path:
    def unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    path = output / f"{release_name('linux')}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as tar:
        tar.add(app, NAME, filter=unowned)
    return path


def deb(app: Path, tree: Path, output: Path) -> Path:
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(app, tree / "opt" / NAME, symlinks=True, copy_function=os.link)
    for source, name in _SHARED.items():
        shutil.copyfile(source, _place(tree, f"usr/share/{name}"))
    _place(tree, f"usr/bin/{NAME}").symlink_to(f"/opt/{NAME}/{NAME}")
    _place(tree, f"usr/share/doc/{NAME}/licences").symlink_to(f"/opt/{NAME}/_internal/licences")

    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = (FILES / "control").read_text(encoding="utf-8")
    _place(tree, "DEBIAN/control").write_text(
        control.format(
            version=__version__,
            architecture=architecture,
            kibibytes=sum(file.lstat().st_size for file in tree.rglob("*")) // 1024,
            glibc=platform.libc_ver()[1],
        ),
        encoding="utf-8",
    )
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", tree], check=True)  # whatever the builder's umask
    path = output / f"{NAME}_{__version__}_{architecture}.deb"
    command = ["dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", str(tree), str(path)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return path


def _place(tree: Path, name: str) -> Path:
    (tree / name).parent.mkdir(parents=True, exist_ok=True)
    return tree / name
