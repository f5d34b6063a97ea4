"""The two kinds of mistake that a vote makes: its confusion matrix, and its ROC curve."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.data.selection import selection_of
from app.errors import LabError
from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes
from app.model.streams import stream
from app.plotting.marks import Curve, Mark, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.shapes import handle
from app.running.experiment import SCATTER_IN_ERRORS, Columns, Experiment, Result, Stream
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View
from app.topics.real_data import tiles
from app.topics.real_data.baseline import on_test_rows
from app.topics.real_data.dataset import dataset_of
from app.topics.real_data.settings import Real
from app.topics.real_data.tiles import COLOURS, Tile, text_at
from app.topics.real_data.training import (
    STUDENTS_READS,
    FinalStudentsNeeds,
    Students,
    assumption,
    empty_picture,
    trained_students,
    with_caption,
    with_nothing_to_test,
    with_notices,
)
from app.words import percent
from numerics.arrays import Floats
from numerics.steps import Steps
from numerics.tables.confusion import Confusion, area_under_roc, confusion, roc_steps

_RESAMPLED_VOTES = 32

_WIDTH = 10.0
_HEIGHT = 8.0
_LEFT = 2.2  # of the four cells
_TOP = 6.6
_CELL = 3.0
_MARGIN = 0.03  # around the ROC curve, which often runs along the edges

# The name of each count, by the true label and the answer.
_CELL_NAMES = {
    (1, 1): "true_positives",
    (1, -1): "false_negatives",
    (-1, 1): "false_positives",
    (-1, -1): "true_negatives",
}


def _counts(lab: Lab, students: Students) -> Confusion:
    return confusion(students.positive, students.test_labels, floats(lab[Real.share_needed]))


def _count_columns(lab: Lab, students: Students, positive: Floats) -> Columns:
    """`positive` has each test row's share of positive votes."""
    needed = floats(lab[Real.share_needed])
    counts = confusion(positive, students.test_labels, needed)
    return {
        "share_needed": needed,
        **counts._asdict(),
        "error_positive": 1 - counts.true_positive_rate,
        "error_negative": counts.false_positive_rate,
        "error": counts.error,
        "baseline": floats(students.baseline),
    }


@dataclass(frozen=True, eq=False)
class Counts(Result):
    resampled: tuple[Columns, ...]  # the columns for other votes, drawn from the same students

    def scatter(self, name: str) -> Floats:
        changes = np.array([each[name] - self[name] for each in self.resampled], dtype=float)
        return np.asarray(SCATTER_IN_ERRORS * np.sqrt(np.mean(changes**2, axis=0)))


def _resampled(lab: Lab, students: Students) -> Steps[tuple[Columns, ...]]:
    """A bootstrap. Each vote has half the students, so it strays as two full votes differ."""
    from numerics.tables.splits import in_blocks  # Numba loads slowly

    data, inputs = yield from dataset_of(selection_of(lab))
    count = len(students.weights)
    voters = count // 2
    rng = stream(lab.seed, "real-counts")
    times_drawn = rng.multinomial(voters, np.full(count, 1 / count), _RESAMPLED_VOTES)
    shares = []
    for block in in_blocks(inputs, data.labels, students.test):
        says_positive = students.weights @ block.inputs.T > 0
        shares.append(times_drawn.astype(float) @ says_positive / voters)
        yield None
    return tuple(_count_columns(lab, students, each) for each in np.hstack(shares))


def _count(lab: Lab) -> Stream[Counts]:
    students = yield from trained_students(lab)
    if not len(students.right):
        raise LabError(
            "There are no mistakes to count. Leave some rows to test on, and assume some noise."
        )
    resampled = yield from _resampled(lab, students)
    yield Counts(lab, _count_columns(lab, students, students.positive), resampled)


REAL_COUNTS = Experiment("real-counts", (*STUDENTS_READS, Real.share_needed), _count)


def _as_percent(share: float) -> str:
    return "none\ntested" if math.isnan(share) else percent(share, 1)


def _matrix(students: Students, counts: Confusion) -> list[Mark]:
    """A row for each true class, a column for each answer, and each class's error at the right."""
    selection = students.data.selection
    errors = {1: 1 - counts.true_positive_rate[0], -1: counts.false_positive_rate[0]}
    errors_x = (_LEFT + 2 * _CELL + _WIDTH) / 2
    marks: list[Mark] = [text_at("Error", errors_x, _TOP + 0.1, towards=(0, 1))]
    cells: dict[bool, list[Tile]] = {True: [], False: []}  # by whether the answer is right
    for row, label in enumerate(COLOURS):
        name = selection.name(label, most=10)
        colour = COLOURS[label]
        x = _LEFT + _CELL * (row + 0.5)
        y = _TOP - _CELL * (row + 0.5)
        marks += [
            text_at(f"Answers\n{name}", x, _TOP + 0.1, towards=(0, 1), colour=colour),
            text_at(f"Truly\n{name}", _LEFT - 0.15, y, towards=(-1, 0), colour=colour),
            text_at(_as_percent(errors[label]), errors_x, y, colour=colour),
        ]
        for column, answer in enumerate(COLOURS):
            cell = Tile(_LEFT + _CELL * column + 0.06, _TOP - _CELL * row - 0.06, _CELL - 0.12)
            cells[answer == label].append(cell)
            count_name = _CELL_NAMES[label, answer]
            words = count_name.replace("_", "\n")
            marks.append(text_at(f"{getattr(counts, count_name)[0]:,}\n{words}", cell.middle_x, y))
    return [
        *marks,
        tiles.frames("right", "grey", cells[True], weight=0.5, label="Right"),
        tiles.frames("wrong", "ink", cells[False], weight=1.5, label="Wrong"),
    ]


