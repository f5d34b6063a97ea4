"""The free entropy against q. Its highest point is the overlap that students have."""

from dataclasses import dataclass

import numpy as np

from app.model.kinds import Switch
from app.model.lab import Lab, Shared
from app.model.settings import Section, Setting
from app.plotting.marks import Colour, Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.ticks import round_up
from app.running.experiment import Experiment, Result, Stream
from app.scenes.needs import Needs, required
from app.scenes.view import View
from app.topics.perceptron.settings import UNIT, grid_setting
from app.topics.perceptron.theory import given_or, overlap_at, theory_subtitle
from app.topics.perceptron.wrong_noise import assumes_wrong_noise
from app.words import rounded, with_minus
from numerics.arrays import Floats
from numerics.perceptron.cube import cube_free_entropy
from numerics.perceptron.free_entropy import fit, sphere_free_entropy
from numerics.perceptron.overlap import Overlap


class OverlapGrid(Section, prefix="curves"):
    q = grid_setting(UNIT, "Values of q", "--q")


# fmt: off
class Terms(Section, prefix="view"):
    terms = Setting(
        False, Switch(), "Two terms apart",
        "Φ is the room, which comes from the prior, plus the fit to the examples.")
# fmt: on


_GRID = np.sort(np.append(np.arange(101) / 100, 1 - np.outer([1, 2, 5], [1e-3, 1e-4, 1e-5])))


@dataclass(frozen=True, eq=False)
class FreeEntropyCurve(Result):
    best_q: float
    best_value: float
    value_at_zero: float
    fit_gain: Floats  # α(E(q) − E(0)). The rest of the gain is the room.

    @property
    def gain(self) -> Floats:
        return self["free_entropy"] - self.value_at_zero

    @property
    def terms(self) -> list[Mark]:
        """The two curves whose sum is the gain."""
        q = self["q"]
        room = self.gain - self.fit_gain
        return [
            Curve("fit", "olive", q, self.fit_gain, dash="dashed", weight=0.8, label="Fit"),
            Curve("room", "sky", q, room, dash="dash-dot", weight=0.8, label="Room"),
        ]


def compute(lab: Lab) -> Stream[FreeEntropyCurve]:
    formula = cube_free_entropy if lab.weights == "cube" else sphere_free_entropy

    def free_entropy(overlap: Overlap) -> Floats:
        return formula(overlap, lab.alpha, lab.noise)

    q = given_or(lab[OverlapGrid.q], _GRID)
    best = overlap_at(lab, lab.alpha)
    fits = lab.alpha * fit(Overlap.of(np.append(0, q)), lab.noise)
    yield FreeEntropyCurve(
        lab,
        {"q": q, "free_entropy": free_entropy(Overlap.of(q))},
        best_q=best.q[0],
        best_value=free_entropy(best)[0],
        value_at_zero=free_entropy(Overlap.of(0))[0],
        fit_gain=fits[1:] - fits[0],
    )


FREE_ENTROPY = Experiment(
    "free-entropy", (Shared.alpha, Shared.noise, Shared.weights, OverlapGrid.q), compute
)


class FreeEntropyNeeds(Needs):
    curve = required(FREE_ENTROPY.of)


def _caption(curve: FreeEntropyCurve, *, with_terms: bool) -> str:
    if curve.lab.weights == "cube":
        verdict = "has overtaken the broad peak" if curve.best_q == 1 else "is still lower"
        return f"The highest point gives the overlap q, and the teacher at q = 1 {verdict}."
    terms = ", which is room plus fit" if with_terms else ""
    return (
        "The overlap q says how alike two students are, and lies at the peak of the "
        f"free entropy{terms}."
    )


def draw(lab: Lab, given: FreeEntropyNeeds) -> Plot:
    curve = given.curve
    at = curve.lab
    best_q = curve.best_q
    peak = curve.best_value - curve.value_at_zero
    marks: list[Mark] = [
        Curve("curve", "chosen", curve["q"], curve.gain, label="Φ(q) − Φ(0)"),
        Dots("peak", "ink", floats(best_q), floats(peak), size=1.6, label="Highest point"),
    ]
    colours: dict[str, Colour] = {"free entropy": "chosen"}
    if at.weights == "cube":
        level = floats(peak, peak)
        ends = floats(0, 1)
        marks.insert(0, Curve("peak", "guide", ends, level, dash="dashed", weight=0.5, guide=True))
    caption = _caption(curve, with_terms=lab[Terms.terms])
    if assumes_wrong_noise(lab):
        caption = "This free entropy is for students who assume the true noise, unlike yours."
    top = round_up(max(1.1 * peak, 0.1), (1, 3, 10))
    bottom = -top / 2
    if lab[Terms.terms]:
        marks += curve.terms
        colours |= {term.name: term.colour for term in curve.terms}
        top = round_up(max(curve.fit_gain.max(), 1))
        bottom = -top
    return Plot(
        "Free entropy",
        Axis("Overlap q", 0, 1.01),
        Axis("Gain in free entropy Φ(q)−Φ(0)", bottom, top, grows=True),
        tuple(marks),
        caption=caption,
        coloured_words=colours,
        columns=curve.columns,
        subtitle=theory_subtitle(at),
        values=(
            Value(f"Peak at α = {at.alpha:.4g}", f"q = {rounded(best_q)}"),
            Value("Its free entropy", with_minus(f"Φ = {curve.best_value:.4g}")),
        ),
    )


LANDSCAPE = View(
    "free-entropy", draw, FreeEntropyNeeds, held_by=(Shared.alpha, Shared.noise, Shared.weights)
)
