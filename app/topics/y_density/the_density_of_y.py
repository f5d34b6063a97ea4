"""The density of the volume ratio Y, for one or more overlaps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from app.model.kinds import Numbers, Switch
from app.model.lab import Lab, Shared
from app.model.settings import Field, Section, Setting
from app.plotting.marks import Area, Curve, Mark, floats, segments
from app.plotting.palette import series_look
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Result, Stream, named
from app.scenes.scene import Command, Controls, Scene, Tab, Topic, alone
from app.scenes.view import View
from app.topics.perceptron.settings import UNIT, grid_setting
from app.topics.perceptron.theory import THEORY, given_or, overlap_at
from app.words import percent, rounded
from numerics.arrays import Floats
from numerics.perceptron import volume_ratio
from numerics.perceptron.gaussian import error_factor

TAB = Tab("density", "Y-density")
DULL = 0.9  # an example whose Y is above this teaches little


# fmt: off
class Density(Section, prefix="density"):
    q = Setting(0.3, UNIT, "Overlap", "How alike two trained students are.", symbol="q")
    other_q = Setting[tuple[float, ...]](
        (), Numbers(UNIT, most=20, empty="none", named=True),
        "Compare with q", "More overlaps, each with a curve.", flag="--q", ends_with=q)
    follow_alpha = Setting(
        False, Switch(), "q follows from α", "Take the overlap that the theory gives at α.")
    y = grid_setting(UNIT, "Values of Y", "--y")
# fmt: on


@dataclass(frozen=True, eq=False)
class Densities(Result):
    q: float  # the chosen overlap, beside those to compare with
    bayes_error: float  # its mass below Bayes's threshold
    dull_share: float  # its mass above DULL


def _grid(noise: float) -> Floats:
    """Crowded at both ends of [k, 1], where the density may diverge, and at the threshold."""
    k = error_factor(noise)
    ends = np.geomspace(1e-6, 4e-3, 12)
    middle = 0.5 + np.outer([-1, 1], np.geomspace(1e-4, 0.02, 12)).ravel()
    shares = np.concatenate([ends, np.arange(1, 200) / 200, middle, 1 - ends])
    return np.unique([0, k, volume_ratio.bayes_threshold(noise), 1, *(k + (1 - k) * shares)])


def compute(lab: Lab) -> Stream[Densities]:
    chosen = overlap_at(lab, lab.alpha).q[0] if lab[Density.follow_alpha] else lab[Density.q]
    y, overlaps = given_or(lab[Density.y], _grid(lab.noise)), (*lab[Density.other_q], chosen)
    columns = {
        "y": y,
        **{named("density_q", q): volume_ratio.density(y, q, lab.noise) for q in overlaps},
        **{named("cdf_q", q): volume_ratio.cdf(y, q, lab.noise) for q in overlaps},
    }
    dull = 1 - volume_ratio.cdf(floats(DULL), chosen, lab.noise)[0]
    yield Densities(lab, columns, chosen, volume_ratio.bayes_mistakes(chosen, lab.noise), dull)


def _unused(lab: Lab) -> dict[Field[Any], str]:
    if lab[Density.follow_alpha]:
        return {Density.q: ""}
    return {Shared.alpha: "--set density.follow_alpha=true", Shared.weights: ""}


Y_DENSITY = Experiment(
    "y-density",
    (
        Density.other_q,
        Density.q,
        Shared.noise,
        Density.y,
        Density.follow_alpha,
        Shared.alpha,
        Shared.weights,
    ),
    compute,
    _unused,
)


X_AXIS = Axis("Share of the posterior that survives the next example, Y", 0, 1.005)
Y_AXIS = Axis("Density f(Y)", 0, 4)


def outline(theory: Densities, q: float) -> tuple[Floats, Floats]:
    """The density over [k, 1], or its spikes."""
    if atoms := volume_ratio.spikes(q, theory.lab.noise):
        return segments(list(atoms), 0, list(atoms), np.inf)
    inside = theory["y"] >= error_factor(theory.lab.noise)
    return theory["y"][inside], theory[named("density_q", q)][inside]


def floor_line(noise: float) -> list[Mark]:
    k = error_factor(noise)
    line, label = (floats(k, k), floats(0, np.inf)), f"Floor k = {rounded(k, 3)}"
    return (
        [Curve("floor", "guide", *line, dash="long", weight=0.6, label=label, guide=True)]
        if k
        else []
    )


def _caption(theory: Densities) -> str:
    q = theory.q
    if atoms := volume_ratio.spikes(q, theory.lab.noise):
        if len(atoms) > 1:
            return "Y takes only two values, drawn as spikes."
        return "Every example has the same Y, drawn as a spike."
    if q == 0.5:
        shape = "At q = ½ the density is a straight line"
    elif q < 0.5:
        shape = "Below q = ½ the density is a hump that vanishes at Y = 1"
    else:
        shape = "Above q = ½ the density grows without bound at Y = 1"
    if theory.dull_share > 0.5:
        shape += ", and here most examples teach little"
    return f"{shape}. The shaded area is the chance that Bayes mispredicts the label."


def _readout(theory: Densities) -> tuple[str, ...]:
    at = theory.lab
    source = f" (from α = {at.alpha:.4g})" if at[Density.follow_alpha] else ""
    threshold = volume_ratio.bayes_threshold(at.noise)
    guesses = threshold in volume_ratio.spikes(theory.q, at.noise)
    rule = "can only guess" if guesses else f"mispredicts where Y < {rounded(threshold, 3)}"
    return (
        f"q = {rounded(theory.q)}{source}",
        f"λ = {rounded(at.noise)}",
        f"Bayes {rule}",
        f"ε = {theory.bayes_error:.3f}",
        f"{percent(theory.dull_share)} of examples have Y > {DULL}",
    )


def draw(lab: Lab, theory: Densities) -> Plot:
    q, noise = theory.q, theory.lab.noise
    y, density = outline(theory, q)
    wrong = (y <= volume_ratio.bayes_threshold(noise)) & (not volume_ratio.spikes(q, noise))
    marks: list[Mark] = [
        Curve("chosen", "chosen", y, density, weight=1.2, label=f"q = {rounded(q)}")
    ]
    for index, other in enumerate(theory.lab[Density.other_q]):
        (colour, dash), label = series_look(index), f"q = {rounded(other)}"
        marks.append(
            Curve(f"other{index + 1}", colour, *outline(theory, other), dash=dash, label=label)
        )
    label = "Bayes's error ε"
    marks.append(Area("error", "bayes", y[wrong], density[wrong], label=label, opacity=0.45))
    return Plot(
        "How surprising is the next example?",
        X_AXIS,
        Y_AXIS,
        (*marks, *floor_line(noise)),
        caption=_caption(theory),
        columns=theory.columns,
        subtitle=THEORY,
        readout=_readout(theory),
    )


VIEW = View(
    "y-density",
    draw,
    lambda lab: {"theory": Y_DENSITY.of(lab)},
    held_by=(Density.q, Shared.alpha, Shared.noise, Shared.weights),
)
SCENE = Scene(
    "y-density",
    "Theory",
    TAB,
    question="How surprising is the next example?",
    group="perceptron paper",
    layout=alone(VIEW),
    controls=Controls(
        (Density.q, Density.follow_alpha, Shared.alpha, Shared.noise),
        more=(Density.other_q, Shared.weights, Density.y),
        implies=Density.q.to(Density.follow_alpha.to(False))
        | Shared.alpha.to(Density.follow_alpha.to(True)),
    ),
)
TOPIC = Topic(
    commands=(Command(Y_DENSITY, "the density and distribution of the volume ratio Y", VIEW),),
    scenes=(SCENE,),
)
