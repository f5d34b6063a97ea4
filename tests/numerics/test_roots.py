"""The solver finds its roots or says that it has not, and the theory never makes it say so."""

import numpy as np
import pytest

from numerics.perceptron import asymptotes, cube
from numerics.perceptron.committee import committee_errors
from numerics.perceptron.free_entropy import sphere_free_entropy
from numerics.perceptron.overlap import Overlap, high_noise_overlap, sphere_overlap
from numerics.roots import NoConvergence, invert

GRID = np.linspace(-2, 2, 9)
TINY = np.geomspace(1e-300, 0.01, 40)
ALPHAS = np.concatenate([[0, 5e-324], TINY, np.geomspace(0.01, 1e6, 200)])
NOISES = np.concatenate([TINY[::4], np.linspace(0, 0.5, 26), 0.5 - np.geomspace(1e-16, 1e-3, 14)])
OVERLAPS = np.concatenate([TINY, np.linspace(0, 1, 101), 1 - np.geomspace(1e-16, 0.01, 30)])


def test_roots_are_found_within_the_table_and_beyond_it():
    targets = np.array([-5, -1, 0, 0.3, 3, 6])
    assert invert(np.sinh, targets, GRID) == pytest.approx(np.arcsinh(targets), abs=1e-12)


@pytest.mark.parametrize(
    ("function", "target"),
    [(np.tanh, 2), (lambda x: x + (x > 0.1), 0.6), (np.cos, 0.5), (np.sinh, np.nan)],
    ids=["out of reach", "within a jump", "not rising", "undefined"],
)
def test_a_value_with_no_root_is_refused(function, target):
    with pytest.raises(NoConvergence):
        invert(function, np.array([0.0, target]), GRID)


def test_the_theory_is_solved_over_the_whole_range():
    """Any warning fails a test, so this also shows that nothing overflows."""
    for noise in NOISES:
        for overlap in (sphere_overlap(ALPHAS, noise), cube.cube_overlap(ALPHAS, noise)):
            assert overlap.q + overlap.gap == pytest.approx(np.ones(len(ALPHAS)), abs=1e-12)
            assert np.all(np.diff(overlap.q) >= -1e-12)
            assert np.isfinite(committee_errors(overlap, [7])[0]).all()
        if noise < 0.5:
            assert np.isfinite(cube.metastable_branch(noise)[0]).all()
        for alpha in (0, 1e6):
            assert np.isfinite(cube.cube_free_entropy(Overlap.of(OVERLAPS), alpha, noise)).all()
            assert not np.isnan(sphere_free_entropy(Overlap.of(OVERLAPS), alpha, noise)).any()
    assert np.isfinite(high_noise_overlap(ALPHAS)).all()


def test_the_coefficient_curves_match_the_single_values():
    plain, scaled = asymptotes.coefficient_curves(NOISES)
    assert plain == pytest.approx([asymptotes.coefficient(each) for each in NOISES], rel=1e-13)
    assert scaled == pytest.approx(list(map(asymptotes.scaled_coefficient, NOISES)), rel=1e-13)
