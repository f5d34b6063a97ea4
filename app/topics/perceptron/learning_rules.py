"""Learning rules against the Bayes bound: test and training errors, in theory and by trial."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from app.limits import MAX_RULE_DIMENSION, MAX_RULE_EXAMPLES
from app.model.kinds import Choice, Choices, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Fields, Section, Setting
from app.plotting.marks import Curve, Dots, Mark, crossed_out, legend_entry
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Request, Result, Stream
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
from app.scenes.needs import Needs, optional, required
from app.scenes.run_columns import unreliable
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.view import View, with_refusal
from app.topics.perceptron.checks import check_examples
from app.topics.perceptron.rivals import beliefs_of, fits_of, remarks, theories_of
from app.topics.perceptron.settings import TAB, Axes, Penalty, Simulation
from app.topics.perceptron.theory import NO_SIGNAL, THEORY_SUBTITLE, overlap_at
from app.words import counted, rounded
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


def _rules(lab: Lab) -> list[Rule]:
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
    for rule in _rules(lab):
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
        notices = remarks(self, _rules(self.lab))
        if self.lab[Simulation.inputs] == "correlated":
            notices.insert(0, "The theory does not hold for correlated inputs.")
        return notices


def check(lab: Lab) -> None:
    alpha = LearningRules.alpha
    dimension = LearningRules.dimension
    check_examples(lab, max(lab[alpha]), alpha, dimension, MAX_RULE_EXAMPLES, "the rules take")


def compute(lab: Lab) -> Stream[RuleTrials]:
    check(lab)
    rules = _rules(lab)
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


def _theory_to_last_point(lab: Lab) -> Request[RuleCurves]:
    largest = max(lab[LearningRules.alpha])
    if largest > 0.98 * lab[Axes.alpha_max]:
        lab = lab.put(Axes.alpha_max.to(1.05 * largest))
    return RULE_THEORY.of(lab)


class RulesNeeds(Needs):
    theory = required(_theory_to_last_point)
    run = optional(RULE_TRIALS.if_started)


def _curves(theory: RuleCurves, kind: ErrorKind, *, dashed: bool) -> list[Mark]:
    """Each learner's error of one kind. A dashed curve shares the solid one's legend entry."""
    alpha = theory["alpha"]
    no_theory = Errors(alpha * np.nan, alpha * np.nan)
    marks: list[Mark] = []
    for learner in (*_rules(theory.lab), GIBBS, BAYES):
        errors = theory.errors.get(learner, no_theory)
        y = errors.test if kind == "test" else errors.train
        if dashed:
            marks.append(Curve(learner.key, learner.colour, alpha, y, dash="dashed", weight=0.65))
        else:
            weight = 1 if isinstance(learner, Rule) else 0.65
            label = learner.label
            marks.append(Curve(learner.key, learner.colour, alpha, y, weight=weight, label=label))
    return marks


def _dots(run: RuleTrials, kind: ErrorKind, *, hollow: bool) -> list[Mark]:
    x = run["m"] / run.lab[LearningRules.dimension]
    marks = []
    for rule in _rules(run.lab):
        name = f"delta_{rule.key}" if kind == "test" else f"train_{rule.key}"
        dots = Dots(rule.key, rule.colour, x, run[name], error=run[f"{name}_se"], hollow=hollow)
        marks += crossed_out(dots, unreliable(run, rule))
    return marks


def _caption(lab: Lab, shown: Shown, *, correlated: bool) -> str:
    if correlated:
        return "The faint lines are for independent inputs, and do not bound these points."
    if shown == "train":
        return "A rule that fits every example has no training error, even where labels are wrong."
    if lab.noise == 0.5:
        return NO_SIGNAL
    caption = "No rule's curve lies under Bayes's."
    if "amp" in lab[LearningRules.rules] and lab.weights == "sphere":
        caption += " Message passing reaches Bayes's test error, so their two lines coincide."
    elif "pinv" in lab[LearningRules.rules]:
        caption += " The pseudo-inverse peaks at α = 1, where it can only just fit every label."
    elif any(rule.penalised for rule in _rules(lab)):
        caption += " The penalty decides how near these come to it."
    return caption


def _readout(theory: RuleCurves, run: RuleTrials | None) -> tuple[str, ...]:
    lab = theory.lab
    readout = [f"λ = {rounded(lab.noise)}", f"penalty r = {lab[Penalty.penalty]:.3g}"]
    for rule in _rules(lab):
        if rule not in theory.errors and rule.no_answer:
            readout.append(f"{rule.label} has no curve with noise")
    if run:
        trials = counted(max(run.done, 1), "trial")
        readout.append(f"points: N = {run.lab[LearningRules.dimension]}, {trials}")
    return tuple(readout)


def draw(lab: Lab, given: RulesNeeds) -> Plot:
    theory = given.theory
    run = given.run
    shown = lab[LearningRules.shown]
    kinds: tuple[ErrorKind, ...] = ("test", "train") if shown == "both" else (shown,)
    correlated = lab[Simulation.inputs] == "correlated"
    marks: list[Mark] = []
    for kind in kinds:
        is_second = kind != kinds[0]
        curves = _curves(theory, kind, dashed=is_second)
        marks += [replace(curve, opacity=0.35) for curve in curves] if correlated else curves
        if run:
            marks += _dots(run, kind, hollow=is_second)
    if shown == "both":
        marks.append(legend_entry("training", "grey", dash="dashed", weight=0.65, label="Training"))
    name = {"test": "Test error δ", "train": "Training error", "both": "Error"}[shown]
    plot = Plot(
        "Learning rules",
        Axis("Examples per weight α", 0, theory["alpha"][-1]),
        Axis(name, 0, 0.52, grows=True),
        tuple(marks),
        caption=_caption(theory.lab, shown, correlated=correlated),
        columns=(run or theory).columns,
        notice=" ".join(run.notices) if run else "",
        subtitle=THEORY_SUBTITLE,
        readout=_readout(theory, run),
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
    ),
    run=Run(RULE_TRIALS, starts_itself=True),
)
TOPIC = Topic(
    commands=(Command(RULE_TRIALS, "ordinary learning rules, beside their theory", VIEW),),
    scenes=(SCENE,),
)
