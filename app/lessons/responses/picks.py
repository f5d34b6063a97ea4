"""Picks on a plot: a place, one of the drawn points, or a curve."""

import json
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.errors import LabError
from app.files.labfile import expecting
from app.lessons.responses.answer_text import UNREADABLE, coordinates, decoded, short
from app.lessons.responses.axis_shares import position_at, position_of, share_at
from app.lessons.responses.questions import Choose, MarkedAnswer
from app.lessons.text.bounds import Bound, Values, check_bound, names_among, side, value_of, written
from app.lessons.text.markup import escaped
from app.limits import MAX_CHOICES
from app.plotting.marks import Dots, Mark
from app.plotting.plot import Axis, Plot
from numerics.arrays import Floats

USUAL_REACH = 0.05  # of the axis' length, for a place with no tolerance of its own
_ROUNDING = 1e-5  # of a place's text, as a share of its size


def place_text(x: float, y: float) -> str:
    return json.dumps([short(x), short(y)])


def read_place(text: str) -> tuple[float, float]:
    with expecting(UNREADABLE):
        return coordinates(decoded(text))


def marks_named(plot: Plot, name: str) -> list[Mark]:
    """The marks of this name that draw something. If there are none, it raises a LabError."""
    drawn = [mark for mark in plot.visible if len(mark.x)]
    found = [mark for mark in drawn if mark.name == name]
    if not found:
        names = ", ".join(dict.fromkeys(mark.name for mark in drawn))
        raise LabError(f"The plot shows nothing named {name[:40]!r}. It shows {names}.")
    return found


def _in_words(plot: Plot, x: float | None, y: float | None) -> str:
    """A place in the units of the axes. On a bare plot, which has no ticks, it tells nothing."""
    pairs = (plot.x, x), (plot.y, y)
    numbers = [written(float(axis.in_units(at))) for axis, at in pairs if at is not None]
    return numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"


@dataclass(frozen=True)
class _PickNear:
    """What a pick of a place and of a point share: a target, in the units of the axes."""

    x: Bound | None = None
    y: Bound | None = None

    @property
    def numbers_named(self) -> set[str]:
        return names_among(self.x, self.y)

    @property
    def has_one_axis(self) -> bool:
        return self.x is None or self.y is None

    def check(self, numbers: set[str]) -> None:
        if self.x is None and self.y is None:
            raise LabError('right must give x or y or both, as in right = { x = 0.5, y = "b" }.')
        check_bound("right.x", self.x, numbers)
        check_bound("right.y", self.y, numbers)

    def is_known(self, values: Values) -> bool:
        bounds = (each for each in (self.x, self.y) if each is not None)
        return all(math.isfinite(value_of(bound, values)) for bound in bounds)

    def right_place(self, plot: Plot, values: Values) -> tuple[float | None, float | None]:
        """In the plot's coordinates. It is None along an axis that is not asked for."""
        x = None if self.x is None else position_of(plot.x, value_of(self.x, values))
        y = None if self.y is None else position_of(plot.y, value_of(self.y, values))
        return x, y

    def _side(self, x: float, y: float, plot: Plot, values: Values) -> list[str]:
        """The key of the hint for too low or too high a pick, where one axis is asked for."""
        if not self.has_one_axis:
            return []
        axis, position, bound = (plot.x, x, self.x) if self.y is None else (plot.y, y, self.y)
        assert bound is not None
        return [side(axis.in_units(position), value_of(bound, values))]


