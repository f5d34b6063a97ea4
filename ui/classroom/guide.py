"""Leads through a lesson, and keeps the student's progress. Their own Lab waits meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from app import lessons
from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.picture import may_be_misread
from app.lessons.progress import Answer, Progress
from app.lessons.questions import Estimate
from app.model.lab import Lab, Shared
from app.model.settings import Part
from ui.banner import NO_BUTTON
from ui.document import Document
from ui.look import Look
from ui.window.folders import data_folder

KEEP_AFTER_MS = 1000
UNFINISHED = "unfinished-lesson"  # a preference
_ANSWER_FIRST = "Answer first, or press Reveal again to go on without an answer."
_PICTURE_IS_BACK = "The question starts from this picture. Check your answer, and Reveal again."


class _Record(NamedTuple):
    lesson: Lesson  # as written
    path: Path | None
    progress: Progress


class Guide(QObject):
    all_answered = Signal()

    def __init__(self, document: Document, look: Look) -> None:
        super().__init__(document)
        self._document, self._look = document, look
        self._records: list[_Record] = []  # undo can lead back into any of them
        self._reminded: tuple[Step | None, str] = None, ""  # a step, and the doubt raised there
        self._keep_typed: Callable[[], None] | None = None  # writes down the answer being typed
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._timer.start)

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
        """Whether the plots are hidden until Reveal."""
        return self.step is not None and self.asking and self.step.covered

    @property
    def picture_changed(self) -> bool:
        """Whether an answer is still to be marked, against a picture that is not on show."""
        step = self.step
        is_open = self.asking and not self.answer.committed
        return step is not None and is_open and may_be_misread(step, self._document.lab)

    @property
    def at_the_end(self) -> bool:
        return (
            self.lesson is not None and self.revealed and self.index + 1 == len(self.lesson.steps)
        )

    @property
    def _record(self) -> _Record:
        assert self.lesson
        written = self.lesson.as_written or self.lesson
        return next(record for record in self._records if record.lesson is written)

    @property
    def progress(self) -> Progress:
        return self._record.progress

    @property
    def path(self) -> Path | None:
        """The file of the lesson on show. A preview has none."""
        return self._record.path if self.lesson else None

    @property
    def answer(self) -> Answer:
        return self.progress.answer(self.lesson.variant, self.index) if self.lesson else Answer()

    def open(self, path: Path) -> None:
        with self._document.refusing():
            self.start(lessons.load(path), path=path.absolute())

    def start(self, lesson: Lesson, preview: int | None = None, path: Path | None = None) -> None:
        """Go on where the student left off. A preview opens at that step, and records nothing."""
        self.keep()
        progress = Progress(lesson, data_folder("progress") if preview is None else None)
        reachable = [each.as_written or each for each in self._document.history.lessons]
        self._records = [each for each in self._records if any(each.lesson is r for r in reachable)]
        self._records.append(_Record(lesson, path, progress))
        with suppress(LabError):
            lesson = lesson.for_variant(progress.variant)
        index = progress.step if preview is None else preview
        self._go(index, revealed=False, lesson=lesson)
        if index and preview is None:
            first = "Go to step 1", lambda: self._go(0, revealed=False, lesson=lesson)
            self._document.inform(f"You left off at step {index + 1}.", offer=first)

    def set_variant(self, variant: int) -> None:
        if self.lesson and variant != self.lesson.variant:
            with self._document.refusing():
                self._go(self.index, revealed=False, lesson=self.lesson.for_variant(variant))

    def start_again(self) -> None:
        """This forgets the answers of the variant on show."""
        if lesson := self.lesson:
            copy = replace(
                lesson, as_written=lesson.as_written or lesson
            )  # the panel sees it as new
            self._go(0, revealed=False, lesson=copy)
            with self._warning_if_unwritable():
                self.progress.clear(lesson.variant, len(lesson.steps))

    def leave(self) -> None:
        self.keep()
        if self.lesson and self.at_the_end:
            with self._warning_if_unwritable():
                self.progress.go_to(self.lesson.variant, 0)
        self._document.leave_visit()

    def finish(self) -> None:
        """Leave at the end, and offer the next lesson of the course."""
        path = self.path
        self.leave()
        if path:
            following = lessons.following(path)
            offer = ("Next lesson", partial(self.open, following)) if following else NO_BUTTON
            self._document.inform("The lesson is finished, and your answers are kept.", offer=offer)

    def close(self) -> None:
        """The window is closing. The next start offers a lesson that was left unfinished."""
        self.keep()
        unfinished = self.path if not self.at_the_end else None
        self._look.preferences.setValue(UNFINISHED, str(unfinished or ""))

    def type_answer(self, text: str) -> None:
        if self.lesson:
            variant, answer = self.lesson.variant, Answer(text)
            self._keep_typed = partial(self.progress.give, variant, self.index, answer)
            self._timer.start()

    def keep(self) -> None:
        """Write down the answer so far, and the Lab if the student has changed it."""
        keep_typed, self._keep_typed, lab = self._keep_typed, None, self._document.lab
        with self._warning_if_unwritable():
            if keep_typed:
                keep_typed()
            if self.lesson and (step := self.step):
                own = step.question.part(Part.SUBJECT), step.answer.part(Part.SUBJECT)
                if lab.part(Part.SUBJECT) not in own:
                    self.progress.leave_lab(self.lesson.variant, self.index, lab)

    @contextmanager
    def _warning_if_unwritable(self) -> Iterator[None]:
        try:
            yield
        except LabError as error:
            if not self._warned:
                self._warned = True
                self._document.inform(f"Your answers will not survive a restart. {error}")

    def go_forward(self) -> None:
        """At the end of the lesson this does nothing, so a clicker cannot overshoot."""
        if self.asking and self._commit():
            self._go(self.index, revealed=True)
            if self.at_the_end and self.answer.committed and self.path:
                self.all_answered.emit()
        elif self.revealed and not self.at_the_end:
            self._go(self.index + 1, revealed=False)

    def _commit(self) -> bool:
        """Make the answer final, and return whether Reveal may go ahead. A presenter needs none."""
        self.keep()
        lesson, step, answer = self.lesson, self.step, self.answer
        assert lesson and step
        if step.response is None or answer.committed or (self._look.presenting and not answer.text):
            return True
        if answer.text and self.picture_changed:
            self.restore_picture()
            self._document.inform(_PICTURE_IS_BACK, "warning")
            return False
        with self._document.refusing():
            doubt = "" if answer.text else _ANSWER_FIRST
            if answer.text and isinstance(step.response, Estimate):
                doubt = step.response.doubt(answer.text)
            last_step, last_doubt = self._reminded
            if doubt and (step is not last_step or doubt != last_doubt):
                self._reminded = step, doubt
                self._document.inform(doubt)
                return False
            with self._warning_if_unwritable():
                self.progress.give(lesson.variant, self.index, answer._replace(committed=True))
            return True
        return False

    def restore_picture(self) -> None:
        """Show the question's own picture again."""
        self.keep()
        if step := self.step:
            self._document.turn_to(step.question, self.lesson, self.index, revealed=False)

    def go_back(self) -> None:
        if self.step and self.revealed and self.step.ask:
            self._go(self.index, revealed=False)
        elif self.lesson and self.index > 0:
            before = self.lesson.steps[self.index - 1]
            answered = self.progress.answer(self.lesson.variant, self.index - 1).committed
            self._go(self.index - 1, answered or not before.response or self._look.presenting)

    def _go(self, index: int, revealed: bool, lesson: Lesson | None = None) -> None:
        """Show a step. Between its question and its answer, the user's own points are kept."""
        self.keep()
        lesson, before, points = lesson or self.lesson, self.step, self._document.lab.points
        assert lesson
        step = lesson.steps[index]
        revealed = revealed or not step.ask
        lab = step.answer if revealed else step.question
        keeps = step is before and revealed != self.revealed and points != lab.points
        keeps = keeps and step.question.points == step.answer.points
        self._document.turn_to(
            lab.put({Shared.points: points}) if keeps else lab, lesson, index, revealed
        )
        if keeps:
            self._document.inform(
                "Your points are kept. The text's numbers are for the lesson's own."
            )
        elif before and points not in (before.question.points, before.answer.points):
            self._document.inform("This step has points of its own. Undo brings yours back.")
        with self._warning_if_unwritable():
            self.progress.go_to(lesson.variant, index)
