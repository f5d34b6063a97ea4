"""Start again, which begins a new round of answers, and its undoing."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from app.lessons import Lesson
from ui.document import Document
from ui.lessons.answer_keeper import AnswerKeeper


class _Restart(NamedTuple):
    """A use of Start again.

    The History holds `before` up to it, and `after` from then on. So a move from one of them to the
    other, by Undo or Redo, tells which round must count.
    """

    before: Lesson
    after: Lesson  # an equal copy
    old_round: int
    new_round: int


class Rounds:
    def __init__(
        self, keeper: AnswerKeeper, document: Document, show_first_step: Callable[[Lesson], None]
    ) -> None:
        self._keeper = keeper
        self._document = document
        self._show_first_step = show_first_step
        self._restarts: list[_Restart] = []
        self._last_shown: Lesson | None = None
        document.changed.connect(self._follow_restarts)

    def start_again(self) -> None:
        """Set aside the answers of the variant on show."""
        keeper = self._keeper
        if keeper.lesson and not keeper.needs_student:
            self._change_round(keeper.progress.new_round(keeper.lesson.variant))
            undo = "Undo", self._document.undo
            self._document.inform("Your answers are set aside. This is now a repeat.", offer=undo)

    def undo_start_again(self) -> None:
        """This works even when Undo no longer reaches so far."""
        lesson = self._keeper.lesson
        number = self._keeper.progress.round_set_aside(lesson.variant) if lesson else None
        if number is not None:
            self._change_round(number)
            self._document.inform("The answers that were set aside count again.")

    def keep_only(self, lessons: list[Lesson]) -> None:
        self._restarts = [each for each in self._restarts if each.after in lessons]

    def _change_round(self, number: int) -> None:
        lesson = self._keeper.lesson
        assert lesson
        copy = replace(lesson, as_written=lesson.as_written or lesson)
        old_round = self._keeper.progress.round(lesson.variant)
        self._restarts.append(_Restart(lesson, copy, old_round, number))
        self._keeper.keep()
        self._set_round(lesson.variant, number)
        self._show_first_step(copy)

    def _set_round(self, variant: int, number: int) -> None:
        if number != self._keeper.progress.round(variant):
            with self._keeper.warning_if_unwritable():
                self._keeper.progress.set_round(variant, number)

    def _follow_restarts(self) -> None:
        keeper = self._keeper
        last = self._last_shown
        lesson = self._last_shown = keeper.lesson
        for each in self._restarts:
            is_forward = last is each.before and lesson is each.after
            if is_forward or (last is each.after and lesson is each.before):
                variant = each.before.variant
                self._set_round(variant, each.new_round if is_forward else each.old_round)
                with keeper.warning_if_unwritable():
                    keeper.progress.go_to(variant, keeper.index)
