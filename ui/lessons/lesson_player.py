"""Leads through a lesson, and keeps the student's progress. Their own Lab waits meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from app import lessons
from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.progress import Progress
from app.lessons.question_on_show import may_be_misread
from app.lessons.questions import Estimate
from app.lessons.sheets import Answer
from app.lessons.students import Student
from app.model.lab import Lab, Shared
from app.model.settings import Part
from ui.appearance import Appearance
from ui.banner import NO_BUTTON
from ui.document import Document
from ui.lessons.sign_in import SignIn

KEEP_AFTER_MS = 1000
UNFINISHED = "unfinished-lesson"  # a preference
_SAY_WHO_FIRST = "Say first whose work this is."
_LOCKED_ELSEWHERE = "Another window has locked an answer to this question, and that one counts."
_CHANGED_ELSEWHERE = "Another window has changed this answer."
_ANSWER_FIRST = "Answer first, or press Reveal again to go on without an answer."
_PICTURE_IS_BACK = "The question's own picture is back, and nothing is locked. Check your answer."


class _Record(NamedTuple):
    lesson: Lesson  # as written
    path: Path | None
    progress: Progress
    blank: Progress  # stands in for as long as the one at the computer may be someone else
    student: Student | None
    is_preview: bool


class _Restart(NamedTuple):
    """A change of round. Undo and redo pass it when they go from one lesson to the other."""

    before: Lesson
    after: Lesson  # an equal copy
    old_round: int
    new_round: int


class LessonPlayer(QObject):
    all_answered = Signal()
    changed = Signal()  # the student or the answer has changed, though the Lab has not

    def __init__(self, document: Document, appearance: Appearance) -> None:
        super().__init__(document)
        self._document = document
        self._appearance = appearance
        self._records: list[_Record] = []  # undo can lead back into any of them
        self._reminded: tuple[Step | None, str] = None, ""  # a step, and the doubt raised there
        self._typed: Answer | None = None  # in the step on show, and not yet written down
        self._restarts: list[_Restart] = []
        self._last_shown: Lesson | None = None
        self.sign_in = SignIn(self, appearance)
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._timer.start)
        document.changed.connect(self._follow_restarts)
        document.jumped.connect(self._write_typed)
        self.sign_in.went_away.connect(self.change_student)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self.keep)  # from or to a second window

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
        """Whether the plots are hidden, until Reveal or until the student is known."""
        return self.needs_student or (self.step is not None and self.asking and self.step.covered)

    @property
    def picture_changed(self) -> bool:
        """Whether an answer is still to be marked, against a picture that is not on show."""
        step = self.step
        is_open = self.asking and not self.answer.committed
        return step is not None and is_open and may_be_misread(step, self._document.lab)

    @property
    def cover_text(self) -> str:
        return _SAY_WHO_FIRST if self.needs_student else "Predict first.\nReveal shows the answer."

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
        return self._record.blank if self.needs_student else self._record.progress

    @property
    def needs_student(self) -> bool:
        """Whether the lesson waits to be told whose work it is. Undo can lead into another's."""
        if self.lesson is None or self._record.is_preview:
            return False
        return not self._is_own_record(self.sign_in.student)

    def _is_own_record(self, student: Student | None) -> bool:
        owner = self._record.student
        return student is not None and owner is not None and student.folder == owner.folder

    @property
    def student(self) -> Student | None:
        """Whose work is on show. A preview is nobody's."""
        is_shown = self.lesson and not self.needs_student and not self._record.is_preview
        return self.sign_in.student if is_shown else None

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
        student = self.sign_in.student if preview is None else None
        progress = Progress(lesson, student, path)
        self._forget_the_unreachable()
        blank = Progress(lesson, None)
        self._records.append(_Record(lesson, path, progress, blank, student, preview is not None))
        with suppress(LabError):
            lesson = lesson.for_variant(progress.variant)
        index = progress.step if preview is None else preview
        self._go(index, revealed=False, lesson=lesson)
        if index and preview is None:
            first = "Go to step 1", lambda: self._go(0, revealed=False, lesson=lesson)
            self._document.inform(f"You left off at step {index + 1}.", offer=first)

    def _forget_the_unreachable(self) -> None:
        reachable = self._document.history.lessons
        written = [each.as_written or each for each in reachable]
        self._records = [each for each in self._records if any(each.lesson is r for r in written)]
        self._restarts = [each for each in self._restarts if each.after in reachable]

    def change_student(self) -> None:
        """Hide the student's work, until someone says whose work comes next."""
        self.keep()
        self.sign_in.student = None
        if self.needs_student:
            self._document.inform("")  # a message may speak of that work
        self.changed.emit()

    def choose_student(self, student: Student) -> None:
        """Go on with the lesson on show, from where this student left it."""
        with self._warning_if_unwritable():
            self.sign_in.enter(student)
        if self._is_own_record(student):
            self._document.inform("")
            self.changed.emit()
        else:
            self.start(replace(self._record.lesson), path=self.path)

    def name_student(self, name: str) -> None:
        """One who has worked without a name is known by it from now on."""
        if self.student:
            with self._warning_if_unwritable():
                self.sign_in.give_name(name)
            self.changed.emit()

    def set_variant(self, variant: int) -> None:
        if self.lesson and variant != self.lesson.variant:
            with self._document.refusing():
                self._go(self.index, revealed=False, lesson=self.lesson.for_variant(variant))

    def start_again(self) -> None:
        """Set aside the answers of the variant on show."""
        if self.lesson and not self.needs_student:
            self._change_round(self.progress.new_round(self.lesson.variant))
            undo = "Undo", self._document.undo
            self._document.inform("Your answers are set aside.", offer=undo)

    def undo_start_again(self) -> None:
        """This works even when Undo no longer reaches so far."""
        number = self.progress.round_set_aside(self.lesson.variant) if self.lesson else None
        if number is not None:
            self._change_round(number)
            self._document.inform("The answers that were set aside count again.")

    def _change_round(self, number: int) -> None:
        lesson = self.lesson
        assert lesson
        copy = replace(lesson, as_written=lesson.as_written or lesson)
        self._restarts.append(_Restart(lesson, copy, self.progress.round(lesson.variant), number))
        self._go(0, revealed=False, lesson=copy)

    def _follow_restarts(self) -> None:
        last = self._last_shown
        lesson = self.lesson
        self._last_shown = lesson
        for each in self._restarts:
            is_forward = last is each.before and lesson is each.after
            if is_forward or (last is each.after and lesson is each.before):
                variant = each.before.variant
                number = each.new_round if is_forward else each.old_round
                with self._warning_if_unwritable():
                    self.progress.set_round(variant, number)
                    self.progress.go_to(variant, self.index)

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
        self._appearance.preferences.setValue(UNFINISHED, str(unfinished or ""))

    def type_answer(self, text: str) -> None:
        if self.lesson:
            self._typed = Answer(text)
            self._timer.start()

    @property
    def typing(self) -> bool:
        """Whether the answer's box is ahead of what is written down."""
        return self._typed is not None

    def _write_typed(self) -> None:
        typed = self._typed
        self._typed = None
        if typed and self.lesson:
            with self._warning_if_unwritable():
                self.progress.give(self.lesson.variant, self.index, typed)

    def _catch_up(self) -> bool:
        """Write down the answer so far, and return whether another window has changed it."""
        expected = self._typed or self.answer
        self._write_typed()
        self.progress.refresh()
        if self.answer == expected:
            return False
        self.changed.emit()
        self._document.inform(_LOCKED_ELSEWHERE if self.answer.committed else _CHANGED_ELSEWHERE)
        return True

    def keep(self) -> None:
        """Write down the answer so far, and the Lab if the student has changed it."""
        lesson = self.lesson
        step = self.step
        lab = self._document.lab
        if not (lesson and step) or self.needs_student:
            return
        self.sign_in.idle_timer.start()
        self._catch_up()
        own = step.question.part(Part.SUBJECT), step.answer.part(Part.SUBJECT)
        if lab.part(Part.SUBJECT) not in own:
            with self._warning_if_unwritable():
                self.progress.leave_lab(lesson.variant, self.index, lab)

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
        if self.needs_student:
            self._document.inform(_SAY_WHO_FIRST)
        elif self.asking and not self._catch_up() and self._commit():
            self._go(self.index, revealed=True)
            if self.at_the_end and self.answer.committed and self.path:
                self.all_answered.emit()
        elif self.revealed and not self.at_the_end:
            self._go(self.index + 1, revealed=False)

    def _commit(self) -> bool:
        """Make the answer final, and return whether Reveal may go ahead. A presenter needs none."""
        self.keep()
        lesson = self.lesson
        step = self.step
        answer = self.answer
        assert lesson and step
        if (
            step.response is None
            or answer.committed
            or (self._appearance.presenting and not answer.text)
        ):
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
        if self.needs_student:
            return
        if self.step and self.revealed and self.step.ask:
            self._go(self.index, revealed=False)
        elif self.lesson and self.index > 0:
            before = self.lesson.steps[self.index - 1]
            answered = self.progress.answer(self.lesson.variant, self.index - 1).committed
            self._go(self.index - 1, answered or not before.response or self._appearance.presenting)

    def _go(self, index: int, revealed: bool, lesson: Lesson | None = None) -> None:
        """Show a step. Between its question and its answer, the user's own points are kept."""
        self.keep()
        lesson = lesson or self.lesson
        before = self.step
        points = self._document.lab.points
        assert lesson
        step = lesson.steps[index]
        revealed = revealed or not step.ask
        lab = step.answer if revealed else step.question
        keeps = step is before and revealed != self.revealed and points != lab.points
        keeps = keeps and step.question.points == step.answer.points
        self._document.turn_to(
            lab.put(Shared.points.to(points)) if keeps else lab, lesson, index, revealed
        )
        if keeps:
            self._document.inform(
                "Your points are kept. The text's numbers are for the lesson's own."
            )
        elif before and points not in (before.question.points, before.answer.points):
            self._document.inform("This step has points of its own. Undo brings yours back.")
        with self._warning_if_unwritable():
            self.progress.go_to(lesson.variant, index)
