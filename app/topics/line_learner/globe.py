"""Under the prior `any`, the map of all lines is a globe, turned to face the posterior."""

from dataclasses import dataclass

import numpy as np

from app.model.lab import Lab
from app.plotting.globe import ball, frame_facing, great_circles, pixels, projected
from app.plotting.marks import Dots, Mark, Shade, floats
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES, cut_curve
from app.running.experiment import Experiment, Stream
from app.topics.line_learner.posterior import (
    POSTERIOR_READS,
    Posterior,
    posterior_columns,
    posterior_lines,
    split,
)
from app.topics.line_learner.settings import LineLearner
from numerics.arrays import Floats
from numerics.line.lines import inputs_of
from numerics.perceptron.small import count_errors

MOST_CUTS = 120  # more would hide the shading


@dataclass(frozen=True, eq=False)
class PosteriorGlobe(Posterior):
    frame: Floats
    reach: float  # of the map, from its middle; the whole globe has 1
    probability: Floats  # relative to the highest


def compute(lab: Lab) -> Stream[PosteriorGlobe]:
    lines = yield from posterior_lines(lab)
    draws, (x, y, labels) = lines.weights, lab.points.labelled(lab.noise, split(lab)[0])
    mean = draws.mean(axis=0)
    # A posterior that is spread all round has no front. Then the level lines are shown.
    frame, reach = frame_facing(mean if np.linalg.norm(mean) > 0.2 else floats(0, 1, 0)), 1.0
    if lab[LineLearner.zoom]:
        off_centre = np.nan_to_num(np.abs(projected(frame, draws)).max(axis=0), nan=1)
        reach = float(np.clip(1.6 * np.quantile(off_centre, 0.99), 1e-4, 1))
    size = 300 if len(x) <= 200 else 150
    inside, students = pixels(frame, 56 if lab.draft else size, reach)
    # The best lines may fall between the pixels, so 32 draws help to find the fewest errors.
    errors = yield from count_errors(np.vstack([draws[:32], students]), inputs_of(x, y), labels)
    probability = np.zeros(inside.shape)
    probability[inside] = np.exp(-2 * lab[LineLearner.beta] * (errors[32:] - errors.min()))
    yield PosteriorGlobe(lab, posterior_columns(lab, lines), lines, frame, reach, probability)


POSTERIOR_GLOBE = Experiment("posterior-globe", (*POSTERIOR_READS, LineLearner.zoom), compute)


def _cuts(globe: PosteriorGlobe) -> list[Mark]:
    lab = globe.lab
    x, y, labels = lab.points.labelled(lab.noise, split(lab)[0])
    if len(x) > MOST_CUTS:
        return []
    marks: list[Mark] = []
    pieces = 10 if lab.draft else 32
    for label, (colour, _) in CLASSES.items():
        circles = great_circles(globe.frame, inputs_of(x, y)[labels == label], globe.reach, pieces)
        marks.append(cut_curve(colour, *circles, opacity=0.45))
    return marks


def star(x: Floats, y: Floats) -> Dots:
    return Dots("truth", "ink", x, y, shape="star", hollow=True, size=1.8, label="Truth")


def globe_plot(globe: PosteriorGlobe, title: str, marks: list[Mark], caption: str) -> Plot:
    edges = floats(-globe.reach, globe.reach)
    around = Axis("", *(edges * (1.02 if globe.reach == 1 else 1)))
    shade = Shade(
        "weight",
        "gibbs",
        edges,
        edges,
        globe.probability,
        opacity=0.85,
        label="Probability",
        colour_map="weight",
    )
    return Plot(
        title,
        around,
        around,
        (shade, *ball(), *_cuts(globe), *marks),
        caption=caption,
        columns=globe.columns,
        square=True,
        bare=True,
        globe=globe.frame,
    )
