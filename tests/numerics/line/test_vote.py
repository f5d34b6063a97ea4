"""The vote, the pictures of the posterior, and the run that is fed one point at a time."""

import numpy as np
import pytest
from scipy.special import logsumexp

from numerics.line.histogram import exact_log_masses
from numerics.line.landscape import intercept_posterior, posterior_map
from numerics.line.lines import Lines
from numerics.line.posterior import draw_posterior
from numerics.line.prior import Prior
from numerics.line.sequence import feed
from numerics.line.vote import bayes_boundary, mistakes, volume_ratio, vote, vote_map
from numerics.steps import finish
from tests.numerics.line.brute_force import (
    PEAKED,
    PRIORS,
    SKEWED,
    UNIFORM,
    as_arrays,
    count_errors,
    grid_points,
    intercept_law,
    read_points,
    seeded,
    weighted_prior_draws,
)


@pytest.fixture
def points(data):
    return tuple(column[::3] for column in read_points(data / "noisy.csv"))


@pytest.mark.parametrize("name", PRIORS)
def test_the_vote_and_the_volume_ratio_match_brute_force(name, points):
    beta, (x, y) = 0.6, seeded().random((2, 40))
    slope, intercept, weights = weighted_prior_draws(*points, PRIORS[name], beta)
    positive = y[:, None] > np.outer(x, slope) + intercept
    expected = positive @ weights / weights.sum()
    surviving = np.where(positive, 1, np.exp(-2 * beta)) @ weights / weights.sum()

    shares = vote(finish(draw_posterior(*points, PRIORS[name], beta, 4096, seeded())), x, y)
    assert np.abs(shares - expected).max() < 0.03
    assert np.abs(volume_ratio(shares, beta) - surviving).max() < 0.03
    doubtful = finish(draw_posterior(*points, PRIORS[name], beta / 2, 4096, seeded()))
    assert np.abs(vote(doubtful, x, y) - expected).max() > 0.03


@pytest.mark.parametrize("name", ["uniform", "normal", "beta"])
def test_the_vote_of_a_sliver_matches_brute_force(name):
    points = as_arrays([(0.4, 0.5, -1), (0.4, 0.5 + 1e-9, 1), (1, 0.9, 1), (1, 0.25, -1)])
    x, y = seeded().random((2, 100))
    slopes = np.linspace(-0.25 / 0.6, 0.4 / 0.6, 2001)
    weights = intercept_law(PRIORS[name]).pdf(0.5 - 0.4 * slopes)
    expected = (y[:, None] > 0.5 + np.outer(x - 0.4, slopes)) @ weights / weights.sum()
    for beta, agrees in ((50, True), (5, False)):
        lines = finish(draw_posterior(*points, PRIORS[name], beta, 4096, seeded()))
        assert (np.abs(vote(lines, x, y) - expected).max() < 0.03) == agrees


@pytest.mark.parametrize("count", [1, 2, 101, 4096])
def test_the_map_and_the_boundary_are_the_vote_at_each_place(count):
    lines = Lines(*seeded().normal(0.3, 1, (2, count)))
    centres = (np.arange(19) + 0.5) / 19
    heights = np.outer(centres, lines.slope) + lines.intercept
    expected = (centres[:, None, None] > heights).mean(axis=2)
    np.testing.assert_allclose(vote_map(lines, 19), expected)
    np.testing.assert_allclose(vote(lines, centres, centres[:, None]), expected)
    np.testing.assert_allclose(bayes_boundary(lines, centres), np.median(heights, axis=1))


def test_a_point_on_the_line_is_called_negative():
    points = as_arrays([(0.5, 0.75, 1), (0.5, 0.75, -1), (0, 0.75, 1), (1, 0.75, 1)])
    assert list(mistakes(Lines(*np.full((2, 1), 0.5)), *points)[:, 0]) == [True, False, False, True]


def finely_integrated(points, prior, beta, slope, edges):
    """The posterior weight of each bin of b, from 500 steps within it."""
    fine = np.linspace(edges[0], edges[-1], 500 * (len(edges) - 1) + 1)
    errors = count_errors(slope, (fine[1:] + fine[:-1]) / 2, 1, *points)
    weights = np.diff(intercept_law(prior).cdf(fine)) * np.exp(-2 * beta * errors)
    return weights.reshape(-1, 500).sum(axis=1)


@pytest.mark.parametrize("name", ["uniform", "normal", "beta", "two poles"])
@pytest.mark.parametrize("window", [(-0.5, 1.5), (0, 1), (0.4, 0.5)])
def test_the_landscape_matches_a_fine_grid(name, window, points):
    prior, edges = PRIORS[name], np.linspace(*window, 11)
    slopes = np.linspace(-0.45, 0.45, 10)
    expected = np.transpose([finely_integrated(points, prior, 0.5, a, edges) for a in slopes])
    picture = posterior_map(*points, prior, 0.5, (-0.5, 0.5), window, 10)
    np.testing.assert_allclose(picture, expected / expected.max(), rtol=0.01, atol=1e-12)


