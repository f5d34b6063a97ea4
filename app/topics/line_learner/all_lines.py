"""The plot Map of all lines, which shows the posterior.

On that map a line (a, b) is a point, and a data point is a line. Under the prior `any` the map is
a globe instead, which globe_of_lines.py makes.
"""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from app.model.lab import Lab
from app.model.layouts import Data
from app.plotting.marks import Area, Curve, Dots, Mark, Shade, floats, staircase
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Request, Stream
from app.scenes.learners import GIBBS
from app.scenes.motion import Frames, Shown, partly_drawn, progress
from app.scenes.needs import Need, Needs
from app.scenes.view import View
from app.topics.line_learner.cuts import bounding_cuts, cut_marks, cuts_in_plane
from app.topics.line_learner.globe_of_lines import (
    POSTERIOR_GLOBE,
    PosteriorGlobe,
    globe_plot,
    probability_shade,
    true_line_star,
)
from app.topics.line_learner.posterior import (
    POSTERIOR_READS,
    Posterior,
    posterior_columns,
    posterior_lines,
    seen_and_unseen,
)
from app.topics.line_learner.prior import (
    PriorComponents,
    allows_any_line,
    prior_of,
)
from app.topics.line_learner.settings import LineLearner, Square
from app.topics.line_learner.the_data import (
    true_weights,
)
from app.topics.line_learner.tools import LinePicker
from app.words import rounded, with_minus
from numerics.arrays import Floats
from numerics.line import landscape
from numerics.line.lines import Lines
from numerics.line.prior import Prior
from numerics.quantiles import quantiles

MAP_SIZE = 144
DRAFT_MAP_SIZE = 40

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class PosteriorMap(Posterior):
    weight: Floats  # over the (a, b) plane, or a density over b where the slope is fixed
    slopes: Range
    intercepts: Range
    bounds: NDArray[np.bool_]  # which of the points seen bound the most probable lines


def _range_to_map(lab: Lab, draws: Floats, whole: Range) -> Range:
    """The whole range, or the bulk of the draws with a margin.

    Its ends move in steps, so that the map mostly holds still during a drag.
    """
    if not lab[LineLearner.zoom]:
        return whole
    low, high = quantiles(draws, [0.005, 0.995])
    margin = max(0.25 * (high - low), 1e-6)
    step = 2.0 ** math.ceil(math.log2(margin))
    low = step * math.floor((low - margin) / step)
    high = step * math.ceil((high + margin) / step)
    near = max(low, whole[0]), min(high, whole[1])
    return near if near[0] < near[1] else whole


def _map(lab: Lab, lines: Lines) -> tuple[Floats, Range, Range]:
    """The weights, and the slopes and intercepts that they cover."""
    prior = prior_of(lab)
    assert isinstance(prior, Prior)
    seen, _ = seen_and_unseen(lab)
    given = *lab.points.labelled(lab.noise, seen), prior, lab[LineLearner.beta]
    low, high = prior.intercept.bulk
    if prior.fixed_slope:
        intercepts = _range_to_map(lab, lines.intercept, (min(low, 0), max(high, 1)))
        edges = np.linspace(*intercepts, 101 if lab.draft else 401)
        return landscape.intercept_posterior(*given, edges), prior.slope, intercepts

    size = DRAFT_MAP_SIZE if lab.draft else MAP_SIZE
    slopes = _range_to_map(lab, lines.slope, prior.slope)
    intercepts = _range_to_map(lab, lines.intercept, (low, high))
    draws_by_column, _ = np.histogram(lines.slope, size, slopes)
    if draws_by_column.max() > len(lines.slope) / 4:
        # So narrow a posterior could fall between the map's columns. Count the draws instead.
        counts = np.histogram2d(lines.intercept, lines.slope, size, (intercepts, slopes))[0]
        return counts / max(counts.max(), 1), slopes, intercepts
    return landscape.posterior_map(*given, slopes, intercepts, size), slopes, intercepts


def compute(lab: Lab) -> Stream[PosteriorMap]:
    lines = yield from posterior_lines(lab)
    columns = posterior_columns(lab, lines)
    yield PosteriorMap(lab, columns, lines, *_map(lab, lines), bounding_cuts(lab, lines))


POSTERIOR_MAP = Experiment("posterior-map", (*POSTERIOR_READS, LineLearner.zoom), compute)


def _gibbs_dots(x: Floats, y: Floats) -> Dots:
    return Dots("gibbs", GIBBS.colour, x, y, shape=GIBBS.shape, size=0.7, label="Gibbs lines")


