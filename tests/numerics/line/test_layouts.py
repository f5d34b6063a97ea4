"""Generated points, and the priors' own densities and draws."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from numerics.line.best import fewest_errors
from numerics.line.layouts import DISTANCES, NoRoom, generate
from numerics.line.shapes import xor
from numerics.steps import finish
from tests.numerics.line.brute_force import PRIORS, intercept_law, seeded


@given(
    st.sampled_from(sorted(DISTANCES)),
    st.integers(0, 61),
    st.floats(-2, 2) | st.floats(-100, 100),
    st.floats(0, 1),
)
def test_points_lie_in_the_square_at_the_right_distance(layout, count, slope, middle):
    intercept, (nearest, farthest) = middle - slope / 2, DISTANCES[layout]
    try:
        x, y, labels = generate(layout, count, (slope, intercept), seeded())
    except NoRoom:
        room = min(1 - middle, middle) + abs(slope) / 2
        assert room < nearest + 1e-8
        return
    assert ((labels > 0).sum(), (labels < 0).sum()) == (count - count // 2, count // 2)
    assert ((x >= 0) & (x <= 1) & (y >= 0) & (y <= 1)).all()
    distance = labels * (y - slope * x - intercept)
    assert ((distance > max(0, nearest - 1e-12)) & (distance < farthest + 1e-12)).all()


@pytest.mark.parametrize(
    ("layout", "line"), [("wide", (0, 0.65)), ("uniform", (0, 1)), ("narrow", (0.5, -0.6))]
)
def test_a_line_that_leaves_no_room_is_refused(layout, line):
    with pytest.raises(NoRoom):
        generate(layout, 10, line, seeded())


def test_x_is_uniform_over_where_there_is_room():
    x, _, labels = generate("wide", 2000, (1, 0), seeded())
    assert stats.kstest(x[labels > 0], stats.uniform(0, 0.6).cdf).pvalue > 1e-3
    assert stats.kstest(x[labels < 0], stats.uniform(0.4, 0.6).cdf).pvalue > 1e-3
    assert stats.kstest(x[labels < 0], "uniform").pvalue < 1e-3


@pytest.mark.parametrize("layout", DISTANCES)
def test_points_follow_the_true_line_smoothly(layout):
    frames = [generate(layout, 20, (a, 0.5 - a / 2), seeded()) for a in np.linspace(-2, 2, 401)]
    assert np.abs(np.diff(frames, axis=0)).max() < 0.03


def test_no_line_separates_xor():
    for seed in range(30):
        assert finish(fewest_errors(*xor(4, seeded(seed)))) == 1
    assert finish(fewest_errors(*xor(40, seeded()))) >= 8


@pytest.mark.parametrize("name", PRIORS)
def test_a_prior_draws_from_its_own_density(name):
    prior, law = PRIORS[name], intercept_law(PRIORS[name])
    b = np.linspace(-1.005, 2.005, 50)
    b = b[(law.cdf(b) > 0) & (law.sf(b) > 0)]
    np.testing.assert_allclose(np.exp(prior.intercept.log_density(b)), law.pdf(b), rtol=1e-12)
    assert np.diff(law.cdf(prior.intercept.bulk)) > 0.9999
    drawn = prior.draw(5000, seeded()).intercept
    assert stats.kstest(drawn, law.cdf).pvalue > 1e-3
    assert stats.kstest(drawn + 0.2 * law.std(), law.cdf).pvalue < 1e-3
