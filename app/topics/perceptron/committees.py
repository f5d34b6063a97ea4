"""The scene Committees: what a vote gains over one student, and the vote as a network."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import NO_CHANGES, Changes, Settings
from app.plotting.marks import Curve, Mark, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.shapes import handle
from app.running.experiment import Experiment, Request, Stream
from app.scenes.learners import BAYES, GIBBS, committees
from app.scenes.navigation import visible_views, while_showing
from app.scenes.needs import Needs, if_asked, optional, required
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Topic
from app.scenes.standard_tools import ReadValues
from app.scenes.tool import Hover, Pointer
from app.scenes.view import View, with_refusal
from app.topics.perceptron.committee_network import NETWORK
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
from app.topics.perceptron.simulate import SIMULATE, Simulated, simulated_dots, simulation_value
from app.topics.perceptron.theory import (
    LEARNING_CURVES,
    THEORY_SUBTITLE,
    LearningCurves,
    Theory,
    assumed_noise_subtitle,
    at_cursor,
    bound_curve,
    error_columns,
    error_value,
    errors,
    predict,
)
from app.topics.perceptron.wrong_noise import (
    NONE_ON_THE_CUBE,
    assumed_noise,
    assumes_wrong_noise,
    has_no_theory,
    wrong_noise_caption,
)
from numerics.arrays import Floats
from numerics.perceptron.committee import overlap_of_gibbs_error

_HANDLE_HEIGHT = 0.495
_TRACED_ALPHA = 1e5
# The values of α that a drag chooses from, with three digits each.
_ALPHAS = np.array([float(f"{alpha:.3g}") for alpha in np.geomspace(0.01, 100, 401)])


def compute(lab: Lab) -> Stream[Theory]:
    gibbs = np.arange(201) / 400
    deltas = errors(overlap_of_gibbs_error(gibbs), lab[Curves.committee]) | {GIBBS: gibbs}
    yield Theory(lab, error_columns("delta", deltas), deltas)


COMMITTEE = Experiment("committee", (Curves.committee,), compute)


def _if_wrong_noise(lab: Lab) -> Request[LearningCurves] | None:
    """With the wrong noise the curves depend on λ and μ, and are traced by running through α."""
    if not assumes_wrong_noise(lab):
        return None
    return LEARNING_CURVES.of(lab.put(Curves.alpha.to(()), Axes.alpha_max.to(_TRACED_ALPHA)))


class CommitteeNeeds(Needs):
    theory = required(COMMITTEE.of)
    wrong_noise = if_asked(_if_wrong_noise)
    point = if_asked(at_cursor)
    run = optional(SIMULATE.if_started)


def _cursor(point: LearningCurves) -> list[Mark]:
    """A line at the error that Gibbs has at the Lab's α."""
    gibbs = point["delta_gibbs"]
    line = gibbs.repeat(2), floats(0, _HANDLE_HEIGHT)
    return [
        Curve("cursor", "ink", *line, dash="dashed", weight=0.6, guide=True),
        *handle("cursor", "ink", gibbs, _HANDLE_HEIGHT, screen_only=True),
    ]


def _values(given: CommitteeNeeds) -> tuple[Value, ...]:
    """The errors at the cursor, with those of the committee that the network shows."""
    values = []
    if point := given.point:
        last = list(committees(point.lab[Curves.committee]).values())[-1:]
        values += [error_value(point, learner) for learner in (GIBBS, *last, BAYES)]
    if given.run:
        values.append(simulation_value(given.run))
    return tuple(values)


def _curves(given: CommitteeNeeds) -> list[Mark]:
    universal = given.theory
    wrong = given.wrong_noise
    if wrong is None:
        return universal.curves(universal["delta_gibbs"])
    if has_no_theory(wrong.lab):
        return [bound_curve(universal["delta_gibbs"], universal["delta_bayes"])]
    return wrong.curves(wrong["delta_gibbs"])


def _for_wrong_noise(plot: Plot, theory: LearningCurves, run: Simulated | None) -> Plot:
    lab = theory.lab
    caption = wrong_noise_caption(lab, theory["stability"])
    if has_no_theory(lab):
        caption = f"{NONE_ON_THE_CUBE} The grey curve is for students who assume the true one."
    return replace(
        plot,
        caption=caption,
        columns=(run or theory).columns,
        notice=" ".join(run.run_notices) if run else "",
        subtitle=assumed_noise_subtitle(lab),
    )


