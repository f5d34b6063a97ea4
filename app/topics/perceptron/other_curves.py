"""What the learning curves can be compared with: other noises, and the annealed guess."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from app.model.kinds import Numbers, Switch
from app.model.lab import DEFAULT, NOISE, Lab, Shared
from app.model.settings import Changes, Fields, Section, Setting
from app.plotting.marks import Curve, Dash, Mark
from app.running.experiment import Columns, Experiment, Request, Result, Stream, named
from app.scenes.learners import GIBBS
from app.topics.perceptron.settings import Axes, Curves, ErrorMeasure
from app.topics.perceptron.theory import LEARNING_CURVES, AsPlotted, LearningCurves, alpha_grid
from app.words import rounded
from numerics.perceptron import asymptotes
from numerics.perceptron.annealed import annealed_coefficient, annealed_error

_DASHES: tuple[Dash, ...] = "dashed", "dash-dot", "long", "dotted"


# fmt: off
class CompareCurves(Section, prefix="compare"):
    noises = Setting[tuple[float, ...]](
        (), Numbers(NOISE, most=len(_DASHES), empty="none"),
        "Compare with λ", "More noises, each with a curve for Gibbs and one for Bayes.")
    annealed = Setting(
        False, Switch(), "Annealed guess",
        "Gibbs's error by the line paper's short cut, for weights on the sphere.")
# fmt: on


WITHOUT_COMPARISONS = CompareCurves.noises.to(()) | CompareCurves.annealed.to(False)


@dataclass(frozen=True, eq=False)
class OtherNoises(Result):
    theories: tuple[LearningCurves, ...]  # one for each noise, with no committees


_SAME_AT_EVERY_NOISE: Fields = Curves.alpha, Axes.alpha_max, Shared.weights


def _other_noises(lab: Lab) -> Stream[OtherNoises]:
    same = Changes({field: lab[field] for field in _SAME_AT_EVERY_NOISE})
    theories = []
    for noise in lab[CompareCurves.noises]:
        at_noise = DEFAULT.put(same, Shared.noise.to(noise), Curves.committee.to(()))
        theories.append(LEARNING_CURVES.final(at_noise))
        yield None
    yield OtherNoises(lab, {}, tuple(theories))


OTHER_NOISES = Experiment(
    "other-noises", (*_SAME_AT_EVERY_NOISE, CompareCurves.noises), _other_noises
)


def if_other_noises(lab: Lab) -> Request[OtherNoises] | None:
    return OTHER_NOISES.of(lab) if lab[CompareCurves.noises] else None


def other_noise_curves(theories: Iterable[LearningCurves], measure: ErrorMeasure) -> list[Mark]:
    """Each noise has a dash of its own. A learner keeps its colour, and Gibbs is the thinner."""
    marks: list[Mark] = []
    for number, (theory, dash) in enumerate(zip(theories, _DASHES, strict=False), 1):
        for learner in theory.deltas:
            curve = Curve(
                f"{learner.key}-noise{number}",
                learner.colour,
                theory["alpha"],
                theory[f"{measure}_{learner.key}"],
                dash=dash,
                weight=0.45 if learner is GIBBS else 0.85,
                label=f"{learner.label}, λ = {rounded(theory.lab.noise)}",
            )
            marks.append(curve)
    return marks


def labelled_with_noise(marks: Iterable[Mark], theory: Result) -> list[Mark]:
    """Beside other noises, the live curves say which one is theirs."""
    noise = rounded(theory.lab.noise)
    return [
        replace(mark, label=f"{mark.label}, λ = {noise}") if mark.label else mark for mark in marks
    ]


def _annealed(lab: Lab) -> Stream[Result]:
    alpha = alpha_grid(lab)
    yield Result(lab, {"alpha": alpha, "delta": annealed_error(alpha, lab.noise)})


ANNEALED = Experiment("annealed", (Curves.alpha, Axes.alpha_max, Shared.noise), _annealed)


def if_annealed(lab: Lab) -> Request[Result] | None:
    return ANNEALED.of(lab) if lab[CompareCurves.annealed] and lab.weights == "sphere" else None


def annealed_curve(guess: Result, as_plotted: AsPlotted) -> Mark:
    error = as_plotted(guess["delta"])
    return Curve(
        "annealed",
        "ink",
        guess["alpha"],
        error,
        dash="dot-pairs",
        weight=0.7,
        label="Annealed guess",
    )


def describe_annealed(lab: Lab) -> str:
    """A caption. The guess is too high with little noise, and too low with much."""
    guessed = annealed_coefficient(lab.noise)
    true = float(asymptotes.coefficient(lab.noise))
    return (
        f"At large α the annealed guess, a short cut, gives δ = {guessed:.3g}/α, "
        f"where {GIBBS.label} has {true:.3g}/α."
    )


def with_comparisons(theory: Result, guess: Result | None, others: Iterable[Result]) -> Columns:
    """The plot's numbers, with a column for each curve that is compared."""
    alpha = theory["alpha"]
    columns = dict(theory.columns)
    # The values of α may differ: on the cube, each noise adds the two sides of its own jump.
    if guess:
        columns["delta_annealed"] = np.interp(alpha, guess["alpha"], guess["delta"])
    for other in others:
        for name in ("delta_gibbs", "delta_bayes"):
            column = named(f"{name}_noise", other.lab.noise)
            columns[column] = np.interp(alpha, other["alpha"], other[name])
    return columns
