"""Undo and Redo for a pick or a sketch, which is no part of the Lab and so not in its History."""

from collections.abc import Callable
from typing import NamedTuple

from app.lessons.question_on_show import teaches_the_same
from app.model.lab import Lab
from ui.document import Document
from ui.lessons.lesson_player import LessonPlayer


class _Change(NamedTuple):
    before: str
    after: str
    lab: Lab  # a setting that was changed since is undone first


class PickHistory:
    def __init__(
        self, document: Document, player: LessonPlayer, give: Callable[[str], None]
    ) -> None:
        self._document = document
        self._player = player
        self._give = give
        self._done: list[_Change] = []
        self._undone: list[_Change] = []
        self._in_stroke = False
        document.gesture_ended.connect(self.end_stroke)

    def clear(self) -> None:
        self._done = []
        self._undone = []
        self.end_stroke()

    def end_stroke(self) -> None:
        self._in_stroke = False

    def change_to(self, text: str) -> None:
        """All from a press to its release is one step of Undo."""
        before = self._player.answer_text
        if text == before:
            return
        if self._in_stroke:
            before = self._done.pop().before
        self._done.append(_Change(before, text, self._document.lab))
        self._undone = []
        self._in_stroke = True
        self._give(text)

    def _is_on_show(self, text: str, lab: Lab) -> bool:
        is_same = self._player.answer_text == text and teaches_the_same(lab, self._document.lab)
        return self._player.answer_is_open and is_same

    @property
    def can_undo(self) -> bool:
        return bool(self._done) and self._is_on_show(self._done[-1].after, self._done[-1].lab)

    @property
    def can_redo(self) -> bool:
        undone = self._undone
        return bool(undone) and self._is_on_show(undone[-1].before, undone[-1].lab)

    def undo(self) -> None:
        self.end_stroke()
        self._undone.append(self._done.pop())
        self._give(self._undone[-1].before)

    def redo(self) -> None:
        self.end_stroke()
        self._done.append(self._undone.pop())
        self._give(self._done[-1].after)
