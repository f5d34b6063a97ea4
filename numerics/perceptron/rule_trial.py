"""A trial of rules alone. It needs no sampler, and so reaches a larger N."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from numerics.learners.examples import Fit
from numerics.perceptron.inputs import deviations
from numerics.perceptron.scoring import fit_rules, score
from numerics.perceptron.small import disagreement
from numerics.perceptron.task import Setup, draw_task, draw_tests
from numerics.steps import Steps


class RuleScore(NamedTuple):
    test: float = np.nan
    train: float = np.nan
    unconverged: bool = False


def rule_trial(
    setup: Setup, rules: Mapping[str, Fit], rng: np.random.Generator
) -> Steps[dict[str, RuleScore]]:
    """The scores of the rules that have an answer."""
    teacher, examples = yield from draw_task(setup, rng)
    planes = yield from fit_rules(rules, examples)
    if setup.inputs == "cube":
        tests = (yield from score(draw_tests(setup, teacher, rng), planes)).planes
    else:  # the error is exactly an angle, as the inputs see it
        scale = deviations(setup.inputs, setup.dimension)
        tests = {
            name: float(disagreement(scale * plane.weights, scale * teacher))
            for name, plane in planes.items()
        }
    count = setup.examples or np.nan
    return {
        name: RuleScore(tests[name], plane.mistakes(examples) / count, not plane.converged)
        for name, plane in planes.items()
    }


def rule_trial_bytes(setup: Setup) -> int:
    """The memory that a trial needs: the inputs twice, and a few square matrices."""
    smaller = min(setup.dimension, setup.examples)
    return 8 * (2 * setup.examples * setup.dimension + 3 * smaller**2) + 16_000_000
