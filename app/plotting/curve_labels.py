"""Where a curve's name can be written beside it. Lengths are pixels, from the axes' lower left."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.plotting.marks import Colour, Curve, Dots, Mark, Note
from app.plotting.plot import Axis, Plot, drawable, error_bars
from app.plotting.shapes import handle
from app.words import shortened
from numerics.arrays import Floats, Integers

# In lines of text: the smallest axes that get names, and the spacing of the points that trace a
# mark. A name lies GAP from its own curve, and at least CLEARANCE from every other.
SMALLEST = (18, 10)
STEP = 0.25
GAP = 0.22
CLEARANCE = 0.5
_MOST_POINTS = 20_000  # a plot whose marks need more points than this gets no names
_PLACES = np.linspace(0.04, 0.96, 24)  # to try, as shares of a curve's length
_BEST_PLACE = 0.7
_SIDES = np.array([(1, 1), (-1, -1), (-1, 1), (1, -1)])

Box = tuple[float, float, float, float]  # left, bottom, right, top


@dataclass(frozen=True)
class PlotArea:
    """The size of the axes, and of text."""

    width: float
    height: float
    line: float
    text_width: Callable[[str], float]


class CurveLabel(NamedTuple):
    curve: str
    colour: Colour
    text: str
    at: tuple[float, float]  # the point of the curve that it stands by, as data
    side: tuple[int, int]
    box: Box


def place_labels(plot: Plot, area: PlotArea, before: Sequence[CurveLabel] = ()) -> list[CurveLabel]:
    """A name for each labelled curve that has room, as near as may be to where it was before."""
    plot = _with_tags_as_labels(plot)
    small = area.width < SMALLEST[0] * area.line or area.height < SMALLEST[1] * area.line
    curves = [] if plot.square or plot.bare or plot.shaded or small else _labelled(plot)
    if not curves:
        return []
    marks = [*plot.visible, *error_bars(plot.visible, plot.x), *plot.cursor_line]
    if grip := plot.cursor_grip:
        marks += handle("cursor", "ink", *grip)
    outlines = {mark: _outline(mark, plot, area) for mark in marks}
    if sum(points.shape[1] for points in outlines.values()) > _MOST_POINTS:
        return []
    all_outlines = np.hstack(list(outlines.values()))
    owners = np.repeat(
        [mark.name for mark in outlines], [points.shape[1] for points in outlines.values()]
    )
    taken = [_note_box(mark, plot, area) for mark in marks if isinstance(mark, Note)]
    earlier = {name.curve: name.box for name in before}
    names = []
    for curve in curves:
        if not (count := outlines[curve].shape[1]):
            continue
        # The candidates are the four sides of each of some points along the curve.
        text = shortened(curve.label)
        points = outlines[curve][:, (_PLACES * count).astype(int)].T.repeat(len(_SIDES), axis=0)
        sides = np.tile(_SIDES, (len(_PLACES), 1))
        half = np.array([area.text_width(text), area.line]) / 2
        centres = points + sides * (half + GAP * area.line)
        if old := earlier.get(curve.name):
            cost = np.hypot(*(centres - half - old[:2]).T)
        else:
            cost = np.abs(_PLACES - _BEST_PLACE).repeat(len(_SIDES))
        order = np.argsort(cost, kind="stable")
        order = order[_has_room(centres[order], half, taken, area)]
        margin = area.line * np.where(owners == curve.name, GAP / 2, CLEARANCE)
        best = _first_clear(centres, order, all_outlines, half[:, None] + margin)
        if best is not None:
            (x, y), side = points[best], (int(sides[best, 0]), int(sides[best, 1]))
            at = _value(x / area.width, plot.x), _value(y / area.height, plot.y)
            taken.append(_box(x, y, side, 2 * half[0], area))
            names.append(CurveLabel(curve.name, curve.colour, text, at, side, taken[-1]))
    return names


def _has_room(centres: Floats, half: Floats, taken: list[Box], area: PlotArea) -> NDArray[np.bool_]:
    """Which boxes, of twice the size `half`, lie within the axes and clear of those taken."""
    free = np.all((centres >= half) & (centres + half <= (area.width, area.height)), axis=1)
    for box in np.reshape(taken, (-1, 2, 2)):
        apart = np.abs(centres - box.mean(axis=0)) - half - (box[1] - box[0]) / 2
        free &= apart.max(axis=1) > GAP * area.line
    return np.asarray(free)


def _first_clear(centres: Floats, order: Integers, outlines: Floats, reach: Floats) -> int | None:
    """The first centre in this order that is out of reach, in x or y, of every outline point."""
    (x, y), (reach_x, reach_y) = outlines, reach
    # A few of the points rule out most places at once, and all of them check the rest.
    few = slice(None, None, 8)
    near_x = np.abs(x[few] - centres[order, :1]) < reach_x[few]
    near_y = np.abs(y[few] - centres[order, 1:]) < reach_y[few]
    for index in order[~np.any(near_x & near_y, axis=1)]:
        across, up = centres[index]
        if not np.any((np.abs(x - across) < reach_x) & (np.abs(y - up) < reach_y)):
            return int(index)
    return None


def move_labels(plot: Plot, area: PlotArea, names: Sequence[CurveLabel]) -> list[CurveLabel]:
    """For a draft: each name keeps its x and takes the new y of its curve. Names may overlap."""
    curves = {curve.name: curve for curve in _labelled(_with_tags_as_labels(plot))} if names else {}
    moved = []
    for name in names:
        if (curve := curves.get(name.curve)) is None:
            continue
        x, y = name.at
        if curve.x[0] == curve.x[-1]:
            x = float(curve.x[0])
        else:
            y = float(np.interp(x, curve.x, curve.y, np.nan, np.nan))
        if plot.x.low <= x <= plot.x.high and plot.y.low <= y <= plot.y.high:
            text = shortened(curve.label) if curve.label != name.text else name.text
            width = name.box[2] - name.box[0] if text == name.text else area.text_width(text)
            px = area.width * _share(x, plot.x)
            py = area.height * _share(y, plot.y)
            box = _box(float(px), float(py), name.side, width, area)
            if min(box) >= 0 and box[2] <= area.width and box[3] <= area.height:
                moved.append(CurveLabel(curve.name, curve.colour, text, (x, y), name.side, box))
    return moved


def _with_tags_as_labels(plot: Plot) -> Plot:
    """Each tagged curve gets a name and a label of its own. They come last, and so yield room."""
    tagged = [mark for mark in plot.visible if isinstance(mark, Curve) and mark.tag]
    if not tagged:
        return plot
    others = (mark for mark in plot.marks if mark not in tagged)
    named = (replace(curve, name=f"{curve.name}:{curve.tag}", label=curve.tag) for curve in tagged)
    return replace(plot, marks=(*others, *named))


def _labelled(plot: Plot) -> list[Curve]:
    curves = (mark for mark in plot.legend if isinstance(mark, Curve))
    return [curve for curve in curves if len(curve.x) and curve.name not in plot.hidden]


def _box(x: float, y: float, side: tuple[int, int], width: float, area: PlotArea) -> Box:
    gap = GAP * area.line
    left = x + gap if side[0] > 0 else x - gap - width
    bottom = y + gap if side[1] > 0 else y - gap - area.line
    return left, bottom, left + width, bottom + area.line


def _note_box(note: Note, plot: Plot, area: PlotArea) -> Box:
    lines = note.text.split("\n")
    size = np.array([max(map(area.text_width, lines)), len(lines) * area.line])
    corner = _pixels(note, plot, area)[:, 0] - size * note.anchor
    left, bottom = np.clip(corner, 0, (area.width, area.height) - size)
    return left, bottom, left + size[0], bottom + size[1]


def _share(value: Floats | float, axis: Axis) -> Floats | float:
    if axis.log:
        return np.log(value / axis.low) / math.log(axis.high / axis.low)
    return (value - axis.low) / (axis.high - axis.low)


def _value(share: float, axis: Axis) -> float:
    low, high = axis.low, axis.high
    return float(low * (high / low) ** share if axis.log else low + share * (high - low))


def _pixels(mark: Mark, plot: Plot, area: PlotArea) -> Floats:
    x, y = _share(drawable(mark.x, plot.x), plot.x), _share(drawable(mark.y, plot.y), plot.y)
    return np.array([area.width * x, area.height * y])


def _outline(mark: Mark, plot: Plot, area: PlotArea) -> Floats:
    """Points that trace a curve or ring each dot, as a row of x and a row of y."""
    if isinstance(mark, Curve):
        return _traced(_pixels(mark, plot, area), area)
    if isinstance(mark, Dots):
        corners = 0.3 * area.line * mark.size * _SIDES.T
        return (_pixels(mark, plot, area)[:, :, None] + corners[:, None, :]).reshape(2, -1)
    return np.empty((2, 0))


def _traced(points: Floats, area: PlotArea) -> Floats:
    """Evenly spaced points along the pieces of a curve that lie within the axes."""
    start = points[:, :-1]
    step = np.diff(points)
    step[step == 0] = 1e-9
    edges = np.array([[[-1], [-1]], [[area.width + 1], [area.height + 1]]])
    with np.errstate(over="ignore"):
        crossings = (edges - start) / step
    enters = np.maximum(crossings.min(axis=0).max(axis=0), 0)
    leaves = np.minimum(crossings.max(axis=0).min(axis=0), 1)
    seen = enters < leaves
    if not seen.any():
        return np.empty((2, 0))
    start = start[:, seen]
    step = step[:, seen]
    enters = enters[seen]
    lengths = np.hypot(*step)
    ends = np.cumsum(lengths * (leaves[seen] - enters))
    count = min(int(ends[-1] / (STEP * area.line)) + 2, _MOST_POINTS + 1)
    along = np.linspace(0, ends[-1], count)
    piece = np.searchsorted(ends, along)
    shares = leaves[seen][piece] - (ends[piece] - along) / lengths[piece]
    return start[:, piece] + shares * step[:, piece]
