"""The tools that any view can use: read values, move a cursor, and pick spots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from app.model.kinds import Numeric
from app.model.settings import NO_CHANGES, Changes, Setting
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Plot, Spot
from app.scenes.tool import Cursor, Hover, Key, Pointer, Tool
from app.words import shortened, with_minus

# A simulated point wins over the curve that runs through it, as if it were this many ems nearer.
_HEAD_START_OF_POINTS = 0.7


class _Reading(NamedTuple):
    mark: Mark
    x: float
    y: float
    error: float = np.nan


def _reading(plot: Plot, mark: Mark, x: float) -> _Reading | None:
    """The point of a mark at x, or next to it."""
    if mark.guide or not isinstance(mark, Dots | Curve):
        return None
    real = np.isfinite(mark.y)
    if isinstance(mark, Dots):
        real &= ~(plot.x.hides(mark.x) | plot.y.hides(mark.y))
    if not real.any():
        return None
    if isinstance(mark, Dots):
        index = int(np.argmin(np.where(real, np.abs(mark.x - x), np.inf)))
        error = np.nan if mark.error is None else mark.error[index]
        return _Reading(mark, mark.x[index], mark.y[index], error)
    xs, ys = mark.x[real], mark.y[real]
    if xs[0] <= x <= xs[-1] and np.all(np.diff(xs) >= 0):
        return _Reading(mark, x, float(np.interp(x, xs, ys)))
    return None


class ReadValues(Tool):
    """Hovering gives the values of the nearest curve or point. A view has this by default."""

    def hover(self, pointer: Pointer) -> Hover:
        plot = pointer.plot
        readings = [each for mark in plot.visible if (each := _reading(plot, mark, pointer.x))]
        if plot.bare or not readings:
            return Hover()

        def distance(reading: _Reading) -> float:
            head_start = _HEAD_START_OF_POINTS if np.isfinite(reading.error) else 0
            return float(pointer.distance_to(reading.x, reading.y)) - head_start

        mark, x, y, error = min(readings, key=distance)
        names = [entry.label for entry in plot.legend if entry.name == mark.name]
        error_bar = f" ± {error:.2g}" if np.isfinite(error) else ""
        values = f"{plot.x.label} = {x:.4g}", f"{plot.y.label} = {y:.4g}{error_bar}"
        text = "\n".join(shortened(line) for line in (*names, *map(with_minus, values)))
        ring = Dots("read", "ink", floats(x), floats(y), hollow=True, size=1.4)
        return Hover(text, [ring], at=(x, y))

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        """Each dot, and each curve where it crosses the pointer's x."""
        places: list[tuple[float, float]] = []
        for mark in () if pointer.plot.bare else pointer.plot.visible:
            if isinstance(mark, Dots) and not mark.guide:
                real = np.isfinite(mark.x + mark.y)
                places += zip(mark.x[real].tolist(), mark.y[real].tolist(), strict=True)
            elif reading := _reading(pointer.plot, mark, pointer.x):
                places.append((reading.x, reading.y))
        return places


@dataclass(frozen=True)
class MoveCursor(ReadValues):
    """A click, a drag or an arrow key moves the plot's cursor, which shows a setting."""

    setting: Setting[Any]

    def _moved_to(self, plot: Plot, x: float) -> Changes:
        kind = self.setting.kind
        if plot.cursor is None or not isinstance(kind, Numeric):
            return NO_CHANGES
        value = round(x) if kind.whole else float(f"{x:.3g}")
        return self.setting.to(min(max(value, kind.low), kind.high))

    def hover(self, pointer: Pointer) -> Hover:
        grip = pointer.plot.cursor_grip
        if grip is None or pointer.nearest(*grip) is None:
            return super().hover(pointer)
        return Hover(shortened(f"{pointer.plot.x.label} = {grip[0]:.4g}"), cursor="grab")

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        grip = pointer.plot.cursor_grip
        return [*([grip] if grip else []), *super().stops(pointer)]

    def press(self, pointer: Pointer) -> Changes:
        return self._moved_to(pointer.plot, pointer.x)

    def drag(self, start: Pointer, now: Pointer) -> Changes:
        return self._moved_to(now.plot, now.x)

    def key(self, pointer: Pointer, key: Key) -> Changes | None:
        if key not in ("left", "right"):
            return None
        direction = 1 if key == "right" else -1
        axis = pointer.plot.x
        now = pointer.lab[self.setting]
        if now is None:  # a blank setting stands for the value that the cursor shows
            now = pointer.plot.cursor
        step = 1 if axis.whole else axis.high / 60
        moved = now * 1.1**direction if axis.log else now + direction * step
        return self._moved_to(pointer.plot, min(max(moved, axis.low), axis.high))


def _spot_under(pointer: Pointer) -> Spot | None:
    return next((spot for spot in pointer.plot.spots if spot.holds(pointer.x, pointer.y)), None)


class PickSpots(Tool):
    """Hovering on one of the plot's spots gives its words, and a click makes its changes."""

    def hover(self, pointer: Pointer) -> Hover:
        if (spot := _spot_under(pointer)) is None:
            return Hover()
        left, bottom, right, top = spot.box
        x = floats(left, right, right, left, left)
        y = floats(bottom, bottom, top, top, bottom)
        outline = Curve("spot", "ink", x, y, weight=1.3)
        cursor: Cursor = "hand" if spot.changes else "arrow"
        return Hover(spot.words, [outline], at=(right, top), cursor=cursor)

    def press(self, pointer: Pointer) -> Changes:
        spot = _spot_under(pointer)
        return spot.changes if spot else NO_CHANGES

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        boxes = (spot.box for spot in pointer.plot.spots)
        return [((left + right) / 2, (bottom + top) / 2) for left, bottom, right, top in boxes]
