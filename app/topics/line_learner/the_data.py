"""The plot The data: a square of points, and over them what the posterior makes of them."""

from dataclasses import dataclass, replace

from app.data.seen_points import SeenPoints, asks_the_teacher
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.model.settings import Settings
from app.plotting.marks import Curve, Mark, Shade, floats
from app.plotting.plot import Offer, Plot, Value
from app.plotting.points import (
    across,
    boxed,
    named_point_columns,
    point_columns,
    point_marks,
    square_axes,
)
from app.plotting.shapes import handle
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import BAYES, LOGISTIC, POCKET
from app.scenes.navigation import while_showing
from app.scenes.needs import Needs, optional
from app.scenes.view import View, hidden_in
from app.topics.line_learner.fewest_errors import FEWEST_ERRORS, FewestErrors
from app.topics.line_learner.other_learners import FITS, RuleOnPoints
from app.topics.line_learner.posterior import (
    LINE_POSTERIOR,
    POSTERIOR_READS,
    Posterior,
    boundary_of,
    posterior_lines,
    seen_and_unseen,
)
from app.topics.line_learner.prior import LinePrior, allows_any_line
from app.topics.line_learner.settings import Conditions, LineLearner, Overlay, Square
from app.topics.line_learner.tools import PointEditorWithVote, true_line_handles
from app.words import counted, percent
from numerics.arrays import Floats
from numerics.line.lines import Lines
from numerics.line.vote import vote_for_labels, vote_map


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
    x, y = boundary_of(lab, lines, len(seen_and_unseen(lab)[0]))
    yield Result(lab, {"x": x, "y": y})


LINE_POINTS = Experiment("line-points", (Shared.points, Shared.noise), _line_points)
VOTE_MAP = Experiment("vote-map", POSTERIOR_READS, _vote_map)
BOUNDARY = Experiment("bayes-boundary", POSTERIOR_READS, _boundary)


def vote_shade(positive: Floats) -> Shade:
    return Shade(
        "vote", "positive", floats(0, 1), floats(0, 1), positive, opacity=0.3, colour_map="vote"
    )


def bayes_curve(x: Floats, y: Floats) -> Curve:
    return Curve("bayes", BAYES.colour, x, y, dash=BAYES.dash, weight=1.3, label=BAYES.label)


def true_weights(lab: Lab) -> Floats:
    return Lines(*map(floats, lab[Data.true_line])).weights


def _ask_for_posterior(lab: Lab) -> Request[Posterior] | None:
    """It gives the Gibbs lines, and the caption about the next point."""
    stepping = lab[SeenPoints.seen] is not None
    return LINE_POSTERIOR.of(lab) if stepping or "gibbs" in lab[Square.overlays] else None


class SquareNeeds(Needs):
    posterior = optional(_ask_for_posterior)
    votes = optional(lambda lab: VOTE_MAP.of(lab) if "vote" in lab[Square.overlays] else None)
    boundary = optional(lambda lab: BOUNDARY.of(lab) if "bayes" in lab[Square.overlays] else None)
    fits = optional(lambda lab: FITS.of(lab) if lab[RuleOnPoints.shown] else None)
    best = optional(FEWEST_ERRORS.of)


def _overlays(lab: Lab, given: SquareNeeds) -> list[Mark]:
    marks: dict[Overlay, Mark] = {}
    if given.votes:
        marks["vote"] = vote_shade(given.votes.positive)
    if given.posterior:
        lines = across(given.posterior.gibbs_lines.weights)
        marks["gibbs"] = Curve("gibbs", "gibbs", *lines, weight=0.5, label="Gibbs lines")
    if given.boundary:
        marks["bayes"] = bayes_curve(given.boundary["x"], given.boundary["y"])
    if lab.has_true_line:
        line = across(true_weights(lab))
        marks["truth"] = Curve("truth", "ink", *line, dash="dashed", weight=0.7, label="True line")
    return [mark for name, mark in marks.items() if name in lab[Square.overlays]]


