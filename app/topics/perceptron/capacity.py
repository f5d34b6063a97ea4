"""The scene Capacity: the share of training sets that some perceptron fits."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Settings
from app.plotting.marks import Colour, Curve, Dash, Dots, Mark, Note, Region, crossed_out, floats
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Result, Stream
from app.scenes.navigation import while_showing
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Action, Command, Controls, Layout, Run, Scene, Topic
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View, with_refusal
from app.topics.perceptron.capacity_run import CAPACITY, Capacity, CapacityRun
from app.topics.perceptron.settings import TAB, Simulation
from app.topics.perceptron.simulate import run_value
from app.topics.perceptron.theory import THEORY_SUBTITLE
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron.capacity import cover_chance, critical_alpha

_RANDOM: Colour = "blue"  # for random labels
_TAUGHT: Colour = "vermilion"  # for the teacher's labels
_DASHES: tuple[Dash, ...] = "dotted", "dashed", "dash-dot", "long"
_HIGHEST_ALPHA = 8.0  # of the diagram


@dataclass(frozen=True, eq=False)
class CoverCurves(Result):
    chances: dict[int, Floats]  # for each N, the simulated one first


def _cover_curves(lab: Lab) -> Stream[CoverCurves]:
    end = 1.04 * max(*lab[Capacity.alpha], 3)
    near_two = 2 + np.sinh(np.linspace(-6, 6, 81)) / np.sinh(6)  # the fall may be very steep
    alpha = np.unique([*np.linspace(0, end, 60), *np.geomspace(1, end, 60), *near_two])
    dimensions = lab[Simulation.dimension], *lab[Capacity.other_dimensions]
    yield CoverCurves(lab, {"alpha": alpha}, {n: cover_chance(alpha * n, n) for n in dimensions})


COVER = Experiment(
    "cover", (Capacity.alpha, Simulation.dimension, Capacity.other_dimensions), _cover_curves
)


class SharesNeeds(Needs):
    cover = required(COVER.of)
    run = optional(CAPACITY.if_started)


def _cover_marks(cover: CoverCurves) -> list[Mark]:
    (dimension, chance), *others = cover.chances.items()
    alpha = cover["alpha"]
    label = f"Random labels, N = {dimension}"
    marks: list[Mark] = [Curve("random", _RANDOM, alpha, chance, label=label)]
    for (n, other), dash in zip(others, _DASHES, strict=False):
        name = f"cover-{dash}"
        marks.append(Curve(name, _RANDOM, alpha, other, dash=dash, weight=0.6, label=f"N = {n}"))
    return marks


def _dots(run: CapacityRun) -> list[Mark]:
    """The squares are the larger, so that both show where they coincide."""
    alpha = run["m"] / run.lab[Simulation.dimension]
    share = run["separable_random"]
    error = run["separable_random_se"]
    random = Dots("random", _RANDOM, alpha, share, error=error, shape="square", size=1.3)
    taught = Dots("taught", _TAUGHT, alpha, run["separable"], error=run["separable_se"], size=0.9)
    return crossed_out(random, run.undecided) + crossed_out(taught, run.undecided)


def _caption(noise: float) -> str:
    teachers = "always fit, unless there is noise"
    if noise:
        teachers = f"fit up to α = {critical_alpha(noise):.3g}, where version space vanishes"
    return f"For large N, random labels fit up to α = 2, and the teacher's labels {teachers}."


def _subtitle(noise: float, end: float) -> str:
    if critical_alpha(noise) < end:
        return "The points approach the step as N grows"
    if noise:
        return "The step for N → ∞ lies beyond this axis"
    return "The curves are exact at every N"


def draw_shares(lab: Lab, given: SharesNeeds) -> Plot:
    cover = given.cover
    run = given.run
    end = float(cover["alpha"][-1])
    fall = min(critical_alpha(lab.noise), 2 * end)
    step = floats(0, fall, fall, 2 * end), floats(1, 1, 0, 0)
    label = f"Teacher's labels, λ = {rounded(lab.noise)}"
    marks = [*_cover_marks(cover), Curve("taught", _TAUGHT, *step, dash="stitched", label=label)]
    values = [Value("Capacity for random labels", "α = 2")]
    if run:
        marks += _dots(run)
        values.append(run_value(run))
    plot = Plot(
        "Can any perceptron fit the examples?",
        Axis("Examples per weight α", 0, end),
        Axis("Share of training sets that can be fitted", -0.03, 1.05),
        tuple(marks),
        caption=_caption(lab.noise),
        columns=run.columns if run else None,
        notice=" ".join(run.notices) if run else "",
        coloured_words={"random labels": _RANDOM, "teacher's labels": _TAUGHT},
        subtitle=_subtitle(lab.noise, end),
        values=tuple(values),
    )
    return with_refusal(plot, CAPACITY, lab)


@cache
def _boundary() -> tuple[Floats, Floats]:
    noise = np.geomspace(1e-3, 0.5, 80)
    return noise, floats(*map(critical_alpha, noise))


def draw_boundary(lab: Lab) -> Plot:
    noise, alpha = _boundary()
    capacity = critical_alpha(lab.noise)
    outline = np.append(noise, [0.5, 0, 0]), np.append(alpha, [0, 0, alpha[0]])
    marks: list[Mark] = [
        Region("fits", _TAUGHT, *outline, opacity=0.12, guide=True),
        Curve("capacity", _TAUGHT, noise, alpha, dash="stitched", label="Capacity"),
        Note("fits", "ink", floats(0.25), floats(1), "Some student fits"),
        Note("none", "ink", floats(0.28), floats(5.5), "No student fits"),
    ]
    if capacity <= _HIGHEST_ALPHA:
        marks.append(Dots("capacity", _TAUGHT, floats(lab.noise), floats(capacity), size=1.4))
    found = f"α = {capacity:.4g}" if lab.noise else "No limit"
    return Plot(
        "Where version space vanishes",
        Axis("Label noise λ", -0.02, 0.5),
        Axis("Examples per weight α", 0, _HIGHEST_ALPHA),
        tuple(marks),
        hint="Drag the handle to set the noise.",
        cursor=lab.noise,
        subtitle=THEORY_SUBTITLE,
        values=(Value(f"Capacity at λ = {rounded(lab.noise)}", found),),
    )


SHARES = View(
    "capacity",
    draw_shares,
    SharesNeeds,
    held_by=(Shared.noise, Simulation.dimension, Shared.weights, Shared.seed),
    when_held=Capacity.other_dimensions.to(()),
)
BOUNDARY = View("capacity-noise", draw_boundary, tool=MoveCursor(Shared.noise))
_MORE: Settings = (Capacity.alpha, Capacity.trials, Shared.weights, Shared.seed)
_ADD_NOISE = Action(
    lambda _: "Show an example",
    lambda lab: None if lab.noise == 0.1 else Shared.noise.to(0.1),
    "Flip one label in ten, so that version space vanishes.",
)
SCENE = Scene(
    "capacity",
    "Capacity",
    TAB,
    question="How many examples can a perceptron fit?",
    layout=Layout(((SHARES, BOUNDARY),), widths=(3, 2), captions=(SHARES, BOUNDARY)),
    controls=Controls(
        (Shared.noise, Simulation.dimension, Capacity.other_dimensions),
        more=_MORE,
        actions=(_ADD_NOISE,),
        only_with=dict.fromkeys(
            (Simulation.dimension, Capacity.other_dimensions, *_MORE), while_showing(SHARES)
        ),
    ),
    run=Run(CAPACITY, theory_first=True, starts_itself=True),
)
TOPIC = Topic(
    commands=(Command(CAPACITY, "the share of training sets that some perceptron fits", SHARES),),
    scenes=(SCENE,),
)
