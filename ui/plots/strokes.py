"""A curve as separate straight strokes, which Qt draws far more quickly than a path."""

from collections.abc import Sequence

import numpy as np

from numerics.arrays import Floats


def strokes_of(x: Floats, y: Floats) -> Floats:
    """A row for each pair of neighbours that are both finite: x and y of one, then of the other."""
    strokes = np.empty((len(x) - 1, 4))
    strokes[:, 0] = x[:-1]
    strokes[:, 1] = y[:-1]
    strokes[:, 2] = x[1:]
    strokes[:, 3] = y[1:]
    real = np.isfinite(x + y)
    return strokes if real.all() else strokes[real[:-1] & real[1:]]


def _lengths_of(strokes: Floats) -> Floats:
    return np.hypot(strokes[:, 2] - strokes[:, 0], strokes[:, 3] - strokes[:, 1])


def dashes_of(strokes: Floats, pattern: Sequence[float]) -> Floats:
    """The parts of the strokes that are inked. The pattern has a dash's length, a gap's, and so on.

    It runs on from each stroke to the next, and a dash that passes a corner is cut in two there.
    """
    lengths = _lengths_of(strokes)
    stroke_ends = lengths.cumsum()
    if not len(strokes) or not stroke_ends[-1]:
        return strokes[:0]
    whole = stroke_ends[-1]
    pattern_ends = np.tile(pattern, int(whole / sum(pattern)) + 1).cumsum()
    cuts = np.sort(np.concatenate([[0], stroke_ends, pattern_ends[pattern_ends < whole]]))
    starts, ends = cuts[:-1], cuts[1:]
    is_inked = (starts < ends) & (pattern_ends.searchsorted(starts, side="right") % 2 == 0)
    starts, ends = starts[is_inked], ends[is_inked]
    owner = stroke_ends.searchsorted(ends)
    last = strokes[owner, 2:]
    backwards = (strokes[owner, :2] - last) / lengths[owner, None]
    reach = stroke_ends[owner]
    dashes = [last + backwards * (reach - along)[:, None] for along in (starts, ends)]
    return np.concatenate(dashes, axis=1)


def cut_off(strokes: Floats, reach: float) -> Floats:
    """The parts of the strokes whose x and y both lie between −reach and reach."""
    if np.abs(strokes).max(initial=0) <= reach:
        return strokes
    start = strokes[:, :2]
    run = strokes[:, 2:] - start
    with np.errstate(divide="ignore", invalid="ignore"):
        at_edges = np.sort([(-reach - start) / run, (reach - start) / run], axis=0)
    enters = at_edges[0].max(axis=1, initial=0)
    leaves = at_edges[1].min(axis=1, initial=1)
    kept = enters < leaves
    return np.hstack([start[kept] + share[kept, None] * run[kept] for share in (enters, leaves)])
