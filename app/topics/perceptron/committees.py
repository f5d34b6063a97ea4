"""The scene Committees: what a vote gains over one student, and the vote as a network."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from app.model.lab import DEFAULT, Lab, Shared, Weights
from app.model.settings import NO_CHANGES, Changes, Settings
from app.plotting.marks import Curve, Mark, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.shapes import handle
from app.running.experiment import Experiment, Stream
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
    Curves,
    Guides,
    Penalty,
    Simulation,
)
from app.topics.perceptron.simulate import SIMULATE, simulated_dots, simulation_value
from app.topics.perceptron.theory import (
    THEORY_SUBTITLE,
    LearningCurves,
    Theory,
    at_cursor,
    error_columns,
    error_value,
    errors,
    overlap_at,
)
from numerics.arrays import Floats
from numerics.perceptron.committee import gibbs_error, overlap_of_gibbs_error

_HANDLE_HEIGHT = 0.495
# The values of α that a drag chooses from, with three digits each.
_ALPHAS = np.array([float(f"{alpha:.3g}") for alpha in np.geomspace(0.01, 100, 401)])


def compute(lab: Lab) -> Stream[Theory]:
    gibbs = np.arange(201) / 400
    deltas = errors(overlap_of_gibbs_error(gibbs), lab[Curves.committee]) | {GIBBS: gibbs}
    yield Theory(lab, error_columns("delta", deltas), deltas)


COMMITTEE = Experiment("committee", (Curves.committee,), compute)


class CommitteeNeeds(Needs):
    theory = required(COMMITTEE.of)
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


def draw(lab: Lab, given: CommitteeNeeds) -> Plot:
    theory = given.theory
    point = given.point
    run = given.run
    marks = theory.curves(theory["delta_gibbs"])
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
    return with_refusal(plot, SIMULATE, lab)


@lru_cache(maxsize=4)
def _gibbs_errors(noise: float, weights: Weights) -> Floats:
    """At each of `_ALPHAS`."""
    lab = DEFAULT.put(Shared.noise.to(noise), Shared.weights.to(weights))
    return gibbs_error(overlap_at(lab, _ALPHAS))


class ChooseGibbsError(ReadValues):
    """A click or a drag sets the α at which Gibbs has the error under the pointer."""

    def hover(self, pointer: Pointer) -> Hover:
        for x, y in self._handles(pointer):
            if pointer.nearest(x, y) is not None:
                return Hover(f"α = {pointer.lab.alpha:.4g}", cursor="grab")
        return super().hover(pointer)

    def press(self, pointer: Pointer) -> Changes:
        lab = pointer.lab
        if not lab[Guides.cursor] or lab.noise == 0.5:  # at λ = ½, every α has the same error
            return NO_CHANGES
        nearest = np.abs(_gibbs_errors(lab.noise, lab.weights) - pointer.x).argmin()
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
    Simulation.assumed_noise,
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
        more=(Shared.weights, *_OF_THE_CURVES, Penalty.penalty),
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
