"""The theory of a wrongly assumed noise, against reference values and the matched theory."""

import json

import numpy as np
import pytest

from numerics.perceptron.asymptotes import hebb_error
from numerics.perceptron.capacity import critical_alpha
from numerics.perceptron.committee import bayes_error, committee_errors
from numerics.perceptron.overlap import sphere_overlap
from numerics.perceptron.wrong_noise import largest_alpha, matched_stability, solve
from tests.paths import DATA

REFERENCE = json.loads((DATA / "models.json").read_text())
ALPHAS = np.array([0, 1e-300, 1e-20, *np.geomspace(1e-3, 1e6, 10)])
NOISES = 0, 5e-324, 1e-12, 0.02, 0.3, np.nextafter(0.5, 0), 0.5


@pytest.mark.parametrize("row", REFERENCE["wrong-noise"])
def test_it_agrees_with_the_reference(row):
    found = solve(row["alpha"], row["noise"], row["assumed_noise"])
    ours = {
        "q": found.q,
        "r": found.r,
        "delta_gibbs": found.gibbs_error(),
        "delta_n3": found.committee_errors([3])[0],
        "delta_bayes": found.bayes_error(),
        "stability": found.stability,
    }
    for name, values in ours.items():
        assert values[0] == pytest.approx(row[name], abs=1e-7), name


@pytest.mark.parametrize("noise", NOISES)
def test_with_the_true_noise_the_papers_curves_return(noise):
    found = solve(ALPHAS, noise, noise)
    overlap = sphere_overlap(ALPHAS, noise)
    assert found.q == pytest.approx(overlap.q, abs=1e-8)
    assert found.r == pytest.approx(overlap.q, abs=1e-8)
    assert found.committee_errors([7])[0] == pytest.approx(
        committee_errors(overlap, [7])[0], abs=1e-7
    )
    assert found.stability == pytest.approx(matched_stability(ALPHAS, overlap, noise), abs=1e-7)
    assert found.stability.max() < 1


@pytest.mark.parametrize("noise", NOISES)
def test_over_the_whole_range_it_is_finite_and_never_beats_the_true_noise(noise):
    best = bayes_error(sphere_overlap(ALPHAS, noise))
    for assumed in NOISES:
        exists = largest_alpha(noise, assumed) > ALPHAS
        found = solve(ALPHAS[exists], noise, assumed)
        one, many = found.committee_errors([1, 10_001])
        assert np.isfinite(found).all()
        assert one == pytest.approx(found.gibbs_error(), abs=1e-7)
        assert np.all(best[exists] <= found.bayes_error() + 1e-9)
        assert np.all((found.bayes_error() <= many) & (many <= one + 1e-7))


@pytest.mark.parametrize("noise", [1e-6, 0.1, 0.5])
def test_assuming_no_noise_the_students_meet_at_the_capacity_and_then_none_is_left(noise):
    found = solve(critical_alpha(noise) * np.array([1 - 2e-6, 1, 2]), noise, 0)
    assert found.q[0] == pytest.approx(1, abs=1e-5)
    assert np.isnan(np.array(found)[:, 1:]).all()


def test_just_below_a_half_the_vote_is_hebbs_and_at_a_half_it_guesses():
    found = solve(3, 0.1, [0.5 - 1e-9, 0.5])
    assert found.bayes_error() == pytest.approx([hebb_error(np.array([3]), 0.1)[0], 0.5])
    assert found.gibbs_error() == pytest.approx([0.5, 0.5])
