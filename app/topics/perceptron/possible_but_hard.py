"""Possible but hard: with ±1 weights, message passing stays on the poor branch past the jump."""

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Plot
from app.scenes.learners import AMP
from app.scenes.needs import Needs
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Topic
from app.scenes.view import View
from app.topics.perceptron.free_entropy import Terms
from app.topics.perceptron.free_entropy_climb import CLIMB, ROUNDS
from app.topics.perceptron.message_passing_run import SEARCHES, Hard, Searches, values_of_alpha
from app.topics.perceptron.phase_diagram import COLOURS, DIAGRAM, name_at, region
from app.topics.perceptron.settings import TAB, Axes, Curves
from app.topics.perceptron.theory import LEARNING_CURVES, NO_SIGNAL, LearningCurves
from app.words import counted

_TOP = 0.56


def needs(lab: Lab) -> Needs:
    reach = 1.04 * max(*values_of_alpha(lab), 1)
    grid = Curves.alpha.to(()) | Curves.committee.to(()) | Axes.alpha_max.to(reach)
    theory = LEARNING_CURVES.of(lab.put(Shared.weights.to("cube"), grid))
    return {"theory": theory, "run": SEARCHES.if_started(lab)}


def _bands(theory: LearningCurves) -> list[Mark]:
    """The ranges of α that are impossible, hard and easy."""
    reach, poor = theory["alpha"][-1], theory.metastable_alpha
    jump, end = (poor[0], poor[-1]) if len(poor) else (reach, reach)
    edges = np.minimum([0, jump, end, reach], reach)
    marks: list[Mark] = []
    for name, left, right in zip(COLOURS, edges, edges[1:], strict=False):
        if right > left:
            marks.append(region(name, floats(left, left), floats(right, right), floats(0, _TOP)))
        if right - left > 0.07 * reach:
            marks.append(name_at(name, (left + right) / 2, 0.955 * _TOP))
    return marks


def _poor_branch(theory: LearningCurves) -> list[Mark]:
    """Each learner's error beyond the jump, and its fall where the branch ends."""
    alpha = np.append(theory.metastable_alpha, theory.metastable_alpha[-1:])
    return [
        Curve(
            "poor",
            each.colour,
            alpha,
            np.append(delta, 0),
            dash="dashed",
            weight=0.7,
            label="Poor branch",
        )
        for each, delta in reversed(list(theory.metastable.items()))
    ]


def _points(run: Searches | None) -> list[Mark]:
    names = "alpha", "delta_amp", "delta_amp_se", "delta_unsettled"
    alpha, mean, error, stray = (run[name] if run else floats() for name in names)
    kept, some = np.isfinite(mean), np.isfinite(stray)
    return [
        Dots(AMP.key, AMP.colour, alpha[kept], mean[kept], error=error[kept], label=AMP.label),
        Dots("unsettled", AMP.colour, alpha[some], stray[some], shape="cross", label="Unsettled"),
    ]


def draw(lab: Lab, theory: LearningCurves, run: Searches | None) -> Plot:
    caption, readout = NO_SIGNAL, []
    if len(poor := theory.metastable_alpha):
        caption = "For large N, message passing rides the poor branch past the jump, to its end."
        readout.append(f"α from {poor[0]:.4g} to {poor[-1]:.4g} is hard, by conjecture")
    if lab[Hard.alpha] > theory["alpha"][-1]:
        readout.append(f"the chosen α = {lab[Hard.alpha]:.4g} lies beyond this axis")
    if run:
        readout.append(f"N = {run.lab[Hard.dimension]:,}, {counted(max(run.done, 1), 'trial')}")
        if unsettled := int(run["unsettled"].sum()):
            readout.append(f"{unsettled:,} of all {run['trials'].sum():,} runs unsettled (crosses)")
    curves = *theory.curves(theory["alpha"]), *_poor_branch(theory)
    return Plot(
        "Learning weights of ±1",
        Axis("Examples per weight α", 0, theory["alpha"][-1]),
        Axis("Error δ", -0.02, _TOP),
        (*_bands(theory), *curves, *_points(run)),
        caption=caption,
        columns=run.columns if run else theory.columns,
        cursor=lab[Hard.alpha],
        cursor_reach=0.91,
        readout=tuple(readout),
    )


VIEW = View(
    "hard", draw, needs, held_by=(Shared.noise, Hard.dimension, Shared.seed), cursor=Hard.alpha
)
SCENE = Scene(
    "hard",
    "Possible but hard",
    TAB,
    question="If the examples single out the teacher, can a fast search find it?",
    group="further",
    layout=Layout(((VIEW, CLIMB), (VIEW, DIAGRAM))),
    controls=Controls(
        (Hard.alpha, Shared.noise, Hard.round, Terms.terms, Hard.trials),
        more=(Hard.dimension, Hard.alphas, Shared.seed),
    ),
    run=Run(SEARCHES, theory_first=True, starts_itself=True),
    summary=lambda _: "cube",
    timeline=ROUNDS,
)
TOPIC = Topic(
    commands=(Command(SEARCHES, "message passing's error on ±1 weights, against α", VIEW),),
    scenes=(SCENE,),
)
