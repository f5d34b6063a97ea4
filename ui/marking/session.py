"""The marking that is open in the window, and all that changes or exports it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from app import lessons
from app.errors import LabError
from app.homework.marking.class_marking import Marking
from app.homework.marking.class_rows import Cell, Row
from app.homework.marking.saved_marking import folder_for, put_aside
from app.words import counted
from ui.dialogs import questions
from ui.dialogs.progress import CancelledError, ProgressDialog
from ui.document import Document
from ui.marking import cell_texts

_LAST_LESSON = "marked-lesson"
_TITLE = "Mark homework"
_BAR_STEPS = 1000


def last_lesson() -> Path | None:
    """The file of the lesson that was marked last, in this launch or an earlier one."""
    path = str(QSettings().value(_LAST_LESSON, ""))
    return Path(path) if path else None


def _hand_ins_in(marking: Marking) -> int:
    return sum(len(row.hand_ins) for row in marking.rows)


class MarkingSession(QObject):
    changed = Signal()

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.window = parent
        self.document = document
        self.marking: Marking | None = None
        self._lesson_file: Path | None = None
        self._before_marks: list[tuple[Row, Cell]] = []  # as they were before each mark by hand

    def start(self, lesson_file: Path, source: Path) -> None:
        with self.document.reporting_errors():
            marking = self._load(lesson_file)
            if marking.rows and marking.source != source:
                adding = questions.ask_to_add_hand_ins(self.window, len(marking.rows))
                if adding is None:
                    return
                if not adding:
                    put_aside(folder_for(marking.lesson))
                    marking = self._load(lesson_file)
            self._mark(lesson_file, marking, source)

    def go_on(self, lesson_file: Path) -> None:
        """Open what is saved. It is marked anew only if the lesson has been mended."""
        with self.document.reporting_errors():
            marking = self._load(lesson_file)
            if marking.needs_computing:
                self._mark(lesson_file, marking, None)
            else:
                self._show(lesson_file, marking)

    def look_again(self, source: Path | None = None) -> None:
        """Read the lesson and the hand-ins afresh, from their last place unless one is given."""
        assert self._lesson_file and self.marking
        with self.document.reporting_errors():
            marking = self._load(self._lesson_file)
            self._mark(self._lesson_file, marking, source or self.marking.source)

    def close(self) -> None:
        self.marking = None
        self.changed.emit()

    def give(self, row: Row, cell: Cell, points: float | None) -> None:
        def change(marking: Marking) -> None:
            marking.give(row.key, cell.question.place, points)
            if points != cell.hand_points:
                self._before_marks.append((row, cell))

        self.edit(change)

    @property
    def has_marks_to_undo(self) -> bool:
        return self.marking is not None and bool(self._before_marks)

    def undo_mark(self) -> None:
        self.edit(self._undo_mark)

    def _undo_mark(self, marking: Marking) -> None:
        """A mark on a hand-in that no longer counts is passed over."""
        counting = {row.key: row.hand_in for row in marking.rows}
        while self._before_marks:
            row, cell = self._before_marks.pop()
            if counting.get(row.key) == row.hand_in:
                marking.give(row.key, cell.question.place, cell.hand_points)
                whose = f"{cell.question.label.lower()} of {cell_texts.student(row)}"
                self.document.inform(f"Undid your change to {whose}. {cell_texts.mark(cell)}")
                return
        self.document.inform("There is no mark to undo.")

    def edit(self, change: Callable[[Marking], object]) -> None:
        assert self.marking
        with self.document.reporting_errors():
            change(self.marking)
        self.changed.emit()

    def _load(self, lesson_file: Path) -> Marking:
        lesson = lessons.load(lesson_file)
        lesson.require_answers("be marked from")
        folder = folder_for(lesson)
        if not any(step.response for step in lesson.steps):
            raise LabError("This lesson takes no answers, so there is nothing to mark.")
        try:
            return Marking(lesson, folder)
        except LabError as error:
            question = f"{error} Put the saved marking aside, and start a new one?"
            if not questions.confirm(self.window, _TITLE, question):
                raise
        put_aside(folder)
        return Marking(lesson, folder)

    def _mark(self, lesson_file: Path, marking: Marking, source: Path | None) -> None:
        before = _hand_ins_in(marking)
        progress = ProgressDialog(self.window, _TITLE, _BAR_STEPS)

        def work() -> None:
            for step in marking.mark(source, on_step=progress.check_cancelled):
                progress.report(_BAR_STEPS * step.done // max(step.total, 1), step.text)

        try:
            with progress:
                progress.in_thread(work)
        except CancelledError:
            self.document.inform("The marking was cancelled.")
            return
        self._show(lesson_file, marking)
        if before and source:
            found = counted(_hand_ins_in(marking) - before, "new hand-in")
            self.document.inform(f"Found {found}, and marked the whole class again.")

    def _show(self, lesson_file: Path, marking: Marking) -> None:
        self._lesson_file = lesson_file
        self.marking = marking
        self._before_marks.clear()
        QSettings().setValue(_LAST_LESSON, str(lesson_file.resolve()))
        self.changed.emit()
