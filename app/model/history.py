"""Undo and redo: a list of Labs, and a place in it."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from app.model.lab import Lab

DEPTH = 200  # the steps that can be undone

L = TypeVar("L")  # a lesson, which belongs to a later layer


class Visit(NamedTuple, Generic[L]):
    """A stay in a lesson, in one of the papers' figures or in the lesson editor.

    The user's own Lab waits meanwhile. Undo also goes back through a lesson's steps.
    """

    own: Lab  # the user's
    start: Lab  # the step's or the figure's, before the user changed it
    lesson: L | None = None
    step: int = 0
    revealed: bool = False
    figure: str = ""  # its name
    edited: bool = False  # whether the user has changed anything since leaving their own Lab

    @property
    def in_editor(self) -> bool:
        return self.lesson is None and not self.figure


class _Entry(NamedTuple, Generic[L]):
    lab: Lab
    visit: Visit[L] | None


class History(Generic[L]):
    def __init__(self, lab: Lab) -> None:
        self._entries: list[_Entry[L]] = [_Entry(lab, None)]
        self._place = 0
        self._gesture: object = None
        self._left_work: list[Lab] = []  # kept apart, since undo reaches back only so far

    @property
    def lab(self) -> Lab:
        return self._entries[self._place].lab

    @property
    def labs(self) -> list[Lab]:
        """All that undo and redo can reach."""
        return [entry.lab for entry in self._entries]

    @property
    def lessons(self) -> list[L]:
        """All the lessons that undo and redo can reach."""
        return [entry.visit.lesson for entry in self._entries if entry.visit and entry.visit.lesson]

    @property
    def visit(self) -> Visit[L] | None:
        return self._entries[self._place].visit

    @property
    def own_lab(self) -> Lab:
        return self.visit.own if self.visit else self.lab

    @property
    def visit_work(self) -> list[Lab]:
        """Each figure or step to which the user has added data, as they left it, oldest first."""
        visit = self.visit
        has_data = visit and visit.edited and self.lab.has_data_beyond(visit.start)
        if not has_data:
            return self._left_work
        return [*(lab for lab in self._left_work if lab.has_data_beyond(self.lab)), self.lab]

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._entries) - 1

    def continues(self, gesture: object) -> bool:
        return gesture is not None and gesture == self._gesture

    def push(self, lab: Lab, gesture: object = None) -> None:
        """Add a step. Pushes that name the same gesture, such as one drag, make a single step."""
        if lab != self.lab:
            visit = self.visit._replace(edited=True) if self.visit else None
            self._add(_Entry(lab, visit), gesture)

    def _add(self, entry: _Entry[L], gesture: object = None) -> None:
        kept = self._entries[: self._place if self.continues(gesture) else self._place + 1]
        self._entries = [*kept, entry][-DEPTH:]
        self._place = len(self._entries) - 1
        self._gesture = gesture

    def turn_to(
        self,
        lab: Lab,
        *,
        lesson: L | None = None,
        step: int = 0,
        revealed: bool = False,
        figure: str = "",
    ) -> None:
        """Begin a visit, or go on with it at another step or figure."""
        self._left_work = self.visit_work
        edited = bool(self.visit and self.visit.edited)
        visit = Visit(self.own_lab, lab, lesson, step, revealed, figure, edited)
        self._add(_Entry(lab, visit))

    def leave_visit(self) -> None:
        """A visit that changed nothing leaves no trace. Otherwise undo goes back into it."""
        if not (visit := self.visit):
            return
        self._left_work = self.visit_work
        if visit.edited or any(e.visit and e.visit.edited for e in self._entries[self._place :]):
            self._add(_Entry(visit.own, None))
            return
        while self.visit and self.can_undo:
            self.undo()
        self._entries[self._place :] = [_Entry(visit.own, None)]
        self.end_gesture()

    def forget(self, is_unwanted: Callable[[Visit[L]], bool]) -> None:
        """Take these visits out of the reach of undo and redo, but for the one on show."""

        def wanted(entries: list[_Entry[L]]) -> list[_Entry[L]]:
            return [each for each in entries if not (each.visit and is_unwanted(each.visit))]

        before = wanted(self._entries[: self._place])
        after = wanted(self._entries[self._place + 1 :])
        self._entries = [*before, self._entries[self._place], *after]
        self._place = len(before)

    def amend(self, lab: Lab) -> None:
        """Replace the present Lab and add no step to undo, as for a change of tab."""
        self._entries[self._place] = _Entry(lab, self.visit)

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> None:
        if self.can_undo:
            self._place -= 1
        self.end_gesture()

    def redo(self) -> None:
        if self.can_redo:
            self._place += 1
        self.end_gesture()