def test_the_landscape_shows_a_sliver_and_nothing_outside_the_prior():
    points = as_arrays([(0.4, 0.51, -1), (0.4, 0.51 + 1e-9, 1)])
    picture = posterior_map(*points, UNIFORM, 50, (-2, 2), (-1, 2), 16)
    assert picture.sum(axis=0) == pytest.approx([0] * 4 + [1] * 8 + [0] * 4, abs=1e-5)
    assert not posterior_map(*points, UNIFORM, 50, (2, 3), (0, 1), 16).any()
    assert not posterior_map(*points, UNIFORM, 50, (-1, 1), (2, 3), 16).any()


def test_a_fixed_slope_fills_one_column(points):
    picture = posterior_map(*points, PRIORS["tilted"], 1, (-1, 1), (0, 1), 8)
    assert list(np.flatnonzero(picture.any(axis=0))) == [5]


@pytest.mark.parametrize("prior", [PEAKED, SKEWED, PRIORS["tilted"]])
def test_the_density_of_the_intercept_matches_a_fine_grid(prior, points):
    edges = np.linspace(-1, 2, 61)
    weights = finely_integrated(points, prior, 0.5, prior.slope[0], edges)
    expected = weights / weights.sum() / 0.05
    density = intercept_posterior(*points, prior, 0.5, edges)
    np.testing.assert_allclose(density, expected, rtol=0.01, atol=1e-12)
    zoomed = intercept_posterior(*points, prior, 0.5, edges[28:33])
    np.testing.assert_allclose(zoomed, density[28:32], rtol=1e-9)


@pytest.mark.parametrize("name", PRIORS)
@pytest.mark.parametrize("beta", [0.7, 50])
def test_each_step_of_the_run_is_the_evidence_of_the_points_so_far(name, beta, points):
    rng, prior = seeded(6), PRIORS[name]
    for x, y, labels in [points, *(as_arrays(grid_points(rng)) for _ in range(3))]:
        before = 0
        for seen, (after, share) in enumerate(feed(x, y, labels, prior, beta), start=1):
            log_masses = finish(exact_log_masses(x[:seen], y[:seen], labels[:seen], prior))
            expected = logsumexp(log_masses - 2 * beta * np.arange(seen + 1))
            assert after == pytest.approx(expected, abs=1e-8)
            assert after - before == pytest.approx(np.log(volume_ratio(share, beta)), abs=1e-8)
            before = after


@pytest.mark.parametrize("name", PRIORS)
def test_a_learner_that_ignores_the_points_votes_with_the_prior(name, points):
    log_evidences, shares = zip(*feed(*points, PRIORS[name], 0), strict=True)
    alone = [as_arrays([point]) for point in zip(*points, strict=True)]
    assert shares == pytest.approx(
        np.exp([finish(exact_log_masses(*one, PRIORS[name]))[0] for one in alone])
    )
    assert log_evidences == pytest.approx([0] * len(alone), abs=1e-14)


EXTREME_INTERCEPTS = [
    ("uniform", (-100, 100)),
    ("uniform", (99.9, 100)),
    ("uniform", (0.5, 0.5 + 1e-9)),
    ("uniform", (0.5, 0.5 + 1e-15)),
    ("normal", (0.5, 1e-4)),
    ("normal", (-100, 1e-4)),
    ("normal", (100, 100)),
    ("beta", (0.05, 0.05)),
    ("beta", (0.05, 1000)),
    ("beta", (1000, 0.05)),
    ("beta", (1000, 1000)),
    ("beta", (1, 1)),
]


@pytest.mark.parametrize("slopes", [(0, 0), (100, 100), (-100, 100), (0, 1e-12), (1, 1 + 1e-7)])
@pytest.mark.parametrize(("family", "parameters"), EXTREME_INTERCEPTS)
def test_extreme_priors_give_finite_answers_and_no_warning(slopes, family, parameters):
    prior, rng = Prior(slopes, family, parameters), seeded(7)
    for points in (as_arrays([]), as_arrays([(1e-17, 1, 1)]), as_arrays(grid_points(rng, 12))):
        log_masses = finish(exact_log_masses(*points, prior))
        assert np.exp(log_masses).sum() == pytest.approx(1)
        lines = finish(draw_posterior(*points, prior, 50, 100, rng))
        low, high = prior.intercept.support
        assert ((low <= lines.intercept) & (lines.intercept <= high)).all()
        assert ((slopes[0] <= lines.slope) & (lines.slope <= slopes[1])).all()
        window = prior.intercept.bulk
        assert posterior_map(*points, prior, 50, (-101, 101), window, 8).max() == 1
        assert np.isfinite(list(feed(*points, prior, 50))).all()