def _describe_next_point(posterior: Posterior) -> str:
    lab = posterior.lab
    seen, unseen = seen_and_unseen(lab)
    if not len(unseen):
        return ""
    share = vote_for_labels(posterior.lines, *lab.points.labelled(lab.noise, unseen[:1]))[0]
    verdict = "predicts it" if share > 0.5 else "gets it wrong"
    tied_everywhere = allows_any_line(lab) and not (len(seen) and lab[LineLearner.beta])
    if round(100 * share) == 50 or tied_everywhere:
        share = 0.5
        verdict = "must guess"
    votes = f"{percent(share)} of the vote"
    return f"After {len(seen)}, the next point's class has {votes}: Bayes {verdict}."


def with_prior_advice(plot: Plot, best: FewestErrors | None) -> Plot:
    """Say where the prior misses a much better line, and offer the prior that cannot."""
    if best and best.warning and not plot.notice:
        offer = Offer("Allow any line", LinePrior.prior.to("any"))
        return replace(plot, notice=best.warning, offer=offer)
    return plot


def _values(lab: Lab, best: FewestErrors | None) -> list[Value]:
    flipped = len(lab.points.flipped(lab.noise))
    count = f"{len(lab.points):,}"
    values = [Value("Points", f"{count}, {flipped:,} flipped" if flipped else count)]
    if best and lab.points:
        allowed = best["errors_prior"][0]
        anywhere = best["errors_any"][0]
        values.append(Value("Best of all lines", counted(anywhere, "mistake")))
        if anywhere < allowed:
            values.append(Value("Best in the prior", counted(allowed, "mistake")))
    return values


def draw(lab: Lab, given: SquareNeeds) -> Plot:
    seen, unseen = seen_and_unseen(lab)
    hidden = lab[Square.hide_unseen]
    marks = _overlays(lab, given)
    values = _values(lab, given.best)
    if given.fits:
        marks += given.fits.curves
        values = [*given.fits.values, *values]
    marks += point_marks(lab, seen, hide_unseen=hidden and len(unseen) > 0)
    if len(unseen):
        marks.append(boxed(lab, unseen[:1], "next", label="Next"))
    can_move_truth = not asks_the_teacher(lab) and "handles" not in hidden_in("line-points", lab)
    if lab.has_true_line and "truth" in lab[Square.overlays] and can_move_truth:
        marks += handle("truth", "ink", *true_line_handles(lab), screen_only=True)
    caption = _describe_next_point(given.posterior) if given.posterior and not hidden else ""
    if not lab.points:
        caption = "There are no points yet, so the prior is all there is."
    hint = "" if lab.points and caption else "Click in the square to add a point, or drag one."
    if asks_the_teacher(lab):
        hint = "Click in the square to ask the teacher."
    plot = Plot(
        "The data",
        *square_axes(lab),
        tuple(marks),
        caption=caption,
        columns=point_columns(lab),
        named_columns=named_point_columns(lab),
        square=True,
        hint=hint,
        coloured_words={"Bayes": BAYES.colour} if "Bayes" in caption else {},
        subtitle=given.fits.equation if given.fits else "",
        values=tuple(values[:4]),
    )
    return with_prior_advice(plot, given.best)


SQUARE_VIEW = View("line-points", draw, SquareNeeds, label="The data", tool=PointEditorWithVote())

# Every scene with this view has these under More.
SQUARE_EXTRAS: Settings = (
    Square.hide_unseen,
    SeenPoints.teacher_labels,
    RuleOnPoints.shown,
    RuleOnPoints.passes,
    RuleOnPoints.penalty,
)
_is_shown = while_showing(SQUARE_VIEW)
SQUARE_CONDITIONS: Conditions = {
    Square.overlays: _is_shown,
    SeenPoints.teacher_labels: _is_shown,
    Square.hide_unseen: lambda lab: _is_shown(lab) and lab[SeenPoints.seen] is not None,
    RuleOnPoints.shown: _is_shown,
    RuleOnPoints.passes: lambda lab: _is_shown(lab) and POCKET.key in lab[RuleOnPoints.shown],
    RuleOnPoints.penalty: lambda lab: _is_shown(lab) and LOGISTIC.key in lab[RuleOnPoints.shown],
}
