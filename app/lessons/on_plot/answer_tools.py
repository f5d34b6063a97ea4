"""The tools with which a student picks or sketches. None of them reads a value off the plot.

They change the answer and not the Lab, so each is given the answer so far and a way to change it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from app.errors import LabError
from app.lessons.responses.kinds import OnPlot
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint, place_text
from app.lessons.responses.sketches import read_sketch, sketch_text
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Colour, Curve, Dots, Mark, floats
from app.plotting.plot import Plot
from app.scenes.tool import REACH, Hover, Key, Pointer, Tool
from numerics.arrays import Floats

Place = tuple[float, float]

_REACH_OF_PICK = 3 * REACH  # wide, since a click has no other use
_GAP_IN_SKETCH = 0.3  # in ems; a new point replaces those that are nearer along x


class AnswerSlot(NamedTuple):
    read: Callable[[], str]
    write: Callable[[str], None]


@dataclass(frozen=True)
class _Picker(Tool):
    """A click picks, and a drag goes on picking."""

    slot: AnswerSlot

    def text_at(self, pointer: Pointer) -> str:
        """The answer that a click here gives, or "" if there is nothing to pick."""
        raise NotImplementedError

    def press(self, pointer: Pointer) -> Changes:
        if text := self.text_at(pointer):
            self.slot.write(text)
        return NO_CHANGES


@dataclass(frozen=True)
class PlacePicker(_Picker):
    def text_at(self, pointer: Pointer) -> str:
        return place_text(pointer.x, pointer.y)

    def hover(self, pointer: Pointer) -> Hover:
        return Hover(cursor="cross")

    def drag(self, start: Pointer, now: Pointer) -> Changes:
        return self.press(now)


@dataclass(frozen=True)
class PointPicker(_Picker):
    response: PickPoint

    def _candidates(self, plot: Plot) -> tuple[Floats, Floats]:
        """There are none until the plot's first results have arrived."""
        with suppress(LabError):
            return self.response.candidates(plot)
        return floats(), floats()

    def _point_under(self, pointer: Pointer) -> Place | None:
        x, y = self._candidates(pointer.plot)
        distances = pointer.distance_to(x, y)
        if not len(x) or distances.min() > _REACH_OF_PICK:
            return None
        nearest = distances.argmin()
        return float(x[nearest]), float(y[nearest])

    def text_at(self, pointer: Pointer) -> str:
        point = self._point_under(pointer)
        return place_text(*point) if point else ""

    def hover(self, pointer: Pointer) -> Hover:
        if (point := self._point_under(pointer)) is None:
            return Hover()
        ring = Dots("hover", "grey", floats(point[0]), floats(point[1]), hollow=True, size=2.4)
        return Hover(marks=[ring], cursor="hand")

    def stops(self, pointer: Pointer) -> Sequence[Place]:
        x, y = self._candidates(pointer.plot)
        return sorted(set(zip(x.tolist(), y.tolist(), strict=True)))


def places_on(plot: Plot, name: str) -> tuple[Floats, Floats]:
    """Places all along the marks of this name, close together and within the axes."""
    pieces = [np.empty((2, 0))]
    for mark in plot.visible:
        if mark.name == name and isinstance(mark, Dots):
            pieces.append(np.array([mark.x, mark.y]))
        elif mark.name == name and len(mark.x):
            corners = np.arange(len(mark.x))
            along = np.linspace(0, corners[-1], 1000)
            pieces.append(np.array([np.interp(along, corners, each) for each in (mark.x, mark.y)]))
    x, y = np.hstack(pieces)
    inside = (plot.x.low <= x) & (x <= plot.x.high) & (plot.y.low <= y) & (y <= plot.y.high)
    return x[inside], y[inside]


def clearest_place(pointer: Pointer, name: str, others: Sequence[str]) -> Place | None:
    """The place on a curve that is furthest from the other curves, away from its ends."""
    x, y = places_on(pointer.plot, name)
    if not len(x):
        return None
    tried = np.linspace(0.05 * (len(x) - 1), 0.95 * (len(x) - 1), 30).round().astype(int)
    across, down = pointer.to_screen(x[tried], y[tried])
    clearance = np.full(len(tried), np.inf)
    for other in others:
        other_across, other_down = pointer.to_screen(*places_on(pointer.plot, other))
        gaps = np.hypot(across[:, None] - other_across, down[:, None] - other_down)
        clearance = np.minimum(clearance, gaps.min(axis=1, initial=np.inf))
    best = tried[clearance.argmax()]
    return float(x[best]), float(y[best])


