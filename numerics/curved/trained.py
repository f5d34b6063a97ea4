"""Train curved students for real, to test the p(m) that is predicted without any training."""

import numpy as np

from numerics.curved.sampler import QUICK, sample_posterior
from numerics.curved.vote import gibbs_error, vote_error
from numerics.learners.examples import Examples
from numerics.line.prediction import assumed_noise, ceiling
from numerics.line.trained import TrainedScores
from numerics.steps import Steps


def trained_family_trial(
    pool: Examples, beta: float, m: int, rng: np.random.Generator, fresh: Examples | None = None
) -> Steps[TrainedScores]:
    """Draw m examples from the pool with replacement, learn from them, and score the posterior."""
    drawn = rng.integers(len(pool.labels), size=m)
    examples = Examples(pool.inputs[drawn], pool.labels[drawn])
    posterior = yield from sample_posterior(examples, beta, rng, effort=QUICK)
    students = posterior.students
    error = gibbs_error(students, pool)
    return TrainedScores(
        p_trained=(1 - error) * ceiling(beta) + error * assumed_noise(beta),
        accuracy_gibbs=1 - error,
        accuracy_bayes=1 - vote_error(students, pool),
        fresh_gibbs=1 - gibbs_error(students, fresh) if fresh else np.nan,
        fresh_bayes=1 - vote_error(students, fresh) if fresh else np.nan,
    )
