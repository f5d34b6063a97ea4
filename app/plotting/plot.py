"""A Plot says what to draw, as axes, marks and words. The window and the exporter both draw it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Colour, Curve, Dots, Mark, Shade, floats, segments
from numerics.arrays import Floats

CAP_WIDTH = 0.02  # of an error bar, as a share of the x axis
ERROR_BAR_WEIGHT = 0.5


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    units: tuple[float, float] = (0.0, 1.0)  # what the ticks call the positions 0 and 1
    grows: bool = False  # widen in round steps, upwards and down to 0, to hold every mark
    whole: bool = False  # ticks at whole numbers only
    log_units: bool = False  # `units` are log₁₀ of what the ticks say; positions stay linear
    zoomed_from: tuple[float, float] | None = None  # `low` and `high` before the user zoomed in

    def hides(self, values: Floats) -> NDArray[np.bool_]:
        """Which values lie below the start of a logarithmic axis, as 0 always does."""
        return (values < self.low * (1 - 1e-9)) & self.log

    def in_units(self, position: Any) -> Any:
        value = self.units[0] + position * (self.units[1] - self.units[0])
        with np.errstate(over="ignore"):
            return np.power(10.0, value) if self.log_units else value


class Value(NamedTuple):
    """A labelled number, such as Value("Mistakes", "3 of 40")."""

    label: str
    text: str


@dataclass(frozen=True)
class Offer:
    """An edit that the user can accept with one click."""

    label: str
    changes: Changes


@dataclass(frozen=True)
class Spot:
    """A box in a picture that has words for the pointer, and perhaps an edit for a click."""

    box: tuple[float, float, float, float]  # left, bottom, right, top
    words: str
    changes: Changes = NO_CHANGES

    def holds(self, x: float, y: float) -> bool:
        left, bottom, right, top = self.box
        return left <= x <= right and bottom <= y <= top


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    _: KW_ONLY
    caption: str = ""  # one or two short sentences on what to see
    columns: Mapping[str, NDArray[Any]] | None = None  # its experiment's numbers, if it has one
    notice: str = ""
    offer: Offer | None = None
    cursor: float | None = None
    cursor_reach: float = 1  # the share of the height that it takes, to spare words at the top
    square: bool = False  # it keeps its shape: see `aspect`
    bare: bool = False  # a picture, with no ticks
    hidden: frozenset[str] = frozenset()
    subtitle: str = ""  # the small print of a title, such as what the theory assumes
    hint: str = ""  # what to do with the pointer; it follows the caption, in the window alone
    # Phrases of the caption or the hint, to be shown in the colours of their marks.
    coloured_words: Mapping[str, Colour] = field(default_factory=dict)
    values: tuple[Value, ...] = ()  # the most telling first; a scene shows at most four
    globe: Floats | None = None  # for a picture of a sphere: the rows right, up and facing
    spots: tuple[Spot, ...] = ()
    text_at: Callable[[float, float], str] | None = None  # what a tool may say about a place
    # `columns` under the user's own names, as the window gives them. Commands keep to fixed names.
    named_columns: Mapping[str, NDArray[Any]] | None = None
    # With held curves: the name and the numbers of each Lab on show, the live one first.
    compared: tuple[tuple[str, Mapping[str, NDArray[Any]] | None], ...] = ()

    @property
    def aspect(self) -> float:
        """A square plot's width over its height. A bare one has the same scale on both axes."""
        return (self.x.high - self.x.low) / (self.y.high - self.y.low) if self.bare else 1

    @property
    def is_zoomed(self) -> bool:
        return bool(self.x.zoomed_from or self.y.zoomed_from)

    @property
    def visible(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.name not in self.hidden]

    def _height_on_cursor(self, share: float) -> float:
        share *= self.cursor_reach
        if self.y.log:
            return float(self.y.low * (self.y.high / self.y.low) ** share)
        return self.y.low + share * (self.y.high - self.y.low)

    @property
    def cursor_line(self) -> list[Mark]:
        if self.cursor is None:
            return []
        line = floats(self.cursor, self.cursor), floats(self.y.low, self._height_on_cursor(1))
        return [Curve("cursor", "ink", *line, dash="dashed", weight=0.5)]

    @property
    def cursor_grip(self) -> tuple[float, float] | None:
        """Where the window draws the cursor's handle."""
        return None if self.cursor is None else (self.cursor, self._height_on_cursor(0.94))

    @property
    def shaded(self) -> bool:
        """A grid would only clutter such a plot."""
        return any(isinstance(mark, Shade) for mark in self.visible)

    @property
    def legend(self) -> list[Mark]:
        """The first labelled mark of each name that has something to draw, hidden or not."""
        drawn = {mark.name for mark in self.marks if len(mark.x) or mark.stands_for_others}
        entries: dict[str, Mark] = {}
        for mark in self.marks:
            if mark.label and mark.name in drawn:
                entries.setdefault(mark.name, mark)
        return list(entries.values())


def error_bars(marks: Iterable[Mark], x_axis: Axis) -> Iterator[Curve]:
    """Capped, so that a bar shorter than its dot still shows."""
    for dots in marks:
        if not isinstance(dots, Dots) or dots.error is None:
            continue
        x = dots.x
        low = dots.y - dots.error
        high = dots.y + dots.error
        span = x * np.log(x_axis.high / x_axis.low) if x_axis.log else x_axis.high - x_axis.low
        reach = span * CAP_WIDTH / 2
        caps = (segments(x - reach, end, x + reach, end) for end in (low, high))
        across, up = np.hstack([segments(x, low, x, high), *caps])
        weight = ERROR_BAR_WEIGHT
        yield Curve(dots.name, dots.colour, across, up, weight=weight, opacity=dots.opacity)


def drawable(values: Floats, axis: Axis) -> Floats:
    """Bring far-off values nearer, where renderers can cope: to 0 on a log axis, or infinity."""
    start, end = axis.zoomed_from or (axis.low, axis.high)
    reach = 200 * (end - start)
    low, high = (start / 1e6, end * 1e6) if axis.log else (start - reach, end + reach)
    return np.minimum(np.maximum(values, low), high)  # on a few values, quicker than np.clip
