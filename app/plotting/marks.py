"""Marks: the curves, dots, maps and words that a Plot is made of."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats

Dash = Literal[
    "solid", "dashed", "dotted", "dash-dot", "long",
    "broken", "short", "beaded", "chained", "stitched", "paired", "dot-pairs",
]  # fmt: skip

# A wedge is a triangle that points down, and `left` and `right` are triangles too.
Shape = Literal[
    "circle", "triangle", "square", "diamond", "wedge", "star", "cross", "plus", "left", "right",
]  # fmt: skip

# A colour is named for what it means, or else for how it looks. See palette.py.
Colour = Literal[
    "gibbs", "bayes", "positive", "negative", "chosen", "guide", "teacher", "rule",
    "paper", "ink", "grey", "grid",
    "blue", "orange", "sky", "green", "vermilion", "purple", "olive", "indigo", "amber", "wine",
    "brown", "cyan", "lime", "red", "plum",
]  # fmt: skip
# The colour scales of a Shade.
ColourMap = Literal["vote", "weight", "ink", "cut"]


@dataclass(frozen=True, eq=False)
class Mark:
    name: str  # marks of one name share a legend entry, and hide together
    colour: Colour
    x: Floats
    y: Floats
    _: KW_ONLY
    label: str = ""  # its entry in the legend
    opacity: float = 1
    guide: bool = False  # an aid to reading: it is not held, and hovering skips it
    screen_only: bool = False  # an exported picture leaves it out
    series: str = ""  # its name in an exported table, if not the legend's
    stands_for_others: bool = False  # it has no points, and shows other marks' style in the legend


@dataclass(frozen=True, eq=False, kw_only=True)
class Curve(Mark):
    """A line through the points. NaN lifts the pen."""

    dash: Dash = "solid"
    weight: float = 1
    tag: str = ""  # a name to write beside it, where it has no entry of its own in the legend


@dataclass(frozen=True, eq=False, kw_only=True)
class Dots(Mark):
    """A marker at each point, with a bar of ± `error` if that is given."""

    error: Floats | None = None
    shape: Shape = "circle"
    hollow: bool = False
    size: float = 1


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """The region between the points and y = 0."""


@dataclass(frozen=True, eq=False)
class Region(Mark):
    """A filled polygon. It lies under the curves."""


@dataclass(frozen=True, eq=False)
class Shade(Mark):
    """Values from 0 to 1, indexed [y, x], over the rectangle whose edges are x and y."""

    values: Floats
    _: KW_ONLY
    colour_map: ColourMap
    blocky: bool = False  # each value is a square, as in a picture's pixels


@dataclass(frozen=True, eq=False)
class Note(Mark):
    """Text at one point: centred on it, or else beside it in the direction `towards`."""

    text: str
    _: KW_ONLY
    towards: tuple[float, float] = (0, 0)
    size: float = 1  # of its type, against the usual

    @property
    def anchor(self) -> tuple[float, float]:
        """The place in the text's box that lies on the point, from (0, 0) at its lower left."""
        reach = max(map(abs, self.towards)) or 1
        return 0.5 - 0.5 * self.towards[0] / reach, 0.5 - 0.5 * self.towards[1] / reach


def floats(*values: float) -> Floats:
    return np.array(values, dtype=float)


def segments(x0: Any, y0: Any, x1: Any, y1: Any) -> tuple[Floats, Floats]:
    """Separate straight pieces, as the points of one Curve."""
    x, y = np.full((2, np.broadcast(x0, y0, x1, y1).size, 3), np.nan)
    x[:, 0], x[:, 1], y[:, 0], y[:, 1] = x0, x1, y0, y1
    return x.ravel(), y.ravel()


def staircase(edges: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """A histogram's outline."""
    return np.repeat(edges, 2), np.concatenate([[0], np.repeat(heights, 2), [0]])


def legend_entry(name: str, colour: Colour, dash: Dash, weight: float, label: str) -> Curve:
    """A curve with no points. It names a style that curves of several colours have in common."""
    nowhere = floats(), floats()
    return Curve(
        name, colour, *nowhere, dash=dash, weight=weight, label=label, stands_for_others=True
    )


def crossed_out(dots: Dots, unreliable: NDArray[np.bool_]) -> list[Mark]:
    """Dots with error bars, of which the unreliable ones become crosses."""
    x = dots.x
    y = dots.y
    error = dots.error
    assert error is not None
    good = ~unreliable
    bad = unreliable
    kept = replace(dots, x=x[good], y=y[good], error=error[good])
    crosses = Dots(
        dots.name, dots.colour, x[bad], y[bad], error=error[bad], shape="cross", size=1.3
    )
    return [kept, crosses] if bad.any() else [kept]
