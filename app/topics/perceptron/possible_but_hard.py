"""Possible but hard: with ±1 weights, message passing stays on the poor branch past the jump."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.ticks import steady_end
from app.running.experiment import Request
from app.scenes.learners import AMP, BAYES
from app.scenes.navigation import while_showing
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Topic
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View
from app.topics.perceptron.free_entropy import Terms
from app.topics.perceptron.free_entropy_climb import CLIMB, ROUNDS
from app.topics.perceptron.message_passing_run import SEARCHES, Hard, Searches, values_of_alpha
from app.topics.perceptron.phase_diagram import DIAGRAM, PHASE_COLOURS, phase_label, phase_region
from app.topics.perceptron.settings import TAB, Axes, Curves
from app.topics.perceptron.simulate import error_dots, run_value
from app.topics.perceptron.theory import NO_SIGNAL, LearningCurves, with_true_noise
from app.words import rounded
from numerics.arrays import Floats

_TOP = 0.56  # of the error axis


def _theory_of_cube(lab: Lab) -> Request[LearningCurves]:
    reach = 1.04 * steady_end(max(*values_of_alpha(lab), 1))
    grid = Curves.alpha.to(()) | Curves.committee.to(()) | Axes.alpha_max.to(reach)
    return with_true_noise(lab.put(Shared.weights.to("cube"), grid))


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


def _crosses(alpha: Floats, error: Floats) -> Dots:
    return Dots("unsettled", AMP.colour, alpha, error, shape="cross", label="Unsettled")


def _points(run: Searches) -> list[Mark]:
    """The mean errors, and crosses for those of the runs that did not settle."""
    alpha = run["alpha"]
    mean = run["delta_amp"]
    done = np.isfinite(mean)
    error = run["delta_amp_se"][done]
    means = replace(error_dots(AMP, alpha[done], mean[done], error), label=AMP.label)

    unsettled = run["delta_unsettled"]
    found = np.isfinite(unsettled)
    return [means, _crosses(alpha[found], unsettled[found])]


def _entries_for_points() -> list[Mark]:
    """They are in the legend before any run, so that the plot holds still when points arrive."""
    nowhere = floats()
    means = replace(error_dots(AMP, nowhere, nowhere, nowhere), label=AMP.label)
    entries = means, _crosses(nowhere, nowhere)
    return [replace(entry, stands_for_others=True, screen_only=True) for entry in entries]


def _subtitle(lab: Lab, theory: LearningCurves) -> str:
    if lab[Hard.alpha] > theory["alpha"][-1]:
        return f"α = {lab[Hard.alpha]:.4g} lies beyond this axis"
    return f"Theory for N → ∞; λ = {rounded(theory.lab.noise)}"


def _run_value(run: Searches) -> Value:
    value = run_value(run, Hard.dimension)
    if unsettled := int(run["unsettled"].sum()):
        label = f"{value.label}; {unsettled:,} of {run['trials'].sum():,} runs unsettled"
        return Value(label, value.text)
    return value


def draw(lab: Lab, given: HardNeeds) -> Plot:
    theory = given.theory
    run = given.run
    marks = [*_bands(theory), *theory.curves(theory["alpha"]), *_poor_branch(theory)]
    caption = NO_SIGNAL
    values = []
    if len(poor := theory.metastable_alpha):
        caption = (
            "In the hard band, Bayes knows the teacher, but message passing, a fast search, "
            "stops on a lower peak."
        )
        values.append(Value("Hard, by conjecture", f"α = {poor[0]:.4g} to {poor[-1]:.4g}"))
    if run:
        marks += _points(run)
        values.append(_run_value(run))
    return Plot(
        "Learning weights of ±1",
        Axis("Examples per weight α", 0, theory["alpha"][-1]),
        Axis("Error δ", -0.02, _TOP),
        (*marks, *_entries_for_points()),
        caption=caption,
        hint="Drag the handle to set α.",
        coloured_words={
            "hard band": PHASE_COLOURS["hard"],
            "Bayes": BAYES.colour,
            "message passing": AMP.colour,
        },
        columns=run.columns if run else theory.columns,
        cursor=lab[Hard.alpha],
        cursor_reach=0.82,
        subtitle=_subtitle(lab, theory),
        values=tuple(values),
    )


VIEW = View(
    "hard",
    draw,
    HardNeeds,
    label="Learning weights of ±1",
    tool=MoveCursor(Hard.alpha),
    held_by=(Shared.noise, Hard.dimension, Shared.seed),
)
SCENE = Scene(
    "hard",
    "Possible but hard",
    TAB,
    question="Can a fast search find the teacher?",
    layout=Layout(((VIEW, CLIMB),), widths=(4, 3), captions=(VIEW,), more=(DIAGRAM,)),
    controls=Controls(
        (Hard.alpha, Shared.noise, Hard.round, Terms.terms),
        more=(Hard.trials, Hard.dimension, Hard.alphas, Shared.seed),
        only_with={
            **dict.fromkeys((Hard.round, Terms.terms), while_showing(CLIMB)),
            **dict.fromkeys((Hard.trials, Hard.alphas), while_showing(VIEW)),
            **dict.fromkeys((Hard.dimension, Shared.seed), while_showing(VIEW, CLIMB)),
        },
    ),
    run=Run(SEARCHES, theory_first=True, starts_itself=True),
    timeline=ROUNDS,
    numbers_from=("cube-transition",),
)
TOPIC = Topic(
    commands=(Command(SEARCHES, "message passing's error on ±1 weights, against α", VIEW),),
    scenes=(SCENE,),
)
