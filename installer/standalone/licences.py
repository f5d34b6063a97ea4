"""Gather the licence of every library that went into the frozen app."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from installer import SetupError, notify
from installer.standalone import FILES

# A library that is written in Rust names its parts, and their licences, in the folder sboms.
# Their texts are not in its wheel, so files/more-licences holds them.
_LICENCE = re.compile(
    r"\.(dist|egg)-info/(licenses/|sboms/|LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE
)


def gather(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the files that were frozen. `folder` gets a folder for each library."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(FILES / "qt-licences", folder / "Qt")
    _copy(_python_licence(), folder / f"Python-{sys.version.split()[0]}" / "LICENSE.txt")
    frozen = {Path(source) for source in sources}
    for library in metadata.distributions():
        files = {Path(str(file.locate())) for file in library.files or ()}
        if files & frozen:
            _python_library(library, folder / f"{library.name}-{library.version}")
        frozen -= files
    if sys.platform == "linux":
        _system_libraries([path for path in frozen if path.match("lib*.so*")], folder / "system")


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).exists():
            return path
    raise SetupError("This Python has no LICENSE.txt for the app to carry.")


def _python_library(library: metadata.Distribution, folder: Path) -> None:
    texts = [file for file in library.files or () if _LICENCE.search(file.as_posix())]
    for text in texts:
        _copy(Path(str(text.locate())), folder.joinpath(*text.parts[1:]))
    name = library.name.lower().replace("_", "-")
    if name.startswith(("pyside6", "shiboken6")):
        folder.mkdir(exist_ok=True)
        (folder / "README.txt").write_text("See the folder Qt.\n", encoding="utf-8")
    elif all("sboms" in text.parts for text in texts):
        raise SetupError(f"{library.name} has no licence file for the app to carry.")
    if (of_its_parts := FILES / "more-licences" / name).is_dir():
        shutil.copytree(of_its_parts, folder, dirs_exist_ok=True)


def _system_libraries(libraries: list[Path], folder: Path) -> None:
    if not shutil.which("dpkg-query"):
        notify("Without dpkg, the licences of the system libraries in the app are left out.")
        return
    patterns = [f"*/{library.resolve().name}" for library in libraries]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    for package in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
        if (text := Path("/usr/share/doc", package, "copyright")).exists():
            _copy(text, folder / f"{package}.txt")
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")  # those cite these


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
