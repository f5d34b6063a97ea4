"""Whole trials: draw a teacher and its examples, fit the learners to them, and score those.

The learners are given the examples and nothing else. The teacher returns only to score them.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.learners.examples import Examples, Fit
from numerics.perceptron.enumeration import enumerate_cube, plane_count
from numerics.perceptron.inputs import deviations, directions, draw_examples
from numerics.perceptron.mixing import Sample, sample_posterior
from numerics.perceptron.scoring import fit_rules, score
from numerics.perceptron.task import TEST_BLOCK, Setup, draw_task, draw_tests
from numerics.perceptron.voting import count_wrong
from numerics.perceptron.walls import build_walls
from numerics.steps import Steps

RATIOS_PER_TRIAL = 16

# Students in each of a sample's two groups. A histogram of Y shows each vote, so it needs more.
GROUP_SIZE = 192
GROUP_SIZE_FOR_RATIOS = 768

# Rounding errors would carry an overlap past 1, or split equal ones on the cube between two bins.
_OVERLAP_DIGITS = 12


@dataclass(frozen=True)
class Scores:
    """Each learner's chance δ of disagreeing with the teacher.

    The estimates are made to be averaged. A single one may lie outside [0, 1], and clipping it
    would bias the mean: `bounded_errors` is for after averaging.
    """

    gibbs: float
    committees: tuple[float, ...]
    bayes: float
    rules: dict[str, float]  # those that had an answer
    unconverged: frozenset[str]
    q: float  # the mean overlap of two students
    r: float  # the mean overlap of a student with the teacher
    mixed: bool


@dataclass(frozen=True)
class Overlaps:
    students: Floats
    teacher: Floats
    mixed: bool


@dataclass(frozen=True)
class Ratios:
    values: Floats
    mixed: bool


def score_trial(
    setup: Setup, committee: tuple[int, ...], rules: Mapping[str, Fit], rng: Generator
) -> Steps[Scores]:
    """Score Gibbs, committees of the given odd sizes, Bayes and some rules on the same examples."""
    teacher, examples = yield from draw_task(setup, rng)
    students, mixed = yield from sample_students(setup, examples, GROUP_SIZE, rng)
    planes = yield from fit_rules(rules, examples)
    rule_errors, votes = yield from score(draw_tests(setup, teacher, rng), planes, students)

    assert votes
    committee_errors = []
    for size in committee:
        committee_errors.append(votes.committee_error(size))
        yield
    centres = _as_inputs_see(setup, students).mean(axis=1)
    return Scores(
        gibbs=votes.gibbs_error(),
        committees=tuple(committee_errors),
        bayes=votes.bayes_error(),
        rules=rule_errors,
        unconverged=frozenset(name for name, plane in planes.items() if not plane.converged),
        q=round(float(centres[0] @ centres[1]), _OVERLAP_DIGITS),
        r=round(float(centres.mean(axis=0) @ _as_inputs_see(setup, teacher)), _OVERLAP_DIGITS),
        mixed=mixed,
    )


def overlap_trial(setup: Setup, rng: Generator) -> Steps[Overlaps]:
    """Overlaps of independent pairs of students, and of students with the teacher."""
    teacher, examples = yield from draw_task(setup, rng)
    students, mixed = yield from sample_students(setup, examples, GROUP_SIZE, rng)
    first, second = _as_inputs_see(setup, students)
    return Overlaps(
        students=np.round(np.sum(first * second, axis=1), _OVERLAP_DIGITS),
        teacher=np.round(first @ _as_inputs_see(setup, teacher), _OVERLAP_DIGITS),
        mixed=mixed,
    )


def ratio_trial(setup: Setup, rng: Generator) -> Steps[Ratios]:
    """Y = Z_{m+1}/Z_m for several choices of the next example."""
    teacher, examples = yield from draw_task(setup, rng)
    new = yield from draw_examples(teacher, setup.inputs, RATIOS_PER_TRIAL, setup.noise, rng)
    if setup.enumerable:
        posterior = yield from enumerate_cube(examples.inputs, examples.labels, setup.beta)
        correct = yield from posterior.shares_correct(*new)
        mixed = True
    else:
        students, mixed = yield from sample_students(setup, examples, GROUP_SIZE_FOR_RATIOS, rng)
        size = 2 * GROUP_SIZE_FOR_RATIOS
        count = size - count_wrong(students, *new).sum(axis=0)
        # Each of the possible counts is spread over its own equal part of [0, 1]. Plain shares lie
        # on a lattice, which would put more of its points in some bins than in others.
        correct = (count + rng.random(RATIOS_PER_TRIAL)) / (size + 1)
    return Ratios(correct + math.exp(-setup.beta) * (1 - correct), mixed)


def trial_bytes(setup: Setup) -> int:
    """An upper estimate of the memory that one trial holds at its peak."""
    dimension = setup.dimension
    examples = setup.examples
    vectors = 3 * examples + 4 * TEST_BLOCK + 8 * GROUP_SIZE_FOR_RATIOS
    if setup.enumerable:
        posterior = (plane_count(examples, setup.beta) + 6) * 2**dimension // 8
    else:
        posterior = 8 * examples**2
    return posterior + 8 * dimension * vectors + 16_000_000


def sample_students(
    setup: Setup, examples: Examples, group_size: int, rng: Generator
) -> Steps[Sample]:
    inputs, labels, _ = examples
    if setup.enumerable:
        posterior = yield from enumerate_cube(inputs, labels, setup.beta)
        return Sample(posterior.draw(2 * group_size, rng).reshape(2, group_size, -1), mixed=True)
    walls = yield from build_walls(inputs, labels, setup.beta)
    return (yield from sample_posterior(walls, group_size, rng))


def _as_inputs_see(setup: Setup, weights: Floats) -> Floats:
    """Unit vectors whose dot product is the correlation of two students' fields w·x."""
    return directions(weights * deviations(setup.inputs, setup.dimension))
