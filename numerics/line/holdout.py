"""Training on some of the points and testing on the others, in random order or by asking."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.cut import exact_cut
from numerics.line.dual import dual_lines
from numerics.line.logarithms import relative
from numerics.line.posterior import stratified_draws
from numerics.line.prior import SomePrior
from numerics.line.trained import VOTERS, accuracies
from numerics.line.vote import mistakes, vote
from numerics.steps import Steps

Labelled = tuple[Floats, Floats, Integers]
_MOST_VOTED_EXACTLY = 60


def among(points: Labelled, which: Integers) -> Labelled:
    x, y, labels = points
    return x[which], y[which], labels[which]


def error_rates(
    train: Labelled, test: Labelled, prior: SomePrior, beta: float, rng: np.random.Generator
) -> Steps[Floats]:
    """Gibbs's training and test error, and then Bayes's. The error on no points is NaN."""
    voters = yield from stratified_draws(dual_lines(*train), prior, beta, VOTERS, rng)
    right = [accuracies(voters, *each) if len(each[0]) else (np.nan,) * 2 for each in (train, test)]
    return 1 - np.array(right).T.ravel()


def queries(
    pool: Labelled, count: int, prior: SomePrior, beta: float, rng: np.random.Generator
) -> Steps[Integers]:
    """The points whose labels the learner asks for, each time the one nearest to a tied vote.

    This is the query by committee of Seung, Opper and Sompolinsky (1992). Of equally good points it
    takes the first.
    """
    small = len(pool[0]) <= _MOST_VOTED_EXACTLY
    votes = _exact_votes(pool, prior, beta) if small else _sampled_votes(pool, prior, beta, rng)
    asked: list[int] = []
    for _ in range(min(count, len(pool[0]))):
        lead = np.abs((yield from votes(asked)) - 0.5).round(9)
        lead[asked] = np.inf
        asked.append(int(lead.argmin()))
    return np.array(asked, dtype=np.int64)


Votes = Callable[[Sequence[int]], Steps[Floats]]  # on the whole pool, from the labels of these


@lru_cache(maxsize=2)
def _cells(x: tuple[float, ...], y: tuple[float, ...], prior: SomePrior) -> tuple[Floats, Floats]:
    """Whether each cell calls each point positive, as 1 or 0; and ln of the cells' prior masses."""
    points = np.array(x), np.array(y), np.ones(len(x), dtype=np.int64)
    lines, log_masses = exact_cut(*points, prior).centres()
    return (~mistakes(lines, *points)).astype(float), log_masses


def _exact_votes(pool: Labelled, prior: SomePrior, beta: float) -> Votes:
    """The cells do not depend on the labels, and all the lines of a cell vote as its centre."""
    x, y, labels = pool
    positive, log_masses = _cells(tuple(x.tolist()), tuple(y.tolist()), prior)

    def votes(asked: Sequence[int]) -> Steps[Floats]:
        yield
        agreement = labels[list(asked)] @ positive[list(asked)]  # a constant less the errors
        weights = relative(log_masses + 2 * beta * agreement)
        return positive @ weights / weights.sum()

    return votes


def _sampled_votes(
    pool: Labelled, prior: SomePrior, beta: float, rng: np.random.Generator
) -> Votes:
    def votes(asked: Sequence[int]) -> Steps[Floats]:
        dual = dual_lines(*among(pool, np.array(asked, dtype=np.int64)))
        return vote((yield from stratified_draws(dual, prior, beta, VOTERS, rng)), *pool[:2])

    return votes
