"""Drafts must stay close to the exact results. Each measure has a control that it must reject."""

import numpy as np
import pytest

from numerics.line import strips
from numerics.line.best import draft_fewest_errors, fewest_errors
from numerics.line.cut import draft_cut, exact_cut
from numerics.line.histogram import exact_log_masses
from numerics.line.layouts import generate
from numerics.line.posterior import STEADY_DRAFT_LINES, draft_posterior, draw_posterior
from numerics.line.prediction import prediction_probability
from numerics.line.prior import Prior
from numerics.line.sequence import feed
from numerics.line.vote import count_mistakes, vote_map
from numerics.steps import finish
from tests.numerics.line.brute_force import PRIORS, UNIFORM, as_arrays, count_errors, seeded

M = np.array([0, 1, 3, 10, 30, 100, 1000, 1_000_000])
DRAWS = 384


def noisy(layout, count, noise, seed=0):
    rng = seeded(seed)
    x, y, labels = generate(layout, count, (0.17, 0.4), rng)
    return x, y, np.where(rng.random(count) < noise, -labels, labels)


def curve_gap(points, prior):
    both = finish(exact_log_masses(*points, prior)), draft_cut(*points, prior).log_masses()
    curves = [[prediction_probability(each, beta, M) for beta in (0.1, 1, 5)] for each in both]
    return np.abs(np.subtract(*curves)).max()


def exact_lines(points, prior, beta, seed=0):
    return finish(draw_posterior(*points, prior, beta, 4096, seeded(seed)))


def draft_lines(points, prior, beta, seed=0):
    return draft_posterior(draft_cut(*points, prior), beta, DRAWS, seeded(seed))


def steady(lines):
    """The heights of the first lines at x = 0 and x = 1."""
    return np.array([lines.intercept, lines.intercept + lines.slope])[:, :STEADY_DRAFT_LINES]


@pytest.mark.parametrize("name", PRIORS)
def test_a_few_points_are_cut_exactly(name):
    points, prior = noisy("uniform", 40, 0.1), PRIORS[name]
    cut = draft_cut(*points, prior)
    assert cut.exact
    assert cut.log_masses() == pytest.approx(finish(exact_log_masses(*points, prior)), abs=1e-12)
    assert draft_fewest_errors(cut) == finish(fewest_errors(*points))


@pytest.mark.parametrize("name", ["uniform", "normal", "beta"])
@pytest.mark.parametrize(("layout", "noise"), [("uniform", 0.1), ("narrow", 0), ("wide", 0.2)])
def test_a_rough_cut_gives_nearly_the_same_curves_and_posterior(name, layout, noise):
    points, prior = noisy(layout, 200, noise), PRIORS[name]
    cut = draft_cut(*points, prior)
    assert not cut.exact
    assert curve_gap(points, prior) < 0.005
    assert 0 <= draft_fewest_errors(cut) - finish(fewest_errors(*points)) <= 1
    for beta in (0.1, 5):
        exact, draft = exact_lines(points, prior, beta), draft_lines(points, prior, beta)
        assert np.mean(draft, axis=1) == pytest.approx(np.mean(exact, axis=1), abs=0.02)


def test_a_thin_version_space_is_found_only_by_dividing_the_strips(monkeypatch):
    points = noisy("narrow", 500, 0)
    assert draft_cut(*points, UNIFORM).cells.errors.min() == 0
    assert curve_gap(points, UNIFORM) < 0.005
    monkeypatch.setattr(strips, "_ROUNDS", 0)
    assert curve_gap(points, UNIFORM) > 0.02


@pytest.mark.parametrize("name", PRIORS)
def test_draft_lines_vote_like_the_exact_ones(name):
    points, prior = noisy("uniform", 12, 0.1), PRIORS[name]
    exact = vote_map(exact_lines(points, prior, 0.5), 32)
    assert np.abs(vote_map(draft_lines(points, prior, 0.5), 32) - exact).max() < 0.06
    assert np.abs(vote_map(draft_lines(points, prior, 0.1), 32) - exact).max() > 0.06


@pytest.mark.parametrize("name", ["uniform", "peaked", "skewed", "normal", "beta"])
@pytest.mark.parametrize("count", [40, 200])
def test_the_first_lines_glide_and_then_stay_for_the_exact_ones(name, count):
    (x, y, labels), prior = noisy("uniform", count, 0.05), PRIORS[name]
    dragged = np.arange(count) == np.argmin(np.abs(y - 0.17 * x - 0.4))
    frames = [
        steady(draft_lines((x, y + 0.001 * step * dragged, labels), prior, 1)) for step in range(8)
    ]
    same, other = (steady(exact_lines((x, y, labels), prior, 1, seed)) for seed in (0, 1))
    spread = same.std(axis=1).mean()
    assert np.abs(np.diff(frames, axis=0)).mean() < 0.15 * spread
    assert np.abs(frames[0] - same).mean() < 0.2 * spread
    assert np.abs(frames[0] - other).mean() > 0.5 * spread


def test_a_draft_run_follows_the_exact_one():
    points = noisy("uniform", 200, 0.1)
    exact = np.array(list(feed(*points, UNIFORM, 1)))

    def gaps(beta):
        return np.abs(list(feed(*points, UNIFORM, beta, draft=True)) - exact).max(axis=0)

    assert np.all(gaps(1) < [0.3, 0.1])
    assert np.all(gaps(0.5) > [0.3, 0.1])


@pytest.mark.parametrize("slopes", [(0, 0), (-100, 100), (1, 1 + 1e-7)])
@pytest.mark.parametrize(
    ("family", "parameters"),
    [
        ("uniform", (-100, 100)),
        ("uniform", (0.5, 0.5 + 1e-15)),
        ("normal", (-100, 1e-4)),
        ("normal", (100, 100)),
        ("beta", (0.05, 0.05)),
        ("beta", (1000, 0.05)),
    ],
)
def test_drafts_are_defined_at_the_extremes(slopes, family, parameters):
    prior = Prior(slopes, family, parameters)
    coincident = as_arrays([(0.5, 0.5, 1), (0.5, 0.5, -1)] * 80)
    for points in (as_arrays([]), noisy("narrow", 160, 0.1), coincident):
        cut = draft_cut(*points, prior)
        assert np.exp(cut.log_masses()).sum() == pytest.approx(1)
        assert draft_fewest_errors(cut) >= finish(fewest_errors(*points))
        for beta in (0, 50):
            lines = draft_posterior(cut, beta, DRAWS, seeded())
            assert np.isfinite(lines).all()
            assert np.shape(lines) == (3, DRAWS)
            assert ((slopes[0] <= lines.slope) & (lines.slope <= slopes[1])).all()
        assert np.isfinite(list(feed(*points, prior, 50, draft=True))).all()


def test_a_draft_of_too_few_lines_is_refused():
    with pytest.raises(ValueError, match="more than"):
        draft_posterior(exact_cut(*as_arrays([]), UNIFORM), 1, STEADY_DRAFT_LINES, seeded())


def test_mistakes_are_counted_for_each_line():
    points, lines = noisy("uniform", 300, 0.1), UNIFORM.draw(500, seeded())
    assert np.array_equal(count_mistakes(lines, *points), count_errors(*lines, *points))
