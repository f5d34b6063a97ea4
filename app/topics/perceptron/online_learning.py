"""The scene Online learning: rules that see each example once, beside Gibbs and Bayes."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.model.lab import Lab, Shared, Weights
from app.plotting.marks import Curve, Mark, legend_entry
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Request
from app.scenes.learners import BAYES, GIBBS, PERCEPTRON
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.view import View, with_refusal
from app.topics.perceptron.online_run import (
    ADATRON,
    BEST,
    LEARNERS,
    ONLINE,
    ONLINE_THEORY,
    QUERIES,
    Online,
    OnlineRun,
    OnlineTheory,
    largest_alpha,
)
from app.topics.perceptron.settings import TAB, Axes, Curves, Simulation
from app.topics.perceptron.simulate import error_dots, run_value
from app.topics.perceptron.theory import (
    NO_SIGNAL,
    LearningCurves,
    learners_named,
    smallest_log_alpha,
    with_true_noise,
)
from app.words import rounded
from numerics.arrays import Floats
from numerics.online.theory import query_decay

_LOWEST = 1e-6  # a querying student stops just below this
_STALLING = {PERCEPTRON.key: "the perceptron rule", ADATRON.key: "AdaTron"}
_CAPTION_WORDS = {
    "best online rule": BEST,
    "perceptron rule": PERCEPTRON,
    "AdaTron": ADATRON,
    "chooses its questions": QUERIES,
    "Gibbs": GIBBS,
    "Bayes": BAYES,
}
_ROOTS = {1: "α", 1 / 2: "√α", 1 / 3: "∛α"}


def _gibbs_and_bayes(lab: Lab) -> Request[LearningCurves]:
    plain = Curves.alpha.to(()) | Curves.committee.to(()) | Axes.alpha_max.to(largest_alpha(lab))
    return with_true_noise(lab.put(plain))


class OnlineNeeds(Needs):
    theory = required(ONLINE_THEORY.of)
    bounds = required(_gibbs_and_bayes)
    run = optional(ONLINE.if_started)


def _axes(lab: Lab) -> tuple[Axis, Axis]:
    end = largest_alpha(lab)
    x_label = "Examples per weight α"
    y_label = "Error against the teacher δ"
    if not lab[Online.log]:
        return Axis(x_label, 0, end), Axis(y_label, 0, 0.55)
    lowest = 10.0 ** math.floor(math.log10(0.3 / end))
    if QUERIES.key in lab[Online.rules]:
        lowest = max(min(lowest, math.exp(-query_decay(0) * end) / 10), _LOWEST)
    x = Axis(x_label, smallest_log_alpha(end), end, log=True)
    y = Axis(y_label, lowest, 0.7, log=True)
    return x, y


class _Law(NamedTuple):
    """What a rule's error approaches for large α."""

    formula: str
    delta: Callable[[Floats], Floats]


def _law(theory: OnlineTheory, rule: str) -> _Law | None:
    """None for a rule that stalls, as every rule does at λ = ½."""
    if theory.lab.noise == 0.5:
        return None
    if rule in theory.powers:
        factor, power = theory.powers[rule]
        return _Law(f"{factor:.3g}/{_ROOTS[power]}", lambda alpha: factor / alpha**power)
    if rule == QUERIES.key:
        decay = query_decay(theory.lab.noise)
        return _Law(f"exp(−{decay:.3g}α)/π", lambda alpha: np.exp(-decay * alpha) / np.pi)
    return None


def _curves(theory: OnlineTheory, *, with_laws: bool) -> list[Mark]:
    """With the laws on show, each curve's name gives its own."""
    marks: list[Mark] = []
    for rule in theory.lab[Online.rules]:
        delta = np.maximum(theory[f"delta_{rule}"], 1e-300)  # an exponential never reaches 0
        learner = LEARNERS[rule]
        weight = 1.8 if learner is PERCEPTRON else 1  # with noise, AdaTron's line lies on it
        label = learner.label
        if with_laws:
            law = _law(theory, rule)
            label += f" → {law.formula}" if law else " stalls"
        x = theory["alpha"]
        marks.append(
            Curve(rule, learner.colour, x, delta, dash=learner.dash, weight=weight, label=label)
        )
    return marks


def _law_curves(theory: OnlineTheory) -> list[Mark]:
    alpha = theory["alpha"][theory["alpha"] >= 0.5]
    marks: list[Mark] = [
        legend_entry("laws", "ink", dash="dashed", weight=0.6, label="Large-α law")
    ]
    for rule in theory.lab[Online.rules]:
        if law := _law(theory, rule):
            colour = LEARNERS[rule].colour
            delta = law.delta(alpha)
            marks.append(Curve("laws", colour, alpha, delta, dash="dashed", weight=0.6, guide=True))
    return marks


def _students(run: OnlineRun) -> list[Mark]:
    """One faint curve for each rule, which holds all its students with a gap (NaN) after each."""
    alpha = np.tile(np.append(run.trace_alpha, np.nan), len(run.traces))
    traces = np.pad(run.traces, ((0, 0), (0, 0), (0, 1)), constant_values=np.nan)
    return [
        Curve(rule, "grey", alpha, delta.ravel(), weight=0.35, opacity=0.22, guide=True)
        for rule, delta in zip(run.lab[Online.rules], traces.swapaxes(0, 1), strict=True)
    ]


