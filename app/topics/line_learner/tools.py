"""What the pointer does in the data square and on the map of all lines. Each shows in the other."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from app.data.seen_points import asks_the_teacher
from app.model.lab import Lab
from app.model.layouts import Data
from app.model.points import Point
from app.model.settings import NO_CHANGES, Changes
from app.plotting.globe import great_circles, surface
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Plot
from app.plotting.points import across
from app.running.experiment import Request
from app.scenes.point_editor import PointEditor, add_point, index_under
from app.scenes.tool import REACH, Hover, Pointer, Tool
from app.topics.line_learner.cuts import cuts_in_plane
from app.topics.line_learner.globe_of_lines import RIM_MARGIN
from app.topics.line_learner.posterior import LINE_POSTERIOR, Posterior, seen_and_unseen
from app.topics.line_learner.prior import prior_of
from app.topics.line_learner.settings import LineLearner
from app.topics.line_learner.units import in_words
from app.words import counted, percent, rounded, shortened, with_minus
from numerics.arrays import Floats
from numerics.line.lines import Lines, inputs_of
from numerics.line.mistakes import is_mistake
from numerics.line.vote import volume_ratio, vote

_REACH_OF_LINE = 0.6 * REACH


def _span_of_true_line(lab: Lab) -> tuple[float, float]:
    """The x at which the true line enters the square, and that at which it leaves."""
    slope, intercept = lab[Data.true_line]
    if not slope:
        return 0, 1
    left, right = np.sort(np.clip([-intercept / slope, (1 - intercept) / slope], 0, 1))
    return float(left), float(right)


def true_line_handles(lab: Lab) -> tuple[Floats, Floats]:
    """One in the middle of each third of the line."""
    slope, intercept = lab[Data.true_line]
    left, right = _span_of_true_line(lab)
    x = left + (right - left) * floats(1, 3, 5) / 6
    return x, slope * x + intercept


def _can_move_true_line(pointer: Pointer) -> bool:
    shown = any(mark.name == "truth" for mark in pointer.plot.visible)
    return shown and "handles" not in pointer.plot.hidden and not asks_the_teacher(pointer.lab)


def _is_on_handle(pointer: Pointer) -> bool:
    return (
        _can_move_true_line(pointer)
        and pointer.nearest(*true_line_handles(pointer.lab)) is not None
    )


def _is_on_true_line(pointer: Pointer) -> bool:
    """Whether the true line can be moved, and the pointer is near it on the screen."""
    if not _can_move_true_line(pointer):
        return False
    slope, intercept = pointer.lab[Data.true_line]
    x, y = pointer.to_screen(
        floats(pointer.x, 0, 1), floats(pointer.y, intercept, slope + intercept)
    )
    run = x[2] - x[1]
    rise = y[2] - y[1]
    distance = abs((x[0] - x[1]) * rise - (y[0] - y[1]) * run) / np.hypot(run, rise)
    return bool(distance < _REACH_OF_LINE)


def _takes_true_line(pointer: Pointer) -> bool:
    """Whether a press here takes hold of the true line."""
    between_points = index_under(pointer) is None and _is_on_true_line(pointer)
    return not pointer.secondary and (between_points or _is_on_handle(pointer))


def _move_true_line(start: Pointer, now: Pointer) -> Changes:
    """Held near the middle, the line slides. Held near an end, it turns about the other end."""
    slope, intercept = start.lab[Data.true_line]
    left, right = _span_of_true_line(start.lab)
    third = (right - left) / 3
    if not left + third <= start.x <= right - third:
        pivot = right if start.x < left + third else left
        if abs(now.x - pivot) <= 0.1 * (right - left):  # it would stand upright
            return NO_CHANGES
        slope = (now.y - slope * pivot - intercept) / (now.x - pivot)
    return Data.true_line.to((round(slope, 3), round(now.y - slope * now.x, 3)))


class LinePointEditor(PointEditor):
    """It also drags the true line, and shows how a point cuts the map of all lines."""

    def hover(self, pointer: Pointer) -> Hover:
        if _is_on_handle(pointer):
            return Hover("The true line, which labels the generated points", cursor="grab")
        return super().hover(pointer)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        x, y = true_line_handles(pointer.lab)
        handles = zip(x, y, strict=True) if _can_move_true_line(pointer) else ()
        return [*handles, *super().stops(pointer)]

    def hover_between_points(self, pointer: Pointer) -> Hover:
        return Hover(cursor="grab" if _is_on_true_line(pointer) else "cross")

    def hover_on_point(self, pointer: Pointer, point: Point) -> Hover:
        x, y = floats(point.x), floats(point.y)

        def cut(plot: Plot, tool: Tool) -> Sequence[Mark]:
            if not isinstance(tool, LinePicker):
                return ()
            if plot.globe is None:
                return [Curve("hover", "ink", *cuts_in_plane(pointer.lab, x, y))]
            circle = great_circles(plot.globe, inputs_of(x, y), plot.x.high / RIM_MARGIN)
            return [Curve("hover", "ink", *circle)]

        return replace(super().hover_on_point(pointer, point), elsewhere=cut)

    def press(self, pointer: Pointer) -> Changes:
        return NO_CHANGES if _takes_true_line(pointer) else super().press(pointer)

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        if _takes_true_line(start):
            return _move_true_line(start, now)
        return super().drag(start, now)

    def click(self, pointer: Pointer) -> Changes:
        """On the true line, a point is added only once it is clear that no drag was meant."""
        if _takes_true_line(pointer) and not _is_on_handle(pointer):
            return add_point(pointer)
        return NO_CHANGES


def _describe_vote(posterior: Posterior, x: float, y: float) -> str:
    """The vote for a new point at this place, and the Y that it would leave, as either class."""
    points = posterior.lab.points
    beta = posterior.lab[LineLearner.beta]
    positive = vote(posterior.lines, floats(x), floats(y))
    rows = [
        f"{shortened(points.class_name(label))}: {percent(share[0])} of the vote, "
        f"Y = {rounded(volume_ratio(share, beta)[0], 2)}"
        for label, share in ((1, positive), (-1, 1 - positive))
    ]
    return "\n".join([*rows, f"Y is at least exp(−2β) = {rounded(np.exp(-2 * beta), 2)}"])


class PointEditorWithVote(LinePointEditor):
    """Between the points, it also gives the posterior's vote at the pointer."""

    def request(self, lab: Lab) -> Request[Posterior]:
        return LINE_POSTERIOR.of(lab)

    def hover_between_points(self, pointer: Pointer) -> Hover:
        hover = super().hover_between_points(pointer)
        if pointer.result is None:
            return hover
        return replace(hover, text=_describe_vote(pointer.result, pointer.x, pointer.y))


