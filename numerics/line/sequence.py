"""One learner's run, as the points are fed to it in order."""

from collections.abc import Iterator

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.cut import Cut, draft_cut, exact_cut
from numerics.line.logarithms import log_sum
from numerics.line.prior import SomePrior
from numerics.line.vote import mistakes

_DRAFT_CELLS = 1024
_TESTS_AT_ONCE = 30_000


def feed(
    x: Floats,
    y: Floats,
    labels: Integers,
    prior: SomePrior,
    beta: float,
    draft: bool = False,
    cut: Cut | None = None,
) -> Iterator[tuple[float, float]]:
    """For each point: ln Z once it has been seen, and the vote for its label just before.

    The plane is cut once, by all of the points. The lines of a trapezoid then agree on every point,
    so its centre speaks for them. All trapezoids are held at once, which suits some hundred points.
    A draft follows only a sample of them, if they are many. A caller that already has the plane
    cut by these points passes it as `cut`.
    """
    cut = cut or (draft_cut if draft else exact_cut)(x, y, labels, prior)
    if draft and len(cut.log_cell_masses) > _DRAFT_CELLS:
        picks, side, log_weights = cut.sample_of_cells(_DRAFT_CELLS)
        lines = cut.cells.take(picks).centres()._replace(side=side)
    else:
        lines, log_weights = cut.centres()
    log_weights = log_weights - log_sum(log_weights)
    at_once = max(1, _TESTS_AT_ONCE // len(log_weights))

    for first in range(0, len(x), at_once):
        some = slice(first, first + at_once)
        wrong = mistakes(lines, x[some], y[some], labels[some])
        # A row for before these points, and one for after each of them.
        history = np.tile(log_weights, (len(wrong) + 1, 1))
        history[1:] -= 2 * beta * np.cumsum(wrong, axis=0, dtype=np.int16)
        log_weights = history[-1]
        peaks = history.max(axis=1)
        # Weights under e⁻⁷⁰⁰ count for nothing, and exp is many times slower where it underflows.
        weights = np.exp(np.maximum(history - peaks[:, None], -700.0))
        totals = weights.sum(axis=1)
        in_favour = np.minimum(np.vecdot(weights[:-1], ~wrong) / totals[:-1], 1)
        log_z = np.minimum(peaks + np.log(totals), 0)[1:]
        yield from zip(log_z.tolist(), in_favour.tolist(), strict=True)
