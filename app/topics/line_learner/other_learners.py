"""Other learners: ordinary rules on the points, each as a perceptron with three weights."""

from dataclasses import dataclass

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.kinds import Choices, Number, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Fields, Section, Setting
from app.plotting.marks import Curve, Mark
from app.plotting.plot import Value
from app.plotting.points import across
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import LOGISTIC, PERCEPTRON, POCKET, Learner
from app.topics.line_learner.posterior import seen_and_unseen
from app.topics.line_learner.units import in_words
from app.topics.perceptron import MARGIN, fit_margin
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples
from numerics.learners.logistic import logistic_regression
from numerics.learners.rosenblatt import Walk, novikoff_bound, pocketed, rosenblatt
from numerics.line.best import best_line
from numerics.line.lines import inputs_of
from numerics.line.mistakes import lines_and_errors
from numerics.steps import Steps

BEST_LINE = Learner("best", "Fewest errors", "orange", dash="beaded", shape="plus")
LINE_RULES = {each.key: each for each in (PERCEPTRON, POCKET, LOGISTIC, MARGIN, BEST_LINE)}
TESTS_IN_DRAFT = 8000
NO_MARGIN = "No line separates these points, so there is no margin to maximise."


# fmt: off
class RuleOnPoints(Section, prefix="rule"):
    shown = Setting[tuple[str, ...]](
        (), Choices({key: each for key, each in LINE_RULES.items() if each is not PERCEPTRON}),
        "Other learners", "The lines that other rules find, to lay over the points.")
    passes = Setting(
        200, WholeNumber(1, 1_000_000, slider=(1, 1000), log=True),
        "Passes", "How often the perceptron rule may go round the points.", flag="--passes")
    penalty = Setting(
        0.01, Number(1e-6, 1e4, slider=(1e-4, 10), log=True),
        "Logistic penalty", "The price that logistic regression pays for long weights.",
        flag="--penalty")
# fmt: on


def examples_of(lab: Lab, among: Integers | slice = slice(None)) -> Examples:
    x, y, labels = lab.points.labelled(lab.noise, among)
    return Examples(inputs_of(x, y), labels.astype(float))


def walk_of(lab: Lab, examples: Examples) -> Steps[Walk]:
    """The perceptron rule's steps. In a draft it may be given fewer passes."""
    passes = lab[RuleOnPoints.passes]
    affordable = 1 + TESTS_IN_DRAFT // max(len(examples.labels), 1)
    return rosenblatt(examples, min(passes, affordable) if lab.draft else passes)


def largest_margin(examples: Examples) -> Steps[tuple[Floats, float]]:
    """The direction with the largest margin, and Novikoff's bound: infinite if no line fits."""
    plane = yield from fit_margin(examples)
    weights = plane.weights if plane else np.zeros(3)
    return weights, novikoff_bound(examples, weights)


def fit(rule: Learner, lab: Lab, examples: Examples) -> Steps[Floats | None]:
    """The line that a rule ends with, or None if there is none."""
    if not len(examples.labels):
        return None
    if rule is LOGISTIC:
        return (yield from logistic_regression(examples, lab[RuleOnPoints.penalty])).weights
    if rule is MARGIN:
        weights, bound = yield from largest_margin(examples)
        return weights if np.isfinite(bound) else None
    if rule is POCKET:
        walk = yield from walk_of(lab, examples)
        path, errors = yield from lines_and_errors(walk.weights, examples)
        return path[pocketed(errors)[-1]]
    x, y = (examples.inputs[:, :2].T + 1) / 2
    return (yield from best_line(x, y, examples.labels.astype(np.int64)))


@dataclass(frozen=True, eq=False)
class Fits(Result):
    curves: list[Mark]
    values: list[Value]
    equation: str  # of the line, if there is just one


def _fits(lab: Lab) -> Stream[Fits]:
    seen, _ = seen_and_unseen(lab)
    examples = examples_of(lab, seen)
    rules = [LINE_RULES[key] for key in lab[RuleOnPoints.shown]] if len(seen) else []
    curves: list[Mark] = []
    values = []
    equation = ""
    for rule in rules:
        weights = yield from fit(rule, lab, examples)
        if weights is None:
            values.append(Value(rule.label, "no line fits"))
            continue
        (line,), (errors,) = yield from lines_and_errors(weights, examples)
        curves.append(Curve(rule.key, rule.colour, *across(line), dash=rule.dash, label=rule.label))
        values.append(Value(rule.label, counted(errors, "mistake")))
        if len(rules) == 1:
            equation = in_words(lab.points, line)
    yield Fits(lab, {}, curves, values, equation)


_READS: Fields = (RuleOnPoints.shown, RuleOnPoints.passes, RuleOnPoints.penalty, SeenPoints.seen)
FITS = Experiment(
    "line-fits", (*_READS, Shared.points, Shared.noise, Shared.seed, Shared.draft), _fits
)