@dataclass(frozen=True)
class PickPlace(_PickNear):
    """The answer is a place, in the plot's coordinates."""

    within: float | None = None
    relative: bool = False  # whether `within` is a share of the right number
    on: str = ""

    def check(self, numbers: set[str]) -> None:
        super().check(numbers)
        if self.within is not None and not 0 < self.within < math.inf:
            raise LabError("A place needs a within above 0, since no pointer is exact.")

    def _span(self, axis: Axis, value: float | None) -> tuple[float, float]:
        """The positions that are accepted for a value. With no value, it is the whole axis."""
        if value is None:
            return axis.zoomed_from or (axis.low, axis.high)
        if self.within is None:
            middle = share_at(axis, position_of(axis, value))
            ends = [position_at(axis, middle + reach) for reach in (-USUAL_REACH, USUAL_REACH)]
        else:
            tolerance = self.within * (abs(value) if self.relative else 1)
            ends = [position_of(axis, value + reach) for reach in (-tolerance, tolerance)]
        return float(min(ends)), float(max(ends))

    def right_box(self, plot: Plot, values: Values) -> tuple[float, float, float, float]:
        """The places that are accepted: left, bottom, right and top."""
        left, right = self._span(plot.x, None if self.x is None else value_of(self.x, values))
        bottom, top = self._span(plot.y, None if self.y is None else value_of(self.y, values))
        return left, bottom, right, top

    def _fits(self, axis: Axis, position: float, value: float) -> bool:
        low, high = self._span(axis, value)
        slack = _ROUNDING * max(abs(low), abs(high))
        return low - slack <= position <= high + slack

    def _shown(self, axis: Axis, position: float, value: float) -> float:
        """Along an axis of whole numbers it is the nearest, if that would be marked the same."""
        if not (axis.whole and float(value).is_integer()):
            return position
        nearest = position_of(axis, float(np.round(axis.in_units(position))))
        is_alike = self._fits(axis, nearest, value) == self._fits(axis, position, value)
        return nearest if is_alike else position

    def _asked(self, given: str, plot: Plot) -> list[tuple[Axis, float, Bound]]:
        x, y = read_place(given)
        both = (plot.x, x, self.x), (plot.y, y, self.y)
        return [(axis, position, bound) for axis, position, bound in both if bound is not None]

    def right_text(self, plot: Plot, values: Values) -> str:
        x, y = self.right_place(plot, values)
        return place_text(
            position_at(plot.x, 0.5) if x is None else x,
            position_at(plot.y, 0.5) if y is None else y,
        )

    def mark(self, given: str, values: Values, plot: Plot) -> MarkedAnswer:
        right = _in_words(plot, *self.right_place(plot, values))
        right = "the place that is marked on the plot" if plot.bare else right
        if not given:
            return MarkedAnswer("", right, None)
        x, y = read_place(given)
        shown_x = None if self.x is None else self._shown(plot.x, x, value_of(self.x, values))
        shown_y = None if self.y is None else self._shown(plot.y, y, value_of(self.y, values))
        yours = _in_words(plot, shown_x, shown_y)
        yours = "the place that you picked" if plot.bare else yours
        asked = self._asked(given, plot)
        fits = all(self._fits(axis, at, value_of(bound, values)) for axis, at, bound in asked)
        return MarkedAnswer(yours, right, fits if self.is_known(values) else None)

    def hint_keys(self, given: str, values: Values, plot: Plot) -> list[str]:
        if not self.has_one_axis:
            return []
        ((axis, position, _),) = self._asked(given, plot)
        slips = [name for name, value in values.items() if self._fits(axis, position, value)]
        return slips + self._side(*read_place(given), plot, values)


