"""The loss over the plane of the two weights, as the marks that lie under a path."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from contourpy import contour_generator

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Mark, Note, Shade, floats
from app.running.experiment import Experiment, Result, Stream
from app.topics.perceptron.disc import boundaries
from app.topics.perceptron.downhill_path import LOSS_READS, Downhill, loss_of
from numerics.arrays import Floats
from numerics.perceptron.losses import Loss, LossName
from numerics.perceptron.small import direction, wedge_edges

# The cells along each side. A smooth loss needs few, and one with cliffs needs many.
_CELLS: dict[LossName, int] = {"logistic": 48, "perceptron": 80, "mistakes": 160}
_CONTOURS = 9
_NARROWEST_NUMBERED = 0.2  # the angle of a wedge that has room for its number


@dataclass(frozen=True, eq=False)
class LossMap(Result):
    marks: tuple[Mark, ...]


def _contours(places: Floats, shades: Floats) -> Curve:
    generator = contour_generator(places, places, shades, line_type="Separate")
    levels = np.arange(1, _CONTOURS + 1) / (_CONTOURS + 1)
    gap = np.full((1, 2), np.nan)
    pieces = [gap, gap]
    for level in levels:
        lines: Any = generator.lines(level)
        for line in lines:
            pieces += [line, gap]
    x, y = np.vstack(pieces).T
    return Curve("contours", "grey", x, y, weight=0.3, opacity=0.7, guide=True)


def _wedges(loss: Loss, reach: float) -> list[Mark]:
    """The lines at which the count of mistakes changes, and the count in each wide wedge."""
    lines = boundaries(loss.signed_inputs, radius=1.5 * reach)
    marks: list[Mark] = [Curve("cliffs", "grey", *lines, weight=0.3, opacity=0.7, guide=True)]
    starts, widths = wedge_edges(loss.signed_inputs)
    middles = (starts + widths / 2)[widths > _NARROWEST_NUMBERED]
    for place in 0.6 * reach * direction(middles):
        count = str(loss.mistakes(place))
        marks.append(Note("counts", "ink", place[:1], place[1:], count))
    return marks


def _compute(lab: Lab) -> Stream[LossMap]:
    loss = loss_of(lab)
    reach = lab[Downhill.reach]
    cells = _CELLS[loss.name] // 2 if lab.draft else _CELLS[loss.name]
    edges = np.linspace(-reach, reach, cells + 1)
    places = (edges[1:] + edges[:-1]) / 2
    heights = loss.height(np.stack(np.meshgrid(places, places), axis=-1))
    # The root spaces the contours of a round bowl evenly.
    shades = np.sqrt((heights - heights.min()) / (np.ptp(heights) or 1))
    sides = floats(-reach, reach)
    shade = Shade("loss", "ink", sides, sides, shades, colour_map="ink", opacity=0.3)
    lines = _wedges(loss, reach) if loss.name == "mistakes" else [_contours(places, shades)]
    yield LossMap(lab, {}, (shade, *lines))


LOSS_MAP = Experiment("loss-map", (*LOSS_READS, Downhill.reach, Shared.draft), _compute)
