"""Gibbs lines must follow the posterior. Each test has a wrong distribution that it must reject."""

import numpy as np
import pytest
from scipy import stats

from numerics.line import trapezoids
from numerics.line.distributions import Normal
from numerics.line.histogram import exact_log_masses
from numerics.line.layouts import generate
from numerics.line.lines import Lines
from numerics.line.posterior import STEADY_LINES, draw_posterior
from numerics.line.prediction import posterior_masses
from numerics.line.prior import Prior
from numerics.line.sampling import draw_intercepts
from numerics.line.slices import Outlines
from numerics.steps import finish
from tests.numerics.line.brute_force import (
    PRIORS,
    UNIFORM,
    as_arrays,
    count_errors,
    cumulative,
    intercept_law,
    read_points,
    seeded,
    weighted_prior_draws,
)

LEVEL = 1e-3


def gibbs_lines(points, prior, beta, count=4096, seed=0):
    return finish(draw_posterior(*points, prior, beta, count, seeded(seed)))


def by_rejection(points, prior, beta):
    slope, intercept, weights = weighted_prior_draws(*points, prior, beta)
    kept = seeded(98).random(len(weights)) * weights.max() < weights
    return Lines(slope[kept], intercept[kept])


def agreement(lines, others):
    """The least p-value among the slope and the lines' heights at three values of x."""
    views = [(1, 0), (0, 1), (0.5, 1), (1, 1)]
    return min(
        stats.ks_2samp(np.dot(view, lines[:2]), np.dot(view, others[:2]), method="asymp").pvalue
        for view in views
    )


@pytest.fixture
def few_points(data):
    return tuple(column[::4] for column in read_points(data / "noisy.csv"))


@pytest.mark.parametrize("name", PRIORS)
def test_lines_follow_the_posterior(name, few_points):
    lines = gibbs_lines(few_points, PRIORS[name], 0.4, count=20_000)
    assert agreement(lines, by_rejection(few_points, PRIORS[name], 0.4)) > LEVEL
    assert agreement(lines, by_rejection(few_points, PRIORS[name], 0.3)) < LEVEL


@pytest.mark.parametrize("name", ["uniform", "skewed", "normal", "beta"])
def test_the_first_few_lines_are_a_fair_sample(name, few_points):
    firsts = [gibbs_lines(few_points, PRIORS[name], 0.4, STEADY_LINES, seed) for seed in range(60)]
    lines = np.concatenate(firsts, axis=1)
    assert agreement(lines, by_rejection(few_points, PRIORS[name], 0.4)) > LEVEL
    assert agreement(lines, by_rejection(few_points, PRIORS[name], 0.2)) < LEVEL


def test_lines_drawn_across_many_batches_follow_the_posterior(few_points, monkeypatch):
    monkeypatch.setattr(trapezoids, "_TRAPEZOIDS_AT_ONCE", 5)
    lines = gibbs_lines(few_points, UNIFORM, 0.4, count=20_000)
    assert agreement(lines, by_rejection(few_points, UNIFORM, 0.4)) > LEVEL
    assert agreement(lines, by_rejection(few_points, UNIFORM, 0.3)) < LEVEL


@pytest.mark.parametrize("slopes", [(0, 0), (-1, 1)])
@pytest.mark.parametrize(
    ("family", "parameters"),
    [("normal", (0.3, 1e-4)), ("normal", (-5, 100)), ("beta", (1000, 1000)), ("beta", (0.2, 900))],
)
def test_with_no_points_the_lines_follow_the_prior(slopes, family, parameters):
    prior = Prior(slopes, family, parameters)
    law, b = intercept_law(prior), gibbs_lines(as_arrays([]), prior, 1, 20_000).intercept
    assert stats.kstest(b, law.cdf).pvalue > LEVEL
    assert stats.kstest(b + 0.1 * law.std(), law.cdf).pvalue < LEVEL


@pytest.mark.parametrize("name", ["uniform", "normal", "beta", "two poles"])
def test_a_sliver_gets_every_line_at_a_high_beta(name):
    """Lines must pass between two points 10⁻⁹ apart, so their slope has the density f(y − ax)."""
    prior = PRIORS[name]
    points = as_arrays([(0.4, 0.5, -1), (0.4, 0.5 + 1e-9, 1), (1, 0.9, 1), (1, 0.25, -1)])
    lines = gibbs_lines(points, prior, 50)
    assert not count_errors(*lines, *points).any()

    slopes = np.linspace(-0.25 / 0.6, 0.4 / 0.6, 2001)
    density = intercept_law(prior).pdf(0.5 - 0.4 * slopes)
    assert stats.kstest(lines.slope, cumulative(slopes, density)).pvalue > LEVEL
    assert stats.kstest(lines.slope, cumulative(slopes, density * np.exp(slopes))).pvalue < LEVEL
    across = (lines.slope * 0.4 + lines.intercept - 0.5) / 1e-9
    assert stats.kstest(across, "uniform").pvalue > LEVEL


