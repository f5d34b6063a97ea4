"""Build the installer, and use it as a student would."""

import codecs
import shutil
import subprocess
import time
from pathlib import Path

from installer import ROOT, SetupError
from installer.standalone import NAME, TITLE, windows
from installer.trial import check, command_line, desktop, window
from installer.trial.program import Program
from installer.wine.machine import Machine, windows_path

_CLASSES = ".plab", "PerceptronLab.Lab"
_ASSOCIATION = r"HKCU\Software\Classes\.plab"


def build(machine: Machine) -> None:
    """Wine 8 with no 32-bit half runs neither NSIS itself nor its usual 32-bit installers."""
    machine.python("installer/build_app.py", "--unpackaged")
    print(*windows.package(machine.checkout / "build", machine.home, "-XTarget amd64-unicode"))


def try_out(machine: Machine) -> None:
    """It needs an X display with no window manager, such as xvfb-run gives."""
    if not (installers := sorted(machine.home.glob("*-setup.exe"))):
        raise SetupError("There is no installer yet. Build it first.")
    machine.variables.pop("WINEPATH")  # so that nothing comes from Python's own folder
    results = machine.home / "results" / "O'Brien R&D"
    shutil.rmtree(results, ignore_errors=True)
    results.mkdir(parents=True)
    with desktop.window_manager():
        try:
            folder = _install(machine, installers[-1])
            _use_the_window(machine, results)
            _try_the_program(machine, folder / f"{NAME}.exe", results / "trial")
            _uninstall(machine, folder)
        finally:
            desktop.photograph(results / "last.png")
            subprocess.run(["wineserver", "--kill"], env=machine.variables)
    print(f"Everything worked. Look at the pictures and files in {results}.")


def _registered(machine: Machine, key: str) -> bool:
    with machine.start("reg", "query", key) as query:
        query.communicate()
    return query.returncode == 0


def _forget_copied_association(machine: Machine) -> None:
    for key in (rf"HKLM\Software\Classes\{name}" for name in _CLASSES):
        if _registered(machine, key):
            machine.run("reg", "delete", key, "/f")


def _install(machine: Machine, installer: Path) -> Path:
    check(b'level="asInvoker"' in installer.read_bytes(), "it asks for no administrator")
    _forget_copied_association(machine)  # a trial that failed may have left it
    machine.run(installer, "/S")
    folders = list(machine.drive.glob(f"users/*/AppData/Local/Programs/{TITLE}"))
    check(folders, "it installs in the user's own folder")
    check(list(machine.drive.glob(f"users/**/{TITLE}.lnk")), "the Start menu has it")
    for_all = _registered(machine, _ASSOCIATION.replace("HKCU", "HKLM"))
    check(_registered(machine, _ASSOCIATION) and not for_all, ".plab is registered for the user")
    # Wine 8 looks up associations for the whole machine only, where Windows merges the user's in.
    for name in _CLASSES:
        keys = (rf"{root}\Software\Classes\{name}" for root in ("HKCU", "HKLM"))
        machine.run("reg", "copy", *keys, "/s", "/f")
    return folders[0]


def _save_as(title: str, path: Path) -> None:
    desktop.focus(title)
    desktop.enter(windows_path(path))
    desktop.wait_for(path.name, path.exists, 60)


def _use_the_window(machine: Machine, results: Path) -> None:
    lab, title = results / "lab(1).plab", "plab.*Perceptron Lab"
    shutil.copy(ROOT / "tests" / "data" / "release-1" / "labs" / "sparse.plab", lab)
    machine.start("start", "/unix", lab)
    desktop.focus(title)
    print("ok: a .plab opens by its association")
    desktop.press("ctrl+r")
    numbers = results / "numbers.csv"

    def simulated() -> bool:
        time.sleep(10)
        numbers.unlink(missing_ok=True)
        desktop.focus(title)
        desktop.press("ctrl+shift+e")
        _save_as("Export numbers", numbers)
        return b"_se" in numbers.read_bytes()

    desktop.wait_for("simulated points", simulated, 300)
    written = numbers.read_bytes()
    is_unambiguous = written.isascii() or written.startswith(codecs.BOM_UTF8)
    check(is_unambiguous, "a run's numbers are fit for Excel")
    desktop.focus(title)
    desktop.photograph(results / "window.png")
    desktop.press("ctrl+e")
    desktop.focus("Export plot")
    desktop.press("alt+v")
    time.sleep(5)  # the next dialog has the same title
    _save_as("Export plot", results / "plot.pdf")
    desktop.focus(title)
    desktop.press("alt+t", "w")
    desktop.focus("Worksheet")
    desktop.press("Return")
    time.sleep(5)
    _save_as("Worksheet", results / "sheet.pdf")
    desktop.wait_for("the key", (results / "sheet-key.pdf").exists)
    for name in ("plot.pdf", "sheet.pdf", "sheet-key.pdf"):
        check((results / name).read_bytes().startswith(b"%PDF"), f"the window writes {name}")
    desktop.focus(title)
    desktop.press("ctrl+s", "ctrl+q")
    desktop.wait_for("the window to close", lambda: not desktop.windows(title))


def _try_the_program(machine: Machine, path: Path, results: Path) -> None:
    program = Program(["wine", path], results, variables=machine.variables)
    command_line.try_out(program)
    window.use(program, typed=windows_path)


def _uninstall(machine: Machine, folder: Path) -> None:
    _forget_copied_association(machine)
    machine.run(folder / "Uninstall.exe", "/S")
    desktop.wait_for("the program's folder to go", lambda: not folder.exists())
    desktop.wait_for("the association to go", lambda: not _registered(machine, _ASSOCIATION))
    check(not list(machine.drive.glob(f"users/**/{TITLE}.lnk")), "uninstalling leaves nothing")
