"""Which lesson and step are on show, and whose answers they have."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from app.lessons import Lesson, Step
from app.lessons.question_on_show import may_be_misread
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.score import Score, score_of
from app.lessons.stored_answers.sheets import Answer
from app.lessons.stored_answers.students import Student
from app.model.lab import Lab
from ui.appearance import Appearance
from ui.document import Document
from ui.lessons.sign_in import SignIn


class OpenedLesson(NamedTuple):
    """A lesson that has been opened, with the answers of the student who opened it."""

    lesson: Lesson  # as written
    path: Path | None
    progress: Progress
    blank: Progress  # shown while the one at the computer may be someone else
    lecture: Progress  # shown while presenting, and never stored
    student: Student | None
    is_preview: bool


class LessonState(QObject):
    """It reads the lesson and the step from the History, so Undo and Redo can change both."""

    changed = Signal()  # the student or the answer has changed, though the Lab has not

    def __init__(self, document: Document, appearance: Appearance) -> None:
        super().__init__(document)
        self._document = document
        self._opened: list[OpenedLesson] = []  # undo can lead back into any of them
        self.sign_in = SignIn(self, appearance)
        self.presenting = appearance.presenting
        self.on_last_page = False

    @property
    def lesson(self) -> Lesson | None:
        return visit.lesson if (visit := self._document.history.visit) else None

    @property
    def index(self) -> int:
        return visit.step if (visit := self._document.history.visit) else 0

    @property
    def revealed(self) -> bool:
        return visit.revealed if (visit := self._document.history.visit) else False

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    @property
    def lab(self) -> Lab | None:
        """The Lab as the step sets it, without the student's changes."""
        step = self.step
        return None if step is None else step.answer if self.revealed else step.question

    @property
    def asking(self) -> bool:
        return self.step is not None and not self.revealed

    @property
    def covering(self) -> bool:
        """Whether the plots are hidden, until the answer is shown or until the student is known."""
        return self.needs_student or (self.step is not None and self.asking and self.step.covered)

    @property
    def has_no_picture(self) -> bool:
        """Homework never uncovers its plots, so controls would have nothing to act on."""
        return self.is_homework and self.covering

    @property
    def picture_changed(self) -> bool:
        """Whether an answer is still to be marked, against a picture that is not on show."""
        step = self.step
        is_open = self.asking and not self.answer.committed
        return step is not None and is_open and may_be_misread(step, self._document.lab)

    @property
    def at_the_end(self) -> bool:
        is_last = self.lesson is not None and self.index + 1 == len(self.lesson.steps)
        return is_last and (self.revealed or self.is_homework)

    @property
    def is_homework(self) -> bool:
        """Whether a students' copy is on show. Nothing is then checked, locked or revealed."""
        return self.lesson is not None and self.lesson.is_students_copy

    def _opened_as(self, lesson: Lesson) -> OpenedLesson:
        written = lesson.as_written or lesson
        return next(each for each in self._opened if each.lesson is written)

    @property
    def _current(self) -> OpenedLesson:
        assert self.lesson
        return self._opened_as(self.lesson)

    def _progress_in(self, opened: OpenedLesson) -> Progress:
        if opened.is_preview:
            return opened.progress
        if self.presenting:
            return opened.lecture
        student = self.sign_in.student_for(opened.lesson)
        return opened.progress if self._belongs_to(opened, student) else opened.blank

    @property
    def progress(self) -> Progress:
        return self._progress_in(self._current)

    @property
    def is_preview(self) -> bool:
        """Whether the lesson on show is the editor's, on trial."""
        return self.lesson is not None and self._current.is_preview

    @property
    def needs_student(self) -> bool:
        """Whether the lesson waits to be told whose work it is."""
        if self.lesson is None or self._current.is_preview or self.presenting:
            return False
        return not self._belongs_to(self._current, self.sign_in.student_for(self.lesson))

    @staticmethod
    def _belongs_to(opened: OpenedLesson, student: Student | None) -> bool:
        owner = opened.student
        return student is not None and owner is not None and student.folder == owner.folder

    @property
    def student(self) -> Student | None:
        """Whose work is on show. A preview is nobody's, and neither is a lecture."""
        is_nobodys = self.is_preview or self.presenting or self.needs_student
        return self.sign_in.student_for(self.lesson) if self.lesson and not is_nobodys else None

    @property
    def path(self) -> Path | None:
        """The file of the lesson on show. A preview has none."""
        return self._current.path if self.lesson else None

    @property
    def answer(self) -> Answer:
        return self.progress.answer(self.lesson.variant, self.index) if self.lesson else Answer()

    @property
    def answer_is_open(self) -> bool:
        """Whether the step waits for a first or a second try."""
        takes_answer = self.step is not None and self.step.response is not None
        return takes_answer and self.asking and not (self.needs_student or self.answer.committed)

    @property
    def score(self) -> Score:
        assert self.lesson
        return score_of(self.lesson, self.progress, self.lesson.variant)
