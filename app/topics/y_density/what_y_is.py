"""What Y is: the globe of three weights, beside the density on which its Y is marked."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, floats
from app.plotting.plot import Plot
from app.scenes.needs import required
from app.scenes.scene import Layout, Scene, Topic
from app.scenes.view import View
from app.topics.perceptron import GLOBE, GLOBE_RUN, GLOBE_VIEW, ON_THE_GLOBE
from app.topics.y_density import density_curves
from app.topics.y_density.density_curves import TAB, Density, DensityNeeds


class MarkedDensityNeeds(DensityNeeds):
    run = required(GLOBE_RUN.of)


def draw(lab: Lab, given: MarkedDensityNeeds) -> Plot:
    plot = density_curves.draw(lab, given)
    kept = given.run.posterior.kept if given.run.lab[GLOBE.seen] else np.nan
    line = floats(kept, kept), floats(0, np.inf)
    mark = Curve("kept", "amber", *line, dash="dashed", label="Y on the globe", guide=True)
    caption = "The curve tells how often each Y occurs when there are very many weights."
    return replace(
        plot,
        marks=(*plot.marks, mark),
        caption=caption,
        hint="",
        coloured_words={"curve": "chosen"},
        values=plot.values[:2],
    )


VIEW = View("y-marked", draw, MarkedDensityNeeds, held_by=density_curves.VIEW.held_by)
SCENE = Scene(
    "y-globe",
    "What Y is",
    TAB,
    question="How much does one more example rule out?",
    layout=Layout(((GLOBE_VIEW, VIEW),), captions=(GLOBE_VIEW,)),
    controls=replace(
        density_curves.CONTROLS,
        main=(GLOBE.seen, Density.q, Shared.alpha, Shared.noise),
        more=(Density.follow_alpha, Density.other_q, Shared.weights, Density.y, Shared.seed),
        by_hand=ON_THE_GLOBE.controls.by_hand,
        resets=ON_THE_GLOBE.controls.resets,
    ),
    timeline=ON_THE_GLOBE.timeline,
)
TOPIC = Topic(scenes=(SCENE,))
