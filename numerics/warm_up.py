"""Compiling the Numba kernels ahead of their first use."""

import numpy as np

from numerics.curved.family import Family
from numerics.curved.sampler import Effort, sample_posterior
from numerics.learners.margin import maximum_margin
from numerics.learners.perceptron_rule import perceptron_rule
from numerics.network.network import random_start
from numerics.network.training import score, train
from numerics.online.students import online_trial
from numerics.perceptron.task import Setup
from numerics.perceptron.tempering import Ladder
from numerics.perceptron.trial import score_trial
from numerics.perceptron.walls import build_walls
from numerics.steps import finish


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    examples = Family(1).examples(np.zeros(1), np.zeros(1), np.ones(1))
    finish(sample_posterior(examples, 1.0, np.random.default_rng(0), effort=Effort(8, 1)))
    finish(perceptron_rule(examples))
    for weights in ("sphere", "cube"):
        setup = Setup(3, 3, 0.0, 0.0, weights, "sphere")
        finish(score_trial(setup, (3,), {"margin": maximum_margin}, np.random.default_rng(0)))
    walls = finish(build_walls(np.eye(2), np.ones(2), 1.0))
    finish(Ladder(walls, np.ones(1), np.random.default_rng(0)).draw(1))
    finish(online_trial(["hebb"], np.ones(2), np.array([1]), 0, 1, np.random.default_rng(0)))
    rows = np.ones((3, 1))
    start = random_start(1, np.random.default_rng(0))
    history = finish(train(start, rows, steps=1, rate=1, penalty=0))
    finish(score(history, rows, penalty=0))
