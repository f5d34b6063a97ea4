"""The plot Ability of lines: h(g), how the lines are spread over generalisation ability."""

import math
from dataclasses import dataclass

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.lab import Lab, Shared
from app.plotting.marks import Area, Curve, floats, staircase
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.needs import Needs, if_asked, required
from app.scenes.scene import Command
from app.scenes.view import View
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.masses import POINTS_AND_PRIOR, log_masses
from app.topics.line_learner.posterior import POSTERIOR_READS, posterior_lines
from app.topics.line_learner.settings import (
    LineLearner,
)
from app.words import probability
from numerics.arrays import Floats
from numerics.line.prediction import generalisation, posterior_masses
from numerics.line.vote import count_mistakes


@dataclass(frozen=True, eq=False)
class AbilityHistogram(Result):
    posterior: Floats  # the same masses after every point has been seen


def compute(lab: Lab) -> Stream[AbilityHistogram]:
    log_mass = yield from log_masses(lab, lab.noise)
    count = len(lab.points)
    beta = lab[LineLearner.beta]
    columns = {
        "errors": np.arange(count + 1),
        "g": generalisation(count, beta),
        "mass": np.exp(log_mass),
    }
    yield AbilityHistogram(lab, columns, posterior_masses(log_mass, beta))


LINE_HISTOGRAM = Experiment(
    "line-histogram", (LineLearner.beta, *POINTS_AND_PRIOR, Shared.noise), compute
)


def _error_shares(lab: Lab) -> Stream[Result]:
    """How the posterior's lines do on all of the points, while some are still unseen."""
    lines = yield from posterior_lines(lab)
    errors = count_mistakes(lines, *lab.points.labelled(lab.noise))
    yield Result(lab, {"share": np.bincount(errors, minlength=len(lab.points) + 1) / len(errors)})


ERROR_SHARES = Experiment("error-shares", POSTERIOR_READS, _error_shares)


MOST_BARS = 50


def _bars(g: Floats, mass: Floats) -> tuple[Floats, Floats]:
    """One bar to an error count, or to several where there are many. g falls as errors rise."""
    if g[0] - g[-1] < 0.02:
        return staircase(floats(0.49, 0.51), floats(1))
    starts = np.arange(0, len(g), math.ceil(len(g) / MOST_BARS))
    step = g[1] - g[0]
    edges = g[0] + step * (np.append(starts, len(g)) - 0.5)
    return staircase(edges[::-1], np.add.reduceat(mass, starts)[::-1])


def _ask_for_shares(lab: Lab) -> Request[Result] | None:
    partly_seen = 0 < (lab[SeenPoints.seen] or 0) < len(lab.points)
    return ERROR_SHARES.of(lab) if partly_seen else None


class HistogramNeeds(Needs):
    histogram = required(LINE_HISTOGRAM.of)
    shares = if_asked(_ask_for_shares)


def draw(lab: Lab, given: HistogramNeeds) -> Plot:
    histogram = given.histogram
    shares = given.shares
    g = histogram["g"]
    prior = histogram["mass"]
    after = histogram.posterior
    if lab[SeenPoints.seen] == 0:
        after = prior
    elif shares and len(shares["share"]) == len(g):
        after = shares["share"]
    x, before = _bars(g, prior)
    _, now = _bars(g, after)
    claim = "The posterior favours the able lines"
    if g @ after <= g @ prior + 1e-9:
        claim = "Here the posterior is no abler than the prior"
    now = now * before.max() / now.max()
    return Plot(
        "Ability of lines",
        Axis("Generalisation ability g", -0.02, 1.02),
        Axis("Share of prior h(g)", 0, 0.05, grows=True),
        (
            Area("prior", "grey", x, before, label="Prior", opacity=0.4),
            Area("posterior", "gibbs", x, now, opacity=0.3),
            Curve("posterior", "gibbs", x, now, weight=0.7, label="Posterior"),
        ),
        caption=f"{claim}.",
        coloured_words={"posterior": "gibbs"},
        columns=histogram.columns,
        subtitle="the posterior is drawn to the prior's height",
        values=(
            Value("Prior's mean g", probability(g @ prior)),
            Value("Posterior's mean g", probability(g @ after)),
        ),
    )


HISTOGRAM_VIEW = View("line-histogram", draw, HistogramNeeds, label="Ability of lines")
HISTOGRAM_COMMAND = Command(
    LINE_HISTOGRAM,
    "the prior mass of the lines with each number of errors",
    HISTOGRAM_VIEW,
    PRIOR_ADVICE,
)
