"""A view's own tool, as a lesson limits it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.errors import LabError
from app.lessons.model import Step
from app.lessons.on_plot.lock import Lock
from app.lessons.responses import added_points
from app.lessons.responses.goals import Goal
from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes
from app.scenes.navigation import PEN, Navigation
from app.scenes.tool import Hover, Key, MenuItem, Pointer, Tool

_TRIAL_MOVE = 0.02  # as a share of each axis


def invites_points(step: Step, *, revealed: bool) -> bool:
    """Whether a click may add a point. A step that names no controls limits nothing."""
    controls = (step.answer if revealed else step.question)[Navigation.controls]
    is_about_adding = isinstance(step.response, Goal) and step.response.may_add > 0
    has_more_to_try = revealed and bool(step.suggestion)
    return not controls or PEN in controls or is_about_adding or has_more_to_try


def _adds_point(lab: Lab, changes: Changes) -> bool:
    return bool(changes and added_points.added_to(lab, lab.put(changes)))


@dataclass(frozen=True)
class _Wrapper(Tool):
    """It does all that the view's own tool does."""

    own: Tool

    @property
    def takes_clicks(self) -> bool:
        return self.own.takes_clicks

    @property
    def takes_drags(self) -> bool:
        return self.own.takes_drags

    def hover(self, pointer: Pointer) -> Hover:
        return self.own.hover(pointer)

    def menu(self, pointer: Pointer) -> Sequence[MenuItem]:
        return self.own.menu(pointer)

    def press(self, pointer: Pointer) -> Changes:
        return self.own.press(pointer)

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        return self.own.drag(start, now)

    def click(self, pointer: Pointer) -> Changes:
        return self.own.click(pointer)

    def key(self, pointer: Pointer, key: Key) -> Changes | None:
        return self.own.key(pointer, key)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        return self.own.stops(pointer)


class WithoutAdding(_Wrapper):
    """A click adds no point."""

    def hover(self, pointer: Pointer) -> Hover:
        hover = self.own.hover(pointer)
        would_add = hover.cursor == "cross" and added_points.fields_of(pointer.lab)
        return replace(hover, cursor="arrow") if would_add else hover

    def press(self, pointer: Pointer) -> Changes:
        changes = self.own.press(pointer)
        more_points = len(pointer.lab.put(changes).points) > len(pointer.lab.points)
        return NO_CHANGES if more_points else changes

    def click(self, pointer: Pointer) -> Changes:
        changes = self.own.click(pointer)
        return NO_CHANGES if _adds_point(pointer.lab, changes) else changes


@dataclass(frozen=True)
class WithinLock(_Wrapper):
    """It reads no values, and points out only what can be changed. The Lock refuses the rest."""

    lock: Lock

    def _is_allowed(self, lab: Lab, changes: Changes | None) -> bool:
        if not changes or not changes.keys() & self.lock.fields:
            return False
        try:
            self.lock.limited(lab, lab.edit(changes))
        except LabError:
            return False
        return True

    def _can_drag(self, pointer: Pointer) -> bool:
        x = pointer.x + _TRIAL_MOVE * (pointer.plot.x.high - pointer.plot.x.low)
        y = pointer.y + _TRIAL_MOVE * (pointer.plot.y.high - pointer.plot.y.low)
        moved = replace(pointer, x=min(x, pointer.plot.x.high), y=min(y, pointer.plot.y.high))
        return self._is_allowed(pointer.lab, self.own.drag(pointer, moved))

    def _is_on_spot(self, pointer: Pointer) -> bool:
        """Whether it is on a part of the picture that a click may change."""
        spots = (spot for spot in pointer.plot.spots if spot.holds(pointer.x, pointer.y))
        return any(self._is_allowed(pointer.lab, spot.changes) for spot in spots)

    def hover(self, pointer: Pointer) -> Hover:
        hover = self.own.hover(pointer)
        if self._is_on_spot(pointer):
            return hover
        if hover.cursor == "grab" and self._can_drag(pointer):
            return Hover(hover.text, at=hover.at, cursor="grab")
        may_add = self.lock.is_open and self.lock.points_left(pointer.lab)
        return Hover(cursor="cross" if hover.cursor == "cross" and may_add else "arrow")

    def menu(self, pointer: Pointer) -> Sequence[MenuItem]:
        items = self.own.menu(pointer)
        return [item for item in items if self._is_allowed(pointer.lab, item.changes)]

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        there = (replace(pointer, x=x, y=y) for x, y in self.own.stops(pointer))
        return [(each.x, each.y) for each in there if self.hover(each).cursor in ("grab", "hand")]
