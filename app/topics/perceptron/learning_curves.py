"""The scene Learning curves: theory, limiting laws and simulation against α."""

import math
from functools import partial

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Mark, floats, legend_entry
from app.plotting.plot import Axis, Plot, Value
from app.scenes.learners import BAYES, GIBBS
from app.scenes.needs import Needs, if_asked, optional, required
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View, with_refusal
from app.topics.perceptron.laws_and_rivals import if_laws_or_rivals, law_curves
from app.topics.perceptron.other_curves import (
    WITHOUT_COMPARISONS,
    CompareCurves,
    annealed_curve,
    describe_annealed,
    if_annealed,
    if_other_noises,
    labelled_with_noise,
    other_noise_curves,
    with_comparisons,
)
from app.topics.perceptron.rivals import any_penalised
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
from app.topics.perceptron.simulate import SIMULATE, simulated_dots, simulation_value
from app.topics.perceptron.theory import (
    LEARNING_CURVES,
    NO_SIGNAL,
    AsPlotted,
    LearningCurves,
    assumed_noise_subtitle,
    at_cursor,
    bound_curve,
    bound_if_no_theory,
    error_value,
    learners_named,
    smallest_log_alpha,
)
from app.topics.perceptron.wrong_noise import (
    assumes_wrong_noise,
    wrong_noise_caption,
)
from app.words import rounded
from numerics.perceptron.gaussian import with_noise

_NAMED = {"Gibbs": GIBBS, "Bayes": BAYES}


def _widened(lab: Lab) -> Lab:
    """The Lab with an α axis that is long enough for the simulated points, if there are any."""
    largest = max(lab[Simulation.alpha])
    if SIMULATE.wanted(lab) and largest > lab[Axes.alpha_max] * 0.98:
        return lab.put(Axes.alpha_max.to(1.05 * largest))
    return lab


class CurvesNeeds(Needs):
    theory = required(lambda lab: LEARNING_CURVES.of(_widened(lab)))
    laws_and_rivals = if_asked(lambda lab: if_laws_or_rivals(_widened(lab)))
    bound = if_asked(lambda lab: bound_if_no_theory(_widened(lab)))
    point = if_asked(at_cursor)
    run = optional(SIMULATE.if_started)
    annealed = if_asked(lambda lab: if_annealed(_widened(lab)))
    other_noises = if_asked(lambda lab: if_other_noises(_widened(lab)))

    @property
    def other_theories(self) -> tuple[LearningCurves, ...]:
        return self.other_noises.theories if self.other_noises else ()


def _x_axis(lab: Lab, largest_alpha: float) -> Axis:
    log = lab[Axes.log_x]
    low = smallest_log_alpha(largest_alpha) if log else 0
    return Axis("Examples per weight α", low, largest_alpha, log=log)


def _y_axis(lab: Lab, largest_alpha: float) -> Axis:
    name = "Error against the teacher δ" if lab[Axes.measure] == "delta" else "Prediction error ε"
    if not lab[Axes.log_y]:
        return Axis(name, 0, 0.52)
    low = 10 ** math.floor(math.log10(min(0.3 / largest_alpha, 0.1)))
    return Axis(name, low, 0.6, log=True)


def _metastable_curves(theory: LearningCurves, as_plotted: AsPlotted) -> list[Mark]:
    alpha = theory.metastable_alpha
    marks: list[Mark] = [
        Curve(learner.key, learner.colour, alpha, as_plotted(delta), dash="dotted", weight=0.8)
        for learner, delta in theory.metastable.items()
    ]
    if marks:
        marks.append(
            legend_entry("metastable", "grey", dash="dotted", weight=0.8, label="Metastable")
        )
    return marks


def _floor_line(floor: float, x_axis: Axis) -> Mark:
    line = floats(x_axis.low, x_axis.high), floats(floor, floor)
    label = f"Floor λ = {rounded(floor)}"
    return Curve("floor", "guide", *line, dash="long", weight=0.7, label=label)


def _marks(lab: Lab, given: CurvesNeeds, x_axis: Axis) -> list[Mark]:
    theory = given.theory
    extra = given.laws_and_rivals
    floor = theory.lab.noise if lab[Axes.measure] == "epsilon" else 0
    as_plotted = partial(with_noise, noise=floor)

    marks = theory.curves(theory["alpha"], as_plotted)
    if extra:
        marks += extra.curves(extra["alpha"], as_plotted)
    if given.other_theories:
        marks = labelled_with_noise(marks, theory)
    if bound := given.bound:
        marks.append(bound_curve(bound["alpha"], as_plotted(bound["delta_bayes"])))
    marks += _metastable_curves(theory, as_plotted)
    if extra:
        marks += law_curves(lab, extra, as_plotted)
    marks += other_noise_curves(given.other_theories, lab[Axes.measure])
    if given.annealed:
        marks.append(annealed_curve(given.annealed, as_plotted))
    if floor:
        marks.append(_floor_line(floor, x_axis))
    if given.run:
        marks += simulated_dots(given.run["m"] / lab[Simulation.dimension], given.run, as_plotted)
    return marks


