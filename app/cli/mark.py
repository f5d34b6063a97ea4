"""The command `mark`. It reads the marking that the window has saved, and never changes it."""

import sys
from pathlib import Path

from app import disk
from app.cli.commands import notify
from app.errors import LabError
from app.homework.marking import gradebook
from app.homework.marking.class_marking import Marking
from app.homework.marking.saved_marking import folder_for
from app.lessons import Lesson
from app.words import counted, printable


def mark(lesson: Lesson, source: Path, output: Path, *, feedback: Path | None) -> None:
    gradebook.check_name(output)
    disk.check_writable(output)
    marking = Marking(lesson, folder_for(lesson), save=False)
    saved = {row.key for row in marking.rows}
    for progress in marking.mark(source, only_its_students=True):
        _show(f"{progress.text}: {progress.done:,} of {progress.total:,}")
    _show("")
    for each in marking.listed():
        notify(printable(f"{each.subject}: {each.cause}"))
    if not marking.rows:
        raise LabError(f"{source} holds no hand-in of this lesson that can be marked.")
    gradebook.write_gradebook(marking, output)
    _report(marking, len(saved - {row.key for row in marking.rows}))
    if feedback:
        # Matplotlib and Typst load slowly.
        from app.homework.marking.feedback_files import write_feedback

        for done, _ in enumerate(write_feedback(marking, feedback), 1):
            _show(f"Writing feedback: {done:,} of {len(marking.rows):,}")
        _show("")


def _show(progress: str) -> None:
    if sys.stderr.isatty():
        print(f"{progress:50}", end="\r", file=sys.stderr, flush=True)


def _report(marking: Marking, left_out: int) -> None:
    notify(f"Marked {counted(len(marking.rows), 'student')}.")
    if marking.problems:
        notify(f"{counted(len(marking.problems), 'file')} could not be marked, and got no row.")
    if marking.open_marks:
        notify(
            f"{counted(marking.open_marks, 'mark is', 'marks are')} open, and left empty, as is "
            "each total that lacks one. Give the points in the window, with Teach → Mark homework."
        )
    if left_out:
        notify(
            f"The marking in the window has {counted(left_out, 'more student')}, "
            "from another folder or zip."
        )
