"""The wanted level of p: its line and handle, and the examples that it takes to get there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.limits import MAX_PLANAR_EXAMPLES
from app.model.lab import Lab
from app.model.settings import Changes
from app.plotting.marks import Colour, Curve, Mark, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.shapes import handle
from app.running.experiment import Request
from app.scenes.standard_tools import ReadValues
from app.scenes.tool import Hover, Pointer
from app.topics.line_learner.predicted_learning import Curves, family_curve, own_curve, own_error
from app.topics.line_learner.settings import LineLearner
from app.words import rounded
from numerics.arrays import Floats
from numerics.line.prediction import ceiling, first_reaching

LEVEL_COLOUR: Colour = "vermilion"
MISSED_FIT = 0.05  # how much higher p might rise, with a border that the sampler has not found
_HANDLE_PLACE = 0.06  # as a share of the m axis

# Every m up to 200, and then steps of 5%. By the last, only the best borders have any weight left.
EVERY_M = (*range(200), *np.geomspace(200, MAX_PLANAR_EXAMPLES, 176).round().astype(int).tolist())


def ask_for_whole_curve(lab: Lab) -> Request[Curves]:
    return family_curve(lab, EVERY_M)


class Needed(NamedTuple):
    examples: float  # infinity if the level is never reached
    error: float  # 0 where the curve is exact
    trusted: bool


def needed(curves: Curves, level: float) -> Needed:
    """Where a whole curve first reaches the level. The error follows from that of the curve."""
    m = curves["m"]
    p = own_curve(curves)
    error = own_error(curves)
    examples = first_reaching(m, p, level)
    if level > 0.5 and level >= ceiling(curves.lab[LineLearner.beta]):
        return Needed(math.inf, math.nan, trusted=True)
    if math.isinf(examples):
        room = MISSED_FIT + 3 * error[-1] if curves.runs else 0
        far_below = bool(p[-1] + room < level)
        return Needed(examples, math.nan, curves.trusted and far_below)
    spread = (first_reaching(m, p - error, level) - first_reaching(m, p + error, level)) / 2
    if not math.isfinite(spread):
        return Needed(examples, math.nan, trusted=False)
    return Needed(examples, spread, curves.trusted and not _rests_on_rare_borders(curves, examples))


def _rests_on_rare_borders(curves: Curves, examples: float) -> bool:
    """With many more examples than points, a better border that was missed would weigh heavily."""
    lab = curves.lab
    found_perfect_fit = np.isclose(own_curve(curves)[-1], ceiling(lab[LineLearner.beta]))
    return curves.runs > 0 and not found_perfect_fit and examples > 2 * len(lab.points)


def _in_words(curves: Curves, level: float) -> str:
    examples, _, trusted = needed(curves, level)
    if math.isinf(examples):
        if level >= ceiling(curves.lab[LineLearner.beta]):
            return "never, at this β"
        if not curves.runs:
            return "never"
        # A sampler can miss the family's best border.
        return "probably never" if trusted else "perhaps never"
    if curves.runs:
        return f"{'about' if trusted else 'perhaps'} {float(f'{examples:.2g}'):,.0f}"
    least = max((m + 1 for m in EVERY_M if m < examples), default=0)
    return f"{least:,}" if least == examples else f"{least:,} to {examples:,.0f}"


def needed_value(curves: Curves | None, level: float) -> Value:
    return Value(f"Examples for p = {rounded(level)}", _in_words(curves, level) if curves else "…")


def level_marks(curves: Curves | None, level: float, axis: Axis) -> list[Mark]:
    """The level with its handle, and a line down to the m axis from where the curve reaches it."""
    marks: list[Mark] = [_dashed(floats(0, axis.high), floats(level, level))]
    if curves and (examples := needed(curves, level).examples) <= axis.high:
        marks.append(_dashed(floats(examples, examples), floats(0.5, level)))
    place = _HANDLE_PLACE * axis.high
    return [*marks, *handle("wanted", LEVEL_COLOUR, place, level, screen_only=True)]


def _dashed(x: Floats, y: Floats) -> Curve:
    return Curve("wanted", LEVEL_COLOUR, x, y, dash="dashed", weight=0.7, guide=True)


def _handle_place(plot: Plot, lab: Lab) -> tuple[float, float]:
    return _HANDLE_PLACE * plot.x.high, lab[LineLearner.wanted]


def _is_on_level(pointer: Pointer) -> bool:
    return pointer.nearest(pointer.x, pointer.lab[LineLearner.wanted]) is not None


class MoveLevel(ReadValues):
    """The wanted level can be dragged by its handle, or anywhere along its line."""

    def hover(self, pointer: Pointer) -> Hover:
        if pointer.nearest(*_handle_place(pointer.plot, pointer.lab)) is None:
            return super().hover(pointer)
        level = rounded(pointer.lab[LineLearner.wanted])
        return Hover(f"The wanted level, p = {level}", cursor="grab")

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        if not _is_on_level(start):
            return None
        level = round(200 * now.y) / 200
        return LineLearner.wanted.to(min(max(level, 0.5), 0.995))

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        return [_handle_place(pointer.plot, pointer.lab), *super().stops(pointer)]
