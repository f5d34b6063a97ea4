"""Writing down a student's answers, and the labs that they have changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from app.errors import LabError
from app.lessons.responses.goals import Goal
from app.lessons.stored_answers.homework_answers import texts_in
from app.lessons.stored_answers.sheets import Answer
from app.model.settings import Part
from ui.appearance import Appearance
from ui.document import Document
from ui.lessons.lesson_state import LessonState

KEEP_AFTER_MS = 1000
KEEP_HOMEWORK_EVERY_MS = 300  # even while the typing or the drawing goes on
_LOCKED_ELSEWHERE = "Another window has locked an answer to this question, and that one counts."
_CHANGED_ELSEWHERE = "Another window has changed this answer."


class AnswerKeeper(LessonState):
    def __init__(self, document: Document, appearance: Appearance) -> None:
        super().__init__(document, appearance)
        self._typed: str | None = None  # in the step on show, and not yet written down
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._timer.timeout.connect(self.keep)
        self._homework_timer = QTimer(self, singleShot=True, interval=KEEP_HOMEWORK_EVERY_MS)
        self._homework_timer.timeout.connect(self._write_typed)
        document.changed.connect(self._timer.start)
        document.jumped.connect(self._write_typed)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self.keep)  # from or to a second window

    def type_answer(self, text: str) -> None:
        """Take the answer so far, from its box or from the plot."""
        if self.answer_is_open:
            self._typed = text
            self._timer.start()
            if self.is_homework and not self._homework_timer.isActive():
                self._homework_timer.start()

    @property
    def answer_texts(self) -> tuple[str, ...]:
        """Every step's answer so far."""
        assert self.lesson
        texts = list(texts_in(self.progress, self.lesson))
        texts[self.index] = self.answer_text
        return tuple(texts)

    @property
    def answer_text(self) -> str:
        """The answer so far, whether or not it is written down."""
        return self.answer.text if self._typed is None else self._typed

    def give(self, answer: Answer, place: int | None = None) -> None:
        """Write down the answer to a step, by default the one on show."""
        assert self.lesson
        with self.warning_if_unwritable():
            self.progress.give(self.lesson.variant, self.index if place is None else place, answer)

    def _write_typed(self) -> None:
        typed = self._typed
        self._typed = None
        if typed is not None and self.lesson:
            self.give(Answer(typed, first=self.answer.first, seen=self.answer.seen))

    def catch_up(self) -> bool:
        """Write down the answer so far, and return whether another window has changed it."""
        expected = self.answer_text, self.answer.committed, self.answer.first
        self._write_typed()
        self.progress.refresh()
        answer = self.answer
        if (answer.text, answer.committed, answer.first) == expected:
            return False
        self.changed.emit()
        self._document.inform(_LOCKED_ELSEWHERE if answer.committed else _CHANGED_ELSEWHERE)
        return True

    def keep(self) -> None:
        """Write down the answer so far, and the Lab if the student has changed it."""
        lesson = self.lesson
        step = self.step
        lab = self._document.lab
        if not (lesson and step) or self.needs_student:
            return
        self.sign_in.idle_timer.start()
        self.catch_up()
        own = step.question.part(Part.SUBJECT), step.answer.part(Part.SUBJECT)
        is_in_the_answer = isinstance(step.response, Goal)
        if lab.part(Part.SUBJECT) not in own and not (is_in_the_answer or self.is_homework):
            with self.warning_if_unwritable():
                self.progress.leave_lab(lesson.variant, self.index, lab)

    @contextmanager
    def warning_if_unwritable(self) -> Iterator[None]:
        try:
            yield
        except LabError as error:
            if not self._warned:
                self._warned = True
                self._document.inform(f"Your answers will not survive a restart. {error}")
