"""The scene Points and lines, and its map of all lines.

On that map a line (a, b) is a point, and a data point is a line. Under the prior `any` the map is
a globe instead, which globe.py makes.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.plotting.globe import projected
from app.plotting.marks import Area, Curve, Dots, Mark, floats, staircase
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Request, Stream
from app.scenes.needs import Need, Needs
from app.scenes.scene import Command, Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.line_learner.curves import CURVES_VIEW
from app.topics.line_learner.cuts import cut_marks, cuts_in_plane
from app.topics.line_learner.data_square import (
    LINE_POINTS,
    SQUARE_EXTRAS,
    SQUARE_VIEW,
    true_weights,
)
from app.topics.line_learner.fewest_errors import LINE_BEST, PRIOR_ADVICE
from app.topics.line_learner.globe import (
    POSTERIOR_GLOBE,
    PosteriorGlobe,
    globe_plot,
    probability_shade,
    true_line_star,
)
from app.topics.line_learner.posterior import (
    LINE_POSTERIOR,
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
from app.topics.line_learner.settings import (
    DATA_CONTROLS,
    POINT_BY_POINT,
    TAB,
    LineAxes,
    LineLearner,
    Square,
)
from app.topics.line_learner.tools import LinePicker
from app.words import rounded, with_minus
from numerics.arrays import Floats
from numerics.line import landscape
from numerics.line.lines import Lines
from numerics.line.prior import Prior

MAP_SIZE = 144
DRAFT_MAP_SIZE = 48

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class PosteriorMap(Posterior):
    weight: Floats  # over the (a, b) plane, or a density over b where the slope is fixed
    slopes: Range
    intercepts: Range


def _range_to_map(lab: Lab, draws: Floats, whole: Range) -> Range:
    """The whole range, or the bulk of the draws with a margin."""
    if not lab[LineLearner.zoom]:
        return whole
    low, high = np.quantile(draws, [0.005, 0.995])
    margin = max(0.4 * (high - low), 1e-6)
    near = max(low - margin, whole[0]), min(high + margin, whole[1])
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
    yield PosteriorMap(lab, posterior_columns(lab, lines), lines, *_map(lab, lines))


POSTERIOR_MAP = Experiment("posterior-map", (*POSTERIOR_READS, LineLearner.zoom), compute)


def _over_the_plane(lab: Lab, posterior: PosteriorMap) -> tuple[Axis, Axis, list[Mark]]:
    slopes = floats(*posterior.slopes)
    intercepts = floats(*posterior.intercepts)
    marks = [
        probability_shade(slopes, intercepts, posterior.weight),
        *cut_marks(posterior.lab, partial(cuts_in_plane, posterior.lab), opacity=0.45),
    ]
    if "gibbs" in lab[Square.overlays]:
        marks.append(Dots("gibbs", "ink", *posterior.gibbs_lines[:2], size=0.35, label="Gibbs"))
    if "truth" in lab[Square.overlays] and lab.points.generated:
        marks.append(true_line_star(*map(floats, lab[Data.true_line])))
    return Axis("Slope a", *slopes), Axis("Intercept b", *intercepts), marks


def _over_the_intercept(posterior: PosteriorMap) -> tuple[Axis, Axis, list[Mark]]:
    edges = np.linspace(*posterior.intercepts, len(posterior.weight) + 1)
    outline = staircase(edges, posterior.weight / max(posterior.weight.max(), 1e-300))
    marks = [
        Area("weight", "gibbs", *outline, opacity=0.4),
        Curve("weight", "gibbs", *outline, weight=0.7, label="Probability"),
        *cut_marks(posterior.lab, partial(cuts_in_plane, posterior.lab, height=0.12), opacity=1),
    ]
    name = f"At the slope a = {posterior.lab[PriorComponents.slope][0]:g}, intercept b"
    return Axis(with_minus(name), edges[0], edges[-1]), Axis("Relative density", 0, 1.05), marks


def _caption(lab: Lab, cut: str) -> str:
    kept = np.exp(-2 * lab[LineLearner.beta])
    return (
        f"Each place on the map is a line, and each data point is {cut} that cuts them in two. "
        f"Lines on its wrong side keep exp(−2β) = {rounded(kept, 2)} of their probability."
    )


def _on_the_globe(lab: Lab, globe: PosteriorGlobe) -> Plot:
    marks: list[Mark] = []
    if "gibbs" in lab[Square.overlays]:
        where = projected(globe.frame, globe.gibbs_lines.weights)
        marks.append(Dots("gibbs", "ink", *where, size=0.35, label="Gibbs"))
    if "truth" in lab[Square.overlays] and lab.points.generated:
        marks.append(true_line_star(*projected(globe.frame, true_weights(lab))))
    return globe_plot(globe, "All lines", marks, _caption(globe.lab, "a circle"))


def _ask_for_map(lab: Lab) -> Request[PosteriorMap] | Request[PosteriorGlobe]:
    return POSTERIOR_GLOBE.of(lab) if allows_any_line(lab) else POSTERIOR_MAP.of(lab)


class MapNeeds(Needs):
    posterior: Need[PosteriorMap | PosteriorGlobe] = Need(_ask_for_map, waits=True)


def draw(lab: Lab, given: MapNeeds) -> Plot:
    posterior = given.posterior
    if isinstance(posterior, PosteriorGlobe):
        return _on_the_globe(lab, posterior)
    fixed = prior_of(posterior.lab).fixed_slope
    x, y, marks = _over_the_intercept(posterior) if fixed else _over_the_plane(lab, posterior)
    caption = _caption(posterior.lab, "a tick" if fixed else "a line")
    subtitle = "y = ax + b in the unit square"
    return Plot(
        "All lines",
        x,
        y,
        tuple(marks),
        caption=caption,
        columns=posterior.columns,
        subtitle=subtitle,
    )


PLANE_VIEW = View("line-plane", draw, MapNeeds, tool=LinePicker(seen_only=True))
SCENE = Scene(
    "planes",
    "Points and lines",
    TAB,
    question="Which lines fit my points?",
    group="first steps",
    layout=Layout(
        ((SQUARE_VIEW, PLANE_VIEW), (SQUARE_VIEW, CURVES_VIEW)), captions=(SQUARE_VIEW, PLANE_VIEW)
    ),
    controls=Controls(
        (LineLearner.beta, Shared.noise, SeenPoints.seen, Square.overlays, LineLearner.zoom),
        more=(
            *DATA_CONTROLS,
            *SQUARE_EXTRAS,
            LineLearner.other_betas,
            LineAxes.m_max,
            LineLearner.method,
            LineLearner.lines,
            LineLearner.m,
        ),
    ),
    leads_to=("line-rule",),
    timeline=POINT_BY_POINT,
)
TOPIC = Topic(
    commands=(
        Command(LINE_POINTS, "the labelled points, in their own units", SQUARE_VIEW),
        Command(LINE_POSTERIOR, "lines drawn from the posterior", PLANE_VIEW, PRIOR_ADVICE),
        Command(LINE_BEST, "the best line, and its errors", SQUARE_VIEW),
    ),
    scenes=(SCENE,),
)
