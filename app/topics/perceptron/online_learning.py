"""The online rules' errors against α, beside those of Gibbs and Bayes."""

import math

import numpy as np

from app.model.lab import Lab, Shared, Weights
from app.plotting.marks import Curve, Dots, Mark, legend_entry
from app.plotting.plot import Axis, Plot
from app.running.experiment import Request
from app.scenes.learners import PERCEPTRON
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
from app.topics.perceptron.theory import (
    LEARNING_CURVES,
    NO_SIGNAL,
    LearningCurves,
    smallest_log_alpha,
)
from app.words import counted, rounded
from numerics.online.theory import query_decay

_LOWEST = 1e-6  # a querying student stops just below this
_STALLING = {PERCEPTRON.key: "the perceptron rule", ADATRON.key: "AdaTron"}
_ROOTS = {1: "α", 1 / 2: "√α", 1 / 3: "∛α"}


def _gibbs_and_bayes(lab: Lab) -> Request[LearningCurves]:
    plain = Curves.alpha.to(()) | Curves.committee.to(()) | Axes.alpha_max.to(largest_alpha(lab))
    return LEARNING_CURVES.of(lab.put(plain))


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


def _curves(theory: OnlineTheory) -> list[Mark]:
    marks: list[Mark] = []
    for rule in theory.lab[Online.rules]:
        delta = np.maximum(theory[f"delta_{rule}"], 1e-300)  # an exponential never reaches 0
        learner = LEARNERS[rule]
        weight = 1.8 if learner is PERCEPTRON else 1  # with noise, AdaTron's line lies on it
        marks.append(
            Curve(rule, learner.colour, theory["alpha"], delta, weight=weight, label=learner.label)
        )
    return marks


def _laws(theory: OnlineTheory) -> tuple[list[Mark], list[str]]:
    """The lines that the errors approach for large α, and their formulas."""
    alpha = theory["alpha"][theory["alpha"] >= 0.5]
    noise = theory.lab.noise
    marks: list[Mark] = [
        legend_entry("laws", "ink", dash="dashed", weight=0.6, label="Large-α law")
    ]
    formulas = []
    if noise == 0.5:
        return marks, []
    for rule in theory.lab[Online.rules]:
        learner = LEARNERS[rule]
        if rule in theory.powers:
            factor, power = theory.powers[rule]
            delta = factor / alpha**power
            formula = f"{factor:.3g}/{_ROOTS[power]}"
        elif learner is QUERIES:
            decay = query_decay(noise)
            delta = np.exp(-decay * alpha) / np.pi
            formula = f"exp(−{decay:.3g}α)/π"
        else:
            formulas.append(f"{learner} stalls")
            continue
        marks.append(
            Curve("laws", learner.colour, alpha, delta, dash="dashed", weight=0.6, guide=True)
        )
        formulas.append(f"{learner} → {formula}")
    return marks, formulas


def _students(run: OnlineRun) -> list[Mark]:
    """One faint curve for each rule, which holds all its students with a gap (NaN) after each."""
    alpha = np.tile(np.append(run.trace_alpha, np.nan), len(run.traces))
    traces = np.pad(run.traces, ((0, 0), (0, 0), (0, 1)), constant_values=np.nan)
    return [
        Curve(
            rule, LEARNERS[rule].colour, alpha, delta.ravel(), weight=0.35, opacity=0.22, guide=True
        )
        for rule, delta in zip(run.lab[Online.rules], traces.swapaxes(0, 1), strict=True)
    ]


def _summaries(run: OnlineRun, y: Axis) -> list[Mark]:
    """Each rule's mean. Queries get their median, since a few stalled students swamp the mean."""
    alpha = run["m"] / run.lab[Simulation.dimension]
    marks: list[Mark] = []
    for rule in run.lab[Online.rules]:
        name = f"delta_{rule}"
        colour = LEARNERS[rule].colour
        if rule == QUERIES.key:
            median = run[f"{name}_median"]
            shown = ~y.hides(median)
            marks.append(Dots(rule, colour, alpha[shown], median[shown], shape="diamond", size=1.3))
        else:
            size = 1.5 if rule == PERCEPTRON.key else 1  # with noise, AdaTron's dots lie on these
            marks.append(Dots(rule, colour, alpha, run[name], error=run[f"{name}_se"], size=size))
    return marks


def _caption(lab: Lab, weights: Weights) -> str:
    rules = lab[Online.rules]
    if lab.noise == 0.5:
        return NO_SIGNAL
    sentences = []
    stalling = [name for rule, name in _STALLING.items() if rule in rules]
    if lab.noise > 0 and stalling:
        sentences.append(f"With noise, {' and '.join(stalling)} will stall in the end.")
    if QUERIES.key in rules:
        beats = ", and in the end beats Bayes with random examples" if weights == "sphere" else ""
        sentences.append(f"A student that chooses its questions improves exponentially{beats}.")
    if BEST.key in rules and weights == "sphere":
        sentences.insert(0, "The best online rule tends to twice Bayes's error.")
    plain = "These students see each example once, while Gibbs and Bayes remember them all."
    return " ".join(sentences[:2]) or plain


def draw(lab: Lab, given: OnlineNeeds) -> Plot:
    theory = given.theory
    bounds = given.bounds
    run = given.run
    x, y = _axes(lab)
    marks = _students(run) if run and lab[Online.students] else []
    marks += _curves(theory) + bounds.curves(bounds["alpha"])
    readout = [f"λ = {rounded(theory.lab.noise)}"]
    if run:
        marks += _summaries(run, y)
        readout.append(f"N = {run.lab[Simulation.dimension]}, {counted(run.done, 'trial')}")
        if lab[Online.students] and QUERIES.key in run.lab[Online.rules] and lab.noise < 0.5:
            readout.append("a querying student stalls if it grows sure too soon")
    if lab[Online.laws]:
        lines, formulas = _laws(theory)
        marks += lines
        readout += formulas
    subtitle = "Lines are theory for N → ∞, and dots are means"
    if QUERIES.key in lab[Online.rules]:
        subtitle += "; diamonds are medians"
    plot = Plot(
        "One example at a time",
        x,
        y,
        tuple(marks),
        caption=_caption(theory.lab, bounds.lab.weights),
        columns=(run or theory).columns,
        subtitle=subtitle,
        readout=tuple(readout),
    )
    return with_refusal(plot, ONLINE, lab)


VIEW = View(
    "online",
    draw,
    OnlineNeeds,
    held_by=(Shared.noise, Online.rate, Simulation.dimension, Shared.weights, Shared.seed),
    when_held=Online.laws.to(False) | Online.students.to(False),
)
SCENE = Scene(
    "online",
    "One example at a time",
    TAB,
    question="How well can you learn if you see each example only once?",
    group="further",
    layout=alone(VIEW),
    controls=Controls(
        (Online.rules, Shared.noise, Online.rate, Simulation.dimension, Online.laws),
        more=(
            Online.alpha,
            Online.trials,
            Online.log,
            Online.students,
            Shared.weights,
            Shared.seed,
        ),
    ),
    run=Run(ONLINE, theory_first=True, starts_itself=True),
)
TOPIC = Topic(
    commands=(Command(ONLINE, "rules that see each example once, beside their theory", VIEW),),
    scenes=(SCENE,),
)
