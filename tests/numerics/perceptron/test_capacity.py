"""Capacity and the annealed guess, against exact sums, reference values and a linear programme."""

import json
import math

import numpy as np
import pytest
from scipy.optimize import linprog

from numerics.perceptron import asymptotes, separability
from numerics.perceptron.annealed import annealed_coefficient, annealed_error
from numerics.perceptron.capacity import cover_chance, critical_alpha
from numerics.steps import finish

NOISES = [0, 5e-324, 1e-100, 0.99e-13, 1.01e-13, 1e-6, 0.1, 0.4, 0.5 - 1e-9, 0.5]


@pytest.fixture(scope="module")
def beyond(data):
    return json.loads((data / "beyond.json").read_text())


@pytest.mark.parametrize("dimension", [1, 2, 7, 100])
def test_covers_chance_is_his_count_of_labellings(dimension):
    sizes = range(1, 4 * dimension)
    counted = [sum(math.comb(m - 1, k) for k in range(dimension)) / 2 ** (m - 1) for m in sizes]
    assert cover_chance(np.arange(4.0 * dimension), dimension) == pytest.approx([1, *counted])


def test_the_theory_meets_the_reference_values(beyond):
    for row in beyond["capacity"]:
        assert critical_alpha(row["noise"]) == pytest.approx(row["alpha"], abs=1e-6)
    for row in beyond["annealed"]:
        found = annealed_error(np.array([row["alpha"]]), row["noise"])
        assert found == pytest.approx(row["delta"], abs=1e-6)


def test_the_capacity_falls_from_infinity_to_two():
    found = np.array([critical_alpha(noise) for noise in NOISES])
    assert found[0] == np.inf and np.isfinite(found[1]) and found[-1] == pytest.approx(2)
    assert np.all(np.diff(found[:-1]) < 0)
    assert found[3] / found[4] == pytest.approx((1.01 / 0.99) ** (1 / 3), rel=1e-6)


@pytest.mark.parametrize("noise", NOISES)
def test_the_annealed_guess_falls_from_a_half(noise):
    delta = annealed_error(np.append(0, np.geomspace(1e-6, 1e6, 50)), noise)
    assert delta[0] == 0.5 and delta[-1] > 0 and np.all(np.diff(delta) <= 0)
    if noise <= 0.4:
        assert 1e6 * delta[-1] == pytest.approx(annealed_coefficient(noise), rel=1e-4)


def test_the_annealed_guess_is_too_high_without_noise_and_too_low_with_much():
    ratios = [annealed_coefficient(noise) / asymptotes.coefficient(noise) for noise in (0, 0.4999)]
    assert ratios == pytest.approx([1.6, 0.5], abs=0.01)


@pytest.mark.parametrize("dimension", [1, 2, 5, 30])
def test_separability_agrees_with_a_linear_programme(dimension):
    rng, answers = np.random.default_rng(dimension), set()
    for _ in range(40):
        m = 2 * dimension + rng.integers(-1, 3)
        inputs, labels = rng.standard_normal((m, dimension)), rng.choice([-1.0, 1.0], m)
        signed = labels[:, None] * inputs
        programme = linprog(np.zeros(dimension), -signed, -np.ones(m), bounds=(None, None))
        assert finish(separability.separable(inputs, labels)) is bool(programme.success)
        answers.add(programme.success)
    assert len(answers) == 2
