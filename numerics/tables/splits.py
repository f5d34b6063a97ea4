"""One trial on a table: split its rows, train on some, and test on all the others."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples, Fit
from numerics.perceptron.mixing import Sample, draft_sample
from numerics.perceptron.scoring import Errors, fit_rules, score
from numerics.perceptron.separability import separable
from numerics.perceptron.task import TEST_BLOCK, Setup
from numerics.perceptron.trial import GROUP_SIZE, sample_students
from numerics.perceptron.walls import build_walls
from numerics.steps import Steps

_GROUP_SIZE_IN_DRAFT = 32


class Split(NamedTuple):
    train: Examples  # with the labels that the learners see
    test: Integers  # the other rows
    labels: Floats  # of all rows, without noise


class SplitScores(NamedTuple):
    train: Errors | None  # None with no training rows
    test: Errors
    mixed: bool
    unconverged: frozenset[str]


def draw_split(
    inputs: Floats, labels: Floats | None, count: int, noise: float, rng: Generator
) -> Split:
    """Choose training rows at random. With no `labels`, a teacher from the prior gives them."""
    if labels is None:
        labels = np.where(inputs @ rng.standard_normal(inputs.shape[1]) > 0, 1.0, -1.0)
    train, test = np.split(rng.permutation(len(inputs)), [count])
    flips = np.where(rng.random(count) < noise, -1, 1)
    return Split(Examples(inputs[train], flips * labels[train]), test, labels)


def students_for(
    examples: Examples, assumed_noise: float, rng: Generator, *, draft: bool = False
) -> Steps[Sample | None]:
    """Students from the posterior. None if no noise is assumed and no plane fits."""
    count, dimension = examples.inputs.shape
    if count and not assumed_noise and not (yield from separable(*examples[:2])):
        return None
    setup = Setup(dimension, count, assumed_noise, assumed_noise, "sphere", "sphere")
    if draft:
        walls = yield from build_walls(examples.inputs, examples.labels, setup.beta)
        return (yield from draft_sample(walls, _GROUP_SIZE_IN_DRAFT, rng))
    return (yield from sample_students(setup, examples, GROUP_SIZE, rng))


def in_blocks(inputs: Floats, labels: Floats, rows: Integers) -> Iterator[Examples]:
    for first in range(0, len(rows), TEST_BLOCK):
        block = rows[first : first + TEST_BLOCK]
        yield Examples(inputs[block], labels[block])


def score_split(
    inputs: Floats, split: Split, assumed_noise: float, rules: Mapping[str, Fit], rng: Generator
) -> Steps[SplitScores]:
    sample = yield from students_for(split.train, assumed_noise, rng)
    students = sample.students if sample else None
    planes = yield from fit_rules(rules, split.train)
    test = yield from score(in_blocks(inputs, split.labels, split.test), planes, students)
    seen = in_blocks(*split.train[:2], np.arange(len(split.train.labels)))
    train = (yield from score(seen, planes, students)) if len(split.train.labels) else None
    unconverged = frozenset(name for name, plane in planes.items() if not plane.converged)
    return SplitScores(train, test, sample is None or sample.mixed, unconverged)