def _caption(given: CurvesNeeds) -> str:
    theory = given.theory
    if theory.lab.noise == 0.5 and not theory.notices:
        return NO_SIGNAL
    if assumes_wrong_noise(theory.lab):
        return wrong_noise_caption(theory.lab, theory["stability"])
    if given.annealed:
        return describe_annealed(given.annealed.lab)
    if len(theory.metastable_alpha):
        return (
            "With weights of ±1, the error of Gibbs and Bayes falls smoothly, and then jumps as "
            "they find the teacher exactly."
        )
    return "The error of one student, Gibbs, falls, and the vote of them all, Bayes, does better."


def _subtitle(lab: Lab, given: CurvesNeeds) -> str:
    extra = given.laws_and_rivals
    parts = [assumed_noise_subtitle(given.theory.lab)]
    compares = lab[Guides.laws] or given.annealed or given.other_theories
    if compares and assumes_wrong_noise(given.theory.lab):
        parts.append("laws and comparisons assume the true noise")
    if extra and "large" in lab[Guides.laws] and "large" not in extra.laws:
        parts.append("the large-α law holds only on the sphere, for λ below ½")
    if lab[CompareCurves.annealed] and lab.weights != "sphere":
        parts.append("the annealed guess is drawn only on the sphere")
    return "; ".join(parts)


def _values(lab: Lab, given: CurvesNeeds) -> tuple[Value, ...]:
    """The errors at the cursor come first. The jump and the run take the place of q."""
    point = given.point
    measure = lab[Axes.measure]
    values = []
    if point and math.isnan(point["q"][0]):
        values.append(Value(f"At α = {point['alpha'][0]:.4g}", "no theory"))
        point = None
    if point:
        values += [error_value(point, learner, measure) for learner in (GIBBS, BAYES)]
    if len(poor := given.theory.metastable_alpha):
        values.append(Value("The error jumps at", f"α = {poor[0]:.5g}"))
    elif point and (bayes := point[f"{measure}_bayes"][0]):
        values.append(Value("Gibbs over Bayes", f"{point[f'{measure}_gibbs'][0] / bayes:.3f}"))
    if given.run:
        values.append(simulation_value(given.run))
    elif point:
        where = f"Overlap at α = {point['alpha'][0]:.4g}"
        values.append(Value(where, f"q = {rounded(point['q'][0])}"))
    return tuple(values)


def draw(lab: Lab, given: CurvesNeeds) -> Plot:
    theory = given.theory
    run = given.run
    largest_alpha = max(float(theory["alpha"].max()), 0.01)
    x_axis = _x_axis(lab, largest_alpha)
    columns = run.columns if run else with_comparisons(theory, given.annealed, given.other_theories)
    caption = _caption(given)
    plot = Plot(
        "Error against examples",
        x_axis,
        _y_axis(lab, largest_alpha),
        tuple(_marks(lab, given, x_axis)),
        caption=caption,
        hint="Drag the handle to read the errors off." if lab[Guides.cursor] else "",
        coloured_words={} if given.bound else learners_named(caption, _NAMED),
        columns=columns,
        notice=" ".join(run.run_notices) if run else "",
        cursor=lab.alpha if lab[Guides.cursor] else None,
        subtitle=_subtitle(lab, given),
        values=_values(lab, given),
    )
    return with_refusal(plot, SIMULATE, lab)


def _offers_annealed(lab: Lab) -> bool:
    """On the cube the switch stays only until it is turned off."""
    return lab.weights == "sphere" or lab[CompareCurves.annealed]


VIEW = View(
    "learning-curves",
    draw,
    CurvesNeeds,
    tool=MoveCursor(Shared.alpha),
    held_by=(*SIMULATION_HELD_BY, Curves.committee),
    when_held=WITHOUT_GUIDES | WITHOUT_COMPARISONS,
)
SCENE = Scene(
    "learning-curves",
    "Learning curves",
    TAB,
    question="How fast does the error fall with more examples?",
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
        only_with={
            Shared.alpha: lambda lab: lab[Guides.cursor],
            CompareCurves.annealed: _offers_annealed,
            Penalty.penalty: lambda lab: any_penalised(lab[Simulation.rivals]),
        },
    ),
    run=Run(SIMULATE, theory_first=True),
)
TOPIC = Topic(
    commands=(
        Command(LEARNING_CURVES, "Gibbs, committee and Bayes errors against α", VIEW),
        Command(SIMULATE, "simulated learners at finite N, beside the theory", VIEW),
    ),
    scenes=(SCENE,),
)
