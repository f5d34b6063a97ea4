"""The network's training, against plain NumPy, finite differences and scikit-learn."""

import json

import numpy as np
import pytest
from scipy.stats import fisher_exact

from numerics.line.lines import inputs_of
from numerics.line.shapes import SHAPES
from numerics.network import training
from numerics.network.network import Network, random_start
from numerics.network.training import example_rows, gradient, jumps_about, score, tanh, train
from numerics.steps import finish
from tests.numerics.network.fits import FITS_OF_20, UNITS, count_fits
from tests.paths import DATA

PEER = json.loads((DATA / "hidden-layer-scikit-learn.json").read_text(encoding="utf-8"))


def plain_scores(weights, points, penalty):
    x, y, labels = points
    network = Network(weights)
    outputs = network.output(network.answers(inputs_of(x, y)))
    squares = np.sum(network.unit_weights[:, :2] ** 2) + np.sum(network.output_weights**2)
    loss = np.logaddexp(0, -labels * outputs).mean() + penalty * squares / (2 * len(x))
    return loss, np.mean(np.sign(outputs) != labels)


def test_tanh_is_right_to_within_rounding():
    sizes = np.concatenate([np.linspace(0, 25, 5001), np.geomspace(1e-290, 1e300, 2000), [np.inf]])
    x = np.append(sizes, -sizes)
    np.testing.assert_allclose([tanh(each) for each in x], np.tanh(x), rtol=1.5e-15)


@pytest.mark.parametrize(("units", "count", "penalty"), [(1, 1, 0.0), (3, 37, 0.7), (16, 90, 0.1)])
def test_the_gradient_equals_finite_differences(units, count, penalty):
    rng = np.random.default_rng(units)
    points = SHAPES["moons"](count, rng)
    weights = 2 * rng.standard_normal(4 * units + 1)

    def loss(shift):
        return plain_scores(weights + shift, points, penalty)[0]

    slopes = [(loss(shift) - loss(-shift)) / 2e-5 for shift in 1e-5 * np.eye(len(weights))]
    np.testing.assert_allclose(gradient(weights, example_rows(*points), penalty), slopes, atol=1e-8)


@pytest.mark.parametrize("size", [0.1, 3, 1e5])
def test_the_scores_are_those_of_plain_numpy(size):
    rng = np.random.default_rng(0)
    points = SHAPES["ring"](53, rng)
    history = size * rng.standard_normal((6, 21))
    scores = finish(score(history, example_rows(*points), penalty=0.2))
    expected = [plain_scores(weights, points, 0.2) for weights in history]
    np.testing.assert_allclose(np.transpose(scores), expected, rtol=1e-12)


@pytest.mark.parametrize("case", PEER["cases"], ids=lambda case: str(len(case["start"]) // 4))
def test_it_follows_scikit_learn_however_the_steps_are_grouped(case, monkeypatch):
    monkeypatch.setattr(training, "_ANSWERS_AT_ONCE", 50_000)
    examples = np.array(PEER["examples"])
    start = Network(np.array(case["start"]))
    penalty = case["penalty"]
    steps = train(start, examples, steps=PEER["steps"], rate=PEER["rate"], penalty=penalty)
    history = finish(steps)
    loss = finish(score(history, examples, penalty=penalty)).loss
    np.testing.assert_allclose(history[-1], case["end"], rtol=0, atol=1e-8)
    np.testing.assert_allclose(loss[:-1:100], case["every_hundredth_loss"], rtol=0, atol=1e-8)


def chance_of_the_gap(fits, expected):
    return fisher_exact([[fits, 20 - fits], [expected, 20 - expected]]).pvalue


@pytest.mark.parametrize(("layout", "count"), FITS_OF_20)
def test_as_many_starts_fit_as_in_an_independent_implementation(layout, count):
    for units, expected in zip(UNITS, FITS_OF_20[layout, count], strict=True):
        assert chance_of_the_gap(count_fits(layout, count, units, starts=20), expected) > 0.003


def test_a_lower_rate_would_not_pass_for_it():
    fits = count_fits("moons", 100, 4, starts=20, rate=0.01)
    assert chance_of_the_gap(fits, 20) < 0.003


def test_a_start_has_the_stated_spreads():
    start = random_start(4000, np.random.default_rng(0))
    assert start.unit_weights.var(axis=0) == pytest.approx(1, abs=0.1)
    assert 4000 * start.output_weights.var() == pytest.approx(1, abs=0.1)
    assert start.output_threshold == 0


@pytest.mark.parametrize(
    ("rate", "penalty", "diverges", "jumps"),
    [(0.3, 0, False, False), (100, 0, False, True), (1000, 1000, True, False)],
)
def test_too_high_a_rate_is_noticed(rate, penalty, diverges, jumps):
    rng = np.random.default_rng(0)
    examples = example_rows(*SHAPES["ring"](60, rng))
    history = finish(train(random_start(3, rng), examples, steps=500, rate=rate, penalty=penalty))
    loss = finish(score(history, examples, penalty=penalty)).loss
    assert np.isfinite(loss).all()
    assert (len(history) < 501, jumps_about(loss)) == (diverges, jumps)
