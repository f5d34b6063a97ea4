"""Under the prior `any`, the map of all lines is a globe, turned to face the posterior."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.model.lab import Lab
from app.plotting.globe import ball, frame_facing, great_circles, pixels, projected
from app.plotting.marks import Curve, Dots, Mark, Shade, floats
from app.plotting.plot import Axis, Plot
from app.plotting.shapes import arc
from app.running.experiment import Experiment, Stream
from app.topics.line_learner.cuts import bounding_cuts, cut_marks
from app.topics.line_learner.posterior import (
    POSTERIOR_READS,
    Posterior,
    posterior_columns,
    posterior_lines,
    seen_and_unseen,
)
from app.topics.line_learner.settings import LineLearner
from numerics.arrays import Floats, Integers
from numerics.line.lines import inputs_of
from numerics.perceptron.small import count_errors
from numerics.quantiles import quantiles

RIM_MARGIN = 1.02  # the axes reach this much further than the map
_MAGNIFICATIONS = np.outer([1, 10, 100, 1000], [1, 1.5, 2, 3, 5, 7]).ravel()
_DRAWS_CHECKED = 32  # their errors tell which lines are likely
_VISIBLE_SHARE = 0.001  # of the pixels; a smaller region hides under the cuts that bound it


@dataclass(frozen=True, eq=False)
class PosteriorGlobe(Posterior):
    frame: Floats
    reach: float  # of the map, from its middle; the whole globe has 1
    probability: Floats  # relative to the likeliest region that can be seen, and at most 1
    bounds: NDArray[np.bool_]  # which of the points seen bound the most probable lines

    def places(self, weights: Floats) -> tuple[Floats, Floats]:
        """Where these lines lie on the map. NaN for those that it does not show."""
        x, y = projected(self.frame, weights)
        outside = np.hypot(x, y) > self.reach
        return np.where(outside, np.nan, x), np.where(outside, np.nan, y)


def _reach_of(frame: Floats, draws: Floats) -> float:
    """How far the map must reach to hold nearly all of the draws, with a margin.

    It moves in steps, so that the map holds still while a point is dragged a little.
    """
    off_centre = np.fmin(np.hypot(*projected(frame, draws)), 1)  # the far side counts as the rim
    needed = np.clip(1.25 * quantiles(off_centre, 0.99), 1e-4, 1)
    return 1 / float(_MAGNIFICATIONS[1 / needed >= _MAGNIFICATIONS].max())


def _errors_at_full_shade(of_draws: Integers, of_pixels: Integers) -> float:
    """Lines with at most this many errors get the full colour.

    The very best lines may fill too few pixels to be seen. The next best then get the full
    colour too, as long as the draws show that they are likely.
    """
    visible = np.sort(of_pixels)[int(_VISIBLE_SHARE * (len(of_pixels) - 1))]
    likely = np.sort(of_draws)[int(0.9 * (len(of_draws) - 1))]
    return float(max(min(visible, likely), of_pixels.min()))


def compute(lab: Lab) -> Stream[PosteriorGlobe]:
    lines = yield from posterior_lines(lab)
    draws = lines.weights
    mean = draws.mean(axis=0)
    # A posterior that is spread all round has no front. Then the level lines are shown.
    frame = frame_facing(mean if np.linalg.norm(mean) > 0.2 else floats(0, 1, 0))
    reach = _reach_of(frame, draws) if lab[LineLearner.zoom] else 1.0

    seen, _ = seen_and_unseen(lab)
    x, y, labels = lab.points.labelled(lab.noise, seen)
    size = 300 if len(seen) <= 200 else 150
    inside, at_pixels = pixels(frame, 48 if lab.draft else size, reach)
    checked = np.vstack([draws[:_DRAWS_CHECKED], at_pixels])
    errors = yield from count_errors(checked, inputs_of(x, y), labels)
    of_draws, of_pixels = np.split(errors, [_DRAWS_CHECKED])
    extra_errors = np.maximum(of_pixels - _errors_at_full_shade(of_draws, of_pixels), 0)
    probability = np.zeros(inside.shape)
    probability[inside] = np.exp(-2 * lab[LineLearner.beta] * extra_errors)
    columns = posterior_columns(lab, lines)
    yield PosteriorGlobe(lab, columns, lines, frame, reach, probability, bounding_cuts(lab, lines))


POSTERIOR_GLOBE = Experiment("posterior-globe", (*POSTERIOR_READS, LineLearner.zoom), compute)


def _cuts(globe: PosteriorGlobe) -> list[Mark]:
    pieces = 2 + int(globe.reach * (8 if globe.lab.draft else 30))

    def circles(x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return great_circles(globe.frame, inputs_of(x, y), globe.reach, pieces)

    return cut_marks(globe.lab, circles, globe.bounds)


def probability_shade(x_edges: Floats, y_edges: Floats, probability: Floats) -> Shade:
    return Shade(
        "weight",
        "gibbs",
        x_edges,
        y_edges,
        probability,
        opacity=0.45,
        label="Probability",
        colour_map="weight",
    )


def true_line_star(x: Floats, y: Floats) -> Dots:
    return Dots("truth", "ink", x, y, shape="star", size=1.6, label="Truth")


def globe_plot(globe: PosteriorGlobe, title: str, marks: list[Mark]) -> Plot:
    """The whole globe with its rim, or a round patch of it."""
    reach = globe.reach
    edges = floats(-reach, reach)
    axis = Axis("", *(RIM_MARGIN * edges))
    if reach == 1:
        outline = ball()
        subtitle = "the whole globe"
    else:
        outline = [Curve("frame", "grey", *arc(0, 2 * np.pi, reach), weight=0.5, guide=True)]
        subtitle = f"a patch of the globe, magnified {1 / reach:,g} times"
    return Plot(
        title,
        axis,
        axis,
        (probability_shade(edges, edges, globe.probability), *outline, *_cuts(globe), *marks),
        columns=globe.columns,
        square=True,
        bare=True,
        subtitle=subtitle,
        globe=globe.frame,
    )