def draw(lab: Lab, given: CommitteeNeeds) -> Plot:
    theory = given.theory
    point = given.point
    if point and np.isnan(point["q"][0]):
        point = None
    run = given.run
    marks = _curves(given)
    if run:
        marks += simulated_dots(run["delta_gibbs"], run)
    if point:
        marks += _cursor(point)
    plot = Plot(
        "Committee against Gibbs",
        Axis("Error of one student, δ Gibbs", 0, 0.5),
        Axis("Error of the vote δ", 0, 0.52),
        tuple(marks),
        caption="From the error of one student, Gibbs, you can tell that of every committee up to "
        "Bayes, whatever the noise, prior or inputs.",
        hint="Drag the handle to change α." if point else "",
        coloured_words={each.label: each.colour for each in (GIBBS, BAYES)},
        columns=theory.columns if run is None else run.columns,
        notice=run.unmixed_notice if run else "",
        subtitle=THEORY_SUBTITLE,
        values=_values(given),
    )
    if given.wrong_noise:
        plot = _for_wrong_noise(plot, given.wrong_noise, run)
    return with_refusal(plot, SIMULATE, lab)


@lru_cache(maxsize=4)
def _gibbs_errors(lab: Lab) -> Floats:
    """At each of `_ALPHAS`."""
    return predict(lab, _ALPHAS).deltas[GIBBS]


class ChooseGibbsError(ReadValues):
    """A click or a drag sets the α at which Gibbs has the error under the pointer."""

    def hover(self, pointer: Pointer) -> Hover:
        for x, y in self._handles(pointer):
            if pointer.nearest(x, y) is not None:
                return Hover(f"α = {pointer.lab.alpha:.4g}", cursor="grab")
        return super().hover(pointer)

    def press(self, pointer: Pointer) -> Changes:
        lab = pointer.lab
        if not lab[Guides.cursor] or has_no_theory(lab):
            return NO_CHANGES
        if 0.5 in (lab.noise, assumed_noise(lab)):  # every α then has the same error
            return NO_CHANGES
        gibbs = _gibbs_errors(lab.only((Shared.noise, Shared.weights, Simulation.assumed_noise)))
        nearest = np.nanargmin(np.abs(gibbs - pointer.x))
        return Shared.alpha.to(float(_ALPHAS[nearest]))

    def drag(self, start: Pointer, now: Pointer) -> Changes:
        return self.press(now)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        return [*self._handles(pointer), *super().stops(pointer)]

    def _handles(self, pointer: Pointer) -> list[tuple[float, float]]:
        lines = (m for m in pointer.plot.marks if m.name == "cursor" and isinstance(m, Curve))
        return [(float(line.x[0]), _HANDLE_HEIGHT) for line in lines]


VIEW = View(
    "committee",
    draw,
    CommitteeNeeds,
    tool=ChooseGibbsError(),
    held_by=(*SIMULATION_HELD_BY, Curves.committee),
    when_held=WITHOUT_GUIDES,
)

_OF_THE_CURVES: Settings = (
    Simulation.inputs,
    Simulation.dimension,
    Guides.cursor,
    Simulation.alpha,
    Simulation.trials,
    Simulation.rivals,
    Shared.seed,
)
SCENE = Scene(
    "committees",
    "Committees",
    TAB,
    question="How much better is a vote than one student?",
    layout=Layout(((VIEW, NETWORK),), widths=(3, 2), captions=(VIEW,)),
    controls=Controls(
        (Curves.committee, Shared.alpha, Shared.noise),
        more=(Shared.weights, Simulation.assumed_noise, *_OF_THE_CURVES, Penalty.penalty),
        only_with={
            **dict.fromkeys(_OF_THE_CURVES, while_showing(VIEW)),
            Shared.alpha: lambda lab: lab[Guides.cursor] or NETWORK in visible_views(lab),
            Penalty.penalty: lambda lab: any_penalised(lab[Simulation.rivals]),
        },
    ),
    run=Run(SIMULATE, theory_first=True),
)
TOPIC = Topic(
    commands=(Command(COMMITTEE, "committee and Bayes errors against the Gibbs error", VIEW),),
    scenes=(SCENE,),
)
