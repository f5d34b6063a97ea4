"""Message passing against the replica theory, which it never reads."""

import numpy as np
import pytest

from numerics.learners import message_passing as module
from numerics.learners.message_passing import message_passing
from numerics.perceptron.committee import bayes_error
from numerics.perceptron.cube import metastable_branch
from numerics.perceptron.overlap import sphere_overlap
from numerics.perceptron.search import angle_error, search
from numerics.perceptron.task import Setup, draw_task
from numerics.steps import finish


def fitted(dimension, count, noise, weights, seed=0, assumed=None):
    setup = Setup(dimension, count, noise, noise, weights, "sphere")
    teacher, examples = finish(draw_task(setup, np.random.default_rng(seed)))
    believed = noise if assumed is None else assumed
    return teacher, finish(message_passing(examples, believed, weights == "cube"))


def meets_bayes(alpha, noise, assumed=None):
    fits = [fitted(200, round(200 * alpha), noise, "sphere", seed, assumed) for seed in range(12)]
    errors = [angle_error(plane.weights, teacher) for teacher, plane in fits]
    miss = np.mean(errors) - bayes_error(sphere_overlap(alpha, noise))[0]
    return abs(miss) < 3 * np.std(errors, ddof=1) / np.sqrt(len(errors)) + 0.01


@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("alpha", [0.5, 2, 10])
def test_on_the_sphere_it_meets_bayes(alpha, noise):
    assert meets_bayes(alpha, noise)


def test_with_the_wrong_noise_it_does_not():
    assert not meets_bayes(10, 0, assumed=0.4)


def test_in_the_hard_region_it_stays_on_the_poor_branch():
    runs = [finish(search(1000, 1300, 0, np.random.default_rng(seed))) for seed in range(6)]
    alpha, branch = metastable_branch(0)
    expected = np.interp(1.3, alpha, bayes_error(branch))
    assert np.mean([run.errors[-1] for run in runs]) == pytest.approx(expected, abs=0.02)
    assert not any(run.found for run in runs)


@pytest.mark.parametrize(("size", "count", "noise"), [(200, 600, 0), (30, 240, 0.1)])
def test_in_the_easy_region_it_settles_on_the_teacher(size, count, noise):
    runs = [finish(search(size, count, noise, np.random.default_rng(seed))) for seed in range(40)]
    assert all(run.found and run.settled for run in runs)


@pytest.mark.parametrize("weights", ["sphere", "cube"])
@pytest.mark.parametrize("noise", [0, 1e-300, 0.1, 0.5])
@pytest.mark.parametrize(("dimension", "count"), [(1, 0), (9, 0), (1, 1), (1, 50), (2, 5000)])
def test_the_edges_give_finite_weights(dimension, count, noise, weights):
    _, plane = fitted(dimension, count, noise, weights)
    assert np.isfinite(plane.weights).all()
    if count == 0 or noise == 0.5:
        assert plane.converged and not plane.weights.any()


def test_a_fit_that_runs_out_of_rounds_says_so(monkeypatch):
    assert fitted(50, 100, 0, "sphere")[1].converged
    monkeypatch.setattr(module, "MOST_ROUNDS", 2)
    assert not fitted(50, 100, 0, "sphere")[1].converged
