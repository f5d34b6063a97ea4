"""What Y is: the globe of three weights, beside the density on which its Y is marked."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, floats
from app.plotting.plot import Plot
from app.scenes.needs import required
from app.scenes.scene import Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.perceptron import GLOBE, GLOBE_RUN, GLOBE_VIEW, THREE_WEIGHTS
from app.topics.y_density import the_density_of_y
from app.topics.y_density.the_density_of_y import TAB, Density, DensityNeeds


class MarkedDensityNeeds(DensityNeeds):
    run = required(GLOBE_RUN.of)


def draw(lab: Lab, given: MarkedDensityNeeds) -> Plot:
    plot = the_density_of_y.draw(lab, given)
    kept = given.run.posterior.kept if given.run.lab[GLOBE.seen] else np.nan
    line = floats(kept, kept), floats(0, np.inf)
    mark = Curve("kept", "orange", *line, label="Y on the globe", guide=True)
    caption = "The curve tells how often each Y occurs when there are very many weights."
    return replace(plot, marks=(*plot.marks, mark), caption=caption)


VIEW = View("y-marked", draw, MarkedDensityNeeds, held_by=the_density_of_y.VIEW.held_by)
SCENE = Scene(
    "y-globe",
    "What Y is",
    TAB,
    question="What is the share that an example leaves?",
    group="perceptron paper",
    layout=Layout(((GLOBE_VIEW, VIEW),)),
    controls=Controls(
        (GLOBE.seen, Density.q, Shared.noise),
        more=(
            Density.follow_alpha,
            Shared.alpha,
            Density.other_q,
            Shared.weights,
            Density.y,
            Shared.seed,
        ),
        implies=the_density_of_y.SCENE.controls.implies,
        by_hand=THREE_WEIGHTS.controls.by_hand,
        resets=THREE_WEIGHTS.controls.resets,
    ),
    timeline=THREE_WEIGHTS.timeline,
)
TOPIC = Topic(scenes=(SCENE,))
