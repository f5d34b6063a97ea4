import csv
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from numerics.line.histogram import exact_log_masses
from numerics.line.prediction import (
    assumed_noise,
    ceiling,
    generalisation,
    matched_beta,
    posterior_masses,
    prediction_probability,
)
from numerics.line.prior import Prior
from numerics.steps import finish
from tests.numerics.line.brute_force import (
    PRIORS,
    UNIFORM,
    as_arrays,
    grid_points,
    rational_masses,
    read_points,
    seeded,
)
from tests.paths import ROOT


def iris_petals():
    with (ROOT / "resources/data/iris.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["species"] != "setosa"]
    petals = np.array([[row["petal_length"], row["petal_width"]] for row in rows], dtype=float)
    x, y = (0.05 + 0.9 * (petals - petals.min(axis=0)) / np.ptp(petals, axis=0)).T
    return x, y, np.array([1 if row["species"] == "virginica" else -1 for row in rows])


def decimal_curve(masses, beta, m):
    """p(m) straight from its definition, in numbers that do not underflow."""
    n, up = len(masses) - 1, Decimal(beta).exp()
    g = [((n - k) * up + k / up) / n / (up + 1 / up) for k in range(n + 1)]
    weights = [
        Decimal(mass.numerator) / mass.denominator * value**m
        for mass, value in zip(masses, g, strict=True)
    ]
    return float(sum(w * value for w, value in zip(weights, g, strict=True)) / sum(weights))


def test_curves_match_the_reference(reference, data):
    for case in reference["line-curves"]:
        if case["file"] == "iris.csv":
            points, prior = iris_petals(), UNIFORM
        else:
            points = read_points(data / case["file"])
            prior = PRIORS[case["options"].removeprefix("--prior ")]
        log_masses = finish(exact_log_masses(*points, prior))
        p = prediction_probability(log_masses, case["beta"], np.array(case["m"]))
        np.testing.assert_allclose(p, case["p"], rtol=0, atol=1e-12)


def test_curves_of_degenerate_sets_stay_exact_for_thousands_of_examples():
    rng, m = seeded(5), [0, 1, 30, 1000, 5000]
    for points in filter(None, (grid_points(rng) for _ in range(40))):
        exact = rational_masses(points, (Fraction(-1), Fraction(1)), (Fraction(0), Fraction(1)))
        log_masses = finish(exact_log_masses(*as_arrays(points), UNIFORM))
        for beta in (0.01, 1, 50):
            expected = [decimal_curve(exact, beta, examples) for examples in m]
            p = prediction_probability(log_masses, beta, np.array(m))
            np.testing.assert_allclose(p, expected, rtol=0, atol=1e-11)


@pytest.mark.parametrize("beta", [0, 1e-9, 0.5, 50])
def test_the_curve_rises_towards_the_best_line(beta, data):
    log_masses = finish(exact_log_masses(*read_points(data / "noisy.csv"), UNIFORM))
    p = prediction_probability(log_masses, beta, np.linspace(0, 1e6, 10_000))
    assert np.diff(p).min() > -1e-15
    assert p[-1] == pytest.approx(generalisation(40, beta)[np.isfinite(log_masses).argmax()])
    assert p.max() <= ceiling(beta)


def test_with_no_points_the_prediction_is_a_coin_toss():
    log_masses = finish(exact_log_masses(*as_arrays([]), UNIFORM))
    assert prediction_probability(log_masses, 2, np.array([0, 10**6])) == pytest.approx([0.5, 0.5])


def test_a_mass_that_underflows_still_wins_in_the_end():
    points = as_arrays([(0.5, 0.6, -1), (0.5, 0.9, 1)])
    log_masses = finish(exact_log_masses(*points, Prior((0, 0), "normal", (0.1, 0.01))))
    p = prediction_probability(log_masses, 3, np.array([1000, 3000]))
    assert p == pytest.approx([0.5, ceiling(3)])
    assert posterior_masses(log_masses, 1000) == pytest.approx([1, 0, 0])


def test_the_posterior_reweights_the_counts():
    log_masses = np.array([-np.inf, *np.log([0.25, 0.75])])
    halving = np.log(2) / 2
    assert posterior_masses(log_masses, halving) == pytest.approx([0, 0.4, 0.6])


def test_sensitivity_and_noise_are_two_names_for_one_thing():
    for noise in (1e-12, 0.1, 0.5):
        assert assumed_noise(matched_beta(noise)) == pytest.approx(noise, rel=1e-12, abs=0)
        assert ceiling(matched_beta(noise)) == pytest.approx(1 - noise)
    assert matched_beta(0) == np.inf
    assert matched_beta(0.5) == 0
