"""The learning curves: theory, limiting laws and simulation against α."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Fields
from app.plotting.marks import Curve, Dash, Mark, floats, legend_entry
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.view import View, with_refusal
from app.topics.perceptron.other_curves import (
    WITHOUT_COMPARISONS,
    CompareCurves,
    annealed_cost,
    annealed_curve,
    at_other_noises,
    if_annealed,
    other_noise_curves,
    with_comparisons,
    with_own_noise,
)
from app.topics.perceptron.settings import (
    SIMULATION_HELD_BY,
    TAB,
    WITHOUT_GUIDES,
    Axes,
    Curves,
    Guides,
    Penalty,
    Simulation,
)
from app.topics.perceptron.simulate import (
    SIMULATE,
    Simulated,
    describe_run,
    rule_theories,
    simulated_dots,
)
from app.topics.perceptron.theory import (
    LEARNING_CURVES,
    NO_SIGNAL,
    THEORY,
    LearningCurves,
    Theory,
    alpha_grid,
    at_cursor,
    read_off,
    smallest_log_alpha,
)
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron import asymptotes
from numerics.perceptron.gaussian import with_noise

Measure = Callable[[Floats], Floats]
_LAWS: dict[str, tuple[str, Dash]] = {
    "small": ("Small-α law", "dotted"),
    "large": ("Large-α law", "dashed"),
}


def _axes(lab: Lab, alpha: Floats) -> tuple[Axis, Axis]:
    largest = max(float(alpha.max()), 0.01)
    log_x, log_y = lab[Axes.log_x], lab[Axes.log_y]
    x = Axis(
        "Examples per weight α", smallest_log_alpha(largest) if log_x else 0, largest, log=log_x
    )
    name = "Error against the teacher δ" if lab[Axes.measure] == "delta" else "Prediction error ε"
    lowest = 10 ** math.floor(math.log10(min(0.3 / largest, 0.1)))
    return x, Axis(name, lowest if log_y else 0, 0.6 if log_y else 0.52, log=log_y)


@dataclass(frozen=True, eq=False)
class Companions(Theory):
    """The curves that can be drawn beside the learning curves: the rivals' theory, and the laws."""

    laws: dict[str, list[Floats]]  # for small or large α: Gibbs's, and Bayes's


def _companions(lab: Lab) -> Stream[Companions]:
    alpha, noise = alpha_grid(lab), lab.noise
    small = asymptotes.gibbs_at_small_alpha, asymptotes.bayes_at_small_alpha
    laws = {"small": [law(alpha, noise) for law in small]}
    if lab.weights == "sphere" and noise < 0.5:
        gibbs = asymptotes.coefficient(noise) / np.where(alpha > 1e-100, alpha, np.nan)
        laws["large"] = [gibbs, gibbs / np.sqrt(2)]
    yield Companions(lab, {"alpha": alpha}, rule_theories(lab, alpha), laws)


_GRID_AND_TASK: Fields = (Curves.alpha, Axes.alpha_max, Shared.noise, Shared.weights)
COMPANIONS = Experiment(
    "companions", (*_GRID_AND_TASK, Simulation.rivals, Penalty.penalty), _companions
)


def _laws(lab: Lab, companions: Companions, measure: Measure) -> list[Mark]:
    return [
        Curve(
            f"{law}-law",
            "ink",
            companions["alpha"],
            measure(error),
            dash=dash,
            weight=0.6,
            label=label,
        )
        for law, (label, dash) in _LAWS.items()
        if law in lab[Guides.laws]
        for error in companions.laws.get(law, ())
    ]


def _metastable(theory: LearningCurves, measure: Measure) -> list[Mark]:
    alpha = theory.metastable_alpha
    marks: list[Mark] = [
        Curve(learner.key, learner.colour, alpha, measure(error), dash="dotted", weight=0.8)
        for learner, error in theory.metastable.items()
    ]
    if marks:
        marks.append(legend_entry("metastable", "grey", "dotted", 0.8, "Metastable"))
    return marks


def needs(lab: Lab) -> Needs:
    largest = max(lab[Simulation.alpha])
    if SIMULATE.wanted(lab) and largest > lab[Axes.alpha_max] * 0.98:
        lab = lab.put(Axes.alpha_max.to(1.05 * largest))
    return {
        "theory": LEARNING_CURVES.of(lab),
        "companions": COMPANIONS.of(lab) if lab[Guides.laws] or lab[Simulation.rivals] else None,
        "point": at_cursor(lab),
        "run": SIMULATE.if_started(lab),
        "annealed": if_annealed(lab),
        **at_other_noises(lab),
    }


