"""The steps of docs/free-entropy.md, each against brute force or the code that the plots use."""

import math

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import minimize_scalar
from scipy.special import ndtr, xlogy
from scipy.stats import beta

from numerics.perceptron.free_entropy import fit, sphere_free_entropy
from numerics.perceptron.overlap import Overlap, sphere_overlap

CASES = pytest.mark.parametrize(("q", "noise"), [(0.3, 0), (0.8, 0), (0.6, 0.15)])
SMALL = 1e-6


def normal_mean(function):
    return quad(lambda t: function(t) * math.exp(-t * t / 2), -9, 9)[0] / math.sqrt(2 * math.pi)


def label_chance(z, noise):
    return noise + (1 - 2 * noise) * ndtr(-z)


def example_factor(n, q, noise):
    """G of step 8."""
    gamma = math.sqrt(q / (1 - q))
    return 2 * normal_mean(lambda t: label_chance(gamma * t, noise) ** (n + 1)) / (1 - noise) ** n


def log_share(n, q):
    """S of step 10."""
    return (n * math.log(1 - q) + math.log(1 + n * q)) / 2


def overlaps(n, q):
    return (1 - q) * np.eye(n + 1) + q


def balancing_alpha(q, noise):
    """Of step 12."""
    mean = normal_mean(lambda s: 1 / label_chance(s * math.sqrt(q / (1 + q)), noise))
    slope = (1 - 2 * noise) ** 2 * mean / (2 * math.pi * math.sqrt(1 - q * q))
    return q / (2 * (1 - q) * slope)


@CASES
@pytest.mark.parametrize("n", [1, 3])
def test_steps_4_to_8_give_the_factor_of_real_examples(n, q, noise):
    rng = np.random.default_rng(1)
    count = 100_000
    directions = np.linalg.cholesky(overlaps(n, q))
    fields = directions @ rng.normal(size=(n + 1, count))
    labels = np.sign(fields[0]) * np.where(rng.random(count) < noise, -1, 1)
    factors = np.where(labels * fields[1:] > 0, 1, noise / (1 - noise)).prod(axis=0)
    allowed = 4 * factors.std() / math.sqrt(count)
    assert abs(factors.mean() - example_factor(n, q, noise)) < allowed
    assert abs(factors.mean() - example_factor(n + 1, q, noise)) > allowed


@CASES
def test_step_9_gives_the_fit(q, noise):
    def p_ln_p(t):
        chance = label_chance(math.sqrt(q / (1 - q)) * t, noise)
        return xlogy(chance, chance)

    plotted = fit(Overlap.of(q), noise)[0]
    assert 2 * normal_mean(p_ln_p) - math.log(1 - noise) == pytest.approx(plotted)
    assert math.log(example_factor(SMALL, q, noise)) / SMALL == pytest.approx(plotted, abs=1e-5)
    assert fit(Overlap.of([0, 1]), 0) == pytest.approx([-math.log(2), 0])


def test_step_10_counts_students_and_the_room_does_not():
    q = 0.6
    assert log_share(4, q) == pytest.approx(math.log(np.linalg.det(overlaps(4, q))) / 2)
    dimension = 10**6
    shape = (dimension - 1) / 2  # (1 + cosine)/2 of a random direction has this Beta distribution
    counted = beta.logpdf((1 + q) / 2, shape, shape) / dimension
    assert log_share(1, q) == pytest.approx(counted, abs=1e-4)
    room = sphere_free_entropy(Overlap.of(q), 0, 0)[0]
    assert log_share(SMALL, q) / SMALL == pytest.approx(room, abs=1e-6)
    assert abs(room - counted) > 0.05


@CASES
def test_step_12_finds_the_overlap_and_the_free_entropy(q, noise):
    alpha = balancing_alpha(q, noise)
    assert sphere_overlap(alpha, noise).q == pytest.approx(q)

    def exponent(overlap):
        n = 1e-4
        return (log_share(n, overlap) + alpha * math.log(example_factor(n, overlap, noise))) / n

    peak = minimize_scalar(lambda overlap: -exponent(overlap), bounds=(0.1, 0.9))
    assert peak.x == pytest.approx(q, abs=1e-3)
    assert -peak.fun == pytest.approx(sphere_free_entropy(Overlap.of(q), alpha, noise), abs=1e-3)


def test_the_worked_example():
    assert round(balancing_alpha(0.5, 0), 2) == 1.04
