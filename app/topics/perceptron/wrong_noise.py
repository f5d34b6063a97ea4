"""The noise that students assume, and what a plot says of their theory when it is the wrong one."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Curve, Mark, legend_entry
from app.topics.perceptron.settings import Simulation
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron.wrong_noise import largest_alpha

WITH_TRUE_NOISE = Simulation.assumed_noise.to(None)

NONE_ON_THE_CUBE = "On the cube there is no theory for a wrongly assumed noise."
UNSTABLE = "Where its stability is above 1, the theory is unstable, and only an approximation."
_UNSTABLE_WEIGHT = 0.55


def assumed_noise(lab: Lab) -> float:
    assumed = lab[Simulation.assumed_noise]
    return lab.noise if assumed is None else assumed


def assumes_wrong_noise(lab: Lab) -> bool:
    return assumed_noise(lab) != lab.noise


def has_no_theory(lab: Lab) -> bool:
    return lab.weights == "cube" and assumes_wrong_noise(lab)


def beyond_capacity(noise: float) -> str:
    return (
        "Students who assume no noise must fit every label. None can beyond the capacity, "
        f"α = {largest_alpha(noise, 0):.4g}, so the theory ends there."
    )


def theory_notices(lab: Lab, stability: Floats) -> list[str]:
    """Where the theory is missing or in doubt, for a reader of its columns."""
    if has_no_theory(lab):
        return [NONE_ON_THE_CUBE]
    notices = []
    if assumes_wrong_noise(lab) and np.isnan(stability).any():
        notices.append(beyond_capacity(lab.noise))
    if (stability > 1).any():
        notices.append(UNSTABLE)
    return notices


def wrong_noise_caption(lab: Lab, stability: Floats) -> str:
    """For curves that `dashed_where_unstable` has drawn."""
    if has_no_theory(lab):
        return f"{NONE_ON_THE_CUBE} No learner beats Bayes with the true noise."
    if np.isnan(stability).any():
        return beyond_capacity(lab.noise)
    amount = "little" if assumed_noise(lab) < lab.noise else "much"
    opening = f"Gibbs and Bayes assume too {amount} noise, μ = {rounded(assumed_noise(lab))}"
    if (stability > 1).any():
        return f"{opening}. Where the curves are thin and dashed, the theory is unstable."
    return f"{opening}, and the curves allow for that."


def dashed_where_unstable(curves: list[Curve], stability: Floats) -> list[Mark]:
    """Curves that share their x, cut into stable and unstable pieces that meet."""
    order = np.argsort(curves[0].x)
    if not (stability > 1).any():
        return [replace(curve, x=curve.x[order], y=curve.y[order]) for curve in curves]
    unstable = stability[order] > 1
    cuts = [0, *(np.flatnonzero(np.diff(unstable)) + 1), len(order)]
    # A legend shows the first piece of a curve, which should be a stable one.
    pieces = sorted(pairwise(cuts), key=lambda ends: bool(unstable[ends[0]]))
    marks: list[Mark] = []
    for curve in curves:
        for start, end in pieces:
            piece = curve
            rows = order[start:end]
            if unstable[start]:
                piece = replace(curve, dash="dashed", weight=_UNSTABLE_WEIGHT)
                rows = order[max(start - 1, 0) : end + 1]
            marks.append(replace(piece, x=curve.x[rows], y=curve.y[rows]))
    return [*marks, legend_entry("unstable", "grey", "dashed", _UNSTABLE_WEIGHT, "Unstable theory")]
