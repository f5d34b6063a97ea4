"""A Windows machine in a folder: Wine, Python for Windows, and a clone of the lab.

It has no Visual C++ runtime and no network, and pip sees only the pinned wheels.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from installer import ROOT, SetupError
from installer.startup.requirements import PINS

PYTHON_VERSION = "3.12"
# The programs that are needed, and their Debian packages.
TOOLS = {
    "wine": "wine wine64 fonts-wine",
    "x86_64-w64-mingw32-gcc": "gcc-mingw-w64-x86-64-win32",
    "makensis": "nsis",
    "xvfb-run": "xvfb xauth",
    "openbox": "openbox",
    "xdotool": "xdotool",
    "import": "imagemagick",
    "git": "git",
}
# Qt links to two system libraries that Wine 8 lacks. It runs if these functions merely return 0.
_ABSENT_FROM_WINE = {
    "icuuc": """UCNV_FROM_U_CALLBACK_SUBSTITUTE UCNV_TO_U_CALLBACK_SUBSTITUTE
        ucnv_cbFromUWriteUChars ucnv_cbToUWriteUChars ucnv_close ucnv_countAvailable
        ucnv_fromUCountPending ucnv_fromUnicode ucnv_getAvailableName ucnv_getFromUCallBack
        ucnv_getMaxCharSize ucnv_getName ucnv_getStandardName ucnv_getToUCallBack ucnv_open
        ucnv_reset ucnv_setFromUCallBack ucnv_setToUCallBack ucnv_toUCountPending ucnv_toUnicode""",
    "mscms": """CloseColorProfile ColorProfileGetDisplayDefault ColorProfileGetDisplayUserScope
        GetColorProfile GetColorProfileFromHandle OpenColorProfileW WcsCreateIccProfile""",
}
# Typst and python-calamine take random bytes from a third. This passes them on from an older one.
_BCRYPTPRIMITIVES = """
#include <windows.h>
#include <ntsecapi.h>
BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
"""


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Machine:
    def __init__(self, home: Path) -> None:
        self.home, self.checkout = home, home / "checkout"
        self.drive, self._python = home / "prefix" / "drive_c", home / "python"
        self._system = self.drive / "windows" / "system32"
        overrides = "ucrtbase=n,b;mscms,msvcp140=n;mscoree,mshtml,winemenubuilder.exe,winedbg.exe="
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "QT_"))}
        self.variables |= {
            "WINEPREFIX": str(home / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": overrides,
            "WINEPATH": windows_path(self._python / "Library" / "bin"),
            "LANG": "C.UTF-8",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": windows_path(home / "wheels"),
        }

    def start(self, *command: str | Path) -> subprocess.Popen[str]:
        """Wine's Python can use pipes as its standard streams, but not files."""
        return subprocess.Popen(
            ["wine", *command],
            cwd=self.checkout,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )

    def run(self, *command: str | Path) -> str:
        lines = []
        with self.start(*command) as process:
            for line in process.stdout or ():
                lines.append(line)
                print(line, end="", flush=True)
        if process.returncode:
            raise SetupError(f"{' '.join(map(str, command))} ended with {process.returncode}.")
        return "".join(lines)

    def python(self, *arguments: str) -> None:
        self.run(self._python / "python.exe", *arguments)

    def prepare(self) -> None:
        """Set up what is missing, and bring the clone to the last commit."""
        if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
            raise SetupError(f"First run: sudo apt-get install {' '.join(missing)}")
        subprocess.run(["git", "init", "-q", self.checkout], check=True)
        for words in (["fetch", "-q", str(ROOT), "HEAD"], ["reset", "-q", "--hard", "FETCH_HEAD"]):
            subprocess.run(["git", *words], cwd=self.checkout, check=True)
        receipt, pins = self.home / "pins.txt", PINS.read_bytes()
        if not receipt.exists():
            self._install_python()
            self._start_wine()
        self._add_absent_libraries()
        if not receipt.exists() or receipt.read_bytes() != pins:
            self._fetch_wheels()
            receipt.write_bytes(pins)

    def _install_python(self) -> None:
        if not shutil.which("micromamba"):
            raise SetupError("Install micromamba, which fetches Python for Windows.")
        create = ["micromamba", "create", "-qy", "-p", str(self._python), "--platform=win-64"]
        subprocess.run(
            [*create, "-c", "conda-forge", f"python={PYTHON_VERSION}", "pip"], check=True
        )
        shutil.rmtree(self._python / "lib", ignore_errors=True)  # under Wine it would hide Lib
        shutil.copy(self._python / "LICENSE_PYTHON.txt", self._python / "LICENSE.txt")
        for library in list(self._python.rglob("msvcp140*.dll")):
            library.unlink()
        # Wine 8 has neither WMI nor CopyFile2, and Python has other ways for both.
        (self._python / "DLLs" / "_wmi.pyd").unlink()
        mend = "import _winapi\n\ndel _winapi.CopyFile2\n"
        (self._python / "Lib" / "sitecustomize.py").write_text(mend, encoding="utf-8")

    def _start_wine(self) -> None:
        for words in (["wineboot", "-i"], ["winecfg", "-v", "win10"]):
            subprocess.run(["wine", *words], env=self.variables, check=True)
        shutil.copy(self._python / "ucrtbase.dll", self._system)  # NumPy needs more than Wine's has

    def _add_absent_libraries(self) -> None:
        compile_c = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-", "-o"]
        sources = {
            library: "".join(f"void *{name}(void) {{ return 0; }}\n" for name in names.split())
            for library, names in _ABSENT_FROM_WINE.items()
        }
        sources["bcryptprimitives"] = _BCRYPTPRIMITIVES
        for library, source in sources.items():
            target = self._system / f"{library}.dll"
            subprocess.run([*compile_c, target], input=source, text=True, check=True)

    def _fetch_wheels(self) -> None:
        pip = [sys.executable, "-m", "pip", "download", "-q", "--dest", str(self.home / "wheels")]
        pip += ["--only-binary=:all:", "--platform=win_amd64", f"--python-version={PYTHON_VERSION}"]
        only_on_windows = ["pefile", "pywin32-ctypes"]  # which PyInstaller needs
        subprocess.run([*pip, "-r", str(PINS), *only_on_windows], check=True)
