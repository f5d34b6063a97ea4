"""The data square: the points, and over them what the posterior makes of them."""

from dataclasses import dataclass, replace

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.model.settings import Settings
from app.plotting.marks import Curve, Mark, Shade, floats
from app.plotting.plot import Offer, Plot
from app.plotting.points import (
    across,
    boxed,
    named_point_columns,
    point_columns,
    point_marks,
    square_axes,
)
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs
from app.scenes.view import View
from app.topics.line_learner.fewest_errors import FEWEST, Fewest
from app.topics.line_learner.fits import FITS, Fits, LineRules
from app.topics.line_learner.posterior import (
    LINE_POSTERIOR,
    POSTERIOR_READS,
    Posterior,
    boundary_of,
    posterior_lines,
    split,
)
from app.topics.line_learner.prior import (
    LinePrior,
    allows_any_line,
)
from app.topics.line_learner.settings import LineLearner, Square
from app.words import counted, percent, rounded, shortened
from numerics.arrays import Floats
from numerics.line.lines import Lines
from numerics.line.vote import volume_ratio, vote, vote_for_labels, vote_map


def _line_points(lab: Lab) -> Stream[Result]:
    yield Result(lab, point_columns(lab))


@dataclass(frozen=True, eq=False)
class VoteMap(Result):
    positive: Floats  # the share of the vote, indexed [y, x]


def _vote_map(lab: Lab) -> Stream[VoteMap]:
    lines = yield from posterior_lines(lab)
    yield VoteMap(lab, {}, vote_map(lines, 32 if lab.draft else 64))


def _boundary(lab: Lab) -> Stream[Result]:
    lines = yield from posterior_lines(lab)
    x, y = boundary_of(lab, lines, len(split(lab)[0]))
    yield Result(lab, {"x": x, "y": y})


LINE_POINTS = Experiment("line-points", (Shared.points, Shared.noise), _line_points)
VOTE_MAP = Experiment("vote-map", POSTERIOR_READS, _vote_map)
BOUNDARY = Experiment("bayes-boundary", POSTERIOR_READS, _boundary)


def vote_shade(positive: Floats) -> Shade:
    return Shade(
        "vote", "positive", floats(0, 1), floats(0, 1), positive, opacity=0.3, colour_map="vote"
    )


def bayes_curve(x: Floats, y: Floats) -> Curve:
    return Curve("bayes", "bayes", x, y, weight=1.3, label="Bayes")


def true_weights(lab: Lab) -> Floats:
    return Lines(*map(floats, lab[Data.true_line])).weights


def _overlays(
    lab: Lab, posterior: Posterior | None, votes: VoteMap | None, boundary: Result | None
) -> list[Mark]:
    marks: dict[str, Mark] = {}
    if votes:
        marks["vote"] = vote_shade(votes.positive)
    if posterior:
        lines = across(posterior.gibbs_lines.weights)
        marks["gibbs"] = Curve("gibbs", "gibbs", *lines, weight=0.5, label="Gibbs lines")
    if boundary:
        marks["bayes"] = bayes_curve(boundary["x"], boundary["y"])
    if lab.points.generated:
        line = across(true_weights(lab))
        marks["truth"] = Curve("truth", "ink", *line, dash="dashed", weight=0.7, label="True line")
    return [mark for name, mark in marks.items() if name in lab[Square.overlays]]


def _next_point(posterior: Posterior) -> str:
    lab = posterior.lab
    seen, unseen = split(lab)
    if not len(unseen):
        return ""
    share = vote_for_labels(posterior.lines, *lab.points.labelled(lab.noise, unseen[:1]))[0]
    verdict = "predicts it" if share > 0.5 else "gets it wrong"
    tied_everywhere = allows_any_line(lab) and not (len(seen) and lab[LineLearner.beta])
    if round(100 * share) == 50 or tied_everywhere:
        share, verdict = 0.5, "must guess"
    votes = f"{percent(share)} of the vote"
    return f"After {len(seen)}, the next point's class has {votes}: Bayes {verdict}."


def what_if(posterior: Posterior, x: float, y: float) -> str:
    """What a point at the pointer would do, as either class."""
    points, beta = posterior.lab.points, posterior.lab[LineLearner.beta]
    positive = vote(posterior.lines, floats(x), floats(y))
    rows = [
        f"{shortened(points.class_name(label))}: {percent(share[0])} of the vote, "
        f"Y = {rounded(volume_ratio(share, beta)[0], 2)}"
        for label, share in ((1, positive), (-1, 1 - positive))
    ]
    return "\n".join([*rows, f"Y is at least exp(−2β) = {rounded(np.exp(-2 * beta), 2)}"])


def with_advice(plot: Plot, best: Fewest | None) -> Plot:
    """Say where the prior misses a much better line, and offer the prior that cannot."""
    if best and best.warning and not plot.notice:
        offer = Offer("Allow any line", LinePrior.prior.to("any"))
        return replace(plot, notice=best.warning, offer=offer)
    return plot


def needs(lab: Lab) -> Needs:
    shown, stepping = lab[Square.overlays], lab[SeenPoints.seen] is not None
    return {
        "posterior": LINE_POSTERIOR.of(lab, True) if "gibbs" in shown or stepping else None,
        "votes": VOTE_MAP.of(lab, optional=True) if "vote" in shown else None,
        "boundary": BOUNDARY.of(lab, optional=True) if "bayes" in shown else None,
        "fits": FITS.of(lab, optional=True) if lab[LineRules.shown] else None,
        "best": FEWEST.of(lab, optional=True),
    }


def _readout(lab: Lab, best: Fewest | None) -> list[str]:
    flipped = len(lab.points.flipped(lab.noise))
    phrases = [counted(len(lab.points), "point") + (f", {flipped} flipped" if flipped else "")]
    if best and lab.points:
        allowed, anywhere = best["errors_prior"][0], best["errors_any"][0]
        if anywhere < allowed:
            phrases.append(f"the prior's best line makes {counted(allowed, 'error')}")
        phrases.append(f"the best of all lines makes {counted(anywhere, 'error')}")
    return phrases


def draw(
    lab: Lab,
    posterior: Posterior | None,
    votes: VoteMap | None,
    boundary: Result | None,
    fits: Fits | None,
    best: Fewest | None,
) -> Plot:
    (seen, unseen), hidden = split(lab), lab[Square.hide_unseen]
    marks = [
        *_overlays(lab, posterior, votes, boundary),
        *(fits.curves if fits else ()),
        *point_marks(lab, seen, hidden and len(unseen) > 0),
        *([boxed(lab, unseen[:1], "next", "Next")] if len(unseen) else ()),
    ]
    caption = _next_point(posterior) if posterior and not hidden else ""
    if not lab.points:
        caption = "There are no points yet, so the prior is all there is."
    plot = Plot(
        "The data",
        *square_axes(lab),
        tuple(marks),
        caption=caption,
        columns=point_columns(lab),
        named_columns=named_point_columns(lab),
        square=True,
        hint="" if lab.points and caption else "Click in the square to add a point.",
        readout=(*_readout(lab, best), *(fits.phrases if fits else ())),
    )
    return with_advice(plot, best)


# Every scene with this view has these under More.
SQUARE_EXTRAS: Settings = Square.hide_unseen, LineRules.shown, LineRules.passes, LineRules.penalty
SQUARE_VIEW = View(
    "line-points",
    draw,
    needs,
    pointer="points",
    pointer_needs=lambda lab: {"posterior": LINE_POSTERIOR.of(lab)},
)