def band_along(plot: Plot, name: str, band_name: str, colour: Colour) -> list[Mark]:
    """A broad, pale stroke over the marks of this name."""
    bands: list[Mark] = []
    for mark in plot.visible:
        if mark.name == name and isinstance(mark, Dots):
            bands.append(Dots(band_name, colour, mark.x, mark.y, size=2.4, opacity=0.3, guide=True))
        elif mark.name == name:
            bands.append(
                Curve(band_name, colour, mark.x, mark.y, weight=5, opacity=0.3, guide=True)
            )
    return bands


@dataclass(frozen=True)
class CurvePicker(_Picker):
    response: PickCurve

    def text_at(self, pointer: Pointer) -> str:
        distances = {
            name: pointer.distance_to(*places_on(pointer.plot, name)).min(initial=np.inf)
            for name in self.response.among
        }
        nearest = min(distances, key=distances.__getitem__)
        return nearest if distances[nearest] < _REACH_OF_PICK else ""

    def hover(self, pointer: Pointer) -> Hover:
        if not (name := self.text_at(pointer)):
            return Hover()
        label = next((mark.label for mark in pointer.plot.legend if mark.name == name), "")
        return Hover(label, band_along(pointer.plot, name, "hover", "grey"), cursor="hand")

    def stops(self, pointer: Pointer) -> Sequence[Place]:
        """A place on each curve, from the top down."""
        names = self.response.among
        places = (
            clearest_place(pointer, name, [other for other in names if other != name])
            for name in names
        )
        return sorted((place for place in places if place), key=lambda place: -place[1])


class SketchPen(Tool):
    """Each click adds a corner to the sketch. A drag draws, and replaces what it passes over."""

    def __init__(self, slot: AnswerSlot) -> None:
        self._slot = slot
        self._last: Place | None = None  # where the stroke has got to

    def _corners(self) -> tuple[Floats, Floats]:
        """A damaged sketch has none, like one that is not begun."""
        with suppress(LabError):
            return read_sketch(self._slot.read())
        return floats(), floats()

    def _write(self, corners: list[Place]) -> None:
        self._slot.write(sketch_text(corners))

    def _draw(self, pointer: Pointer, *new: Place) -> None:
        """Put these corners in place of the old ones that lie between or beside them."""
        x, y = self._corners()
        across, _ = pointer.to_screen(x, y)
        ends, _ = pointer.to_screen(*np.transpose(new))
        stays = (across < ends.min() - _GAP_IN_SKETCH) | (across > ends.max() + _GAP_IN_SKETCH)
        self._write([*zip(x[stays].tolist(), y[stays].tolist(), strict=True), *new])

    def hover(self, pointer: Pointer) -> Hover:
        return Hover(cursor="cross")

    def press(self, pointer: Pointer) -> Changes:
        self._last = pointer.x, pointer.y
        self._draw(pointer, self._last)
        return NO_CHANGES

    def drag(self, start: Pointer, now: Pointer) -> Changes:
        assert self._last
        here = now.x, now.y
        last_across, _ = now.to_screen(*self._last)
        across, _ = now.to_screen(*here)
        if abs(across - last_across) > 2 * _GAP_IN_SKETCH:
            self._draw(now, self._last, here)
            self._last = here
        else:  # a curve has one height at each x, so a move up or down takes the last corner along
            self._last = self._last[0], now.y
            self._draw(now, self._last)
        return NO_CHANGES

    def key(self, pointer: Pointer, key: Key) -> Changes | None:
        """Delete rubs out the corner under the pointer."""
        if key != "delete":
            return None
        x, y = self._corners()
        if (index := pointer.nearest(x, y)) is not None:
            corners = list(zip(x.tolist(), y.tolist(), strict=True))
            del corners[index]
            self._write(corners)
        return NO_CHANGES

    def stops(self, pointer: Pointer) -> Sequence[Place]:
        """The corners, or with none yet, the left edge."""
        x, y = self._corners()
        start = pointer.plot.x.low, pointer.y
        return list(zip(x.tolist(), y.tolist(), strict=True)) or [start]


def tool_for(response: OnPlot, slot: AnswerSlot) -> Tool:
    match response:
        case PickPlace():
            return PlacePicker(slot)
        case PickPoint():
            return PointPicker(slot, response)
        case PickCurve():
            return CurvePicker(slot, response)
    return SketchPen(slot)
