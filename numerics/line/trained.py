"""Train a learner for real, to test the p(m) that the theory predicts without any training."""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.dual import dual_lines
from numerics.line.lines import Lines
from numerics.line.posterior import stratified_draws
from numerics.line.prediction import assumed_noise, ceiling
from numerics.line.prior import SomePrior
from numerics.line.vote import vote_for_labels
from numerics.steps import Steps

# A finite vote falls short of Bayes by an amount of order 1 / VOTERS.
VOTERS = 512


class TrainedScores(NamedTuple):
    p_trained: float  # the posterior mean of g
    accuracy_gibbs: float  # on all of the points that the examples were drawn from
    accuracy_bayes: float
    fresh_gibbs: float  # on other points; NaN if there are none
    fresh_bayes: float


def trained_trial(
    x: Floats,
    y: Floats,
    labels: Integers,
    prior: SomePrior,
    beta: float,
    m: int,
    rng: np.random.Generator,
    fresh: tuple[Floats, Floats, Integers] | None = None,
) -> Steps[TrainedScores]:
    """Draw m of the points with replacement, learn from them, and score the posterior."""
    repeats = rng.multinomial(m, np.full(len(x), 1 / len(x)))
    seen = repeats > 0
    dual = dual_lines(x[seen], y[seen], labels[seen], repeats[seen])
    voters = yield from stratified_draws(dual, prior, beta, VOTERS, rng)
    yield

    gibbs, bayes = accuracies(voters, x, y, labels)
    on_fresh = accuracies(voters, *fresh) if fresh and len(fresh[0]) else (np.nan, np.nan)
    # g is linear in the share of errors, so its mean follows from the mean accuracy.
    p_trained = gibbs * ceiling(beta) + (1 - gibbs) * assumed_noise(beta)
    return TrainedScores(p_trained, gibbs, bayes, *on_fresh)


def accuracies(voters: Lines, x: Floats, y: Floats, labels: Integers) -> tuple[float, float]:
    """The accuracy of a random voter, and that of the majority, which settles a tie by a coin."""
    share_right = vote_for_labels(voters, x, y, labels)
    return float(share_right.mean()), float(np.heaviside(share_right - 0.5, 0.5).mean())
