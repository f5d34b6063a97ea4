import math

import numpy as np
import pytest

from numerics.perceptron import enumeration
from numerics.perceptron.enumeration import enumerate_cube
from numerics.perceptron.inputs import classify, draw_examples, draw_vectors
from numerics.steps import finish


def task(dimension, count, noise, kind):
    rng = np.random.default_rng([dimension, count])
    teacher = draw_vectors("cube", 1, dimension, rng)[0]
    return finish(draw_examples(teacher, kind, count, noise, rng))


def brute_force(inputs, labels):
    """Whether each student, in the order of their numbers, is wrong on each example."""
    dimension = inputs.shape[1]
    students = 2.0 * (np.arange(2**dimension) >> np.arange(dimension)[:, None] & 1) - 1
    return classify(inputs, students) != labels[:, None]


@pytest.mark.parametrize("kind", ["sphere", "cube", "correlated"])
@pytest.mark.parametrize(("noise", "beta"), [(0, math.inf), (0.2, math.log(4)), (0.5, 0.0)])
@pytest.mark.parametrize(
    ("dimension", "count"), [(1, 3), (2, 0), (5, 1), (6, 7), (7, 8), (10, 300), (13, 16), (16, 15)]
)
def test_enumeration_equals_brute_force(dimension, count, noise, beta, kind):
    inputs, labels = task(dimension, count + 3, noise, kind)
    wrong = brute_force(inputs, labels)
    errors = wrong[:count].sum(axis=0)
    posterior = finish(enumerate_cube(inputs[:count], labels[:count], beta))

    counted = posterior.errors(np.arange(len(posterior.word_weights))).ravel()[: len(errors)]
    assert np.array_equal(counted, errors if noise else np.minimum(errors, 1))
    assert posterior.fewest_errors == errors.min()

    weights = math.exp(-beta) ** (errors - errors.min())
    repeats = max(64 // len(errors), 1)
    tolerance = {"rel": 1e-12 if noise else 0, "abs": 0}
    assert posterior.word_weights.sum() == pytest.approx(repeats * weights.sum(), **tolerance)
    shares = finish(posterior.shares_correct(inputs[count:], labels[count:]))
    assert shares == pytest.approx(~wrong[count:] @ weights / weights.sum(), **tolerance)


def test_the_size_of_the_pieces_changes_nothing(monkeypatch):
    examples = task(14, 20, 0.2, "sphere")
    whole = finish(enumerate_cube(*examples, 1.0))
    monkeypatch.setattr(enumeration, "_WORDS_PER_STEP", 1)
    assert np.array_equal(finish(enumerate_cube(*examples, 1.0)).word_weights, whole.word_weights)


def test_weights_do_not_underflow_when_even_the_best_student_errs_often():
    posterior = finish(enumerate_cube(*task(8, 5000, 0.3, "sphere"), beta=7.0))
    assert posterior.fewest_errors > 1000
    assert posterior.word_weights.sum() == pytest.approx(1)


@pytest.mark.parametrize(("dimension", "noise", "beta"), [(3, 0.2, 1), (8, 0.2, 1), (9, 0, np.inf)])
def test_draws_follow_the_posterior(dimension, noise, beta):
    inputs, labels = task(dimension, 4, noise, "sphere")
    weights = math.exp(-beta) ** brute_force(inputs, labels).sum(axis=0)
    expected = 50_000 * weights / weights.sum()

    students = finish(enumerate_cube(inputs, labels, beta)).draw(50_000, np.random.default_rng(0))
    counts = np.bincount((students > 0) @ (1 << np.arange(dimension)), minlength=len(weights))
    possible = expected > 0
    assert not counts[~possible].any()
    chi_squared = np.sum((counts - expected)[possible] ** 2 / expected[possible])
    assert chi_squared < possible.sum() + 4 * math.sqrt(2 * possible.sum())
