"""On paper all steps are in sight at once, so a later one can answer an earlier question."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.lessons import Step
from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickPlace, PickPoint
from app.lessons.responses.questions import Estimate
from app.lessons.responses.sketches import Sketch
from app.lessons.text.bounds import Values
from app.plotting.marks import Curve, Shade
from app.plotting.plot import Plot

_LEAST_COVERED = 0.4  # of a curve's points
_LARGEST_GAP = 0.06  # on average, as a share of the plot's height


class _Graph(NamedTuple):
    """A curve that runs from left to right, and its plot."""

    curve: Curve
    plot: Plot

    @property
    def meaning(self) -> tuple[str, str, str]:
        return self.curve.name, self.plot.x.label, self.plot.y.label

    def resembles(self, other: "_Graph") -> bool:
        """Whether it shows much of the other's course, though perhaps for other settings."""
        if self.meaning != other.meaning:
            return False
        x = other.curve.x
        covered = (x >= self.curve.x[0]) & (x <= self.curve.x[-1]) & np.isfinite(other.curve.y)
        if covered.mean() < _LEAST_COVERED:
            return False
        gaps = np.interp(x[covered], self.curve.x, self.curve.y) - other.curve.y[covered]
        return bool(np.abs(gaps).mean() < _LARGEST_GAP * (other.plot.y.high - other.plot.y.low))


def _graphs(plot: Plot) -> list[_Graph]:
    """Straight lines are left out, and so are logarithmic heights, whose gaps mean little."""
    curves = [m for m in plot.visible if isinstance(m, Curve) and not m.guide and len(m.x) > 2]
    return [_Graph(m, plot) for m in curves if np.all(np.diff(m.x) >= 0) and not plot.y.log]


def _fingerprints(plot: Plot) -> set[int]:
    """A fingerprint of each mark that carries a result."""
    return {
        hash((m.x.tobytes(), m.y.tobytes(), m.values.tobytes() if isinstance(m, Shade) else b""))
        for m in plot.visible
        if len(m.x) and not m.guide
    }


def _quoted(text: str, values: Values) -> list[float]:
    return [values[name] for name in re.findall(r"\{(\w+)[:}]", text) if name in values]


def _right_numbers(step: Step, values: Values) -> list[float]:
    """The computed numbers against which the step's answer is marked."""
    bounds: list[str | float | None] = []
    match step.response:
        case Estimate(right=right):
            bounds = [right]
        case PickPlace(x=x, y=y) | PickPoint(x=x, y=y):
            bounds = [x, y]
        case Goal(at_most=most, at_least=least):
            bounds = [most, least]
    return [values[name] for name in bounds if isinstance(name, str)]


def _curve_to_sketch(step: Step, answers: Mapping[str, Plot]) -> set[int]:
    if not isinstance(step.response, Sketch):
        return set()
    plot = answers[step.plot_name]
    marks = tuple(mark for mark in plot.marks if mark.name == step.response.curve)
    return _fingerprints(replace(plot, marks=marks))


class Spoilers:
    """What the answer to each question so far adds: marks in its plots, and numbers."""

    def __init__(self) -> None:
        self._printed: set[int] = set()
        self._marks: list[tuple[int, set[int]]] = []
        self._numbers: list[tuple[int, float]] = []
        self._printed_graphs: list[_Graph] = []
        self._graphs: list[tuple[int, _Graph]] = []

    def note_printed(self, plot: Plot) -> None:
        self._printed |= _fingerprints(plot)
        self._printed_graphs += _graphs(plot)

    def note_revealed(
        self, number: int, step: Step, values: Values, answers: Mapping[str, Plot]
    ) -> None:
        """Remember what this step reveals, less what is already printed or in its question."""
        self._marks += [(number, _fingerprints(plot) - self._printed) for plot in answers.values()]
        self._marks.append((number, _curve_to_sketch(step, answers) - self._printed))
        for graph in (each for plot in answers.values() for each in _graphs(plot)):
            if not any(printed.resembles(graph) for printed in self._printed_graphs):
                self._graphs.append((number, graph))
        told = _quoted(f"{step.explain} {step.model_answer}", values) + _right_numbers(step, values)
        given = _quoted(" ".join([step.ask, *step.choices]), values)
        self._numbers += [(number, value) for value in told if value not in given]

    def has_printed_sketch(self, step: Step, answers: Mapping[str, Plot]) -> bool:
        """Whether the curve that this step asks for can be copied from a plot so far."""
        return bool(_curve_to_sketch(step, answers) & self._printed)

    def shown_in(self, plot: Plot) -> set[int]:
        """The steps that a plot gives away, by having half or more of their new marks."""
        marks = _fingerprints(plot)
        return {number for number, new in self._marks if new and 2 * len(new & marks) >= len(new)}

    def resembled_in(self, plot: Plot) -> set[int]:
        """The steps that reveal a curve much like one in this plot."""
        shown = _graphs(plot)
        return {n for n, secret in self._graphs if any(each.resembles(secret) for each in shown)}

    def quoted_in(self, text: str, values: Values) -> set[int]:
        """The steps from whose answers a text quotes a number."""
        quoted = _quoted(text, values)
        return {n for n, secret in self._numbers if any(math.isclose(secret, q) for q in quoted)}
