"""The share of wrong labels that students should expect, judged from their training examples."""

import numpy as np

from numerics.learners.examples import Examples
from numerics.learners.logistic import logistic_regression
from numerics.steps import Steps

FEWEST_EXAMPLES = 30  # with fewer, the estimate is mostly chance
LEAST_NOISE = 0.02  # with none, one wrong label may leave no student
MOST_NOISE = 0.4  # at 0.5 the students would ignore the examples
_FOLDS = 5
_FOLDS_IN_DRAFT = 2
_PENALTY = 0.1


def estimated_noise(examples: Examples, *, draft: bool = False) -> Steps[float]:
    """The cross-validated error of logistic regression. The examples must be in random order."""
    inputs = examples.inputs
    labels = examples.labels
    fold_count = _FOLDS_IN_DRAFT if draft else _FOLDS
    folds = np.arange(len(labels)) % fold_count
    mistakes = 0
    for fold in range(fold_count):
        held = folds == fold
        others = Examples(inputs[~held], labels[~held])
        plane = yield from logistic_regression(others, _PENALTY, draft=draft)
        mistakes += plane.mistakes(Examples(inputs[held], labels[held]))
    return float(np.clip(mistakes / len(labels), LEAST_NOISE, MOST_NOISE))