def _over_the_plane(lab: Lab, posterior: PosteriorMap) -> tuple[Axis, Axis, list[Mark]]:
    slopes = floats(*posterior.slopes)
    intercepts = floats(*posterior.intercepts)
    marks = [
        probability_shade(slopes, intercepts, posterior.weight),
        *cut_marks(posterior.lab, partial(cuts_in_plane, posterior.lab), posterior.bounds),
    ]
    if "gibbs" in lab[Square.overlays]:
        marks.append(_gibbs_dots(*posterior.gibbs_lines[:2]))
    if "truth" in lab[Square.overlays] and lab.has_true_line:
        marks.append(true_line_star(*map(floats, lab[Data.true_line])))
    return Axis("Slope a", *slopes), Axis("Intercept b", *intercepts), marks


def _over_the_intercept(posterior: PosteriorMap) -> tuple[Axis, Axis, list[Mark]]:
    edges = np.linspace(*posterior.intercepts, len(posterior.weight) + 1)
    outline = staircase(edges, posterior.weight / max(posterior.weight.max(), 1e-300))
    ticks = partial(cuts_in_plane, posterior.lab, height=0.12)
    marks = [
        Area("weight", "gibbs", *outline, opacity=0.4),
        Curve("weight", "gibbs", *outline, weight=0.7, label="Probability"),
        *cut_marks(posterior.lab, ticks, np.ones_like(posterior.bounds)),
    ]
    name = f"At the slope a = {posterior.lab[PriorComponents.slope][0]:g}, intercept b"
    return Axis(with_minus(name), edges[0], edges[-1]), Axis("Relative density", 0, 1.05), marks


def _on_a_flat_map(lab: Lab, posterior: PosteriorMap) -> Plot:
    fixed = prior_of(posterior.lab).fixed_slope
    x, y, marks = _over_the_intercept(posterior) if fixed else _over_the_plane(lab, posterior)
    subtitle = "y = ax + b in the unit square"
    return Plot(
        "Map of all lines", x, y, tuple(marks), columns=posterior.columns, subtitle=subtitle
    )


def _on_the_globe(lab: Lab, globe: PosteriorGlobe) -> Plot:
    marks: list[Mark] = []
    if "gibbs" in lab[Square.overlays]:
        marks.append(_gibbs_dots(*globe.places(globe.gibbs_lines.weights)))
    if "truth" in lab[Square.overlays] and lab.has_true_line:
        marks.append(true_line_star(*globe.places(true_weights(lab))))
    return globe_plot(globe, "Map of all lines", marks)


def _ask_for_map(lab: Lab) -> Request[PosteriorMap] | Request[PosteriorGlobe]:
    return POSTERIOR_GLOBE.of(lab) if allows_any_line(lab) else POSTERIOR_MAP.of(lab)


class MapNeeds(Needs):
    posterior: Need[PosteriorMap | PosteriorGlobe] = Need(_ask_for_map, waits=True)


def draw(lab: Lab, given: MapNeeds) -> Plot:
    posterior = given.posterior
    if isinstance(posterior, PosteriorGlobe):
        plot = _on_the_globe(lab, posterior)
    else:
        plot = _on_a_flat_map(lab, posterior)
    beta = posterior.lab[LineLearner.beta]
    caption = "Each place on the map is a line, and the points' cuts leave the likely ones green."
    if not beta:
        caption = "Each place on the map is a line, and at β = 0 the green prior is never cut."
    kept = Value("A mistake multiplies a line's probability by", rounded(np.exp(-2 * beta), 2))
    return replace(plot, caption=caption, coloured_words={"green": "gibbs"}, values=(kept,))


def cutting(before: Shown, after: Shown) -> Frames | None:
    """The next point's cut is drawn across a flat map, and then its wrong side fades.

    There is no motion where the map takes a new frame to follow the posterior.
    """
    old, new = before.plot, after.plot
    if (old.x, old.y) != (new.x, new.y) or old.bare or not (old.shaded and new.shaded):
        return None
    seen, _ = seen_and_unseen(after.lab)
    added = np.setxor1d(seen, seen_and_unseen(before.lab)[0])
    if before.lab.points != after.lab.points or len(added) != 1 or added[0] not in seen:
        return None
    old_shade, *old_marks = old.marks
    new_shade, *new_marks = new.marks
    assert isinstance(old_shade, Shade) and isinstance(new_shade, Shade)
    if old_shade.values.shape != new_shade.values.shape:  # one of them is a draft
        return None
    points = after.lab.points
    cut = Curve("new-cut", "ink", *cuts_in_plane(after.lab, points.x[added], points.y[added]))

    def marks_at(time: float) -> list[Mark]:
        faded = progress(time, 0.4, 0.85)
        values = (1 - faded) * old_shade.values + faded * new_shade.values
        drawn = partly_drawn(cut, progress(time, 0, 0.4))
        return [
            replace(new_shade, values=values),
            *(old_marks if faded < 0.5 else new_marks),
            replace(drawn, opacity=1 - progress(time, 0.85, 1)),
        ]

    return marks_at


PLANE_VIEW = View(
    "line-plane",
    draw,
    MapNeeds,
    label="Map of all lines",
    tool=LinePicker(seen_only=True),
    motion=cutting,
)
