"""The perceptron's theory, against reference values, plain quadrature and its own limits."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, special

from numerics.perceptron import asymptotes, cube, volume_ratio
from numerics.perceptron.committee import bayes_error, committee_errors, gibbs_error
from numerics.perceptron.free_entropy import sphere_free_entropy
from numerics.perceptron.gaussian import inverse_temperature
from numerics.perceptron.overlap import Overlap, high_noise_overlap, sphere_overlap

SOLVERS = {"sphere": sphere_overlap, "cube": cube.cube_overlap}
NOISES = [0, 1e-300, 1e-12, 1e-6, 1e-3, 0.01, 0.1, 0.3, 0.49, 0.5 - 1e-9]


def quad(function, low, high, points=None):
    return integrate.quad(function, low, high, points=points, epsabs=0, epsrel=1e-11, limit=400)[0]


def normal(t):
    return math.exp(-t * t / 2) / math.sqrt(2 * math.pi)


def likelihood(z, noise):
    return noise + (1 - 2 * noise) * special.ndtr(-z)


def test_learning_curves_match_the_reference(reference):
    for row in reference["learning-curves"]:
        overlap = SOLVERS[row["weights"]](row["alpha"], row["noise"])
        found = {
            "q": overlap.q,
            "delta_gibbs": gibbs_error(overlap),
            "delta_bayes": bayes_error(overlap),
        } | {f"delta_n{n}": committee_errors(overlap, [n])[0] for n in (3, 7, 21)}
        for name, value in found.items():
            assert value[0] == pytest.approx(row[name], rel=1e-10), (row, name)


@pytest.mark.parametrize("noise", NOISES)
def test_the_overlap_solves_its_equation_over_the_whole_range(noise):
    alphas = [1e-9, 0.01, 1, 30, 1e3, 1e6]
    for alpha, q, gap in zip(alphas, *sphere_overlap(alphas, noise), strict=True):
        scale = math.sqrt(q / (1 + q))
        mean = quad(lambda s, c=scale: normal(s) / likelihood(s * c, noise), -14, 14)
        back = math.pi * q * math.sqrt((1 + q) / gap) / ((1 - 2 * noise) ** 2 * mean)
        assert back == pytest.approx(alpha, rel=1e-9)


@pytest.mark.parametrize("size", [1, 3, 101, 10001])
@pytest.mark.parametrize("gap", [0.999999, 0.5, 1e-3, 1e-12])
def test_committees_match_the_binomial_integral(size, gap):
    gamma = math.sqrt((1 - gap) / gap)

    def integrand(z):
        right = special.ndtr(-z)
        return 2 * normal(z / gamma) / gamma * right * special.bdtr(size // 2, size, right)

    reach = min(10, 10 * gamma)
    expected = quad(integrand, -reach, reach, points=[-reach / 100, 0, reach / 100])
    found = committee_errors(Overlap(np.array([1 - gap]), np.array([gap])), [size])[0]
    assert found[0] == pytest.approx(expected, rel=1e-9)


@given(st.floats(0, 1e6), st.floats(0, 0.5), st.sampled_from(list(SOLVERS)))
def test_errors_are_ordered_everywhere(alpha, noise, weights):
    overlap = SOLVERS[weights]([alpha], noise)
    errors = [bayes_error(overlap), committee_errors(overlap, [7])[0], gibbs_error(overlap)]
    assert np.all(np.diff([0, *np.ravel(errors), 0.5]) >= -1e-10)


def test_the_cube_jumps_where_the_reference_does(reference):
    turn, expected = cube.transition(0.0), reference["cube-transition"]
    assert turn.jump_load == pytest.approx(expected["jump"], rel=1e-10)
    assert turn.end_load == pytest.approx(expected["end_of_poor_branch"], rel=1e-10)
    assert cube.cube_overlap([1.244, 1.245], 0).q == pytest.approx([0.69, 1], abs=0.01)
    assert cube.transition(0.5).jump_load == pytest.approx(1.9236, abs=1e-4)


@pytest.mark.parametrize("noise", NOISES[:-1])
def test_the_two_maxima_are_level_at_the_jump(noise):
    alpha, branch = cube.metastable_branch(noise)
    assert np.all(np.diff(alpha) > 0)
    poor, perfect = cube.cube_free_entropy(Overlap.of([branch.q[0], 1]), alpha[0], noise)
    assert poor == pytest.approx(perfect, rel=1e-10)
    cost = noise * inverse_temperature(noise) if noise else 0
    assert perfect == pytest.approx(-math.log(2) - alpha[0] * cost)


@pytest.mark.parametrize("noise", [0, 1e-4, 0.2])
@pytest.mark.parametrize("q", [0, 0.3, 0.999])
def test_free_entropy_matches_quadrature(q, noise):
    gamma = math.sqrt(q / (1 - q))
    fit = 2 * quad(lambda t: -normal(t) * special.entr(likelihood(gamma * t, noise)), -9, 9, [0])
    expected = math.log(1 - q) / 2 + q / 2 + 3 * (fit - math.log(1 - noise))
    assert sphere_free_entropy(Overlap.of(q), 3, noise)[0] == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("weights", "landscape"), [("sphere", sphere_free_entropy), ("cube", cube.cube_free_entropy)]
)
def test_free_entropy_peaks_at_the_overlap(weights, landscape):
    q = np.linspace(0, 0.99, 991)
    peak = q[np.argmax(landscape(Overlap.of(q), 1.1, 0.05))]
    assert peak == pytest.approx(SOLVERS[weights](1.1, 0.05).q[0], abs=1e-3)


def test_the_limiting_laws(reference):
    for row in reference["coefficient"]:
        assert asymptotes.coefficient(row["noise"]) == pytest.approx(row["c"], rel=1e-10)
    many, few = sphere_overlap(1e6, 0.1), sphere_overlap(1e-6, 0.1)
    assert 1e6 * gibbs_error(many) == pytest.approx(asymptotes.coefficient(0.1))
    assert gibbs_error(many) / bayes_error(many) == pytest.approx(math.sqrt(2))
    for error, law in [
        (gibbs_error, asymptotes.gibbs_at_small_alpha),
        (bayes_error, asymptotes.bayes_at_small_alpha),
    ]:
        assert 0.5 - error(few) == pytest.approx(0.5 - law(1e-6, 0.1), rel=1e-5)
    q = high_noise_overlap(np.array([7.0])).q[0]
    assert q * math.sqrt((1 + q) / (1 - q)) == pytest.approx(7 / (2 * math.pi), rel=1e-12)


def test_the_y_density_matches_the_reference(reference):
    for row in reference["y-density"]:
        arguments = np.array([row["y"]]), row["q"], row["noise"]
        assert volume_ratio.density(*arguments)[0] == pytest.approx(row["density"], rel=1e-10)
        assert volume_ratio.cdf(*arguments)[0] == pytest.approx(row["cdf"], rel=1e-10)


@given(st.floats(0, 1), st.floats(0, 0.5))
def test_y_has_total_mass_one_and_no_undefined_values(q, noise):
    edges = np.linspace(0, 1, 21)
    assert volume_ratio.bin_densities(edges, q, noise).mean() == pytest.approx(1)
    assert np.all(volume_ratio.density(edges, q, noise) >= 0)


def test_the_area_below_the_threshold_is_bayes_noisy_error():
    area = volume_ratio.cdf(np.array([volume_ratio.bayes_threshold(0.1)]), 0.6, 0.1)
    assert area == pytest.approx(0.1 + 0.8 * math.acos(math.sqrt(0.6)) / math.pi)
