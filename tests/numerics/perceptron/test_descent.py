"""The losses of two weights and the descent on them, against finite differences and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, minimize

from numerics.perceptron.descent import descend, follow_slope
from numerics.perceptron.losses import Loss, bottom_of
from numerics.perceptron.small import direction, follow_rule, label, wedge_edges

START = np.array([5.0, -5.0])


def examples(seed, count=30, noise=0.2):
    rng = np.random.default_rng(seed)
    inputs = rng.uniform(-0.7, 0.7, (count, 2))
    flips = np.where(rng.random(count) < noise, -1, 1)
    return inputs, label(np.array([0.4, 0.8]), inputs) * flips


def logistic_by_hand(inputs, labels, penalty):
    def height(w):
        total = np.log1p(np.exp(-labels * (inputs @ w))).sum() + penalty * (w @ w) / 2
        return total / len(labels)

    return height


def differences(function, place, gap):
    steps = gap * np.eye(2)
    return np.array([function(place + step) - function(place - step) for step in steps]) / (2 * gap)


@pytest.mark.parametrize("name", ["mistakes", "logistic", "perceptron"])
def test_the_gradient_equals_finite_differences_and_the_mean_of_its_parts(name):
    loss = Loss.of(name, *examples(0), penalty=0.7)
    places = np.random.default_rng(1).normal(0, 4, (10, 2))
    expected = [differences(loss.height, place, 1e-6) for place in places]
    np.testing.assert_allclose(loss.gradient(places), expected, atol=1e-8)
    parts = [loss.of_example(index).gradient(places) for index in range(loss.count)]
    np.testing.assert_allclose(np.mean(parts, axis=0), expected, atol=1e-8)


@pytest.mark.parametrize(("noise", "penalty"), [(0.2, 0), (0.2, 3), (0, 0.1), (0, 0.001)])
def test_the_bottom_is_scipys_and_the_critical_rate_is_2_over_the_curvature(noise, penalty):
    inputs, labels = examples(2, noise=noise)
    height = logistic_by_hand(inputs, labels, penalty)
    best = minimize(height, [1, 1], method="Nelder-Mead", options={"xatol": 1e-8, "fatol": 1e-15})
    bottom = bottom_of(Loss.of("logistic", inputs, labels, penalty=penalty))
    assert bottom.weights == pytest.approx(best.x, rel=1e-5)
    assert bottom.height == pytest.approx(best.fun, rel=1e-10)
    curvature = differences(lambda w: differences(height, w, 1e-3), best.x, 1e-3)
    assert bottom.critical_rate == pytest.approx(2 / np.linalg.eigvalsh(curvature)[-1], rel=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_a_path_settles_just_under_the_critical_rate_and_not_just_over_it(seed):
    loss = Loss.of("logistic", *examples(seed), penalty=0.1)
    bottom = bottom_of(loss)
    under, over = (
        descend(loss, bottom.weights + 0.1, rate=share * bottom.critical_rate, steps=400)
        for share in (0.98, 1.02)
    )
    assert under.outcome == "settled" and under.settled[-1] and not under.settled[0]
    assert under.path[-1] == pytest.approx(bottom.weights, abs=1e-5)
    assert over.outcome == "overshoots" and not over.settled.any()


@pytest.mark.parametrize(
    ("name", "noise", "penalty", "options", "outcome"),
    [
        ("logistic", 0.2, 0.1, {"rate": 0.01}, "slow"),
        ("logistic", 0, 0, {"rate": 5}, "endless"),
        ("logistic", 0.2, 0.1, {"rate": 3, "one_at_a_time": True}, "jitters"),
        ("logistic", 0.2, 1, {"rate": 1000}, "diverged"),
        ("mistakes", 0, 0, {"rate": 5}, "flat"),
        ("perceptron", 0, 0, {"rate": 30}, "settled"),
    ],
)
def test_each_outcome_is_told_from_the_others(name, noise, penalty, options, outcome):
    loss = Loss.of(name, *examples(0, noise=noise), penalty=penalty)
    descent = descend(loss, START, steps=200, **options)
    assert descent.outcome == outcome
    assert descent.settled.any() == (outcome == "settled")
    assert (len(descent.path) < 201) == (outcome == "diverged")


def test_the_perceptron_loss_one_example_at_a_time_is_the_perceptron_rule():
    inputs, labels = examples(3)
    loss = Loss.of("perceptron", inputs, labels)
    path = follow_slope(loss, np.zeros(2), rate=1, steps=30, one_at_a_time=True)
    np.testing.assert_allclose(path, follow_rule(inputs, labels, {0: np.zeros(2)}), atol=1e-12)


def test_the_count_of_mistakes_is_level_on_each_wedge_and_changes_by_one_between_them():
    loss = Loss.of("mistakes", *examples(4))
    starts, widths = wedge_edges(loss.signed_inputs)
    first, last = (loss.mistakes(direction(starts + share * widths)) for share in (0.01, 0.99))
    assert widths.sum() == pytest.approx(2 * np.pi)
    assert np.array_equal(first, last)
    assert set(np.abs(np.diff(first))) == {1}


@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=1, max_size=5))
def test_there_is_no_bottom_just_where_a_linear_program_finds_an_endless_descent(rows):
    """Points on a small grid are often repeated, opposite, or at the origin."""
    signed = np.array(rows) / 3
    loss = Loss("logistic", signed, 0)
    gain = -linprog(-signed.sum(axis=0), -signed, np.zeros(len(rows)), bounds=(-1, 1)).fun
    bottom = bottom_of(loss)
    assert (bottom is None) == (gain > 1e-9 or not signed.any())
    if bottom:
        assert loss.gradient(bottom.weights) == pytest.approx([0, 0], abs=1e-10)
