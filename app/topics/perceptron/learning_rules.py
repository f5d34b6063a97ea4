"""The scene Learning rules: test and training errors of ordinary rules, against Bayes."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Mark, crossed_out, legend_entry
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Request
from app.scenes.learners import BAYES, GIBBS, Rule
from app.scenes.needs import Needs, optional, required
from app.scenes.run_columns import unreliable
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.view import View, with_refusal
from app.topics.perceptron.learning_rules_run import (
    RULE_THEORY,
    RULE_TRIALS,
    ErrorKind,
    LearningRules,
    RuleCurves,
    RuleTrials,
    Shown,
    compared_rules,
)
from app.topics.perceptron.rivals import any_penalised
from app.topics.perceptron.settings import TAB, Axes, Penalty, Simulation
from app.topics.perceptron.simulate import error_dots, run_value
from app.topics.perceptron.theory import NO_SIGNAL, learners_named, theory_subtitle
from numerics.perceptron.batch_theory import Errors

_THIN = 0.45  # the weight of a training error's curve, beside the test error's


def _theory_to_last_point(lab: Lab) -> Request[RuleCurves]:
    largest = max(lab[LearningRules.alpha])
    if largest > 0.98 * lab[Axes.alpha_max]:
        lab = lab.put(Axes.alpha_max.to(1.05 * largest))
    return RULE_THEORY.of(lab)


class RulesNeeds(Needs):
    theory = required(_theory_to_last_point)
    run = optional(RULE_TRIALS.if_started)


def _curves(theory: RuleCurves, kind: ErrorKind, *, thin: bool) -> list[Mark]:
    """Each learner's error of one kind. A thin curve shares the other one's legend entry."""
    alpha = theory["alpha"]
    no_theory = Errors(alpha * np.nan, alpha * np.nan)
    marks: list[Mark] = []
    for learner in (*compared_rules(theory.lab), GIBBS, BAYES):
        errors = theory.errors.get(learner, no_theory)
        y = errors.test if kind == "test" else errors.train
        weight = _THIN if thin else 1
        label = "" if thin else learner.label
        marks.append(
            Curve(
                learner.key, learner.colour, alpha, y, dash=learner.dash, weight=weight, label=label
            )
        )
    return marks


def _dots(run: RuleTrials, kind: ErrorKind) -> list[Mark]:
    x = run["m"] / run.lab[LearningRules.dimension]
    marks = []
    for rule in compared_rules(run.lab):
        name = f"delta_{rule.key}" if kind == "test" else f"train_{rule.key}"
        dots = error_dots(rule, x, run[name], run[f"{name}_se"])
        if kind == "train":
            dots = replace(dots, hollow=False, size=1)
        marks += crossed_out(dots, unreliable(run, rule))
    return marks


def _caption(lab: Lab, shown: Shown, *, correlated: bool) -> str:
    if correlated:
        return "The faint lines are for independent inputs, and do not bound these points."
    if shown == "train":
        return "A rule that fits every example has no training error, even where labels are wrong."
    if lab.noise == 0.5:
        return NO_SIGNAL
    bound = "No rule's test error lies under that of Bayes"
    if "amp" in lab[LearningRules.rules] and lab.weights == "sphere":
        return f"{bound}, and message passing reaches it."
    if "pinv" in lab[LearningRules.rules]:
        return f"{bound}, and the pseudo-inverse peaks where it can only just fit every label."
    return f"{bound}."


def _values(theory: RuleCurves, run: RuleTrials | None, kind: ErrorKind) -> tuple[Value, ...]:
    """The best rule's error at the end of the axis, and Bayes's."""
    last = {
        learner: (errors.test if kind == "test" else errors.train)[-1]
        for learner, errors in theory.errors.items()
    }
    rules = [each for each in last if isinstance(each, Rule) and np.isfinite(last[each])]
    best = sorted(rules, key=last.__getitem__)[:1]
    where = f"at α = {theory['alpha'][-1]:.3g}"
    values = [Value(f"{each.label} {where}", f"{last[each]:.3f}") for each in (*best, BAYES)]
    if run:
        values.append(run_value(run, LearningRules.dimension))
    return tuple(values)


def _subtitle(theory: RuleCurves) -> str:
    lab = theory.lab
    parts = [theory_subtitle(lab)]
    if any_penalised(lab[LearningRules.rules]):
        parts.append(f"r = {lab[Penalty.penalty]:.3g}")
    for rule in compared_rules(lab):
        if rule not in theory.errors and rule.no_answer:
            parts.append(f"{rule.label.lower()} has no curve with noise")
    return "; ".join(parts)


def draw(lab: Lab, given: RulesNeeds) -> Plot:
    theory = given.theory
    run = given.run
    shown = lab[LearningRules.shown]
    kinds: tuple[ErrorKind, ...] = ("test", "train") if shown == "both" else (shown,)
    correlated = lab[Simulation.inputs] == "correlated"
    marks: list[Mark] = []
    for kind in kinds:
        curves = _curves(theory, kind, thin=kind != kinds[0])
        marks += [replace(curve, opacity=0.35) for curve in curves] if correlated else curves
        if run:
            marks += _dots(run, kind)
    if shown == "both":
        marks.append(
            legend_entry("training", "grey", dash="solid", weight=_THIN, label="Thin: training")
        )
    name = {"test": "Test error δ", "train": "Training error", "both": "Error"}[shown]
    caption = _caption(theory.lab, shown, correlated=correlated)
    names = {rule.label.lower(): rule for rule in compared_rules(theory.lab)}
    has_penalty = any_penalised(lab[LearningRules.rules])
    plot = Plot(
        "Ordinary rules against Bayes",
        Axis("Examples per weight α", 0, theory["alpha"][-1]),
        Axis(name, 0, 0.52, grows=True),
        tuple(marks),
        caption=caption,
        hint="Slide the penalty." if has_penalty else "",
        coloured_words=learners_named(caption, {"Bayes": BAYES, **names}),
        columns=(run or theory).columns,
        notice=" ".join(run.notices) if run else "",
        subtitle=_subtitle(theory),
        values=_values(theory, run, kinds[0]),
    )
    return with_refusal(plot, RULE_TRIALS, lab)


VIEW = View(
    "rules",
    draw,
    RulesNeeds,
    held_by=(Penalty.penalty, Shared.noise, LearningRules.dimension, Shared.weights),
)
SCENE = Scene(
    "rules",
    "Learning rules",
    TAB,
    question="How near do ordinary rules come to the best?",
    layout=alone(VIEW),
    controls=Controls(
        (Penalty.penalty, Shared.noise, LearningRules.shown, LearningRules.rules),
        more=(
            LearningRules.dimension,
            LearningRules.alpha,
            LearningRules.trials,
            Axes.alpha_max,
            Shared.weights,
            Simulation.inputs,
            Shared.seed,
        ),
        only_with={Penalty.penalty: lambda lab: any_penalised(lab[LearningRules.rules])},
    ),
    run=Run(RULE_TRIALS, starts_itself=True),
)
TOPIC = Topic(
    commands=(Command(RULE_TRIALS, "ordinary learning rules, beside their theory", VIEW),),
    scenes=(SCENE,),
)
