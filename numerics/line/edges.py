"""The edges into which the dual lines cut each other.

Walk along one dual line from left to right. Each line that crosses it moves from above it to
below, or the other way. So sorting the crossings, and keeping a running sum, gives for every edge
the number of lines under it and the errors just above it. In all, that takes O(n² log n).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats
from numerics.line.dual import DualLines

Indices = NDArray[np.signedinteger]

# Three points on a line give three dual lines through one point. Rounding can open that point
# into a tiny triangle, whose error count no real line has. Its edges are shorter than this.
SHORTEST_EDGE = 1e-10

_CROSSINGS_AT_ONCE = 25_000


class Edges(NamedTuple):
    """Pieces of dual lines. Each takes only ten bytes, as 5,000 points give 25 million."""

    line: Indices  # the dual line that the edge is part of
    crosser: Indices  # the line that crosses it at its left end; itself if there is none
    level: Indices  # how many lines pass under it
    errors_above: Indices

    def take(self, which: Indices | slice) -> "Edges":
        return Edges._make(field[which] for field in self)

    @staticmethod
    def join(parts: list["Edges"]) -> "Edges":
        return Edges._make(np.concatenate(field) for field in zip(*parts, strict=True))


def crossing(dual: DualLines, line: Indices, other: Indices) -> Floats:
    """The slope a at which two dual lines meet: that of the line through their two points.

    Parallel lines meet at +∞. A line meets itself at −∞, which opens its first edge.
    """
    run = dual.x[other] - dual.x[line]
    rise = dual.y[other] - dual.y[line]
    with np.errstate(divide="ignore", invalid="ignore"):
        slope = rise / run
    slope[run == 0] = np.inf
    slope[line == other] = -np.inf
    return slope


def has_length(start: Floats, end: Floats) -> NDArray[np.bool_]:
    """Whether a range of slopes is longer than rounding can explain."""
    return end - start > SHORTEST_EDGE * np.maximum(1.0, np.abs(start))


def sweep(dual: DualLines, slopes: tuple[float, float]) -> Iterator[Edges]:
    """All edges within a range of slopes, for a few dual lines at a time."""
    count = len(dual.x)
    lines = np.arange(count)
    step = dual.step.astype(np.int32)
    errors_far_left = (dual.errors_below + np.cumsum(step)).astype(np.int32)
    at_once = max(1, _CROSSINGS_AT_ONCE // max(1, count))

    for first in range(0, count, at_once):
        line = lines[first : first + at_once, None]
        crosser, start, end = _sort_crossings(crossing(dual, line, lines), slopes)

        # Far to the left the lines lie in the order of their indices. So a crosser with a higher
        # index comes down from above (+1), and one with a lower index leaves from below (−1).
        arrives = np.sign(crosser - line).astype(np.int32)
        level = line.astype(np.int16) + np.cumsum(arrives, axis=1, dtype=np.int16)
        errors = errors_far_left[line] + np.cumsum(arrives * step[crosser], axis=1, dtype=np.int32)

        real = np.flatnonzero(has_length(start, end))
        yield Edges(
            (first + real // count).astype(np.int16),
            crosser.take(real).astype(np.int16),
            level.take(real),
            errors.take(real),
        )


def _sort_crossings(
    crossings: Floats, slopes: tuple[float, float]
) -> tuple[Indices, Floats, Floats]:
    """Each row's crossers from left to right, with the ends of the edge that follows each."""
    crosser = np.argsort(crossings, axis=1)
    start = np.clip(np.sort(crossings, axis=1), *slopes)
    end = np.empty_like(start)
    end[:, :-1] = start[:, 1:]
    end[:, -1] = slopes[1]
    return crosser, start, end