@dataclass(frozen=True)
class PickPoint(_PickNear):
    """The answer is a place, which stands for the drawn point nearest to it."""

    among: tuple[str, ...] = ()  # the names of the marks whose points count, if not all
    on: str = ""

    def _marks(self, plot: Plot) -> list[Mark]:
        if self.among:
            marks = [mark for name in self.among for mark in marks_named(plot, name)]
        else:
            marks = [mark for mark in plot.visible if not mark.guide]
        return [mark for mark in marks if isinstance(mark, Dots)]

    def candidates(self, plot: Plot) -> tuple[Floats, Floats]:
        """The points that can be picked."""
        marks = self._marks(plot)
        x = np.concatenate([[], *(mark.x for mark in marks)])
        y = np.concatenate([[], *(mark.y for mark in marks)])
        inside = _is_inside(plot.x, x) & _is_inside(plot.y, y)
        if not inside.any():
            raise LabError("The plot shows no points to pick.")
        return x[inside], y[inside]

    def _nearest(self, plot: Plot, x: float | None, y: float | None) -> tuple[Floats, Floats]:
        """The point that is drawn nearest to a place, and any that tie with it."""
        all_x, all_y = self.candidates(plot)
        across = 0 if x is None else share_at(plot.x, all_x) - share_at(plot.x, x)
        up = 0 if y is None else share_at(plot.y, all_y) - share_at(plot.y, y)
        distances = np.hypot(across, up)
        nearest = distances <= distances.min() + 1e-9
        return all_x[nearest], all_y[nearest]

    def right_points(self, plot: Plot, values: Values) -> tuple[Floats, Floats]:
        """There are none while the step's numbers have not arrived."""
        return self._nearest(plot, *self.right_place(plot, values))

    def picked(self, given: str, plot: Plot) -> tuple[float, float]:
        x, y = self._nearest(plot, *read_place(given))
        return float(x[0]), float(y[0])

    def right_text(self, plot: Plot, values: Values) -> str:
        x, y = self.right_points(plot, values)
        return place_text(x[0], y[0]) if len(x) else ""

    def mark(self, given: str, values: Values, plot: Plot) -> MarkedAnswer:
        points = list(zip(*self.right_points(plot, values), strict=True))
        right = f"the point at {_in_words(plot, *points[0])}" if points else "…"
        right = "the point that is marked on the plot" if plot.bare else right
        if not given:
            return MarkedAnswer("", right, None)
        picked = self.picked(given, plot)
        yours = f"the point at {_in_words(plot, *picked)}"
        yours = "the point that you picked" if plot.bare else yours
        if picked in points:
            return MarkedAnswer(yours, yours, True)
        return MarkedAnswer(yours, right, False if points else None)

    def hint_keys(self, given: str, values: Values, plot: Plot) -> list[str]:
        x, y = self.picked(given, plot)
        dots = (mark for mark in plot.visible if isinstance(mark, Dots))
        owners = [mark.name for mark in dots if np.any((mark.x == x) & (mark.y == y))]
        return owners + self._side(x, y, plot, values)


def _is_inside(axis: Axis, positions: Floats) -> NDArray[np.bool_]:
    """A point may stand on the very edge. One that is NaN is not inside."""
    return np.abs(share_at(axis, positions) - 0.5) <= 0.5 + 1e-9


@dataclass(frozen=True)
class PickCurve:
    """The answer is the name of a mark."""

    among: tuple[str, ...]
    right: int | str  # as for a choice
    on: str = ""

    @property
    def as_choice(self) -> Choose:
        return Choose(self.among, self.right)

    @property
    def numbers_named(self) -> set[str]:
        return self.as_choice.numbers_named

    def check(self, numbers: set[str]) -> None:
        if not 2 <= len(set(self.among) - {""}) == len(self.among) <= MAX_CHOICES:
            raise LabError(f"among must name from 2 to {MAX_CHOICES} different curves.")
        self.as_choice.check(numbers)

    def right_names(self, values: Values) -> list[str]:
        """Curves that tie are all right. There are none while the numbers have not arrived."""
        return [self.among[number - 1] for number in self.as_choice.right_choices(values)]

    def right_text(self, plot: Plot, values: Values) -> str:
        return next(iter(self.right_names(values)), "")

    def labels(self, plot: Plot) -> dict[str, str]:
        """What the legend calls each curve."""
        found = {name: [mark.label for mark in marks_named(plot, name)] for name in self.among}
        return {name: next(filter(None, labels), name) for name, labels in found.items()}

    def mark(self, given: str, values: Values, plot: Plot) -> MarkedAnswer:
        labels = {name: escaped(label) for name, label in self.labels(plot).items()}
        names = self.right_names(values)
        right = labels[names[0]] if names else "…"
        if given and given not in labels:
            raise LabError(f"{UNREADABLE}: it names none of the curves.")
        return MarkedAnswer(
            labels.get(given, ""), right, given in names if given and names else None
        )

    def hint_keys(self, given: str, values: Values, plot: Plot) -> list[str]:
        return [given]
