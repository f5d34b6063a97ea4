"""The plane of all lines. A line (a, b) is a point here, and a data point is a line."""

from dataclasses import dataclass

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.plotting.globe import projected
from app.plotting.marks import Area, Curve, Dots, Mark, Shade, floats, segments, staircase
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES, cut_curve
from app.running.experiment import Experiment, Stream
from app.scenes.needs import Needs
from app.scenes.scene import Command, Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.line_learner.curves import CURVES_VIEW
from app.topics.line_learner.data_square import (
    LINE_POINTS,
    SQUARE_EXTRAS,
    SQUARE_VIEW,
    true_weights,
)
from app.topics.line_learner.fewest_errors import LINE_BEST, PRIOR_ADVICE
from app.topics.line_learner.globe import (
    MOST_CUTS,
    POSTERIOR_GLOBE,
    PosteriorGlobe,
    globe_plot,
    star,
)
from app.topics.line_learner.posterior import (
    LINE_POSTERIOR,
    POSTERIOR_READS,
    Posterior,
    posterior_columns,
    posterior_lines,
    split,
)
from app.topics.line_learner.prior import (
    PriorComponents,
    allows_any_line,
    prior_of,
)
from app.topics.line_learner.settings import (
    DATA_CONTROLS,
    FEEDING,
    TAB,
    LineAxes,
    LineLearner,
    Square,
)
from app.words import rounded, with_minus
from numerics.arrays import Floats, Integers
from numerics.line import landscape
from numerics.line.lines import Lines
from numerics.line.prior import Prior

MAP_SIZE, DRAFT_MAP_SIZE = 144, 48

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class PosteriorMap(Posterior):
    weight: Floats  # over the (a, b) plane, or a density over b where the slope is fixed
    slopes: Range
    intercepts: Range


def _window(draws: Floats, whole: Range, zoom: bool) -> Range:
    """The range to map: all of it, or the bulk of the draws with a margin."""
    if not zoom:
        return whole
    low, high = np.quantile(draws, [0.005, 0.995])
    margin = max(0.4 * (high - low), 1e-6)
    near = max(low - margin, whole[0]), min(high + margin, whole[1])
    return near if near[0] < near[1] else whole


def _map(lab: Lab, seen: Integers, lines: Lines) -> tuple[Floats, Range, Range]:
    prior, zoom = prior_of(lab), lab[LineLearner.zoom]
    assert isinstance(prior, Prior)
    given = *lab.points.labelled(lab.noise, seen), prior, lab[LineLearner.beta]
    (low, high), size = prior.intercept.bulk, DRAFT_MAP_SIZE if lab.draft else MAP_SIZE
    if prior.fixed_slope:
        intercepts = _window(lines.intercept, (min(low, 0), max(high, 1)), zoom)
        edges = np.linspace(*intercepts, 101 if lab.draft else 401)
        return landscape.intercept_posterior(*given, edges), prior.slope, intercepts
    window = _window(lines.slope, prior.slope, zoom), _window(lines.intercept, (low, high), zoom)
    if np.histogram(lines.slope, size, window[0])[0].max() > len(lines.slope) / 4:
        # A sliver, which the map's columns could step over. The draws cannot miss it.
        counts = np.histogram2d(lines.intercept, lines.slope, size, window[::-1])[0]
        return counts / max(counts.max(), 1), *window
    return landscape.posterior_map(*given, *window, size), *window


def compute(lab: Lab) -> Stream[PosteriorMap]:
    lines = yield from posterior_lines(lab)
    yield PosteriorMap(lab, posterior_columns(lab, lines), lines, *_map(lab, split(lab)[0], lines))


POSTERIOR_MAP = Experiment("posterior-map", (*POSTERIOR_READS, LineLearner.zoom), compute)


def cuts(lab: Lab, x: Floats, y: Floats, height: float = np.inf) -> tuple[Floats, Floats]:
    """The lines b = y − ax through the given points; at a fixed slope, one value of b each."""
    low, high = lab[PriorComponents.slope]
    if low == high:
        return segments(y - low * x, 0, y - low * x, height)
    return segments(low, y - low * x, high, y - high * x)


def _cuts(lab: Lab, height: float, opacity: float) -> list[Mark]:
    seen = split(lab)[0]
    if len(seen) > MOST_CUTS:
        return []
    x, y, labels = lab.points.labelled(lab.noise, seen)
    return [
        cut_curve(colour, *cuts(lab, x[labels == label], y[labels == label], height), opacity)
        for label, (colour, _) in CLASSES.items()
    ]


def _over_the_plane(lab: Lab, posterior: PosteriorMap) -> tuple[Axis, Axis, list[Mark]]:
    slopes, intercepts = floats(*posterior.slopes), floats(*posterior.intercepts)
    image = slopes, intercepts, posterior.weight
    marks = [
        Shade("weight", "gibbs", *image, opacity=0.85, label="Probability", colour_map="weight"),
        *_cuts(posterior.lab, height=np.inf, opacity=0.45),
    ]
    if "gibbs" in lab[Square.overlays]:
        marks.append(Dots("gibbs", "ink", *posterior.gibbs_lines[:2], size=0.35, label="Gibbs"))
    if "truth" in lab[Square.overlays] and lab.points.generated:
        marks.append(star(*map(floats, lab[Data.true_line])))
    return Axis("Slope a", *slopes), Axis("Intercept b", *intercepts), marks


def _over_the_intercept(posterior: PosteriorMap) -> tuple[Axis, Axis, list[Mark]]:
    edges = np.linspace(*posterior.intercepts, len(posterior.weight) + 1)
    outline = staircase(edges, posterior.weight / max(posterior.weight.max(), 1e-300))
    marks = [
        Area("weight", "gibbs", *outline, opacity=0.4),
        Curve("weight", "gibbs", *outline, weight=0.7, label="Probability"),
        *_cuts(posterior.lab, height=0.12, opacity=1),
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
        marks.append(star(*projected(globe.frame, true_weights(lab))))
    return globe_plot(globe, "All lines", marks, _caption(globe.lab, "a circle"))


def needs(lab: Lab) -> Needs:
    return {"posterior": (POSTERIOR_GLOBE if allows_any_line(lab) else POSTERIOR_MAP).of(lab)}


def draw(lab: Lab, posterior: PosteriorMap | PosteriorGlobe) -> Plot:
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


PLANE_VIEW = View("line-plane", draw, needs, pointer="lines")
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
    timeline=FEEDING,
)
TOPIC = Topic(
    commands=(
        Command(LINE_POINTS, "the labelled points, in their own units", SQUARE_VIEW),
        Command(LINE_POSTERIOR, "lines drawn from the posterior", PLANE_VIEW, PRIOR_ADVICE),
        Command(LINE_BEST, "the best line, and its errors", SQUARE_VIEW),
    ),
    scenes=(SCENE,),
)
