"""The whole sampler against exact posteriors, where wrong labels set traps."""

import functools

import numpy as np
import pytest

from numerics.line.cut import exact_cut
from numerics.line.lines import points_of
from numerics.line.prior import AnyLine
from numerics.perceptron import mixing
from numerics.perceptron.gaussian import inverse_temperature
from numerics.perceptron.small import Arcs, direction
from numerics.perceptron.task import Setup, draw_task
from numerics.perceptron.walls import build_walls
from numerics.steps import finish

TASKS = 20
EXAMPLES = {2: 100, 3: 45}


@functools.cache
def task(dimension, noise, seed):
    """Examples, and for each exact cell the ones that it gets wrong and its log mass."""
    setup = Setup(dimension, EXAMPLES[dimension], noise, noise, "sphere", "sphere")
    _, (inputs, labels, _) = finish(draw_task(setup, np.random.default_rng(seed)))
    if dimension == 2:
        edges = Arcs.after(inputs, labels, noise).edges
        centres, log_masses = direction((edges[1:] + edges[:-1]) / 2), np.log(np.diff(edges))
    else:
        lines, log_masses = exact_cut(*points_of(inputs, labels), AnyLine()).centres()
        centres = lines.weights
    signed = inputs * labels[:, None]
    return inputs, labels, centres @ signed.T <= 0, log_masses


def misfit(dimension, noise, assumed, seed):
    """The largest gap between the sampled and the exact chance that an example is got wrong."""
    inputs, labels, wrong, log_masses = task(dimension, noise, seed)
    beta = inverse_temperature(assumed)
    logs = log_masses - beta * wrong.sum(axis=1)
    exact = np.average(wrong, axis=0, weights=np.exp(logs - logs.max()))
    walls = finish(build_walls(inputs, labels, beta))
    students, mixed = finish(mixing.sample_posterior(walls, 192, np.random.default_rng([1, seed])))
    sampled = np.mean(students @ (inputs * labels[:, None]).T <= 0, axis=(0, 1))
    return np.abs(sampled - exact).max(), mixed


def fits(dimension, noise, assumed):
    gaps, mixed = np.transpose([misfit(dimension, noise, assumed, seed) for seed in range(TASKS)])
    # A share from 100 independent draws has a deviation of up to 0.05.
    return gaps.mean() < 0.08 and np.sum((gaps > 0.25) | (mixed == 0)) <= 1


@pytest.mark.parametrize("assumed", [1e-12, 1e-4, 0.02, 0.2])
@pytest.mark.parametrize("noise", [0.05, 0.2])
@pytest.mark.parametrize("dimension", [2, 3])
def test_the_sampler_finds_the_exact_posterior(dimension, noise, assumed):
    assert fits(dimension, noise, assumed)


@pytest.mark.parametrize("dimension", [2, 3])
def test_untempered_chains_are_caught(monkeypatch, dimension):
    monkeypatch.setattr(mixing, "MAX_TEMPERED_DIMENSION", 0)
    monkeypatch.setattr(mixing, "MAX_STRIDE", 1)
    assert not fits(dimension, 0.2, 1e-4)
