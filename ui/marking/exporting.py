"""Export marks and Write feedback."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from app import disk
from app.homework.marking.class_marking import Marking
from app.homework.marking.feedback import feedback_papers
from app.homework.marking.feedback_files import feedback_name, prepare_folder
from app.homework.marking.gradebook import write_gradebook
from app.words import counted
from ui.dialogs import file_choice, questions
from ui.dialogs.progress import CancelledError, ProgressDialog
from ui.marking.files_page import waiting
from ui.marking.session import MarkingSession


def _goes_on_though_open(session: MarkingSession, marking: Marking, title: str) -> bool:
    warnings = []
    if marking.open_marks:
        warnings.append(f"You have not yet marked {counted(marking.open_marks, 'answer')}.")
    if problems := waiting(marking):
        warnings.append(f"Files still lists {counted(problems, 'problem')}.")
    question = " ".join([*warnings, "Go on anyway?"])
    return not warnings or questions.confirm(session.window, title, question)


def export_marks(session: MarkingSession) -> None:
    title = "Export marks"
    marking = session.marking
    if not (marking and _goes_on_though_open(session, marking, title)):
        return
    name = file_choice.file_name(f"{marking.lesson.title[:40]} marks")
    if path := file_choice.file_to_save(session.window, title, name, file_choice.TABLES):
        with session.document.reporting_errors():
            write_gradebook(marking, path)
            session.document.inform(f"Exported {path}.")


def write_feedback(session: MarkingSession) -> None:
    title = "Write feedback"
    marking = session.marking
    if not (marking and _goes_on_though_open(session, marking, title)):
        return
    if not (
        folder := file_choice.folder_to_open(session.window, "Choose a folder for the feedback")
    ):
        return
    total = len(marking.rows)
    font_warnings: list[str] = []  # one for each file that is written, and mostly empty
    with session.document.reporting_errors():
        with suppress(CancelledError), ProgressDialog(session.window, title, total) as progress:
            for warning in _writing(marking, folder, progress):
                font_warnings.append(warning)
        written = f"Wrote feedback for {len(font_warnings):,} of {counted(total, 'student')}"
        session.document.inform(f"{written} in {folder}. {max(font_warnings, default='')}".strip())


def _writing(marking: Marking, folder: Path, progress: ProgressDialog) -> Iterator[str]:
    """A worker computes and typesets. Matplotlib is not safe in two threads, so it draws here."""
    from app.homework.printing.pages import Pages  # Matplotlib and Typst load slowly

    progress.in_thread(partial(prepare_folder, marking, folder))
    papers = feedback_papers(marking, on_step=progress.check_cancelled)
    total = len(marking.rows)
    for done in range(total):
        progress.report(done, f"Student {done + 1:,} of {total:,}…")
        row, paper = progress.in_thread(lambda: next(papers))
        pages = Pages(paper)
        for _ in pages.drawing():
            progress.process_events()
        disk.write_bytes(folder / feedback_name(row.key), progress.in_thread(pages.pdf))
        yield pages.font_warning
