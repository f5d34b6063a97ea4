import numpy as np
import pytest
from scipy.special import softmax

from numerics.contours import zero_contour
from numerics.curved.estimates import Evidence
from numerics.curved.family import Family
from numerics.curved.shares import evidence_shares
from numerics.curved.vote_map import vote_map
from numerics.steps import finish


def test_the_vote_of_nested_circles_is_tied_on_the_middle_one():
    # r² − (u − 0.2)² − v², in the inputs 1, √2u, √2v, u², √2uv and v².
    circles = np.array([[r**2 - 0.04, 0.4 / 2**0.5, 0, -1, 0, -1] for r in (0.2, 0.7, 0.5)])
    votes = finish(vote_map(circles, Family(2), 41))
    x, y = zero_contour(votes.median)
    assert np.hypot(x - 0.6, y - 0.5)[:-1] == pytest.approx(0.25, abs=0.002)
    assert votes.positive[20, [24, 30, 36, 40]] == pytest.approx([1, 2 / 3, 1 / 3, 0])


def test_the_errors_of_the_shares_are_the_scatter_that_the_errors_of_ln_z_cause():
    ln_z, se = np.array([-901.0, -900.0, -902.5]), np.array([0.1, 0.02, 0.05])
    shares, errors = evidence_shares([Evidence(*each, True) for each in zip(ln_z, se, strict=True)])
    repeats = softmax(np.random.default_rng(1).normal(ln_z, se, (20_000, 3)), axis=1)
    assert shares == pytest.approx(repeats.mean(axis=0), abs=0.002)
    assert errors == pytest.approx(repeats.std(axis=0), rel=0.03)
