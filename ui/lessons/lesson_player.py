"""Moving through a lesson: Reveal, Next and Back, and writing down the student's answers."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QGuiApplication

from app import lessons
from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.progress import Progress
from app.lessons.questions import Estimate
from app.lessons.sheets import Answer
from app.lessons.students import Student
from app.model.lab import Shared
from app.model.settings import Part
from ui.appearance import Appearance
from ui.banner import NO_BUTTON
from ui.document import Document
from ui.lessons.lesson_state import LessonState, OpenedLesson

KEEP_AFTER_MS = 1000
UNFINISHED = "unfinished-lesson"  # a preference
_LOCKED_ELSEWHERE = "Another window has locked an answer to this question, and that one counts."
_CHANGED_ELSEWHERE = "Another window has changed this answer."
_ANSWER_FIRST = "Answer first, or press Reveal again to go on without an answer."
_PICTURE_IS_BACK = "The question's own picture is back, and nothing is locked. Check your answer."


class _Restart(NamedTuple):
    """A use of Start again, which begins a new round of answers.

    The History holds `before` up to it, and `after` from then on. So a move from one of them to the
    other, by Undo or Redo, tells which round must count.
    """

    before: Lesson
    after: Lesson  # an equal copy
    old_round: int
    new_round: int


class LessonPlayer(LessonState):
    all_answered = Signal()
    changed = Signal()  # the student or the answer has changed, though the Lab has not

    def __init__(self, document: Document, appearance: Appearance) -> None:
        super().__init__(document, appearance)
        self._appearance = appearance
        self._reminded: tuple[Step | None, str] = None, ""  # a step, and the doubt raised there
        self._typed: Answer | None = None  # in the step on show, and not yet written down
        self._restarts: list[_Restart] = []
        self._last_shown: Lesson | None = None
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

    def open(self, path: Path) -> None:
        with self._document.reporting_errors():
            self.start(lessons.load(path), path=path.absolute())

    def start(self, lesson: Lesson, preview: int | None = None, path: Path | None = None) -> None:
        """Go on where the student left off. A preview opens at that step, and records nothing."""
        self.keep()
        student = self.sign_in.student if preview is None else None
        progress = Progress(lesson, student, path)
        self._forget_the_unreachable()
        blank = Progress(lesson, None)
        self._opened.append(
            OpenedLesson(lesson, path, progress, blank, student, preview is not None)
        )
        with suppress(LabError):
            lesson = lesson.for_variant(progress.variant)
        index = progress.step if preview is None else preview
        self._go(index, revealed=False, lesson=lesson)
        if index and preview is None:
            first = "Go to step 1", lambda: self._go(0, revealed=False, lesson=lesson)
            self._document.inform(f"You left off at step {index + 1}.", offer=first)

    def _forget_the_unreachable(self) -> None:
        """Drop the lessons that Undo and Redo can no longer reach."""
        reachable = self._document.history.lessons
        written = [each.as_written or each for each in reachable]
        self._opened = [each for each in self._opened if any(each.lesson is r for r in written)]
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
        if self._belongs_to(student):
            self._document.inform("")
            self.changed.emit()
        else:
            self.start(replace(self._current.lesson), path=self.path)

    def name_student(self, name: str) -> None:
        """Give a name to a student who has worked without one."""
        if self.student:
            with self._warning_if_unwritable():
                self.sign_in.give_name(name)
            self.changed.emit()

    def set_variant(self, variant: int) -> None:
        if self.lesson and variant != self.lesson.variant:
            with self._document.reporting_errors():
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
            self._document.inform("Say first whose work this is.")
        elif self.asking and not self._catch_up() and self._commit():
            self._go(self.index, revealed=True)
            if self.at_the_end and self.answer.committed and self.path:
                self.all_answered.emit()
        elif self.revealed and not self.at_the_end:
            self._go(self.index + 1, revealed=False)

    def _commit(self) -> bool:
        """Make the answer final, and return whether Reveal may go ahead."""
        self.keep()
        lesson = self.lesson
        step = self.step
        answer = self.answer
        assert lesson and step
        if step.response is None or answer.committed:
            return True
        if self._appearance.presenting and not answer.text:  # a presenter need not answer
            return True
        if answer.text and self.picture_changed:
            self.restore_picture()
            self._document.inform(_PICTURE_IS_BACK, "warning")
            return False
        with self._document.reporting_errors():
            if self._remind_once(step, answer):
                return False
            with self._warning_if_unwritable():
                self.progress.give(lesson.variant, self.index, answer._replace(committed=True))
            return True
        return False

    def _remind_once(self, step: Step, answer: Answer) -> bool:
        """Query a missing or doubtful answer, but not twice. Returns whether it was queried."""
        doubt = "" if answer.text else _ANSWER_FIRST
        if answer.text and isinstance(step.response, Estimate):
            doubt = step.response.doubt(answer.text)
        last_step, last_doubt = self._reminded
        if not doubt or (step is last_step and doubt == last_doubt):
            return False
        self._reminded = step, doubt
        self._document.inform(doubt)
        return True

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
            revealed = answered or not before.response or self._appearance.presenting
            self._go(self.index - 1, revealed=revealed)

    def _go(self, index: int, *, revealed: bool, lesson: Lesson | None = None) -> None:
        """Show a step. Between its question and its answer, the user's own points are kept."""
        self.keep()
        lesson = lesson or self.lesson
        before = self.step
        points = self._document.lab.points
        assert lesson
        step = lesson.steps[index]
        revealed = revealed or not step.ask
        lab = step.answer if revealed else step.question
        is_other_part = step is before and revealed != self.revealed
        parts_share_points = step.question.points == step.answer.points
        keeps_points = is_other_part and parts_share_points and points != lab.points
        if keeps_points:
            lab = lab.put(Shared.points.to(points))
        self._document.turn_to(lab, lesson, index, revealed=revealed)
        if keeps_points:
            self._document.inform(
                "Your points are kept. The text's numbers are for the lesson's own."
            )
        elif before and points not in (before.question.points, before.answer.points):
            self._document.inform("This step has points of its own. Undo brings yours back.")
        with self._warning_if_unwritable():
            self.progress.go_to(lesson.variant, index)
