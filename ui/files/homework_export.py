"""The menu items that write a lesson for students, or their answers, as files."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app import disk
from app.homework.hand_out import check_destination, hand_out, warnings_of
from app.homework.printing import practice_answers, worksheet
from app.homework.printing.hand_in_paper import hand_in_of, hand_in_paper
from app.homework.printing.paper import Paper
from app.homework.printing.solving import Solver
from app.lessons import Lesson
from app.lessons.stored_answers.homework_answers import open_steps, steps_in_words
from ui.dialogs import file_choice, questions
from ui.dialogs.homework import ask_for_hand_out, ask_for_name, ask_for_worksheet, show_warnings
from ui.dialogs.progress import CancelledError, ProgressDialog
from ui.document import Document
from ui.lesson_editor.lesson_editor import LessonEditor
from ui.lessons.lesson_player import LessonPlayer

if TYPE_CHECKING:
    from app.homework.printing.pages import Pages

Jobs = Mapping[Path, Callable[[Solver], Paper]]


class HomeworkExporter:
    def __init__(
        self,
        window: QWidget,
        document: Document,
        lesson_player: LessonPlayer,
        lesson_editor: LessonEditor,
    ) -> None:
        self._window = window
        self._document = document
        self._lesson_player = lesson_player
        self._lesson_editor = lesson_editor

    def _lesson_on_show(self) -> Lesson | None:
        """A students' copy does not count, so that the lesson itself can be chosen."""
        if self._lesson_editor.on_show:
            return self._lesson_editor.finished()
        lesson = self._lesson_player.lesson
        return None if lesson and lesson.is_students_copy else lesson

    def hand_out(self) -> None:
        with self._document.reporting_errors():
            if not (lesson := ask_for_hand_out(self._window, self._lesson_on_show())):
                return
            lesson.require_answers("be handed out again")
            name = file_choice.file_name(f"{lesson.title[:40]} for students")
            if path := file_choice.file_to_save(
                self._window, "Hand out", name, {"toml": "Homework"}
            ):
                self._write_students_copy(lesson, path)

    def _write_students_copy(self, lesson: Lesson, path: Path) -> None:
        check_destination(path)
        steps = len(lesson.steps)
        progress = ProgressDialog(self._window, "Hand out", 2 * steps)
        writer = Solver(lambda n: progress.report(n - 1, f"Writing step {n} of {steps}…"))
        checker = Solver(lambda n: progress.report(steps + n - 1, f"Checking step {n} of {steps}…"))
        try:
            with progress:
                content = progress.in_thread(partial(hand_out, lesson, writer))
                warnings = progress.in_thread(partial(warnings_of, lesson, checker))
        except CancelledError:
            self._document.inform("Nothing was written.")
            return
        disk.write_bytes(path, content)
        self._document.inform(
            f"Wrote {path}. Give it to the students, and keep the lesson to mark."
        )
        if warnings:
            show_warnings(self._window, warnings)

    def worksheet(self) -> None:
        with self._document.reporting_errors():
            if not (lesson := ask_for_worksheet(self._window, self._lesson_on_show())):
                return
            lesson.require_answers("give a worksheet or its key")
            if not (path := self._ask_for_file("Worksheet", lesson, "")):
                return
            key = path.with_name(f"{path.stem}-key{path.suffix}")
            question = f"{key.name} already exists. Replace it with the new key?"
            if os.path.lexists(key) and not questions.confirm(self._window, "Worksheet", question):
                self._document.inform("Nothing was written.")
                return
            jobs = {path: partial(worksheet.sheet, lesson), key: partial(worksheet.key, lesson)}
            if written := self._write("Worksheet", lesson, jobs):
                remark = lesson.remark_on_variants if lesson.variant else ""
                done = f"Exported {path}, and its key as {key.name}. {remark}"
                self._report(done.strip(), written)
                if warnings := written[0].paper.warnings:
                    show_warnings(self._window, warnings)

    def export_answers(self) -> None:
        lesson_player = self._lesson_player
        title = "Export my answers"
        lesson_player.keep()
        if not (lesson := lesson_player.lesson):
            return
        work = practice_answers.work_done(
            lesson, lesson_player.progress, lesson_player.index, lesson_player.revealed
        )
        owner = lesson_player.student.name if lesson_player.student else ""
        if (name := ask_for_name(self._window, owner)) is None:
            return
        lesson_player.name_student(name)
        with self._document.reporting_errors():
            if path := self._ask_for_file(title, lesson, name or "answers"):
                job = partial(
                    practice_answers.answers, lesson, work, practice_answers.signature(name, owner)
                )
                if written := self._write(title, lesson, {path: job}):
                    self._report(f"Exported {path}.", written)

    def hand_in(self, when_written: Callable[[Path, tuple[str, ...]], None]) -> None:
        """`when_written` is told the file, and the answers in it."""
        player = self._lesson_player
        player.keep()
        lesson = player.lesson
        student = player.student
        if lesson is None or student is None:
            return
        texts = player.answer_texts
        if numbers := open_steps(lesson, texts):
            question = (
                f"There is no answer that can be marked in {steps_in_words(numbers)}. "
                "Hand in all the same?"
            )
            if not questions.confirm(self._window, "Hand in", question):
                return
        name = file_choice.file_name(f"{lesson.title[:40]} {student.number} {student.name[:30]}")
        with self._document.reporting_errors():
            if path := file_choice.file_to_save(self._window, "Hand in", name, file_choice.PDF):
                hand_in = hand_in_of(lesson, student.name, student.number, texts)
                job = partial(hand_in_paper, lesson, hand_in)
                if written := self._write("Hand in", lesson, {path: job}):
                    when_written(path, texts)
                    self._report("", written)

    def _report(self, message: str, written: list["Pages"]) -> None:
        font_warning = max(pages.font_warning for pages in written)
        self._document.inform(f"{message} {font_warning}".strip())

    def _ask_for_file(self, title: str, lesson: Lesson, ending: str) -> Path | None:
        variant = f"variant {lesson.variant}" if lesson.variant else ""
        name = file_choice.file_name(f"{lesson.title[:40]} {variant} {ending[:30]}")
        return file_choice.file_to_save(self._window, title, name or "lesson", file_choice.PDF)

    def _write(self, title: str, lesson: Lesson, jobs: Jobs) -> list["Pages"]:
        """No file is touched until all are ready. After Cancel, the list is empty."""
        for path in jobs:
            disk.check_writable(path)
        steps = len(lesson.steps)
        progress = ProgressDialog(self._window, title, (1 + len(jobs)) * steps)
        solver = Solver(lambda n: progress.report(n - 1, f"Computing step {n} of {steps}…"))
        try:
            with progress:
                papers = progress.in_thread(lambda: [job(solver) for job in jobs.values()])
                drawn = [_drawn(paper, progress, n * steps) for n, paper in enumerate(papers, 1)]
                contents = [progress.in_thread(pages.pdf) for pages in drawn]
        except CancelledError:
            self._document.inform("Nothing was written.")
            return []
        for path, content in zip(jobs, contents, strict=True):
            disk.write_bytes(path, content)
        return drawn


def _drawn(paper: Paper, progress: ProgressDialog, done: int) -> "Pages":
    """Matplotlib is not safe in two threads at once, so it stays in the window's."""
    from app.homework.printing.pages import Pages  # Matplotlib and Typst load slowly

    pages = Pages(paper)
    for number in pages.drawing():
        progress.report(done + number - 1, f"{paper.kind}: drawing step {number}…")
        progress.process_events()
    return pages
