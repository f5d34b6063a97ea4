"""One trial: draw a teacher and its examples, let students learn from them, and measure.

The learners are given the examples and nothing else. The teacher returns only to score them.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats
from numerics.perceptron.enumeration import enumerate_cube, plane_count
from numerics.perceptron.gaussian import inverse_temperature
from numerics.perceptron.inputs import classify, deviations, directions, draw_examples, draw_vectors
from numerics.perceptron.mixing import Sample, sample_posterior
from numerics.perceptron.rivals import hebb, maximum_margin
from numerics.perceptron.voting import Votes, count_wrong
from numerics.perceptron.walls import build_walls
from numerics.steps import Steps, finish

MIN_TEST_INPUTS = 2048
TEST_INPUTS_PER_EXAMPLE = 8
RATIOS_PER_TRIAL = 16

# Students in each of a sample's two groups. A histogram of Y shows each vote, so it needs more.
GROUP_SIZE = 192
GROUP_SIZE_FOR_RATIOS = 768

_TEST_BLOCK = 512

# Rounding errors would carry an overlap past 1, or split equal ones on the cube between two bins.
_OVERLAP_DIGITS = 12


@dataclass(frozen=True)
class Setup:
    dimension: int
    examples: int
    noise: float
    assumed_noise: float
    weights: str  # "sphere" or "cube"
    inputs: str  # "sphere", "cube" or "correlated"

    @property
    def beta(self) -> float:
        return inverse_temperature(self.assumed_noise)

    @property
    def enumerable(self) -> bool:
        """In one dimension, the sphere is the cube {±1}."""
        return self.weights == "cube" or self.dimension == 1


@dataclass(frozen=True)
class Scores:
    """Each learner's chance δ of disagreeing with the teacher; nan for a rival not asked for.

    The estimates are made to be averaged. Near δ = 0, a single one may be slightly negative.
    """

    gibbs: float
    committees: tuple[float, ...]
    bayes: float
    hebb: float
    margin: float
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
    setup: Setup, committee: tuple[int, ...], rivals: tuple[str, ...], rng: Generator
) -> Steps[Scores]:
    """Score Gibbs, committees of the given odd sizes, Bayes, and the rivals "hebb" and "margin"."""
    teacher, inputs, labels = yield from _draw_task(setup, rng)
    students, mixed = yield from _learn(setup, inputs, labels, GROUP_SIZE, rng)
    rival_weights = {}
    if "hebb" in rivals:
        rival_weights["hebb"] = hebb(inputs, labels)
    if "margin" in rivals:
        rival_weights["margin"] = yield from maximum_margin(_separable(setup, inputs), labels)

    # More examples mean smaller errors, which take more test inputs to measure.
    blocks = max(MIN_TEST_INPUTS, TEST_INPUTS_PER_EXAMPLE * setup.examples) // _TEST_BLOCK
    wrong, rival_errors = [], dict.fromkeys(rival_weights, 0.0)
    for _ in range(blocks):
        tests, truth = yield from draw_examples(teacher, setup.inputs, _TEST_BLOCK, 0.0, rng)
        wrong.append(count_wrong(students, tests, truth))
        for name, weights in rival_weights.items():
            seen = _separable(setup, tests) if name == "margin" else tests
            rival_errors[name] += float(np.mean(classify(seen, weights) != truth)) / blocks

    votes = Votes.of(np.hstack(wrong), GROUP_SIZE)
    committee_errors = []
    for size in committee:
        committee_errors.append(votes.committee_error(size))
        yield
    centres = _as_inputs_see(setup, students).mean(axis=1)
    return Scores(
        gibbs=votes.gibbs_error(),
        committees=tuple(committee_errors),
        bayes=votes.bayes_error(),
        hebb=rival_errors.get("hebb", math.nan),
        margin=rival_errors.get("margin", math.nan),
        q=round(float(centres[0] @ centres[1]), _OVERLAP_DIGITS),
        r=round(float(centres.mean(axis=0) @ _as_inputs_see(setup, teacher)), _OVERLAP_DIGITS),
        mixed=mixed,
    )


def overlap_trial(setup: Setup, rng: Generator) -> Steps[Overlaps]:
    """Overlaps of independent pairs of students, and of students with the teacher."""
    teacher, inputs, labels = yield from _draw_task(setup, rng)
    students, mixed = yield from _learn(setup, inputs, labels, GROUP_SIZE, rng)
    first, second = _as_inputs_see(setup, students)
    return Overlaps(
        students=np.round(np.sum(first * second, axis=1), _OVERLAP_DIGITS),
        teacher=np.round(first @ _as_inputs_see(setup, teacher), _OVERLAP_DIGITS),
        mixed=mixed,
    )


def ratio_trial(setup: Setup, rng: Generator) -> Steps[Ratios]:
    """Y = Z_{m+1}/Z_m for several choices of the next example."""
    teacher, inputs, labels = yield from _draw_task(setup, rng)
    new = yield from draw_examples(teacher, setup.inputs, RATIOS_PER_TRIAL, setup.noise, rng)
    if setup.enumerable:
        posterior = yield from enumerate_cube(inputs, labels, setup.beta)
        correct = yield from posterior.shares_correct(*new)
        mixed = True
    else:
        students, mixed = yield from _learn(setup, inputs, labels, GROUP_SIZE_FOR_RATIOS, rng)
        size = 2 * GROUP_SIZE_FOR_RATIOS
        count = size - count_wrong(students, *new).sum(axis=0)
        # Each of the possible counts is spread over its own equal part of [0, 1]. Plain shares lie
        # on a lattice, which would put more of its points in some bins than in others.
        correct = (count + rng.random(RATIOS_PER_TRIAL)) / (size + 1)
    return Ratios(correct + math.exp(-setup.beta) * (1 - correct), mixed)


def trial_bytes(setup: Setup) -> int:
    """An upper estimate of the memory that one trial holds at its peak."""
    dimension, examples = setup.dimension, setup.examples
    vectors = 3 * examples + 4 * _TEST_BLOCK + 8 * GROUP_SIZE_FOR_RATIOS
    if setup.enumerable:
        posterior = (plane_count(examples, setup.beta) + 6) * 2**dimension // 8
    else:
        posterior = 8 * examples**2
    return posterior + 8 * dimension * vectors + 16_000_000


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    for weights in ("sphere", "cube"):
        setup = Setup(3, 3, 0.0, 0.0, weights, "sphere")
        finish(score_trial(setup, (3,), ("margin",), np.random.default_rng(0)))


def _draw_task(setup: Setup, rng: Generator) -> Steps[tuple[Floats, Floats, Floats]]:
    teacher = draw_vectors(setup.weights, 1, setup.dimension, rng)[0]
    examples = yield from draw_examples(teacher, setup.inputs, setup.examples, setup.noise, rng)
    return teacher, *examples


def _learn(
    setup: Setup, inputs: Floats, labels: Floats, group_size: int, rng: Generator
) -> Steps[Sample]:
    if setup.enumerable:
        posterior = yield from enumerate_cube(inputs, labels, setup.beta)
        return Sample(posterior.draw(2 * group_size, rng).reshape(2, group_size, -1), mixed=True)
    walls = yield from build_walls(inputs, labels, setup.beta)
    return (yield from sample_posterior(walls, group_size, rng))


def _as_inputs_see(setup: Setup, weights: Floats) -> Floats:
    """Unit vectors whose dot product is the correlation of two students' fields w·x."""
    return directions(weights * deviations(setup.inputs, setup.dimension))


def _separable(setup: Setup, inputs: Floats) -> Floats:
    """The inputs, with a constant one added where the teacher's field can be exactly 0.

    Such a teacher labels both x and −x with −1, which only a plane with a threshold can do
    with any margin.
    """
    if setup.weights == setup.inputs == "cube" and setup.dimension % 2 == 0:
        return np.column_stack([inputs, np.ones(len(inputs))])
    return inputs
