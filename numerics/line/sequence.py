"""One learner's run, as the points are fed to it in order."""

from collections.abc import Iterator

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.dual import dual_lines
from numerics.line.logarithms import log_sum, relative
from numerics.line.prior import Prior
from numerics.line.slices import log_prior_masses
from numerics.line.trapezoids import cut_plane
from numerics.line.vote import mistakes
from numerics.steps import finish


def feed(
    x: Floats, y: Floats, labels: Integers, prior: Prior, beta: float
) -> Iterator[tuple[float, float]]:
    """For each point: ln Z once it has been seen, and the vote for its label just before.

    The plane is cut once, by all of the points. The lines of a trapezoid then agree on every point,
    so its centre speaks for them. All trapezoids are held at once, which suits some hundred points.
    """
    batches = [
        (*cells.centres(), log_prior_masses(cells, prior))
        for cells in finish(cut_plane(dual_lines(x, y, labels), prior))
    ]
    slope, intercept, log_weights = (np.concatenate(field) for field in zip(*batches, strict=True))
    log_prior_total = log_sum(log_weights)

    weights = relative(log_weights)
    for point in zip(x, y, labels, strict=True):
        wrong = mistakes(slope, intercept, *point)
        against, in_favour = weights @ wrong, weights @ ~wrong
        log_weights -= 2 * beta * wrong
        weights = relative(log_weights)
        log_evidence = log_weights.max() + np.log(weights.sum()) - log_prior_total
        yield min(0.0, float(log_evidence)), float(in_favour / (in_favour + against))
