"""Points that lie on one another, and would otherwise look like one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.model.points import Points
from app.plotting.marks import Dots, Mark, Note, floats
from app.plotting.plot import Plot
from app.words import counted, shortened
from numerics.arrays import Floats, Integers

MOST_COUNTS = 30  # more would bury the points
_GRID = 2**30  # places that differ only by rounding are one place
# These are shares of a square of the usual size.
_GAP = 0.014  # from a point to its count
_LETTER_WIDTH = 0.024
_LINE_HEIGHT = 0.05


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def meets(self, other: "_Box") -> bool:
        meets_in_x = self.left <= other.right and other.left <= self.right
        meets_in_y = self.bottom <= other.top and other.bottom <= self.top
        return meets_in_x and meets_in_y

    def count_inside(self, x: Floats, y: Floats) -> int:
        return int(np.sum((self.left < x) & (x < self.right) & (self.bottom < y) & (y < self.top)))


def _places(x: Floats, y: Floats) -> Integers:
    """A number for each point, which is the same for points that lie on one another."""
    across, up = (np.rint(values * _GRID).astype(np.int64) for values in (x, y))
    return across * (2 * _GRID) + up


def stack_marks(
    points: Points, labels: Integers, seen: NDArray[np.bool_], size: float
) -> tuple[list[Mark], list[Mark]]:
    """What to draw under the points, and over them. A label of 0 is hidden from the user.

    Where both classes lie, the circle is enlarged to show round the triangle.
    """
    x, y = points.x, points.y
    places = _places(x, y)
    all_apart = np.diff(np.sort(places)).all()
    if all_apart:
        return [], []
    _, first, place = np.unique(places, return_index=True, return_inverse=True)
    counts = np.array([np.bincount(place[labels == k], minlength=len(first)) for k in (1, -1, 0)])
    mixed = (counts[0] > 0) & (counts[1] > 0)
    filled = np.bincount(place[seen & (labels > 0)], minlength=len(first)) > 0
    under: list[Mark] = [
        Dots("positive", "positive", x[at], y[at], hollow=hollow, size=1.6 * size, guide=True)
        for at, hollow in ((first[mixed & filled], False), (first[mixed & ~filled], True))
        if len(at)
    ]
    return under, _count_notes(points, x[first], y[first], counts)


def _count_notes(points: Points, x: Floats, y: Floats, counts: Integers) -> list[Mark]:
    """Notes that say how many points lie in each stack.

    Stacks of mixed classes come first, from the largest down, and get a note wherever there is
    room. The other stacks get notes only if all of them can.
    """
    names = [shortened(name, 12) for name in (points.positive, points.negative, "unseen")]
    totals = counts.sum(axis=0)
    mixed = np.count_nonzero(counts, axis=0) > 1
    order = np.argsort(-totals, kind="stable")
    taken: list[_Box] = []
    notes: list[Mark] = []
    for i in order[mixed[order]][:MOST_COUNTS].tolist():
        text = "\n".join(f"{name} ×{n}" for name, n in zip(names, counts[:, i], strict=True) if n)
        notes += _note_beside(x, y, i, text, taken)
    plain = np.flatnonzero((totals > 1) & ~mixed)
    if len(notes) + len(plain) > MOST_COUNTS:
        return notes
    more = [
        note
        for i in plain.tolist()
        for note in _note_beside(x, y, i, f"×{totals[i]}", taken, clear=True)
    ]
    return notes + more if len(more) == len(plain) else notes


def _note_beside(
    x: Floats, y: Floats, i: int, text: str, taken: list[_Box], *, clear: bool = False
) -> list[Note]:
    """A note at that corner of place `i` where it covers the fewest other places.

    There is none if no corner is free, or if it must be `clear` and would cover a place.
    """
    lines = text.split("\n")
    width = _LETTER_WIDTH * max(map(len, lines))
    height = _LINE_HEIGHT * len(lines)
    free = []
    for across, up in ((1, 1), (-1, 1), (1, -1), (-1, -1)):
        at = x[i] + _GAP * across, y[i] + _GAP * up
        left, right = sorted((at[0], at[0] + across * width))
        bottom, top = sorted((at[1], at[1] + up * height))
        box = _Box(left, bottom, right, top)
        in_square = min(box) >= 0 and max(box) <= 1
        if in_square and not any(box.meets(other) for other in taken):
            free.append((box.count_inside(x, y), box, at, (across, up)))
    if not free:
        return []
    covered, box, at, towards = min(free, key=lambda corner: corner[0])
    if clear and covered:
        return []
    taken.append(box)
    return [Note("stack", "ink", floats(at[0]), floats(at[1]), text, towards=towards, guide=True)]


def describe_stack(plot: Plot, points: Points, x: float, y: float) -> list[str]:
    """How many of each class the plot has at this place, if it has several points there."""
    names = {label: f"of class “{shortened(points.class_name(label))}”" for label in (1, -1)}
    kinds = {"positive": names[1], "negative": names[-1], "unseen": "unseen"}
    counts = dict.fromkeys(kinds, 0)
    here = _places(floats(x), floats(y))
    for mark in plot.marks:
        if mark.name in kinds and not mark.guide:
            counts[mark.name] += int(np.sum(_places(mark.x, mark.y) == here))
    if sum(counts.values()) < 2:
        return []
    return [f"{counted(count, 'point')} {kinds[name]}" for name, count in counts.items() if count]
