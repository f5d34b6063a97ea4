"""The learning rules' settings, theory and simulation."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from app.limits import MAX_RULE_DIMENSION, MAX_RULE_EXAMPLES
from app.model.kinds import Choice, Choices, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Fields, Section, Setting
from app.running.experiment import Experiment, Result, Stream
from app.running.trials import (
    Plan,
    TrialExperiment,
    TrialResult,
    provenance,
    repeat,
    stop_at_setting,
    trials_setting,
)
from app.scenes.learners import BAYES, GIBBS, RULES, Learner, Rule
from app.topics.perceptron.checks import check_examples
from app.topics.perceptron.rivals import beliefs_of, fits_of, remarks, theories_of
from app.topics.perceptron.settings import Axes, Penalty, Simulation
from app.topics.perceptron.theory import overlap_at
from numerics.arrays import Floats
from numerics.perceptron import batch_theory
from numerics.perceptron.batch_theory import Errors
from numerics.perceptron.committee import gibbs_error
from numerics.perceptron.cube import jump_and_end
from numerics.perceptron.rule_trial import RuleScore, rule_trial, rule_trial_bytes
from numerics.perceptron.task import Setup
from numerics.steps import Steps
from numerics.tally import Tally

ErrorKind = Literal["test", "train"]
Shown = ErrorKind | Literal["both"]


# fmt: off
class LearningRules(Section, prefix="rules"):
    rules = Setting[tuple[str, ...]](
        ("pinv", "ridge", "logistic"), Choices(RULES), "Rules", "The rules to compare.",
        flag="--rules")
    shown = Setting[Shown](
        "test", Choice({"test": "Test error", "train": "Training error", "both": "Both"}),
        "Show", "Test error is against the teacher, and training error against the labels seen.",
        frames_plot=True)
    alpha = replace(Simulation.alpha, default=(0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 5.0))
    dimension = replace(
        Simulation.dimension, kind=WholeNumber(1, MAX_RULE_DIMENSION, log=True))
    trials = trials_setting(40)
    stop_at = stop_at_setting()
# fmt: on


def compared_rules(lab: Lab) -> list[Rule]:
    return [RULES[key] for key in lab[LearningRules.rules]]


@dataclass(frozen=True, eq=False)
class RuleCurves(Result):
    errors: dict[Learner, Errors]


def _theory(lab: Lab) -> Stream[RuleCurves]:
    # Dense near 0, where errors fall like a square root, and near the peak at α = 1.
    largest = lab[Axes.alpha_max]
    count = 16 if lab.draft else 80
    peak = 1 + np.outer([-1, 0, 1], np.geomspace(0.004, 0.6, count // 4))
    alpha = np.union1d(largest * np.linspace(0, 1, count) ** 2, peak[peak < largest])
    if lab.weights == "cube" and lab.noise < 0.5:  # both sides of each fall
        falls = np.outer(jump_and_end(lab.noise), [1 - 1e-6, 1 + 1e-6])
        alpha = np.union1d(alpha, falls[falls < largest])
    overlap = overlap_at(lab, alpha)
    errors: dict[Learner, Errors] = {
        GIBBS: Errors(gibbs_error(overlap), np.full(len(alpha), lab.noise)),
        BAYES: batch_theory.bayes(overlap, lab.noise),
    }
    for rule in compared_rules(lab):
        errors |= theories_of([rule], alpha, beliefs_of(lab, lab.draft))
        yield None
    columns = {"alpha": alpha}
    for each, (test, train) in errors.items():
        columns |= {f"delta_{each.key}_theory": test, f"train_{each.key}_theory": train}
    yield RuleCurves(lab, columns, errors)


_READS: Fields = (LearningRules.rules, Penalty.penalty, Shared.noise, Shared.weights)
RULE_THEORY = Experiment("rule-theory", (*_READS, Axes.alpha_max, Shared.draft), _theory)


class RuleTrials(TrialResult):
    @property
    def notices(self) -> list[str]:
        notices = remarks(self, compared_rules(self.lab))
        if self.lab[Simulation.inputs] == "correlated":
            notices.insert(0, "The theory does not hold for correlated inputs.")
        return notices


def check(lab: Lab) -> None:
    alpha = LearningRules.alpha
    dimension = LearningRules.dimension
    check_examples(lab, max(lab[alpha]), alpha, dimension, MAX_RULE_EXAMPLES, "the rules take")


def compute(lab: Lab) -> Stream[RuleTrials]:
    check(lab)
    rules = compared_rules(lab)
    dimension = lab[LearningRules.dimension]
    inputs = lab[Simulation.inputs]
    examples = np.array([round(alpha * dimension) for alpha in lab[LearningRules.alpha]])
    beliefs = beliefs_of(lab)
    fits = fits_of(rules, lab, beliefs)
    theories = {} if inputs == "correlated" else theories_of(rules, examples / dimension, beliefs)
    no_theory = Errors(*np.full((2, len(examples)), np.nan))

    def setup(m: int) -> Setup:
        return Setup(dimension, m, lab.noise, lab.noise, lab.weights, inputs)

    def trial(m: int, rng: np.random.Generator) -> Steps[Floats]:
        scores = yield from rule_trial(setup(m), fits, rng)
        return np.ravel([scores.get(rule.key, RuleScore()) for rule in rules])

    def report(tally: Tally) -> RuleTrials:
        columns = {"alpha": np.array(lab[LearningRules.alpha]), "m": examples}
        shape = len(rules), 3, len(examples)  # a rule's three numbers are those of RuleScore
        means = tally.means.T.reshape(shape)
        bars = tally.standard_errors.T.reshape(shape)
        for rule, mean, bar in zip(rules, means, bars, strict=True):
            theory = theories.get(rule, no_theory)
            for row, name in enumerate((f"delta_{rule.key}", f"train_{rule.key}")):
                columns |= {name: mean[row], f"{name}_se": bar[row], f"{name}_theory": theory[row]}
            if rule.iterative:
                columns[f"unconverged_{rule.key}"] = mean[2]
        return RuleTrials(lab, {**columns, **provenance(lab, tally.counts)}, tally.sweeps)

    bytes_each = rule_trial_bytes(setup(int(examples.max())))
    plan = Plan(examples.tolist(), width=3 * len(rules), trial=trial, bytes_each=bytes_each)
    yield from repeat(RULE_TRIALS, lab, plan, report)


RULE_TRIALS: TrialExperiment[RuleTrials] = TrialExperiment(
    "rules",
    (LearningRules.alpha, *_READS, LearningRules.dimension, Simulation.inputs, Shared.seed),
    compute,
    trials=LearningRules.trials,
    stop_at=LearningRules.stop_at,
    check=check,
)
