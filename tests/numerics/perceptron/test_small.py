"""Perceptrons with two and three weights, and the rules that learn a line."""

import numpy as np
import pytest
from scipy import optimize

from numerics.learners.examples import Examples
from numerics.learners.logistic import logistic_regression
from numerics.learners.margin import widest_direction
from numerics.learners.rosenblatt import novikoff_bound, pocketed, rosenblatt
from numerics.line.lines import inputs_of
from numerics.line.shapes import xor
from numerics.perceptron.small import Arcs, Cloud, disagreement, follow_rule, label
from numerics.steps import finish
from tests.numerics.line.brute_force import seeded


def test_the_mean_errors_on_the_circle_are_the_known_ones():
    rng, m, runs = seeded(), np.arange(1, 9), []
    for _ in range(2500):
        teacher, inputs = rng.normal(size=2), rng.normal(size=(8, 2))
        runs.append(Arcs.after(inputs, label(teacher, inputs), 0).errors(teacher))
    (gibbs, bayes), errors = np.mean(runs, axis=0), np.std(runs, axis=0) / 50
    assert (gibbs[0], bayes[0]) == pytest.approx((0.5, 0.5))
    assert np.all(np.abs(gibbs[1:] - 2 / (3 * (m + 1))) < 3.5 * errors[0, 1:])
    assert np.all(np.abs(bayes[1:] - 1 / (2 * (m + 1))) < 3.5 * errors[1, 1:])
    assert np.all(np.abs(bayes[1:] - 2 / (3 * (m + 1))) > 3.5 * errors[1, 1:])


@pytest.mark.parametrize("dimension", [2, 3])
@pytest.mark.parametrize("noise", [0, 0.2])
def test_the_posterior_matches_weighted_random_students(dimension, noise):
    rng = seeded(dimension)
    teacher, inputs = rng.normal(size=dimension), rng.normal(size=(7, dimension))
    labels = label(teacher, inputs) * np.where(rng.random(7) < noise, -1, 1)
    students, tests = rng.normal(size=(300_000, dimension)), rng.normal(size=(1500, dimension))
    students /= np.linalg.norm(students, axis=1, keepdims=True)
    factors = np.where(students @ inputs.T * labels > 0, 1, noise / (1 - noise))
    weights = factors.prod(axis=1)
    voters = rng.choice(students, 4000, p=weights / weights.sum())
    wrong = np.mean(np.sign(voters @ tests.T) != label(teacher, tests), axis=0)

    if dimension == 2:
        posterior = Arcs.after(inputs, labels, noise)
    else:
        posterior = Cloud.after(inputs, labels, noise, 8192, rng)
        kept = weights.sum() / factors[:, :-1].prod(axis=1).sum()
        assert posterior.kept == pytest.approx(kept, abs=0.01)
    gibbs, bayes = posterior.errors(teacher)
    assert (gibbs[-1], bayes[-1]) == pytest.approx((wrong.mean(), np.mean(wrong > 0.5)), abs=0.025)
    for mean in (posterior.mean(), posterior.draw(rng.random(9000)).mean(axis=0)):
        assert mean == pytest.approx(voters.mean(axis=0), abs=0.03)


def test_the_student_changes_only_at_a_mistake():
    inputs, labels = np.array([[1.0, 1], [0, 2], [1, 0]]), np.array([1, -1, -1])
    path = follow_rule(inputs, labels, {0: np.array([1.0, 0])})
    assert path.tolist() == [[1, 0], [1, 0], [1, -2], [0, -2]]
    assert disagreement(path[0], path[-1]) == pytest.approx(0.5)


def test_the_rule_stops_within_novikoffs_bound():
    rng = seeded(3)
    for _ in range(100):
        inputs = inputs_of(*rng.random((2, rng.integers(1, 30))))
        examples = Examples(inputs, label(rng.normal(size=3), inputs).astype(float))
        walk = finish(rosenblatt(examples, 100_000))
        bound = novikoff_bound(examples, finish(widest_direction(inputs, examples.labels)))
        assert walk.settled and 1 <= len(walk.weights) <= bound * (1 + 1e-9) < np.inf
        assert np.all(inputs @ walk.weights[-1] * examples.labels > 0)


def test_on_xor_the_rule_never_settles_and_there_is_no_bound():
    x, y, labels = xor(40, seeded())
    examples = Examples(inputs_of(x, y), labels.astype(float))
    assert not finish(rosenblatt(examples, 300)).settled
    assert novikoff_bound(examples, finish(widest_direction(*examples[:2]))) == np.inf
    assert pocketed(np.array([5, 6, 3, 3, 4, 1])).tolist() == [0, 2, 5]


@pytest.mark.parametrize("penalty", [1e-4, 0.1, 100])
def test_logistic_regression_finds_the_minimum(penalty):
    inputs = seeded().normal(size=(30, 3))
    labels = label(np.ones(3), inputs).astype(float)

    def loss(w):
        return np.logaddexp(0, -labels * (inputs @ w) / 3**0.5).sum() + penalty * w @ w / 2

    found = finish(logistic_regression(Examples(inputs, labels), penalty)).weights
    expected = optimize.minimize(loss, np.zeros(3), tol=1e-12).x
    assert found == pytest.approx(expected, rel=1e-3) and loss(found) <= loss(expected) + 1e-9
