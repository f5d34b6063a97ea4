"""On paper all steps are in sight at once, so a later one can answer an earlier question."""

import math
import re
from collections.abc import Mapping

from app.lessons import Step
from app.lessons.questions import Estimate, Values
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


class Spoilers:
    """What Reveal adds in each question so far: marks in its plots, and numbers."""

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
        told = _quoted(step.explain, values)
        if isinstance(step.response, Estimate) and isinstance(step.response.right, str):
            told.append(values[step.response.right])
        given = _quoted(" ".join([step.ask, *step.choices]), values)
        self._numbers += [(number, value) for value in told if value not in given]

    def shown_in(self, plot: Plot) -> set[int]:
        """The steps that a plot gives away, by having half or more of their new marks."""
        marks = _fingerprints(plot)
        return {number for number, new in self._marks if new and 2 * len(new & marks) >= len(new)}

    def quoted_in(self, text: str, values: Values) -> set[int]:
        """The steps from whose answers a text quotes a number."""
        quoted = _quoted(text, values)
        return {n for n, secret in self._numbers if any(math.isclose(secret, q) for q in quoted)}