@dataclass(frozen=True)
class LinePicker(Tool):
    """On the map of all lines: the line at the pointer is drawn over the data, with its errors."""

    _: KW_ONLY
    seen_only: bool  # whether errors are counted on the points seen so far, or on all

    def hover(self, pointer: Pointer) -> Hover:
        if (frame := pointer.plot.globe) is not None:
            if np.hypot(pointer.x, pointer.y) > pointer.plot.x.high / RIM_MARGIN:
                return Hover()
            return self._show_line(pointer.lab, surface(frame, pointer.x, pointer.y))
        prior = prior_of(pointer.lab)
        slope = prior.slope[0] if prior.fixed_slope else pointer.x
        intercept = pointer.x if prior.fixed_slope else pointer.y
        (weights,) = Lines(floats(slope), floats(intercept)).weights
        hover = self._show_line(pointer.lab, weights)
        place = with_minus(f"a = {slope:z.3f}, b = {intercept:z.3f}")
        return replace(hover, text=f"{place}\n{hover.text}")

    def _show_line(self, lab: Lab, weights: Floats) -> Hover:
        counted_on = seen_and_unseen(lab)[0] if self.seen_only else slice(None)
        x, y, labels = lab.points.labelled(lab.noise, counted_on)
        wrong = is_mistake(inputs_of(x, y) @ weights, labels)
        marks = [
            Curve("hover", "ink", *across(weights)),
            Dots("wrong", "ink", x[wrong], y[wrong], shape="cross", size=1.3),
        ]
        text = f"{in_words(lab.points, weights)}\n{counted(int(wrong.sum()), 'mistake')}"
        return Hover(text, elsewhere=lambda plot, tool: marks if tool.edits_points else ())
