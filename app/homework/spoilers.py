"""On paper all steps are in sight at once, so a later one can answer an earlier question."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from app.lessons import Step
from app.lessons.bounds import Values
from app.lessons.goals import Goal
from app.lessons.picks import PickPlace, PickPoint
from app.lessons.questions import Estimate
from app.lessons.sketches import Sketch
from app.plotting.marks import Shade
from app.plotting.plot import Plot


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

    def note_printed(self, plot: Plot) -> None:
        self._printed |= _fingerprints(plot)

    def note_revealed(
        self, number: int, step: Step, values: Values, answers: Mapping[str, Plot]
    ) -> None:
        """Remember what this step reveals, less what is already printed or in its question."""
        self._marks += [(number, _fingerprints(plot) - self._printed) for plot in answers.values()]
        self._marks.append((number, _curve_to_sketch(step, answers) - self._printed))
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

    def quoted_in(self, text: str, values: Values) -> set[int]:
        """The steps from whose answers a text quotes a number."""
        quoted = _quoted(text, values)
        return {n for n, secret in self._numbers if any(math.isclose(secret, q) for q in quoted)}
