"""Training curved students on some of the points, and testing them on the others."""

import numpy as np

from numerics.arrays import Floats
from numerics.curved.logistic import fit_logistic
from numerics.curved.sampler import QUICK, sample_posterior
from numerics.curved.vote import gibbs_error, vote_error
from numerics.learners.examples import Examples
from numerics.steps import Steps


def logistic_errors(train: Examples, test: Examples, penalty: float) -> Steps[Floats]:
    """The training error and the test error of logistic regression."""
    weights = yield from fit_logistic(train, penalty)
    return np.array([gibbs_error(weights[None], part) for part in (train, test)])


def posterior_errors(
    train: Examples, test: Examples, beta: float, rng: np.random.Generator
) -> Steps[Floats]:
    """Gibbs's training and test error, and then Bayes's."""
    posterior = yield from sample_posterior(train, beta, rng, effort=QUICK)
    gibbs = [gibbs_error(posterior.students, part) for part in (train, test)]
    bayes = [vote_error(posterior.students, part) for part in (train, test)]
    return np.array([*gibbs, *bayes])