def draw_confusion(lab: Lab, given: FinalStudentsNeeds) -> Plot:
    students = given.students
    plot = with_notices(empty_picture("The confusion matrix", _WIDTH, _HEIGHT), lab, students)
    if students is None or not len(students.weights):
        return plot
    if not len(students.test):
        nothing = text_at("No example is left to test on", _WIDTH / 2, _HEIGHT / 2)
        return with_nothing_to_test(replace(plot, marks=(nothing,)), students)
    counts = _counts(lab, students)
    needed = lab[Real.share_needed]
    positive = students.data.selection.name(1)
    caption = f"The vote answers {positive} if at least {100 * needed:.4g}% of the students do."
    caption += " A higher share gives fewer false positives."
    plot = with_caption(plot, students, caption, error=counts.error[0])
    return replace(
        plot,
        marks=tuple(_matrix(students, counts)),
        subtitle=assumption(lab, students),
        hint="Drag the point along the ROC curve.",
        coloured_words={"the point": "bayes"},
        columns=_count_columns(lab, students, students.positive),
        values=(
            Value("Test error of the vote", f"{counts.error[0]:.1%}"),
            Value(f"Baseline {on_test_rows(len(students.test))}", f"{students.baseline:.1%}"),
        ),
    )


def _baseline_line(students: Students) -> Curve:
    """Where a vote errs as often as always guessing the larger class. Above it, it errs less."""
    positives = np.mean(students.test_labels > 0)
    # The error is positives × (1 − y) + (1 − positives) × x.
    y = floats(max(1 - students.baseline / positives, 0), 1)
    x = (students.baseline - positives * (1 - y)) / (1 - positives)
    return Curve("baseline", "grey", x, y, dash="dashed", label="As the baseline", guide=True)


def draw_roc(lab: Lab, given: FinalStudentsNeeds) -> Plot:
    students = given.students
    x_axis = Axis("False positive rate", -_MARGIN, 1 + _MARGIN)
    y_axis = Axis("True positive rate", -_MARGIN, 1 + _MARGIN)
    plot = with_notices(Plot("The ROC curve", x_axis, y_axis, (), square=True), lab, students)
    if students is None or not len(students.weights):
        return plot
    labels = students.test_labels
    if len(np.unique(labels)) < 2:
        return replace(plot, marks=(text_at("It needs test examples\nof both classes", 0.5, 0.5),))
    steps = roc_steps(students.positive)
    curve = confusion(students.positive, labels, steps)
    now = _counts(lab, students)
    x, y = curve.false_positive_rate, curve.true_positive_rate
    marks = (
        Curve(
            "chance", "grey", floats(0, 1), floats(0, 1), dash="dotted", label="Chance", guide=True
        ),
        _baseline_line(students),
        Curve("bayes", "bayes", x, y, label="The vote"),
        *handle("point", "bayes", now.false_positive_rate, now.true_positive_rate),
    )
    name = students.data.selection.name
    return replace(
        plot,
        x=replace(x_axis, label=f"False positive rate: errors on {name(-1)}"),
        y=replace(y_axis, label=f"True positive rate: {name(1)} found"),
        marks=marks,
        subtitle="A point just above the dashed line may be luck",
        columns={"share_needed": steps, "false_positive_rate": x, "true_positive_rate": y},
        values=(Value("Area under the curve", f"{area_under_roc(students.positive, labels):.3f}"),),
    )


def _handle_of(plot: Plot) -> list[tuple[float, float]]:
    return [(mark.x[0], mark.y[0]) for mark in plot.marks if mark.name == "point"][:1]


def _nearest_step(pointer: Pointer) -> tuple[float, float, float] | None:
    """The share needed for the curve's nearest corner, and that corner's x and y."""
    columns = pointer.plot.columns
    if not columns:
        return None
    needed, x, y = columns.values()
    # Where some example gets every vote, no share is too high for it.
    within_reach = np.isfinite(needed) | (needed[1] < 1)
    nearest = np.argmin(np.where(within_reach, pointer.distance_to(x, y), np.inf))
    # There are fewer than 1,000 students, so rounding down changes no answer.
    return math.floor(1000 * min(needed[nearest], 1)) / 1000, x[nearest], y[nearest]


class MoveAlongRoc(Tool):
    """A click or a drag moves the point to the nearest place on the curve."""

    def hover(self, pointer: Pointer) -> Hover:
        if (step := _nearest_step(pointer)) is None:
            return Hover()
        needed, x, y = step
        on_handle = pointer.nearest(*_handle_of(pointer.plot)[0]) is not None
        text = f"Share needed = {needed:g}\n{y:.1%} of positives found\n{x:.1%} of negatives wrong"
        return Hover(text, at=(x, y), cursor="grab" if on_handle else "hand")

    def click(self, pointer: Pointer) -> Changes:
        step = _nearest_step(pointer)
        return Real.share_needed.to(step[0]) if step else NO_CHANGES

    def drag(self, start: Pointer, now: Pointer) -> Changes:
        return self.click(now)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        return _handle_of(pointer.plot)


CONFUSION = View("real-confusion", draw_confusion, FinalStudentsNeeds)
ROC = View("real-roc", draw_roc, FinalStudentsNeeds, tool=MoveAlongRoc())