@pytest.mark.parametrize("name", ["uniform", "normal", "beta"])
def test_a_speck_is_filled_evenly(name):
    """The version space is a triangle of area 4·10⁻¹⁴, across which any prior is flat."""
    gap = 1e-7
    points = as_arrays([(0.25, 0.5, -1), (0.75, 0.5, -1), (0.5, 0.5 + gap, 1)])
    lines = gibbs_lines(points, PRIORS[name], 50)
    assert not count_errors(*lines, *points).any()
    assert stats.kstest(lines.slope / gap, stats.triang(0.5, -4, 8).cdf).pvalue > LEVEL
    assert stats.kstest(lines.slope / gap, stats.uniform(-4, 8).cdf).pvalue < LEVEL


@pytest.mark.parametrize("slopes", [(0, 0), (-1, 1)])
@pytest.mark.parametrize(("family", "parameters"), [("normal", (0.1, 0.01)), ("beta", (3, 1000))])
def test_points_can_pull_the_lines_to_where_the_prior_underflows(slopes, family, parameters):
    prior = Prior(slopes, family, parameters)
    b = gibbs_lines(as_arrays([(0, 0.7, -1)] * 40), prior, 50).intercept
    grid = np.linspace(0.7, 0.71, 20_001)
    log_density = intercept_law(prior).logpdf(grid)
    assert log_density[0] < -745
    density = np.exp(log_density - log_density[0])
    assert stats.kstest(b, cumulative(grid, density)).pvalue > LEVEL
    assert stats.kstest(b, cumulative(grid, density**1.2)).pvalue < LEVEL


@pytest.mark.parametrize("name", ["uniform", "beta"])
def test_error_counts_follow_the_exact_posterior_for_many_points(name):
    points, prior = generate("narrow", 300, (0.1, 0.45), seeded()), PRIORS[name]
    errors = count_errors(*gibbs_lines(points, prior, 0.3), *points)
    observed = np.cumsum(np.bincount(errors, minlength=301)) / 4096
    log_masses = finish(exact_log_masses(*points, prior))
    critical = stats.kstwo.isf(LEVEL, 4096)
    assert np.abs(observed - np.cumsum(posterior_masses(log_masses, 0.3))).max() < critical
    assert np.abs(observed - np.cumsum(posterior_masses(log_masses, 0.25))).max() > critical


@pytest.mark.parametrize("name", ["uniform", "peaked", "normal", "beta"])
@pytest.mark.parametrize("beta", [0.1, 3])
def test_the_first_lines_glide_while_a_point_is_dragged(name, beta, data):
    x, y, labels = read_points(data / "baseline.csv")
    dragged = np.arange(len(y)) == np.argmin(np.abs(y - 0.5))

    def movement(seeds):
        """The mean step of the lines' ends, relative to their spread."""
        frames = [
            gibbs_lines((x, y + 0.001 * step * dragged, labels), PRIORS[name], beta, 16, seed)
            for step, seed in enumerate(seeds)
        ]
        ends = np.array([(b, a + b) for a, b, _ in frames])
        return np.abs(np.diff(ends, axis=0)).mean() / ends.std()

    assert movement([0] * 8) < 0.1
    assert movement(range(3)) > 0.5


def test_draws_within_one_slice_follow_the_density_times_the_width():
    """The density changes too little here for further slicing, so rejection does all the work."""
    wedge = Outlines(b=np.array([[0.0], [1.3]]), width=np.array([[0.2], [1.0]]))
    rng, grid = seeded(), np.linspace(0, 1.3, 1001)
    b = draw_intercepts(wedge, np.zeros(20_000, dtype=int), rng.random(20_000), Normal(0, 1), rng)
    width = np.linspace(0.2, 1, 1001)
    assert stats.kstest(b, cumulative(grid, width * stats.norm.pdf(grid))).pvalue > LEVEL
    assert stats.kstest(b, cumulative(grid, width)).pvalue < LEVEL