def _summaries(run: OnlineRun, y: Axis) -> list[Mark]:
    """Each rule's mean. Queries get their median, since a few stalled students swamp the mean."""
    alpha = run["m"] / run.lab[Simulation.dimension]
    marks: list[Mark] = []
    for rule in run.lab[Online.rules]:
        name = f"delta_{rule}"
        if rule == QUERIES.key:
            median = run[f"{name}_median"]
            shown = ~y.hides(median)
            marks.append(error_dots(QUERIES, alpha[shown], median[shown], None))
        else:
            dots = error_dots(LEARNERS[rule], alpha, run[name], run[f"{name}_se"])
            # With noise, AdaTron's dots lie on the perceptron rule's.
            marks.append(replace(dots, size=1.6) if rule == PERCEPTRON.key else dots)
    return marks


def _caption(lab: Lab, weights: Weights) -> str:
    rules = lab[Online.rules]
    if lab.noise == 0.5:
        return NO_SIGNAL
    stalling = [name for rule, name in _STALLING.items() if rule in rules]
    if lab.noise > 0 and stalling:
        return f"With noise, {' and '.join(stalling)} will stall in the end."
    claims = []
    if BEST.key in rules and weights == "sphere":
        claims.append("the best online rule tends to twice the error of Bayes")
    if QUERIES.key in rules:
        claims.append("the best rule improves exponentially if it chooses its questions")
    if claims:
        return f"Seeing each example once, {', and '.join(claims)}."
    return "These students see each example once, while Gibbs and Bayes remember them all."


def _hint(lab: Lab) -> str:
    if not _uses_rate(lab) or lab.noise == 0.5:
        return ""
    return "Try another learning rate." if lab.noise else "Add noise to see which rules stall."


def _subtitle(lab: Lab, theory: OnlineTheory) -> str:
    subtitle = f"Theory for N → ∞; λ = {rounded(theory.lab.noise)}; dots are means"
    if QUERIES.key not in lab[Online.rules]:
        return subtitle
    return f"{subtitle}, but medians for queries, which stall if they grow sure too soon"


def _values(given: OnlineNeeds) -> tuple[Value, ...]:
    """At the last α, the leading rule among those that get random examples, and Bayes."""
    theory = given.theory
    bounds = given.bounds
    alpha = max(theory.lab[Online.alpha])
    rules = [LEARNERS[rule] for rule in theory.lab[Online.rules] if rule != QUERIES.key]
    last = {rule: np.interp(alpha, theory["alpha"], theory[f"delta_{rule.key}"]) for rule in rules}
    leader = sorted(rules, key=last.__getitem__)[:1]
    errors = {rule: last[rule] for rule in leader}
    errors[BAYES] = np.interp(alpha, bounds["alpha"], bounds["delta_bayes"])
    values = [
        Value(f"{learner.label} at α = {alpha:g}", f"δ = {error:.2g}")
        for learner, error in errors.items()
    ]
    if given.run:
        values.append(run_value(given.run))
    return tuple(values)


def draw(lab: Lab, given: OnlineNeeds) -> Plot:
    theory = given.theory
    bounds = given.bounds
    run = given.run
    x, y = _axes(lab)
    marks = _students(run) if run and lab[Online.students] else []
    marks += _curves(theory, with_laws=lab[Online.laws])
    marks += bounds.curves(bounds["alpha"])
    if run:
        marks += _summaries(run, y)
    if lab[Online.laws]:
        marks += _law_curves(theory)
    caption = _caption(theory.lab, bounds.lab.weights)
    plot = Plot(
        "One example at a time",
        x,
        y,
        tuple(marks),
        caption=caption,
        hint=_hint(theory.lab),
        coloured_words=learners_named(caption, _CAPTION_WORDS),
        columns=(run or theory).columns,
        subtitle=_subtitle(lab, theory),
        values=_values(given),
    )
    return with_refusal(plot, ONLINE, lab)


def _uses_rate(lab: Lab) -> bool:
    """The rules that have a learning rate are those that stall."""
    return any(rule in _STALLING for rule in lab[Online.rules])


VIEW = View(
    "online",
    draw,
    OnlineNeeds,
    held_by=(Shared.noise, Online.rate, Simulation.dimension, Shared.weights, Shared.seed),
    when_held=Online.laws.to(False) | Online.students.to(False),
)
SCENE = Scene(
    "online",
    "Online learning",
    TAB,
    question="How well can you learn if you see each example only once?",
    layout=alone(VIEW),
    controls=Controls(
        (Online.rules, Shared.noise, Online.rate),
        more=(
            Online.laws,
            Simulation.dimension,
            Online.alpha,
            Online.trials,
            Online.log,
            Online.students,
            Shared.weights,
            Shared.seed,
        ),
        only_with={Online.rate: _uses_rate},
    ),
    run=Run(ONLINE, theory_first=True, starts_itself=True),
)
TOPIC = Topic(
    commands=(Command(ONLINE, "rules that see each example once, beside their theory", VIEW),),
    scenes=(SCENE,),
)
