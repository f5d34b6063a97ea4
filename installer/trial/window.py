"""Open the window, read a page of the manual, and mark the class that command_line.py made."""

import time
from collections.abc import Callable
from pathlib import Path

from installer.trial import check, desktop, small_class
from installer.trial.program import Program, finish

_WINDOW = "Perceptron Lab$"


def try_out(program: Program) -> None:
    with desktop.window_manager():
        use(program, typed=str)


def use(program: Program, *, typed: Callable[[Path], str]) -> None:
    """`typed` gives what to type for a path in a file dialog."""
    with program.start() as process:
        try:
            desktop.focus(_WINDOW)
            desktop.photograph(program.folder / "home.png")
            _read_the_manual(program)
            _mark(program, typed)
            desktop.press("ctrl+q")
            desktop.wait_for("the lab to end", lambda: process.poll() is not None)
        finally:
            desktop.photograph(program.folder / "last.png")
            process.kill()
        print(finish(process, "The window"), end="")


def _read_the_manual(program: Program) -> None:
    desktop.press("alt+h", "f")
    desktop.focus("free entropy")
    desktop.photograph(program.folder / "manual.png")
    desktop.press("Escape")
    print("ok: the window shows a page of the manual")


def _mark(program: Program, typed: Callable[[Path], str]) -> None:
    desktop.focus(_WINDOW)
    desktop.press("alt+t", "m")
    time.sleep(3)
    for dialog, name in (("a lesson", "lesson.toml"), ("the hand-ins", small_class.ZIP)):
        desktop.press("space")
        desktop.focus(f"Choose {dialog}")
        desktop.enter(typed(program.folder / name))
        desktop.focus(_WINDOW)
        desktop.press("Tab", "Tab")
    desktop.press("space")

    def saved() -> str:
        files = program.saved_marking.glob("*/hand-ins.json")
        return "".join(file.read_text(encoding="utf-8") for file in files)

    desktop.wait_for("the saved marking", saved)
    time.sleep(5)
    desktop.photograph(program.folder / "marks.png")
    has_all = all(student.number in saved() for student in small_class.STUDENTS)
    check(has_all, "the window marks the class")
