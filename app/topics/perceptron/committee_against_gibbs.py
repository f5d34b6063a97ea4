"""Committees against Gibbs: the relation that holds whatever the noise, prior or inputs."""

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, floats
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Stream
from app.scenes.learners import GIBBS
from app.scenes.needs import Needs, if_asked, optional, required
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.view import View, with_refusal
from app.topics.perceptron.settings import (
    SIMULATION_HELD_BY,
    TAB,
    WITHOUT_GUIDES,
    Curves,
    Guides,
    Penalty,
    Simulation,
)
from app.topics.perceptron.simulate import SIMULATE, describe_run, simulated_dots
from app.topics.perceptron.theory import (
    THEORY_SUBTITLE,
    Theory,
    at_cursor,
    error_columns,
    errors,
    read_off,
)
from numerics.perceptron.committee import overlap_of_gibbs_error


def compute(lab: Lab) -> Stream[Theory]:
    gibbs = np.arange(201) / 400
    deltas = errors(overlap_of_gibbs_error(gibbs), lab[Curves.committee]) | {GIBBS: gibbs}
    yield Theory(lab, error_columns("delta", deltas), deltas)


COMMITTEE = Experiment("committee", (Curves.committee,), compute)


class CommitteeNeeds(Needs):
    theory = required(COMMITTEE.of)
    point = if_asked(at_cursor)
    run = optional(SIMULATE.if_started)


def draw(lab: Lab, given: CommitteeNeeds) -> Plot:
    theory = given.theory
    point = given.point
    run = given.run
    marks = theory.curves(theory["delta_gibbs"])
    if run:
        marks += simulated_dots(run["delta_gibbs"], run)
    if point:
        here = point["delta_gibbs"].repeat(2)
        marks.append(
            Curve("cursor", "guide", here, floats(0, 0.5), dash="dashed", weight=0.6, guide=True)
        )
    plot = Plot(
        "Committee against Gibbs",
        Axis("Error of one student, δ Gibbs", 0, 0.5),
        Axis("Error of the vote δ", 0, 0.5),
        tuple(marks),
        caption="The error of one student fixes the error of every vote. These lines depend on "
        "neither the noise, the prior nor the inputs.",
        columns=theory.columns if run is None else run.columns,
        notice=run.unmixed_notice if run else "",
        subtitle=THEORY_SUBTITLE,
        readout=(*(read_off(point) if point else ()), *describe_run(run)),
    )
    return with_refusal(plot, SIMULATE, lab)


VIEW = View(
    "committee",
    draw,
    CommitteeNeeds,
    held_by=(*SIMULATION_HELD_BY, Curves.committee),
    when_held=WITHOUT_GUIDES,
)
SCENE = Scene(
    "committee",
    "Committee against Gibbs",
    TAB,
    question="How much better is a vote than one student?",
    group="perceptron paper",
    layout=alone(VIEW),
    controls=Controls(
        (Curves.committee, Shared.alpha, Simulation.inputs, Simulation.dimension),
        more=(
            Shared.noise,
            Shared.weights,
            Guides.cursor,
            Simulation.alpha,
            Simulation.trials,
            Simulation.assumed_noise,
            Simulation.rivals,
            Penalty.penalty,
            Shared.seed,
        ),
    ),
    run=Run(SIMULATE, theory_first=True),
)
TOPIC = Topic(
    commands=(Command(COMMITTEE, "committee and Bayes errors against the Gibbs error", VIEW),),
    scenes=(SCENE,),
)
