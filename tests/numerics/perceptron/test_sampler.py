"""The walls, the sampler and the test of mixing."""

import math

import numpy as np
import pytest

from numerics.perceptron import mixing
from numerics.perceptron.inputs import classify, directions, draw_examples, draw_vectors
from numerics.perceptron.mixing import burn_in, effective_draws, sample_posterior
from numerics.perceptron.sampler import Chain
from numerics.perceptron.walls import build_walls
from numerics.steps import finish


def task(dimension, count, noise, kind="sphere", seed=0):
    rng = np.random.default_rng(seed)
    teacher = draw_vectors("sphere", 1, dimension, rng)[0]
    return finish(draw_examples(teacher, kind, count, noise, rng))


def training_errors(students, inputs, labels):
    return np.sum(classify(inputs, students.T) != labels[:, None], axis=0)


def features(students, inputs, labels):
    """The components, their squares, and the number of training errors."""
    return np.column_stack([students, students**2, training_errors(students, inputs, labels)])


def distance_from_importance_sampling(inputs, labels, beta, sampled_beta):
    """The largest difference of a feature's posterior mean, in standard errors."""
    rng = np.random.default_rng(1)
    prior = features(directions(rng.standard_normal((400_000, inputs.shape[1]))), inputs, labels)
    weights = math.exp(-beta) ** prior[:, -1]
    weights /= weights.sum()
    expected = weights @ prior
    expected_variance = weights**2 @ (prior - expected) ** 2

    chain = Chain(finish(build_walls(inputs, labels, sampled_beta)), rng)
    finish(burn_in(chain))
    sampled = features(finish(chain.draw(40_000)), inputs, labels)
    batches = sampled.reshape(40, 1000, -1).mean(axis=1)
    variance = batches.var(axis=0, ddof=1) / len(batches) + expected_variance
    return np.max(np.abs(batches.mean(axis=0) - expected) / np.sqrt(variance + 1e-20))


@pytest.mark.parametrize(
    ("dimension", "count", "noise", "beta", "kind"),
    [
        (3, 6, 0.0, math.inf, "sphere"),
        (2, 9, 0.2, 1.4, "sphere"),
        (4, 12, 0.1, 2.2, "sphere"),
        (5, 10, 0.3, 0.8, "correlated"),
        (3, 20, 0.0, math.inf, "cube"),
        (3, 20, 0.3, 0.8, "cube"),
        (4, 0, 0.0, math.inf, "sphere"),
        (4, 10, 0.5, 0.0, "sphere"),
    ],
)
def test_the_sampler_agrees_with_importance_sampling(dimension, count, noise, beta, kind):
    inputs, labels = task(dimension, count, noise, kind)
    assert distance_from_importance_sampling(inputs, labels, beta, beta) < 4


def test_a_beta_wrong_by_a_tenth_is_caught():
    assert distance_from_importance_sampling(*task(4, 12, 0.1), 2.2, 2.0) > 6


def test_parallel_walls_merge_into_one_with_their_net_cost():
    a, b, c = np.array([[1.0, 1, 1], [1, -1, 1], [1, 1, -1]])
    inputs = np.array([a, -a, a, a, b, b, -c])
    labels = np.array([1.0, -1, 1, -1, 1, -1, 1])
    walls = finish(build_walls(inputs, labels, beta=0.5))
    order = np.argsort(walls.costs)
    assert walls.costs[order] == pytest.approx([0.5, 1.0])
    assert walls.normals[order] == pytest.approx(np.array([-c, a]) / math.sqrt(3))


def test_every_repeat_is_found_among_many_inputs():
    assert len(finish(build_walls(*task(7, 3001, 0.0, "cube"), math.inf)).normals) == 2**6


def test_the_gram_matrix_is_whole_when_built_in_blocks():
    walls = finish(build_walls(*task(20, 1500, 0.0), math.inf))
    assert np.allclose(walls.gram, walls.normals @ walls.normals.T)


@pytest.mark.parametrize(("dimension", "count"), [(2, 1000), (10, 300), (100, 500)])
def test_without_noise_every_student_is_in_the_version_space(dimension, count):
    inputs, labels = task(dimension, count, 0.0)
    walls = finish(build_walls(inputs, labels, math.inf))
    sample = finish(sample_posterior(walls, 192, np.random.default_rng(0)))
    assert sample.mixed
    assert not training_errors(sample.students.reshape(-1, dimension), inputs, labels).any()


def test_an_empty_version_space_ends_as_unmixed(monkeypatch):
    monkeypatch.setattr(mixing, "MIN_EFFECTIVE_DRAWS", 0)
    walls = finish(build_walls(*task(3, 40, 0.3), math.inf))
    assert not finish(sample_posterior(walls, 64, np.random.default_rng(0))).mixed


def test_a_trajectory_that_meets_too_many_walls_is_rejected():
    sliver = np.array([[1.0, 1e-9], [-1.0, 1e-9]])
    chain = Chain(finish(build_walls(sliver, np.ones(2), math.inf)), np.random.default_rng(0))
    chain.position[:], chain.sides[:] = (0, 1), 1
    assert (finish(chain.draw(20)) == (0, 1)).all()


def test_effective_draws_counts_repeated_draws_once():
    independent = np.random.default_rng(0).standard_normal((2, 50, 2000))
    assert effective_draws(independent) == pytest.approx(100, rel=0.1)
    assert effective_draws(np.repeat(independent, 4, axis=1)) == pytest.approx(100, rel=0.1)
