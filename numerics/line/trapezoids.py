"""Cut the prior's part of the dual plane into trapezoids, each with a single error count.

Level k is the path that always follows the dual line with k others under it. The strip between
two neighbouring levels is crossed by no line, and vertical cuts at the corners of its floor and
its ceiling divide it into trapezoids.

Any total over lines is then a sum of positive terms, one for each trapezoid. Nothing cancels,
so a tiny total is as accurate as a large one, and a count that no line has gets exactly 0.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.line.dual import DualLines, columns, merge, snap_to_ends
from numerics.line.edges import Edges, Indices, crossing, has_length, sweep
from numerics.line.lines import Lines
from numerics.line.patches import Patches
from numerics.line.prior import AnyLine, SomePrior
from numerics.steps import Steps

# Two more dual lines, the walls, mark the ends of the intercept's support. Passing out through
# one adds this many errors, so whole numbers decide what is inside, and rounding has no say.
_OUTSIDE = 2**29

# Sizes that keep each step within a few hundredths of a second, and its arrays in the cache.
_SWEEPS_PER_BLOCK = 10
_EDGES_AT_ONCE = 20_000
_TRAPEZOIDS_AT_ONCE = 16_000


class Trapezoids(NamedTuple):
    """Each has vertical sides at the slopes `left` and `right`. No floor or ceiling rises."""

    left: Floats
    right: Floats
    floor_left: Floats
    floor_right: Floats
    height_left: Floats
    height_right: Floats
    errors: Integers

    def take(self, which: Indices | slice) -> "Trapezoids":
        return Trapezoids._make(field[which] for field in self)

    def centres(self) -> Lines:
        floor = (self.floor_left + self.floor_right) / 2
        height = (self.height_left + self.height_right) / 2
        return Lines((self.left + self.right) / 2, floor + height / 2)


Cells = Trapezoids | Patches


def cut_plane(dual: DualLines, prior: SomePrior) -> Steps[Iterator[Cells]]:
    """Find the edges, and return the trapezoids in batches that are quick to work through."""
    if prior.fixed_slope:
        return iter([_single_column(dual, prior)])

    if isinstance(prior, AnyLine):
        dual = _add_seams(dual)
    dual = _add_walls(dual, prior.support)
    swept = sweep(dual, prior.slope)
    blocks = []
    while parts := list(islice(swept, _SWEEPS_PER_BLOCK)):
        edges = Edges.join(parts)
        blocks.append(edges.take(np.argsort(edges.level, kind="stable")))
        yield
    return _batches(dual, prior, blocks)


def _single_column(dual: DualLines, prior: SomePrior) -> Trapezoids:
    """A fixed slope leaves trapezoids of no width: the gaps along one vertical line."""
    slope = sum(prior.slope) / 2
    (bounds,), (errors,) = columns(dual, np.array([slope]), prior.support)
    floor = bounds[:-1]
    height = np.diff(bounds)
    side = np.full(len(errors), slope)
    return Trapezoids(side, side, floor, floor, height, height, errors).take(np.flatnonzero(height))


def _add_walls(dual: DualLines, support: tuple[float, float]) -> DualLines:
    return merge(
        np.append(dual.x, (0.0, 0.0)),
        np.append(snap_to_ends(dual.y, support), support),
        np.append(dual.step, (-_OUTSIDE, _OUTSIDE)),
        dual.errors_below + _OUTSIDE,
    )


def _add_seams(dual: DualLines) -> DualLines:
    """Add two lines that change no count, so that no patch reaches half way round the sphere."""
    x = np.append(dual.x, (0, 1))
    y = np.append(dual.y, (0.5, 0.5))
    step = np.append(dual.step, (0, 0))
    return merge(x, y, step, dual.errors_below)


def _batches(dual: DualLines, prior: SomePrior, blocks: list[Edges]) -> Iterator[Cells]:
    top_level = len(dual.x) - 1
    # Levels differ greatly in their number of edges, so group them by that number.
    levels = np.arange(top_level, dtype=np.int16)
    edges_under = sum(block.level.searchsorted(levels) for block in blocks)
    _, first_levels = np.unique(edges_under // _EDGES_AT_ONCE, return_index=True)

    for lowest, highest in pairwise([*first_levels, top_level]):
        edges = _between_levels(blocks, lowest, highest)
        trapezoids = _cut_strips(dual, prior, edges)
        for first in range(0, len(trapezoids.errors), _TRAPEZOIDS_AT_ONCE):
            yield trapezoids.take(slice(first, first + _TRAPEZOIDS_AT_ONCE))


def _between_levels(blocks: list[Edges], lowest: int, highest: int) -> Edges:
    limits = np.array([lowest, highest + 1], dtype=np.int16)
    return Edges.join([block.take(slice(*block.level.searchsorted(limits))) for block in blocks])


def _cut_strips(dual: DualLines, prior: SomePrior, edges: Edges) -> Cells:
    """The trapezoids between each pair of neighbouring levels among these edges."""
    line = edges.line.astype(np.intp)
    start = np.maximum(crossing(dual, line, edges.crosser.astype(np.intp)), prior.slope[0])

    # Every edge starts two trapezoids: as the ceiling in the strip below it, and as the floor in
    # the strip above. List these events strip by strip, and within a strip from left to right.
    by_start = np.argsort(start)
    level = edges.level[by_start]
    strips = np.stack([level, level + 1], axis=1).ravel()
    events = np.argsort(strips, kind="stable")
    strip = strips[events]
    edge = by_start[events // 2]
    is_floor = (events & 1).astype(bool)

    # A trapezoid lasts until the next event in its strip, or else to the last slope.
    left = start[edge]
    right = np.append(left[1:], prior.slope[1])
    right[:-1][strip[1:] != strip[:-1]] = prior.slope[1]

    # It lies between the latest floor and the latest ceiling, if its strip has had both.
    floor = _latest(is_floor)
    ceiling = _latest(~is_floor)
    enclosed = (strip[np.minimum(floor, ceiling)] == strip) & (floor >= 0) & (ceiling >= 0)
    floor = edge[floor]
    errors = edges.errors_above[floor]
    real = np.flatnonzero(enclosed & (errors < _OUTSIDE) & has_length(left, right))
    floor = line[floor[real]]
    ceiling = line[edge[ceiling[real]]]
    between = Patches.between if isinstance(prior, AnyLine) else _between_lines
    return between(dual, floor, ceiling, left[real], right[real], errors[real])


def _latest(flags: NDArray[np.bool_]) -> Indices:
    """At each position, the latest position so far whose flag is set, or else −1."""
    return np.append(-1, np.flatnonzero(flags))[np.cumsum(flags)]


def _between_lines(
    dual: DualLines, floor: Indices, ceiling: Indices, left: Floats, right: Floats, errors: Indices
) -> Trapezoids:
    x, y = dual.x[floor], dual.y[floor]
    # Subtracting the coordinates first keeps the digits of a very thin trapezoid's height.
    run = dual.x[ceiling] - x
    rise = dual.y[ceiling] - y
    return Trapezoids(
        left,
        right,
        floor_left=y - left * x,
        floor_right=y - right * x,
        height_left=np.maximum(rise - left * run, 0.0),
        height_right=np.maximum(rise - right * run, 0.0),
        errors=errors.astype(np.int64),
    )
