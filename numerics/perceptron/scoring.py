"""The last part of a trial: score what was learnt, on a teacher's test inputs or a table's."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats
from numerics.learners.examples import Examples, Fit, Plane
from numerics.perceptron.voting import Votes, count_wrong
from numerics.steps import Steps


class Errors(NamedTuple):
    planes: dict[str, float]
    votes: Votes | None  # they give the errors of Gibbs, of any committee and of Bayes


def fit_rules(rules: Mapping[str, Fit], examples: Examples) -> Steps[dict[str, Plane]]:
    """Fit each rule to the examples. Rules that have no answer are left out."""
    planes = {}
    for name, fit in rules.items():
        if plane := (yield from fit(examples)):
            planes[name] = plane
    return planes


def score(
    tests: Iterable[Examples], planes: Mapping[str, Plane], students: Floats | None = None
) -> Steps[Errors]:
    """The error rates of some planes, and of two groups of students if any were sampled."""
    tested = 0
    mistakes = dict.fromkeys(planes, 0)
    wrong = []
    for block in tests:
        tested += len(block.labels)
        for name, plane in planes.items():
            mistakes[name] += plane.mistakes(block)
        if students is not None:
            wrong.append(count_wrong(students, block.inputs, block.labels))
        yield
    votes = None if students is None else Votes.of(np.hstack(wrong), students.shape[1])
    return Errors({name: count / tested for name, count in mistakes.items()}, votes)
