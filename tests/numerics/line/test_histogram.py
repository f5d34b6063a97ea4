from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, special, stats

from numerics.line import edges, trapezoids
from numerics.line.best import fewest_errors
from numerics.line.histogram import exact_log_masses, sampled_log_masses
from numerics.line.layouts import generate
from numerics.line.prior import Prior
from numerics.steps import finish
from tests.numerics.line.brute_force import (
    PRIORS,
    UNIFORM,
    as_arrays,
    count_errors,
    grid_points,
    integrated_masses,
    intercept_law,
    rational_fewest_errors,
    rational_masses,
    read_points,
    seeded,
)

RANGES = [
    (("-1", "1"), ("0", "1")),
    (("-100", "100"), ("-100", "100")),
    (("0", "1/3"), ("1/5", "7/10")),
    (("-3", "-1"), ("0", "3")),
    (("0", "0"), ("0", "1")),
    (("1", "1"), ("-3/10", "1/10")),
    (("-1/3", "-1/3"), ("0", "1")),
]


def exact_masses(*given):
    return np.exp(finish(exact_log_masses(*given)))


def assert_exact(points, slopes, intercepts, arrays=None, rtol=1e-9):
    """With no absolute tolerance, so that a mass of 0 has to be exactly 0."""
    slopes, intercepts = (tuple(map(Fraction, ends)) for ends in (slopes, intercepts))
    prior = Prior(tuple(map(float, slopes)), "uniform", tuple(map(float, intercepts)))
    masses = exact_masses(*(arrays or as_arrays(points)), prior)
    expected = np.array(rational_masses(points, slopes, intercepts), dtype=float)
    np.testing.assert_allclose(masses, expected, rtol=rtol, atol=0, err_msg=str(points))


@pytest.mark.parametrize(("slopes", "intercepts"), RANGES)
def test_degenerate_sets_match_rational_arithmetic(slopes, intercepts):
    rng = seeded()
    for _ in range(60):
        assert_exact(grid_points(rng), slopes, intercepts)


@pytest.mark.parametrize(("slopes", "intercepts"), RANGES)
def test_rounding_in_the_points_opens_no_cell(slopes, intercepts):
    rng = seeded(1)
    for _ in range(30):
        points = grid_points(rng)
        x, y, labels = as_arrays(points)
        x, y = np.clip(np.stack([x, y]) + rng.choice([-1e-16, 0, 1e-17, 2e-16], (2, len(x))), 0, 1)
        assert_exact(points, slopes, intercepts, (x, y, labels))


def test_small_batches_give_the_same_masses(monkeypatch):
    monkeypatch.setattr(edges, "_CROSSINGS_AT_ONCE", 20)
    monkeypatch.setattr(trapezoids, "_SWEEPS_PER_BLOCK", 2)
    monkeypatch.setattr(trapezoids, "_EDGES_AT_ONCE", 15)
    monkeypatch.setattr(trapezoids, "_TRAPEZOIDS_AT_ONCE", 7)
    rng = seeded(2)
    for _ in range(30):
        assert_exact(grid_points(rng, most=12), *RANGES[0])


@pytest.mark.parametrize("gap", [1e-4, 1e-8])
def test_a_tiny_version_space_keeps_its_digits(gap):
    points = [(0.25, 0.5, -1), (0.75, 0.625, -1), (0.5, 0.5625 + gap, 1)]
    exact = [(Fraction(x), Fraction(y), label) for x, y, label in points]
    assert exact_masses(*as_arrays(points), UNIFORM)[0] == pytest.approx(
        2 * gap**2, rel=1e-6, abs=0
    )
    assert_exact(exact, *RANGES[0], rtol=1e-7)


@pytest.mark.parametrize("name", PRIORS)
def test_every_family_matches_quadrature(name):
    rng = seeded(3)
    scattered = *rng.random((2, 5)), np.array([1, -1, 1, 1, -1])
    degenerate = as_arrays([(0, 0, 1), (0.5, 0.5, -1), (1, 1, 1), (0.5, 0.5, 1), (0, 0.75, -1)])
    for points in (scattered, degenerate):
        np.testing.assert_allclose(
            exact_masses(*points, PRIORS[name]),
            integrated_masses(*points, PRIORS[name]),
            rtol=1e-8,
            atol=1e-15,
        )


@pytest.mark.parametrize("deviation", [1e-2, 1e-3])
def test_a_corner_that_points_into_a_remote_tail_keeps_its_digits(deviation):
    # The point is called negative above b = 0.9 − a/2: a wedge, 2(b − 0.4) wide, from b = 0.4 up.
    prior = Prior((-1, 1), "normal", (0.1, deviation))
    z = 0.3 / deviation
    wedge, _ = integrate.quad(lambda t: t * np.exp(-t - (t / z) ** 2 / 2), 0, np.inf)
    expected = stats.norm.logpdf(z) + np.log(wedge * deviation / z**2)
    log_masses = finish(exact_log_masses(*as_arrays([(0.5, 0.9, -1)]), prior))
    assert log_masses[0] == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    "prior",
    [
        Prior((-0.1, 0.1), "normal", (0.1, 0.03)),
        Prior((-0.1, 0.1), "normal", (1.2, 0.03)),
        Prior((-0.1, 0.1), "beta", (2, 150)),
        Prior((-0.1, 0.1), "beta", (200, 0.5)),
    ],
)
def test_masses_far_out_in_either_tail_keep_their_digits(prior):
    points = as_arrays([(0.2, 0.5, -1), (0.8, 0.52, -1), (0.4, 0.6, 1), (0.7, 0.63, 1)])
    expected = integrated_masses(*points, prior)
    assert 0 < expected[0] < 1e-30
    np.testing.assert_allclose(exact_masses(*points, prior), expected, rtol=1e-8)


