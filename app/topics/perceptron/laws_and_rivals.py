"""The limiting laws and the rivals' theory, which can be drawn beside the learning curves."""

from dataclasses import dataclass

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dash, Mark
from app.running.experiment import Experiment, Request, Stream
from app.topics.perceptron.settings import Axes, Curves, Guides, LimitingLaw, Penalty, Simulation
from app.topics.perceptron.simulate import rule_theories
from app.topics.perceptron.theory import AsPlotted, Theory, alpha_grid
from numerics.arrays import Floats
from numerics.perceptron import asymptotes

_LAW_LOOKS: dict[LimitingLaw, tuple[str, Dash]] = {
    "small": ("Small-α law", "dotted"),
    "large": ("Large-α law", "dashed"),
}


@dataclass(frozen=True, eq=False)
class LawsAndRivals(Theory):
    """Its `deltas` are the rivals'."""

    laws: dict[LimitingLaw, list[Floats]]  # Gibbs's and Bayes's δ, by each law that holds


def _compute(lab: Lab) -> Stream[LawsAndRivals]:
    alpha = alpha_grid(lab)
    laws: dict[LimitingLaw, list[Floats]] = {}
    laws["small"] = [
        asymptotes.gibbs_at_small_alpha(alpha, lab.noise),
        asymptotes.bayes_at_small_alpha(alpha, lab.noise),
    ]
    if lab.weights == "sphere" and lab.noise < 0.5:
        gibbs = asymptotes.coefficient(lab.noise) / np.where(alpha > 1e-100, alpha, np.nan)
        laws["large"] = [gibbs, gibbs / np.sqrt(2)]
    yield LawsAndRivals(lab, {"alpha": alpha}, rule_theories(lab, alpha), laws)


LAWS_AND_RIVALS = Experiment(
    "laws-and-rivals",
    (
        Curves.alpha,
        Axes.alpha_max,
        Shared.noise,
        Simulation.assumed_noise,
        Shared.weights,
        Simulation.rivals,
        Penalty.penalty,
    ),
    _compute,
)


def if_laws_or_rivals(lab: Lab) -> Request[LawsAndRivals] | None:
    laws = lab[Guides.laws]
    rivals = lab[Simulation.rivals]
    return LAWS_AND_RIVALS.of(lab) if laws or rivals else None


def law_curves(lab: Lab, found: LawsAndRivals, as_plotted: AsPlotted) -> list[Mark]:
    marks: list[Mark] = []
    for law in lab[Guides.laws]:
        label, dash = _LAW_LOOKS[law]
        for delta in found.laws.get(law, ()):
            x, y = found["alpha"], as_plotted(delta)
            marks.append(Curve(f"{law}-law", "ink", x, y, dash=dash, weight=0.6, label=label))
    return marks
