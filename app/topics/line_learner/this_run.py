"""The plots This run's score and This run's ln Z.

The points are fed in one at a time, and Bayes predicts each before it is seen.
"""

import numpy as np

from app.data.seen_points import SeenPoints
from app.limits import MAX_TRACED_POINTS
from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots
from app.plotting.plot import Axis, Plot, Value
from app.plotting.ticks import round_up, steady_end
from app.running.experiment import Columns, Experiment, Result, Stream
from app.scenes.learners import BAYES
from app.scenes.needs import Needs, required
from app.scenes.scene import Command
from app.scenes.view import View
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.masses import POINTS_AND_PRIOR, cached_draft_cut
from app.topics.line_learner.prior import prior_of
from app.topics.line_learner.settings import LineLearner
from app.words import rounded, with_minus
from numerics.line.sequence import feed


class OneRun(Result):
    @property
    def notices(self) -> list[str]:
        if len(self.lab.points) <= MAX_TRACED_POINTS:
            return []
        return [f"Traces cover the first {MAX_TRACED_POINTS} points."]


def _result(lab: Lab, steps: list[tuple[float, float]]) -> Result:
    log_z, vote = np.array(steps).reshape(-1, 2).T
    m = np.arange(1, len(steps) + 1)
    right = np.where(np.abs(vote - 0.5) < 1e-9, 0.5, vote > 0.5)  # a tie is a guess
    log_y = np.diff(log_z, prepend=0)
    score = np.cumsum(right) / m
    columns = {"m": m, "vote": vote, "right": right, "score": score, "ln_y": log_y, "ln_z": log_z}
    return OneRun(lab, columns)


def compute(lab: Lab) -> Stream[Result]:
    order = lab.points.feeding_order(lab.seed)[:MAX_TRACED_POINTS]
    x, y, labels = lab.points.labelled(lab.noise, order)
    # In a drag, the other plots have already cut the plane by all of the points.
    all_traced = len(order) == len(lab.points)
    cut = (yield from cached_draft_cut(lab, lab.noise)) if lab.draft and all_traced else None
    steps = []
    for step in feed(x, y, labels, prior_of(lab), lab[LineLearner.beta], lab.draft, cut):
        steps.append(step)
        if not lab.draft:
            yield _result(lab, steps) if len(steps) % 50 == 0 else None
    yield _result(lab, steps)


LINE_RUN = Experiment(
    "line-run", (LineLearner.beta, *POINTS_AND_PRIOR, Shared.noise, Shared.seed), compute
)


class RunNeeds(Needs):
    traces = required(LINE_RUN.of)


def _so_far(lab: Lab, traces: Result) -> tuple[Columns, Axis, str]:
    traced = min(len(traces.lab.points), MAX_TRACED_POINTS)
    limit = "".join(f" {notice}" for notice in traces.notices)
    axis = Axis("Points seen m", 0, steady_end(max(traced, 1)), whole=True)
    seen = {name: values[: lab[SeenPoints.seen]] for name, values in traces.columns.items()}
    return seen, axis, limit


def draw_score(lab: Lab, given: RunNeeds) -> Plot:
    run, axis, limit = _so_far(lab, given.traces)
    m = run["m"].astype(float)
    score = run["score"]
    missed = run["right"] == 0
    ties = int(np.sum(run["right"] == 0.5))
    guessed = f", and had to guess {ties}" if ties else ""
    return Plot(
        "This run's score",
        axis,
        Axis("Share right", 0, 1.05),
        (
            Curve("score", BAYES.colour, m, score, dash=BAYES.dash, label=BAYES.label),
            Dots("missed", "ink", m[missed], score[missed], shape="cross", label="Missed"),
        ),
        caption=f"Bayes predicts each point before it sees the label{guessed}.{limit}",
        coloured_words={"Bayes": BAYES.colour},
        subtitle="one run; p(m) is an average over all",
        values=(Value("Points missed", f"{missed.sum()} of {len(m)}"),),
        columns=run,
    )


def draw_evidence(lab: Lab, given: RunNeeds) -> Plot:
    traces = given.traces
    run, axis, limit = _so_far(lab, traces)
    m = np.append(0.0, run["m"])
    log_z = np.append(0, run["ln_z"])
    lowest = traces["ln_z"].min(initial=-1)
    values = [Value("ln Z", with_minus(f"{log_z[-1]:z.2f}"))]
    if len(run["m"]):
        y = np.exp(run["ln_y"][-1])
        y = round(y, 12) if y > 0.1 else y  # or rounding errors would show beside ½ and 1
        share = "over 0.999" if 0.999 < y < 1 else rounded(y, 2)
        values.append(Value("The last point's Y", share))
    caption = (
        "Z is the share of the prior that is left. Each point keeps the share Y of it, "
        "so a surprise makes ln Z drop."
    )
    if not traces.lab[LineLearner.beta]:
        caption = "At β = 0 an error costs a line nothing, so ln Z stays at 0."
    depth = round_up(-lowest)
    return Plot(
        "This run's ln Z",
        axis,
        Axis("ln Z", -depth, depth / 30),
        (Curve("evidence", "gibbs", np.repeat(m, 2)[1:], np.repeat(log_z, 2)[:-1]),),
        caption=caption + limit,
        columns=run,
        values=tuple(values),
    )


SCORE_VIEW = View("line-score", draw_score, RunNeeds, label="This run's score")
EVIDENCE_VIEW = View("line-evidence", draw_evidence, RunNeeds, label="This run's ln Z")
RUN_COMMAND = Command(
    LINE_RUN,
    "Bayes's score and ln Z as the points are fed in one at a time",
    EVIDENCE_VIEW,
    PRIOR_ADVICE,
)