@pytest.mark.parametrize("slopes", [(0, 0), (-1, 1)])
@pytest.mark.parametrize(
    ("family", "parameters", "log_tail"),
    [
        ("normal", (0.1, 0.002), special.log_ndtr(-400)),
        ("beta", (1, 1000), 1000 * np.log(0.1)),
        # For whole parameters, a Beta tail is a binomial sum.
        ("beta", (900, 1000), special.logsumexp(stats.binom.logpmf(np.arange(900), 1899, 0.9))),
    ],
)
def test_logarithms_hold_masses_that_underflow(slopes, family, parameters, log_tail):
    point = as_arrays([(0, 0.9, -1)])
    log_masses = finish(exact_log_masses(*point, Prior(slopes, family, parameters)))
    assert log_tail < -745
    np.testing.assert_allclose(log_masses, [log_tail, 0], rtol=1e-12, atol=1e-12)


def test_rounding_next_to_a_pole_moves_no_mass():
    # 0.3 − 3 · 0.1 is not 0 in floating point, and this prior has 15% of its mass that near 0.
    for y in (0.3, 0.1 * 3, 0.3 + 1e-16):
        masses = exact_masses(*as_arrays([(0.1, y, 1)]), Prior((3, 3), "beta", (0.05, 1)))
        assert list(masses) == [0, 1]


@pytest.mark.parametrize("name", ["uniform", "normal", "beta"])
def test_many_points_have_the_right_mean_error(name):
    """The mean count is a sum over single points, so it can be checked at any size."""
    prior, law = PRIORS[name], intercept_law(PRIORS[name])
    x, y, labels = generate("uniform", 400, (0.2, 0.4), seeded())
    slopes = np.linspace(*prior.slope, 2001)
    positive = law.cdf(y - np.outer(slopes, x))
    wrong = np.where(labels > 0, 1 - positive, positive).sum(axis=1)
    expected = integrate.simpson(wrong, x=slopes) / np.ptp(slopes)
    masses = exact_masses(x, y, labels, prior)
    assert masses @ np.arange(401) == pytest.approx(expected, rel=1e-6)


def test_a_thousand_points_on_one_line_attain_only_the_counts_of_a_threshold():
    x = np.linspace(0, 1, 1000)
    labels = seeded().choice([-1, 1], 1000)
    masses = exact_masses(x, 0.3 + 0.1 * x, labels, UNIFORM)
    split = (labels < 0).sum() + np.cumsum(np.append(0, labels))
    assert set(np.flatnonzero(masses)) == {*split, *(1000 - split)}


def test_fewest_errors_matches_rational_arithmetic():
    rng = seeded(4)
    for _ in range(150):
        points = grid_points(rng)
        assert finish(fewest_errors(*as_arrays(points))) == rational_fewest_errors(points), points


def test_the_best_line_may_lie_outside_the_prior():
    points = as_arrays([(0.5, 0.1, 1), (0.5001, 0.9, -1)])
    assert finish(fewest_errors(*points)) == 0
    assert exact_masses(*points, UNIFORM)[0] == 0


@pytest.mark.parametrize("name", PRIORS)
def test_monte_carlo_scatters_around_the_exact_masses(name, data):
    points, prior, lines = read_points(data / "noisy.csv"), PRIORS[name], 30_001
    tally = lines * np.exp(finish(sampled_log_masses(*points, prior, lines, seeded())))
    assert tally.sum() == pytest.approx(lines)

    def smallest_p_value(exact):
        below = stats.binom.cdf(tally.round(), lines, exact)
        return np.minimum(below, stats.binom.sf(tally.round() - 1, lines, exact)).min()

    assert smallest_p_value(exact_masses(*points, prior)) > 1e-4
    shifted = Prior((prior.slope[0] + 0.1, prior.slope[1] + 0.1), prior.family, prior.parameters)
    assert smallest_p_value(exact_masses(*points, shifted)) < 1e-4


def test_a_single_random_line_gives_a_single_count(data):
    points = read_points(data / "noisy.csv")
    (errors,) = count_errors(*UNIFORM.draw(1, seeded()), *points)
    assert np.exp(finish(sampled_log_masses(*points, UNIFORM, 1, seeded())))[errors] == 1


def test_large_jobs_can_be_stopped_often():
    points = generate("uniform", 600, (0, 0.5), seeded())
    assert sum(1 for _ in exact_log_masses(*points, UNIFORM)) > 10
    assert sum(1 for _ in fewest_errors(*points)) > 5
    assert sum(1 for _ in sampled_log_masses(*points, UNIFORM, 5000, seeded())) > 5
