import numpy as np
import pytest

from numerics.line.layouts import generate
from numerics.line.prediction import ceiling
from numerics.line.trained import TrainedScores, trained_trial
from numerics.steps import finish
from tests.numerics.line.brute_force import (
    PRIORS,
    UNIFORM,
    as_arrays,
    count_errors,
    read_points,
    seeded,
    weighted_prior_draws,
)


def trials(points, prior, beta, m, count, fresh=None):
    rng = seeded()
    scores = [finish(trained_trial(*points, prior, beta, m, rng, fresh)) for _ in range(count)]
    return TrainedScores(*np.transpose(scores))


def agrees(scores, expected):
    return abs(scores.mean() - expected) < 3 * scores.std() / np.sqrt(len(scores)) + 0.002


@pytest.mark.parametrize("index", range(3))
def test_trained_learners_match_the_reference(index, reference, data):
    case = reference["line-trained"][index]
    points = read_points(data / case["file"])
    scores = trials(points, UNIFORM, case["beta"], case["m"], 600)
    undertrained = trials(points, UNIFORM, case["beta"], case["m"] // 2, 200)
    for name in ("p_trained", "accuracy_gibbs", "accuracy_bayes"):
        assert agrees(getattr(scores, name), case[name])
    assert not agrees(undertrained.p_trained, case["p_trained"])


@pytest.mark.parametrize("name", PRIORS)
def test_with_no_examples_the_scores_are_those_of_the_prior(name, data):
    points, fresh = read_points(data / "noisy.csv"), generate("wide", 20, (0, 0.5), seeded())
    slope, intercept, _ = weighted_prior_draws(*as_arrays([]), PRIORS[name], 0, count=50_000)
    scores = trials(points, PRIORS[name], 1, 0, 20, fresh)
    on_pool = 1 - count_errors(slope, intercept, 1, *points).mean() / 40
    on_fresh = 1 - count_errors(slope, intercept, 1, *fresh).mean() / 20
    assert agrees(scores.accuracy_gibbs, on_pool)
    assert agrees(scores.fresh_gibbs, on_fresh)
    assert not agrees(scores.fresh_gibbs, on_pool)


def test_a_repeated_example_counts_each_time():
    # Half of the prior is right about this point, and the other half keeps e^(−2βm).
    scores = trials(as_arrays([(0, 0.5, 1)]), UNIFORM, 1e-6, 10**6, 20)
    assert agrees(scores.accuracy_gibbs, 1 / (1 + np.exp(-2)))
    assert (scores.accuracy_bayes == 1).all()


@pytest.mark.parametrize("name", ["uniform", "normal", "skewed"])
def test_a_million_examples_reach_the_ceiling(name, data):
    points = read_points(data / "baseline.csv")
    scores = finish(trained_trial(*points, PRIORS[name], 50, 10**6, seeded(), None))
    assert scores[:3] == (ceiling(50), 1, 1)
    assert np.isnan(scores[3:]).all()
