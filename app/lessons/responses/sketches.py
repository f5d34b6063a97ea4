"""A sketch of a curve. It is compared with the true one as both are drawn, on any kind of axis."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from app.errors import LabError
from app.files.labfile import expecting
from app.lessons.responses.answer_text import UNREADABLE, coordinates, decoded, short
from app.lessons.responses.axis_shares import position_at, share_at
from app.lessons.responses.picks import marks_named
from app.lessons.responses.questions import MarkedAnswer
from app.lessons.text.bounds import Values, side
from app.limits import MAX_SKETCH_POINTS
from app.plotting.marks import Curve, Dots
from app.plotting.plot import Plot
from numerics.arrays import Floats

USUAL_GAP = 0.08
LEAST_WIDTH = 0.8  # the share of the true curve's width that a sketch must span
TOO_SHORT = "Your sketch stops short. Draw it across the whole plot."
_SAMPLES = 101


def sketch_text(points: Iterable[tuple[float, float]]) -> str:
    """Where two points have one x, the later one stays."""
    ordered = sorted({short(x): short(y) for x, y in points}.items())
    if len(ordered) > MAX_SKETCH_POINTS:
        kept = np.linspace(0, len(ordered) - 1, MAX_SKETCH_POINTS).round().astype(int)
        ordered = [ordered[index] for index in kept]
    return json.dumps(ordered) if ordered else ""


def read_sketch(text: str) -> tuple[Floats, Floats]:
    """Its points, from left to right."""
    with expecting(UNREADABLE):
        points = sorted(map(coordinates, decoded(text)))
    if not 1 <= len(points) <= MAX_SKETCH_POINTS:
        raise LabError(f"{UNREADABLE}: a sketch has from 1 to {MAX_SKETCH_POINTS} points.")
    x, y = np.array(points).T
    return x, y


def _in_shares(plot: Plot, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A line's points from left to right, as shares of the axes."""
    real = np.isfinite(x) & np.isfinite(y) & ~(plot.x.log & (x <= 0))
    order = np.argsort(x[real], kind="stable")
    return share_at(plot.x, x[real][order]), share_at(plot.y, y[real][order])


@dataclass(frozen=True)
class Sketch:
    """The answer is a list of points, in the plot's coordinates."""

    curve: str  # a mark in the answer's view; if it is of dots, straight lines join them
    within: float = USUAL_GAP  # the mean vertical gap, as a share of the plot's height
    on: str = ""

    @property
    def numbers_named(self) -> set[str]:
        return set()

    def check(self, numbers: set[str]) -> None:
        if not self.curve or not self.curve.isascii():
            raise LabError("sketch must name a curve of the answer's view.")
        if not 0 < self.within < 0.5:
            raise LabError(
                "A sketch's within is a share of the plot's height, above 0 and below 0.5."
            )

    def _samples(self, plot: Plot) -> tuple[Floats, Floats]:
        """The true curve at even steps, as shares of the axes. It is held at the plot's edges."""
        curves = [mark for mark in marks_named(plot, self.curve) if isinstance(mark, Curve | Dots)]
        x, y = _in_shares(
            plot,
            np.concatenate([[], *(curve.x for curve in curves)]),
            np.concatenate([[], *(curve.y for curve in curves)]),
        )
        if not len(x) or max(x[0], 0) >= min(x[-1], 1):
            raise LabError(f"{self.curve[:40]!r} is no curve that runs across the plot.")
        steps = np.linspace(max(x[0], 0), min(x[-1], 1), _SAMPLES)
        return steps, np.interp(steps, x, y).clip(0, 1)

    def true_curve(self, plot: Plot) -> tuple[Floats, Floats]:
        x, y = self._samples(plot)
        return position_at(plot.x, x), position_at(plot.y, y)

    def gaps(self, given: str, plot: Plot) -> Floats | None:
        """How far the sketch lies above the curve at each step. It is None if it is too short.

        Beyond its ends, a sketch is taken to stay level.
        """
        steps, heights = self._samples(plot)
        x, y = _in_shares(plot, *read_sketch(given))
        width = min(x[-1], steps[-1]) - max(x[0], steps[0]) if len(x) else 0
        if width < LEAST_WIDTH * (steps[-1] - steps[0]):
            return None
        return np.interp(steps, x, y).clip(0, 1) - heights

    def _fits(self, gaps: Floats | None) -> bool:
        return gaps is not None and bool(np.abs(gaps).mean() <= self.within)

    def right_text(self, plot: Plot, values: Values) -> str:
        return sketch_text(zip(*self.true_curve(plot), strict=True))

    def mark(self, given: str, values: Values, plot: Plot) -> MarkedAnswer:
        right = "the true curve on the plot"
        if not given:
            return MarkedAnswer("", right, None)
        gaps = self.gaps(given, plot)
        if gaps is None:
            return MarkedAnswer("a sketch that stops short", right, False)
        fits = self._fits(gaps)
        yours = "a sketch that is close enough" if fits else "a sketch that is too far off"
        return MarkedAnswer(yours, right, fits)

    def _follows(self, name: str, given: str, plot: Plot) -> bool:
        """Whether the sketch would be right for another curve."""
        try:
            return self._fits(replace(self, curve=name).gaps(given, plot))
        except LabError:  # that one does not run across the plot
            return False

    def hint_keys(self, given: str, values: Values, plot: Plot) -> list[str]:
        gaps = self.gaps(given, plot)
        if gaps is None:
            return []
        whole = replace(plot, hidden=frozenset())
        names = dict.fromkeys(mark.name for mark in plot.marks if isinstance(mark, Curve | Dots))
        others = [name for name in names if self._follows(name, given, whole)]
        is_on_one_side = abs(gaps.mean()) > 0.5 * np.abs(gaps).mean()
        return [*others, side(gaps.mean(), 0)] if is_on_one_side else others
