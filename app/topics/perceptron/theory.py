"""The perceptron's theory, as its topics compute and draw it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from app.model.lab import Lab, Shared
from app.plotting.marks import Colour, Curve, Mark
from app.plotting.plot import Value
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import BAYES, GIBBS, Learner, committees, voters
from app.topics.perceptron.settings import Axes, Curves, ErrorMeasure, Guides, Simulation
from app.topics.perceptron.wrong_noise import (
    WITH_TRUE_NOISE,
    assumed_noise,
    assumes_wrong_noise,
    dashed_where_unstable,
    has_no_theory,
    theory_notices,
)
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron import cube, wrong_noise
from numerics.perceptron.committee import bayes_error, committee_errors, gibbs_error
from numerics.perceptron.gaussian import with_noise
from numerics.perceptron.overlap import Overlap, sphere_overlap

THEORY_SUBTITLE = "Theory for N → ∞, replica symmetric"
NO_SIGNAL = "At λ = ½ the labels say nothing about the teacher, so no learner beats guessing."

_STRIDE_IN_DRAFT = 4  # a draft takes every fourth value of the automatic grid

# From δ to the error that a plot shows, which is δ itself or ε.
AsPlotted = Callable[[Floats], Floats]


def overlap_at(lab: Lab, alpha: ArrayLike) -> Overlap:
    """For students who assume the true noise."""
    if lab.weights == "cube":
        return cube.cube_overlap(alpha, lab.noise)
    return sphere_overlap(alpha, lab.noise)


def errors(overlap: Overlap, sizes: Iterable[int] = ()) -> dict[Learner, Floats]:
    """δ for each learner, from the worst to the best."""
    by_size = committees(sizes)
    between = dict(zip(by_size.values(), committee_errors(overlap, list(by_size)), strict=True))
    return {GIBBS: gibbs_error(overlap), **between, BAYES: bayes_error(overlap)}


class Prediction(NamedTuple):
    """What the theory says at each α. It has NaN where it says nothing."""

    q: Floats  # the overlap of two students
    r: Floats  # the overlap of a student with the teacher
    stability: Floats
    deltas: dict[Learner, Floats]


def predict(
    lab: Lab, alpha: Floats, sizes: Iterable[int] = (), *, draft: bool = False
) -> Prediction:
    """For students who assume the Lab's assumed noise."""
    sizes = list(dict.fromkeys(sizes))
    unknown = np.full(len(alpha), np.nan)
    if has_no_theory(lab):
        return Prediction(unknown, unknown, unknown, dict.fromkeys(voters(sizes), unknown))
    if assumes_wrong_noise(lab):
        found = wrong_noise.solve(alpha, lab.noise, assumed_noise(lab), draft=draft)
        deltas = [found.gibbs_error(), *found.committee_errors(sizes), found.bayes_error()]
        by_learner = dict(zip(voters(sizes), deltas, strict=True))
        return Prediction(found.q, found.r, found.stability, by_learner)
    overlap = overlap_at(lab, alpha)
    stability = unknown
    if lab.weights == "sphere":
        stability = wrong_noise.matched_stability(alpha, overlap, lab.noise)
    return Prediction(overlap.q, overlap.q, stability, errors(overlap, sizes))


def error_columns(prefix: str, errors: Mapping[Learner, Floats]) -> dict[str, Floats]:
    return {f"{prefix}_{learner.key}": error for learner, error in errors.items()}


def given_or(values: tuple[float, ...], grid: Floats) -> Floats:
    """The values that the user gave, or else the automatic grid."""
    return np.array(values, dtype=float) if values else grid


@dataclass(frozen=True, eq=False)
class Theory(Result):
    """A result with a curve of δ for each learner."""

    deltas: Mapping[Learner, Floats]

    def curves(self, x: Floats, as_plotted: AsPlotted = np.asarray) -> list[Mark]:
        return list(self._whole_curves(x, as_plotted))

    def _whole_curves(self, x: Floats, as_plotted: AsPlotted) -> list[Curve]:
        return [
            Curve(
                learner.key,
                learner.colour,
                x,
                as_plotted(delta),
                dash=learner.dash,
                label=learner.label,
            )
            for learner, delta in self.deltas.items()
        ]


@dataclass(frozen=True, eq=False)
class LearningCurves(Theory):
    metastable_alpha: Floats  # from the cube's jump on; empty where there is no jump
    metastable: Mapping[Learner, Floats]

    @property
    def notices(self) -> list[str]:
        return theory_notices(self.lab, self["stability"])

    def curves(self, x: Floats, as_plotted: AsPlotted = np.asarray) -> list[Mark]:
        if has_no_theory(self.lab):
            return []
        return dashed_where_unstable(self._whole_curves(x, as_plotted), self["stability"])


def smallest_log_alpha(largest: float) -> float:
    return min(0.1, largest / 100)