def _caption(theory: LearningCurves) -> str:
    if theory.lab.noise == 0.5:
        return NO_SIGNAL
    if len(theory.metastable_alpha):
        return (
            "With weights of ±1, the error falls smoothly at first. With enough examples it "
            "jumps, as the students find the teacher exactly."
        )
    return "The error falls as examples are added. A vote of many students beats a single one."


def draw(
    lab: Lab,
    theory: LearningCurves,
    companions: Companions | None,
    point: LearningCurves | None,
    run: Simulated | None,
    annealed: Result | None,
    **other_noises: LearningCurves,
) -> Plot:
    floor = theory.lab.noise if lab[Axes.measure] == "epsilon" else 0

    def measure(delta: Floats) -> Floats:
        return with_noise(delta, floor)

    x, y = _axes(lab, theory["alpha"])
    marks = theory.curves(theory["alpha"], measure)
    if companions:
        marks += companions.curves(companions["alpha"], measure)
    if other_noises:
        marks = with_own_noise(marks, theory)
    marks += _metastable(theory, measure)
    if companions:
        marks += _laws(lab, companions, measure)
    marks += other_noise_curves(other_noises.values(), lab[Axes.measure])
    if annealed:
        marks.append(annealed_curve(annealed, measure))
    if floor:
        ends, label = floats(x.low, x.high), f"Floor λ = {rounded(floor)}"
        marks.append(
            Curve(
                "floor", "guide", ends, floats(floor, floor), dash="long", weight=0.7, label=label
            )
        )
    if run:
        marks += simulated_dots(run["m"] / lab[Simulation.dimension], run, measure)

    readout = [f"weights on the {theory.lab.weights}", f"λ = {rounded(theory.lab.noise)}"]
    if len(theory.metastable_alpha):
        readout.append(f"the error jumps at α = {theory.metastable_alpha[0]:.5g}")
    if point:
        readout += read_off(point, lab[Axes.measure])
    if companions and "large" in lab[Guides.laws] and "large" not in companions.laws:
        readout.append("the large-α law holds only on the sphere, for λ below ½")
    if lab[CompareCurves.annealed]:
        readout.append(annealed_cost(theory.lab))
    mismatched = lab[Simulation.assumed_noise] not in (None, lab.noise)
    is_bound = mismatched and lab[Simulation.inputs] != "correlated"
    plot = Plot(
        "Learning curves",
        x,
        y,
        tuple(marks),
        caption=_caption(theory),
        columns=run.columns if run else with_comparisons(theory, annealed, other_noises.values()),
        notice=" ".join(run.notices) if run else "",
        cursor=lab.alpha if lab[Guides.cursor] else None,
        subtitle=f"{THEORY}; matched noise, as a bound" if is_bound else THEORY,
        readout=(*readout, *describe_run(run)),
    )
    return with_refusal(plot, SIMULATE, lab)


VIEW = View(
    "learning-curves",
    draw,
    needs,
    held_by=(*SIMULATION_HELD_BY, Curves.committee),
    when_held={**WITHOUT_GUIDES, **WITHOUT_COMPARISONS},
    cursor=Shared.alpha,
)
SCENE = Scene(
    "learning-curves",
    "Learning curves",
    TAB,
    question="How fast does the error fall with more examples?",
    group="perceptron paper",
    layout=alone(VIEW),
    controls=Controls(
        (Shared.noise, Shared.alpha, Shared.weights, Curves.committee, Simulation.dimension),
        more=(
            CompareCurves.noises,
            CompareCurves.annealed,
            Axes.measure,
            Axes.alpha_max,
            Axes.log_x,
            Axes.log_y,
            Guides.laws,
            Guides.cursor,
            Simulation.alpha,
            Simulation.trials,
            Simulation.assumed_noise,
            Simulation.inputs,
            Simulation.rivals,
            Penalty.penalty,
            Shared.seed,
            Curves.alpha,
        ),
    ),
    run=Run(SIMULATE, theory_first=True, is_main=True),
)
TOPIC = Topic(
    commands=(
        Command(LEARNING_CURVES, "Gibbs, committee and Bayes errors against α", VIEW),
        Command(SIMULATE, "simulated learners at finite N, beside the theory", VIEW),
    ),
    scenes=(SCENE,),
)
