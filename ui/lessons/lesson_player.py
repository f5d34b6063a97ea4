"""Opening and leaving a lesson, and moving through its steps."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app import lessons
from app.errors import LabError
from app.lessons import Lesson, Step
from app.lessons.responses.goals import Goal
from app.lessons.stored_answers.homework_answers import copy_for
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import Answer
from app.lessons.stored_answers.students import Student
from app.model.lab import Lab, Shared
from app.model.points import Points
from app.running.scheduler import Scheduler
from ui.appearance import Appearance
from ui.document import Document
from ui.lessons.answer_keeper import AnswerKeeper
from ui.lessons.checker import Checker
from ui.lessons.lesson_state import OpenedLesson
from ui.lessons.rounds import Rounds

UNFINISHED = "unfinished-lesson"  # a preference


class LessonPlayer(AnswerKeeper):
    def __init__(self, document: Document, appearance: Appearance, scheduler: Scheduler) -> None:
        super().__init__(document, appearance)
        self._appearance = appearance
        self.checker = Checker(
            self, document, scheduler, reveal=self._reveal, restore_picture=self.restore_picture
        )
        self.rounds = Rounds(self, document, lambda lesson: self._arrive(lesson, 0))
        document.jumped.connect(self._close_last_page)
        self.sign_in.went_away.connect(self.change_student)
        appearance.changed.connect(self._follow_presenting)

    # Opening and leaving

    def open(self, path: Path) -> None:
        with self._document.reporting_errors():
            lesson = lessons.load(path)
            self.keep()
            self.sign_in.homework_student = None  # homework asks each time whose it is
            self.start(lesson, path=path.absolute())

    def start(self, lesson: Lesson, preview: int | None = None, path: Path | None = None) -> None:
        """Go on where the student left off. A preview opens at that step, and records nothing."""
        self.keep()
        student = self.sign_in.student_for(lesson) if preview is None else None
        self._forget_the_unreachable()
        opened = OpenedLesson(
            lesson=lesson,
            path=path,
            progress=Progress(lesson, student, path),
            blank=Progress(lesson, None),
            lecture=Progress(lesson, None),
            student=student,
            is_preview=preview is not None,
        )
        self._opened.append(opened)
        if preview is not None or self.presenting:
            self._arrive(lesson, preview or 0)
            return
        self._resume(opened)
        if self.index:
            shown = self.lesson or lesson
            first = "Go to step 1", lambda: self.go_to(0, shown)
            self._document.inform(f"You left off at step {self.index + 1}.", offer=first)

    def _resume(self, opened: OpenedLesson) -> None:
        progress = self._progress_in(opened)
        lesson = opened.lesson
        if lesson.is_students_copy and opened.student:
            lesson = copy_for(opened.student, lesson)
        else:
            with suppress(LabError):
                lesson = lesson.for_variant(progress.variant)
        self._arrive(lesson, progress.step)

    def _forget_the_unreachable(self) -> None:
        """Drop the lessons that Undo and Redo can no longer reach."""
        reachable = self._document.history.lessons
        written = [each.as_written or each for each in reachable]
        self._opened = [each for each in self._opened if any(each.lesson is r for r in written)]
        self.rounds.keep_only(reachable)

    def _follow_presenting(self) -> None:
        """A lecture begins at the first step, and has a place and answers of its own."""
        if self.presenting == self._appearance.presenting:
            return
        self.keep()
        self.presenting = self._appearance.presenting
        self.rounds.keep_only([])
        if lesson := self.lesson:
            if self.is_preview:
                self._arrive(lesson, self.index)
            elif self.presenting:
                self._arrive(lesson, self.progress.step)
            else:
                self._resume(self._current)
        if not self.presenting:  # Undo must not lead a student to an answer that was presented
            self._document.history.forget(lambda visit: bool(visit.lesson and visit.revealed))

    def leave(self) -> None:
        self.keep()
        if self.lesson and self.at_the_end:
            with self.warning_if_unwritable():
                self.progress.go_to(self.lesson.variant, 0)
        self._document.leave_visit()

    def close(self) -> None:
        """The window is closing. The next start offers a lesson that was left unfinished."""
        self.keep()
        is_finished = self.at_the_end and not self.is_homework
        unfinished = None if is_finished or self.presenting else self.path
        self._appearance.preferences.setValue(UNFINISHED, str(unfinished or ""))

    # Whose work it is

    def change_student(self) -> None:
        """Hide the student's work, until someone says whose work comes next."""
        self.keep()
        self.sign_in.student = None
        self.sign_in.homework_student = None
        if self.needs_student:
            self.on_last_page = False
            self._document.inform("")  # a message may speak of that work
        self.changed.emit()

    def choose_student(self, student: Student) -> None:
        """Go on with the lesson on show, from where this student left it."""
        with self.warning_if_unwritable():
            self.sign_in.enter(student)
        if self._belongs_to(self._current, student):
            self._document.inform("")
            self.changed.emit()
        else:
            self.start(replace(self._current.lesson), path=self.path)
        self._document.history.forget(lambda visit: self._is_anothers(visit.lesson, student))

    def _is_anothers(self, lesson: Lesson | None, student: Student) -> bool:
        if lesson is None:
            return False
        opened = self._opened_as(lesson)
        return not (opened.is_preview or self._belongs_to(opened, student))

    def name_student(self, name: str) -> None:
        """Give a name to a student who has worked without one."""
        if self.student:
            with self.warning_if_unwritable():
                self.sign_in.give_name(name)
            self.changed.emit()

    # From step to step

    def set_variant(self, variant: int) -> None:
        if self.lesson and variant != self.lesson.variant:
            with self._document.reporting_errors():
                self.go_to(self.index, self.lesson.for_variant(variant))

    def go_forward(self) -> None:
        """On the last page this does nothing, so a clicker cannot overshoot."""
        if self.needs_student:
            self._document.inform("Say first whose work this is.")
        elif self.asking and not self.is_homework:
            self.checker.check()
        elif self.at_the_end:
            self.show_last_page()
        elif self.lesson:
            self.go_to(self.index + 1)

    def show_last_page(self) -> None:
        self.keep()
        self.on_last_page = True
        self._document.inform("")
        self.changed.emit()

    def go_back(self) -> None:
        lesson = self.lesson
        if lesson is None or self.needs_student:
            return
        self.keep()
        if self.on_last_page:
            self._close_last_page()
            self.changed.emit()
        elif self.revealed and lesson.steps[self.index].ask:
            self._show(lesson, self.index, revealed=False)
        elif self.index > 0:
            takes_answer = lesson.steps[self.index - 1].response is not None
            self._arrive(lesson, self.index - 1, revealed=self.presenting or not takes_answer)

    def go_to(self, index: int, lesson: Lesson | None = None) -> None:
        self.keep()
        if lesson := lesson or self.lesson:
            self._arrive(lesson, index)

    def _close_last_page(self) -> None:
        self.on_last_page = False

    def _reveal(self) -> None:
        assert self.lesson
        self._show(self.lesson, self.index, revealed=True)

    def restore_picture(self) -> None:
        """Show the question's own picture again."""
        self.keep()
        if step := self.step:
            self._document.turn_to(step.question, self.lesson, self.index, revealed=False)

    def _arrive(self, lesson: Lesson, index: int, *, revealed: bool = False) -> None:
        """A step whose answer is final opens with that answer and its result."""
        answer = self._progress_in(self._opened_as(lesson)).answer(lesson.variant, index)
        self._show(lesson, index, revealed=revealed or answer.committed)

    def _show(self, lesson: Lesson, index: int, *, revealed: bool) -> None:
        """Show a step. Between its question and its answer, the user's own points are kept."""
        before = self.step
        points = self._document.lab.points
        step = lesson.steps[index]
        revealed = (revealed or not step.ask) and not lesson.is_students_copy
        answer = self._progress_in(self._opened_as(lesson)).answer(lesson.variant, index)
        lab = _lab_of(step, answer, revealed=revealed)
        was_goal = before is not None and isinstance(before.response, Goal)
        is_other_part = step is before and revealed != self.revealed and not was_goal
        parts_share_points = step.question.points == step.answer.points
        keeps_points = is_other_part and parts_share_points and points != lab.points
        if keeps_points:
            lab = lab.put(Shared.points.to(points))
        self._document.turn_to(lab, lesson, index, revealed=revealed)
        if keeps_points:
            self._document.inform(
                "Your points are kept. The text's numbers are for the lesson's own."
            )
        elif before and not was_goal and points not in _points_of(before):
            self._document.inform("This step has points of its own. Undo brings yours back.")
        with self.warning_if_unwritable():
            self.progress.go_to(lesson.variant, index)


def _points_of(step: Step) -> tuple[Points, Points]:
    return step.question.points, step.answer.points


def _lab_of(step: Step, answer: Answer, *, revealed: bool) -> Lab:
    """A goal is shown with the fields that the student has set, unless their text is damaged."""
    goal = step.response
    text = answer.text
    if isinstance(goal, Goal) and text:
        with suppress(LabError):
            if revealed:
                return goal.revealed(step.question, step.answer, text, is_met=bool(answer.correct))
            return goal.applied(step.question, text)
    return step.answer if revealed else step.question