@lru_cache(maxsize=4)
def _grid(largest: float) -> Floats:
    """Dense enough for a linear axis and for a logarithmic one."""
    even = np.linspace(0, largest, 121)
    small = np.geomspace(smallest_log_alpha(largest) / 100, largest / 10, 80)
    tidy = [float(f"{alpha:.6g}") for alpha in (*even[:-1].tolist(), *small.tolist())]
    return np.unique([*tidy, largest])


def alpha_grid(lab: Lab) -> Floats:
    return given_or(lab[Curves.alpha], _grid(lab[Axes.alpha_max]))


def _learning_curves(lab: Lab) -> Stream[LearningCurves]:
    alpha = alpha_grid(lab)
    draft = not lab[Curves.alpha] and lab.draft
    if draft:
        alpha = np.append(alpha[:-1:_STRIDE_IN_DRAFT], alpha[-1])
    sizes = lab[Curves.committee]
    metastable_alpha = np.empty(0)
    metastable = {}
    if assumes_wrong_noise(lab):
        end = wrong_noise.largest_alpha(lab.noise, assumed_noise(lab))
        if not lab[Curves.alpha] and end < alpha[-1]:  # draw the curves right up to their end
            alpha = np.union1d(alpha, [end * (1 - 1e-9)])
    elif lab.weights == "cube" and lab.noise < 0.5:
        metastable_alpha, branch = cube.metastable_branch(lab.noise)
        metastable = errors(branch, sizes)
        jump = metastable_alpha[0]
        if not lab[Curves.alpha] and jump < alpha[-1]:  # add a point on each side of the jump
            alpha = np.union1d(alpha, jump * np.array([1 - 1e-9, 1 + 1e-9]))
    predicted = predict(lab, alpha, sizes, draft=draft)
    deltas = predicted.deltas
    epsilons = {learner: with_noise(delta, lab.noise) for learner, delta in deltas.items()}
    columns = {"alpha": alpha, "q": predicted.q}
    columns |= error_columns("delta", deltas) | error_columns("epsilon", epsilons)
    columns |= {"r": predicted.r, "stability": predicted.stability}
    yield LearningCurves(lab, columns, deltas, metastable_alpha, metastable)


LEARNING_CURVES = Experiment(
    "learning-curves",
    (
        Curves.alpha,
        Shared.noise,
        Simulation.assumed_noise,
        Shared.weights,
        Curves.committee,
        Axes.alpha_max,
        Shared.draft,
    ),
    _learning_curves,
    lambda lab: {Shared.draft: ""} if lab[Curves.alpha] else {},
)


def with_true_noise(lab: Lab) -> Request[LearningCurves]:
    """The learning curves of students who know the noise, whatever the Lab's students assume."""
    return LEARNING_CURVES.of(lab.put(WITH_TRUE_NOISE))


def bound_if_no_theory(lab: Lab) -> Request[LearningCurves] | None:
    """No learner beats Bayes with the true noise, so it is drawn where there is no theory."""
    return with_true_noise(lab.put(Curves.committee.to(()))) if has_no_theory(lab) else None


def bound_curve(x: Floats, error: Floats) -> Curve:
    return Curve("bound", "grey", x, error, weight=0.8, label="Bayes with the true noise")


def at_alpha(lab: Lab, alpha: float) -> Request[LearningCurves]:
    """The learning curves at one α alone."""
    one = Curves.alpha.to((alpha,)) | Axes.alpha_max.to(Axes.alpha_max.default)
    return LEARNING_CURVES.of(lab.put(one))


def at_cursor(lab: Lab) -> Request[LearningCurves] | None:
    return at_alpha(lab, lab.alpha) if lab[Guides.cursor] else None


def error_value(point: LearningCurves, learner: Learner, measure: ErrorMeasure = "delta") -> Value:
    """A learner's error, from the learning curves at one α."""
    error = point[f"{measure}_{learner.key}"][0]
    symbol = "δ" if measure == "delta" else "ε"
    if np.isnan(error):
        return Value(learner.label, "no theory")
    doubt = ", unstable" if point["stability"][0] > 1 else ""
    return Value(learner.label, f"{symbol} = {error:#.3g}{doubt}")


def theory_subtitle(lab: Lab) -> str:
    """What a theory assumes, with the noise and the prior that it was computed for."""
    return f"{THEORY_SUBTITLE}; λ = {rounded(lab.noise)}, on the {lab.weights}"


def assumed_noise_subtitle(lab: Lab) -> str:
    """The same for a theory that follows the assumed noise."""
    assumed = f"μ = {rounded(assumed_noise(lab))}"
    if has_no_theory(lab):
        return f"On the cube there is no theory for assuming {assumed} at λ = {rounded(lab.noise)}"
    if assumes_wrong_noise(lab):
        return f"{theory_subtitle(lab)}; assumed noise {assumed}"
    return theory_subtitle(lab)


def learners_named(caption: str, names: Mapping[str, Learner]) -> dict[str, Colour]:
    """The coloured words of a caption that may name any of these learners."""
    return {name: learner.colour for name, learner in names.items() if name in caption}
