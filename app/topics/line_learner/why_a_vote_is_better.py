"""The scene Why a vote is better: three Gibbs lines, each with its mistakes, and their majority."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from app.model.kinds import WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Fields, Section, Setting
from app.model.streams import stream
from app.plotting.marks import Curve, Mark
from app.plotting.plot import Axis, Plot, Value
from app.plotting.points import OUTLINE, across, crossed, point_marks, sides
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import committees
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Action, Controls, Layout, Scene, Timeline, Topic
from app.scenes.view import View
from app.topics.line_learner.holdout_run import Holdout
from app.topics.line_learner.masses import POINTS_AND_PRIOR
from app.topics.line_learner.posterior import lines_after
from app.topics.line_learner.prior import LinePrior, prior_of
from app.topics.line_learner.settings import DATA_CONTROLS, TAB, LineLearner
from app.topics.line_learner.the_data import vote_shade
from app.words import counted
from numerics.arrays import Integers
from numerics.line.dual import dual_lines
from numerics.line.holdout import among
from numerics.line.lines import Lines
from numerics.line.posterior import stratified_draws
from numerics.line.vote import mistakes, tied_contour, vote_for_labels, vote_map

_UNIT = Axis("", 0, 1)
_FRAME = Curve("frame", "grey", *OUTLINE, weight=0.3, guide=True)
_MAJORITY = committees([3])[3]
SPLITS = 100
MOST_SEEN_ON_AVERAGE = 100  # with more training points, the average would be slow
MOST_DRAWS = 1000


# fmt: off
class Voting(Section, prefix="vote"):
    seen = replace(Holdout.seen, default=6)
    draw = Setting(
        24, WholeNumber(1, MOST_DRAWS), "Draw",
        "Which random choice of training points is shown. The default was picked because the vote "
        "beats all three lines there, which is rare. The averages are over unpicked draws.",
        editor="box")
# fmt: on


@dataclass(frozen=True, eq=False)
class Trio(Result):
    seen: Integers
    lines: Lines
    wrong: NDArray[np.bool_]  # a row for each point, and a column for each line and the majority

    @cached_property
    def points(self) -> list[Mark]:
        """All four plots show the same ones, with no legend."""
        return [replace(mark, label="") for mark in point_marks(self.lab, self.seen)]


def compute(lab: Lab) -> Stream[Trio]:
    rng = stream(lab.seed, "trios")
    for _ in range(lab[Voting.draw]):
        order = rng.permutation(len(lab.points))
    seen = order[: lab[Voting.seen]]
    lines = yield from lines_after(lab, seen)
    three = lines.take(slice(3))
    wrong = mistakes(three, *lab.points.labelled(lab.noise))
    wrong = np.column_stack([wrong, wrong.sum(axis=1) >= 2])
    names = "line_1", "line_2", "line_3", "majority"
    columns = {f"errors_{name}": wrong[:, [n]].sum(axis=0) for n, name in enumerate(names)}
    yield Trio(lab, columns, seen, three, wrong)


TRIO = Experiment(
    "line-trio",
    (Voting.seen, Voting.draw, LineLearner.beta, *POINTS_AND_PRIOR, Shared.noise, Shared.seed),
    compute,
)


def _on_average(lab: Lab) -> Stream[Result]:
    """The mean mistakes of one line and of a majority of three, over random training points."""
    points = lab.points.labelled(lab.noise)
    rng = stream(lab.seed, "trios")
    totals = np.zeros(2)
    count = len(lab.points)
    for _ in range(SPLITS):
        dual = dual_lines(*among(points, rng.permutation(count)[: lab[Voting.seen]]))
        lines = yield from stratified_draws(dual, prior_of(lab), lab[LineLearner.beta], 128, rng)
        against = 1 - vote_for_labels(lines, *points)
        # Where a share p of the lines is wrong, most of three are wrong with the chance p²(3 − 2p).
        totals += against.sum(), np.sum(against**2 * (3 - 2 * against))
    yield Result(lab, {"one": totals[:1] / SPLITS, "three": totals[1:] / SPLITS})


_READS: Fields = (
    Voting.seen,
    LineLearner.beta,
    Shared.points,
    LinePrior.prior,
    Shared.noise,
    Shared.seed,
)
ON_AVERAGE = Experiment("trios-on-average", _READS, _on_average)


def _ask_for_average(lab: Lab) -> Request[Result] | None:
    quick = not lab.draft and lab[Voting.seen] <= MOST_SEEN_ON_AVERAGE
    return ON_AVERAGE.of(lab) if quick else None


class LineNeeds(Needs):
    trio = required(TRIO.of)


class MajorityNeeds(LineNeeds):
    average = optional(_ask_for_average)


def _plot(trio: Trio, index: int, name: str, marks: list[Mark], caption: str) -> Plot:
    wrong = np.flatnonzero(trio.wrong[:, index])
    count = len(trio.wrong)
    return Plot(
        f"{name}: {counted(len(wrong), 'mistake')}" if count else name,
        _UNIT,
        _UNIT,
        (_FRAME, *marks, *trio.points, crossed(trio.lab, wrong, label="")),
        caption=caption,
        columns=trio.columns,
        square=True,
        bare=True,
    )


def draw_line(index: int, lab: Lab, given: LineNeeds) -> Plot:
    trio = given.trio
    weights = trio.lines.weights[index]
    marks = [*sides("line", weights), Curve("line", "gibbs", *across(weights))]
    caption = "One line from the posterior. A cross marks each of its mistakes."
    return _plot(trio, index, f"Line {index + 1}", marks, caption)


def _describe_vote(trio: Trio) -> str:
    if not trio.lab.points:
        return "There are no points yet. Choose a layout under More, to generate some."
    learnt = f"Three green lines learnt from the {counted(len(trio.seen), 'filled point')}"
    *alone, together = trio.wrong.sum(axis=0)
    if together < np.mean(alone):
        return f"{learnt}, and their majority outvotes a lone mistake."
    return f"{learnt}, and this time their majority gains nothing."


def _averages(lab: Lab, average: Result | None) -> tuple[Value, ...]:
    if lab[Voting.seen] > MOST_SEEN_ON_AVERAGE:
        return ()
    return tuple(
        Value(
            f"{who}, mean of {SPLITS} draws", f"{average[name][0]:.1f} mistakes" if average else "…"
        )
        for name, who in (("one", "One line"), ("three", "Majority"))
    )


def draw_majority(lab: Lab, given: MajorityNeeds) -> Plot:
    trio = given.trio
    size = 40 if trio.lab.draft else 160
    marks: list[Mark] = [
        replace(vote_shade(vote_map(trio.lines, size).round()), opacity=0.1),
        Curve("lines", "gibbs", *across(trio.lines.weights), weight=0.3),
        Curve("majority", _MAJORITY.colour, *tied_contour(trio.lines, size), weight=1.3),
    ]
    plot = _plot(trio, 3, "Their majority", marks, _describe_vote(trio))
    if not trio.lab.points:
        return plot
    return replace(
        plot,
        hint="Press Draw again, since luck plays a part.",
        coloured_words={"green lines": "gibbs", "majority": _MAJORITY.colour},
        values=_averages(lab, given.average),
    )


ONE, TWO, THREE = (View(f"line-voter-{n + 1}", partial(draw_line, n), LineNeeds) for n in range(3))
MAJORITY = View("line-vote", draw_majority, MajorityNeeds)
DRAW_AGAIN = Action(
    lambda _: "Draw again",
    lambda lab: Voting.draw.to(lab[Voting.draw] % MOST_DRAWS + 1),
    "Choose other training points, and three lines that learn from them",
)
SCENE = Scene(
    "line-vote",
    "Why a vote is better",
    TAB,
    question="Why do three lines beat one?",
    layout=Layout(((ONE, TWO), (THREE, MAJORITY)), captions=(MAJORITY,)),
    controls=Controls(
        (Voting.seen, LineLearner.beta, Shared.noise),
        more=(Voting.draw, *DATA_CONTROLS),
        actions=(DRAW_AGAIN,),
    ),
    timeline=Timeline(Voting.seen, lambda lab: len(lab.points)),
)
TOPIC = Topic(scenes=(SCENE,))
