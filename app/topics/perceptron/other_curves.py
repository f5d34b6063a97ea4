"""What the learning curves can be compared with: other noises, and the annealed guess."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from app.model.kinds import Numbers, Switch
from app.model.lab import NOISE, Lab, Shared
from app.model.settings import Section, Setting
from app.plotting.marks import Curve, Dash, Mark
from app.running.experiment import Columns, Experiment, Request, Result, Stream, named
from app.scenes.learners import GIBBS
from app.scenes.needs import Needs
from app.topics.perceptron.settings import Axes, Curves
from app.topics.perceptron.theory import LEARNING_CURVES, LearningCurves, alpha_grid
from app.words import rounded
from numerics.arrays import Floats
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


def at_other_noises(lab: Lab) -> Needs:
    return {
        f"noise{number}": LEARNING_CURVES.of(
            lab.put(Shared.noise.to(noise), Curves.committee.to(()))
        )
        for number, noise in enumerate(lab[CompareCurves.noises], 1)
    }


def other_noise_curves(theories: Iterable[LearningCurves], measure: str) -> list[Mark]:
    """Each learner keeps its colour, and each noise has a dash of its own."""
    marks: list[Mark] = []
    for number, (theory, dash) in enumerate(zip(theories, _DASHES, strict=False), 1):
        for learner in theory.deltas:
            name, error = f"{learner.key}-noise{number}", theory[f"{measure}_{learner.key}"]
            label = f"{learner.label}, λ = {rounded(theory.lab.noise)}"
            marks.append(
                Curve(
                    name, learner.colour, theory["alpha"], error, dash=dash, weight=0.7, label=label
                )
            )
    return marks


def with_own_noise(marks: Iterable[Mark], theory: Result) -> list[Mark]:
    """Beside other noises, the live curves say which one is theirs."""
    noise = rounded(theory.lab.noise)
    return [replace(mark, label=f"{mark.label}, λ = {noise}") for mark in marks]


def _annealed(lab: Lab) -> Stream[Result]:
    alpha = alpha_grid(lab)
    yield Result(lab, {"alpha": alpha, "delta": annealed_error(alpha, lab.noise)})


ANNEALED = Experiment("annealed", (Curves.alpha, Axes.alpha_max, Shared.noise), _annealed)


def if_annealed(lab: Lab) -> Request | None:
    return ANNEALED.of(lab) if lab[CompareCurves.annealed] and lab.weights == "sphere" else None


def annealed_curve(guess: Result, measure: Callable[[Floats], Floats]) -> Mark:
    error = measure(guess["delta"])
    return Curve("annealed", "ink", guess["alpha"], error, weight=0.6, label="Annealed guess")


def annealed_cost(lab: Lab) -> str:
    """For the readout. The guess is too high with little noise, and too low with much."""
    if lab.weights != "sphere":
        return "the annealed guess is drawn only on the sphere"
    if lab.noise == 0.5:
        return "at λ = ½ the annealed guess is exact"
    guessed, true = annealed_coefficient(lab.noise), float(asymptotes.coefficient(lab.noise))
    return (
        f"at large α the line paper's short cut gives δ = {guessed:.3g}/α, "
        f"where {GIBBS.label} has {true:.3g}/α"
    )


def with_comparisons(theory: Result, guess: Result | None, others: Iterable[Result]) -> Columns:
    """The plot's numbers, with a column for each curve that is compared."""
    wanted = [("delta_annealed", guess, "delta")] if guess else []
    wanted += [
        (named(f"{name}_noise", other.lab.noise), other, name)
        for other in others
        for name in ("delta_gibbs", "delta_bayes")
    ]
    # On the cube, each noise adds the two sides of its own jump to the values of α.
    at = theory["alpha"]
    extra = {new: np.interp(at, each["alpha"], each[old]) for new, each, old in wanted}
    return {**theory.columns, **extra}
