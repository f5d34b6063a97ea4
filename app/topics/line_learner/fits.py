"""Ordinary learning rules on the points, each as a perceptron with three weights."""

from dataclasses import dataclass

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.kinds import Choices, Number, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Fields, Section, Setting
from app.plotting.marks import Curve, Mark
from app.plotting.points import across
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import LOGISTIC, PERCEPTRON, POCKET, Learner
from app.topics.line_learner.posterior import split
from app.topics.line_learner.units import in_words
from app.topics.perceptron.batch_rules import MARGIN, fit_margin
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples
from numerics.learners.logistic import logistic_regression
from numerics.learners.rosenblatt import Walk, novikoff_bound, pocketed, rosenblatt
from numerics.line.best import best_line
from numerics.line.lines import inputs_of, unit
from numerics.steps import Steps

FEWEST_ERRORS = Learner("best", "Fewest errors", "orange")
LINE_RULES = {each.key: each for each in (PERCEPTRON, POCKET, LOGISTIC, MARGIN, FEWEST_ERRORS)}
TESTS_IN_DRAFT = 8000
NO_MARGIN = "No line separates these points, so there is no margin to maximise."


# fmt: off
class LineRules(Section, prefix="rule"):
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


def scored(weights: Floats, examples: Examples) -> Steps[tuple[Floats, Integers]]:
    """The lines as unit vectors, and the errors of each.

    A line that runs through a point is moved very slightly, so that it calls that point negative.
    Its errors then do not depend on rounding, in whatever units the line is written.
    """
    weights, errors = unit(np.reshape(weights, (-1, 3))), np.zeros(weights.size // 3, np.int64)
    at_once = 1 + 400_000 // (1 + len(examples.labels))
    for first in range(0, len(weights), at_once):
        some = weights[first : first + at_once]
        fields = some @ examples.inputs.T
        if (touching := np.any(np.abs(fields) < 1e-8, axis=1) & some.any(axis=1)).any():
            some[touching, 2] -= 1e-6
            fields[touching] -= 1e-6
        errors[first : first + at_once] = np.sum((fields > 0) != (examples.labels > 0), axis=1)
        yield
    return weights, errors


def walk_of(lab: Lab, examples: Examples) -> Steps[Walk]:
    passes = lab[LineRules.passes]
    affordable = 1 + TESTS_IN_DRAFT // max(len(examples.labels), 1)
    return rosenblatt(examples, min(passes, affordable) if lab.draft else passes)


def widest(examples: Examples) -> Steps[tuple[Floats, float]]:
    """The direction with the largest margin, and Novikoff's bound: infinite if no line fits."""
    plane = yield from fit_margin(examples)
    weights = plane.weights if plane else np.zeros(3)
    return weights, novikoff_bound(examples, weights)


def fit(rule: Learner, lab: Lab, examples: Examples) -> Steps[Floats | None]:
    """The line that a rule ends with, or None if there is none."""
    if not len(examples.labels):
        return None
    if rule is LOGISTIC:
        return (yield from logistic_regression(examples, lab[LineRules.penalty])).weights
    if rule is MARGIN:
        weights, bound = yield from widest(examples)
        return weights if np.isfinite(bound) else None
    if rule is POCKET:
        path, errors = yield from scored((yield from walk_of(lab, examples)).weights, examples)
        return path[pocketed(errors)[-1]]
    x, y = (examples.inputs[:, :2].T + 1) / 2
    return (yield from best_line(x, y, examples.labels.astype(np.int64)))


@dataclass(frozen=True, eq=False)
class Fits(Result):
    curves: list[Mark]
    phrases: list[str]


def _fits(lab: Lab) -> Stream[Fits]:
    examples, found = examples_of(lab, split(lab)[0]), Fits(lab, {}, curves=[], phrases=[])
    rules = [LINE_RULES[key] for key in lab[LineRules.shown]] if len(examples.labels) else []
    for rule in rules:
        weights = yield from fit(rule, lab, examples)
        if weights is None:
            found.phrases.append(f"{rule.label}: none, as no line fits")
            continue
        (line,), (errors,) = yield from scored(weights, examples)
        found.curves.append(
            Curve(rule.key, rule.colour, *across(line), dash="long", label=rule.label)
        )
        words = f" ({in_words(lab.points, line)})" if len(rules) == 1 else ""
        found.phrases.append(f"{rule.label}: {counted(errors, 'error')}{words}")
    yield found


_READS: Fields = (LineRules.shown, LineRules.passes, LineRules.penalty, SeenPoints.seen)
FITS = Experiment(
    "line-fits", (*_READS, Shared.points, Shared.noise, Shared.seed, Shared.draft), _fits
)
