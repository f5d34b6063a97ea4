"""Possible but hard: with ±1 weights, message passing stays on the poor branch past the jump."""

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Plot
from app.running.experiment import Request
from app.scenes.learners import AMP
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Topic
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View
from app.topics.perceptron.free_entropy import Terms
from app.topics.perceptron.free_entropy_climb import CLIMB, ROUNDS
from app.topics.perceptron.message_passing_run import SEARCHES, Hard, Searches, values_of_alpha
from app.topics.perceptron.phase_diagram import DIAGRAM, PHASE_COLOURS, phase_label, phase_region
from app.topics.perceptron.settings import TAB, Axes, Curves
from app.topics.perceptron.theory import LEARNING_CURVES, NO_SIGNAL, LearningCurves
from app.words import counted
from numerics.arrays import Floats

_TOP = 0.56  # of the error axis


def _theory_of_cube(lab: Lab) -> Request[LearningCurves]:
    reach = 1.04 * max(*values_of_alpha(lab), 1)
    grid = Curves.alpha.to(()) | Curves.committee.to(()) | Axes.alpha_max.to(reach)
    return LEARNING_CURVES.of(lab.put(Shared.weights.to("cube"), grid))


class HardNeeds(Needs):
    theory = required(_theory_of_cube)
    run = optional(SEARCHES.if_started)


def _bands(theory: LearningCurves) -> list[Mark]:
    """The ranges of α that are impossible, hard and easy."""
    reach = theory["alpha"][-1]
    poor = theory.metastable_alpha
    jump = poor[0] if len(poor) else reach
    end = poor[-1] if len(poor) else reach
    edges = np.minimum([0, jump, end, reach], reach)
    y = floats(0, _TOP)
    marks: list[Mark] = []
    for phase, left, right in zip(PHASE_COLOURS, edges, edges[1:], strict=False):
        if right > left:
            marks.append(phase_region(phase, floats(left, left), floats(right, right), y))
        if right - left > 0.07 * reach:  # its name fits
            marks.append(phase_label(phase, (left + right) / 2, 0.955 * _TOP))
    return marks


def _poor_branch(theory: LearningCurves) -> list[Mark]:
    """Each learner's error beyond the jump, and its fall where the branch ends."""
    x = np.append(theory.metastable_alpha, theory.metastable_alpha[-1:])
    label = "Poor branch"
    marks: list[Mark] = []
    for learner, delta in reversed(list(theory.metastable.items())):
        y = np.append(delta, 0)
        marks.append(Curve("poor", learner.colour, x, y, dash="dashed", weight=0.7, label=label))
    return marks


def _points(run: Searches | None) -> list[Mark]:
    """Before the run these have no points, but are in the legend."""

    def column(name: str) -> Floats:
        return run[name] if run else floats()

    alpha = column("alpha")
    mean = column("delta_amp")
    done = np.isfinite(mean)
    error = column("delta_amp_se")[done]
    means = Dots(AMP.key, AMP.colour, alpha[done], mean[done], error=error, label=AMP.label)

    unsettled = column("delta_unsettled")
    found = np.isfinite(unsettled)
    x, y = alpha[found], unsettled[found]
    crosses = Dots("unsettled", AMP.colour, x, y, shape="cross", label="Unsettled")
    return [means, crosses]


def draw(lab: Lab, given: HardNeeds) -> Plot:
    theory = given.theory
    run = given.run
    caption = NO_SIGNAL
    readout = []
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
    "hard",
    draw,
    HardNeeds,
    tool=MoveCursor(Hard.alpha),
    held_by=(Shared.noise, Hard.dimension, Shared.seed),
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
