"""The density of the volume ratio Y, for one or more overlaps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from app.model.kinds import Numbers, Switch
from app.model.lab import Lab, Shared
from app.model.settings import Field, Section, Setting
from app.plotting.marks import Area, Curve, Mark, floats, segments
from app.plotting.palette import series_look
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Result, Stream, named
from app.scenes.needs import Needs, required
from app.scenes.scene import Controls, Tab
from app.scenes.view import View
from app.topics.perceptron import THEORY_SUBTITLE, UNIT, given_or, grid_setting, overlap_at
from app.words import percent, rounded
from numerics.arrays import Floats
from numerics.perceptron import volume_ratio
from numerics.perceptron.gaussian import error_factor

TAB = Tab("density", "Y-density")
UNSURPRISING_Y = 0.9  # an example whose Y is above this teaches little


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
    bayes_error: float  # the chosen density's mass below Bayes's threshold
    unsurprising_share: float  # its mass above UNSURPRISING_Y


def _grid(noise: float) -> Floats:
    """Crowded at both ends of [k, 1], where the density may diverge, and at the threshold."""
    k = error_factor(noise)
    ends = np.geomspace(1e-6, 4e-3, 12)
    middle = 0.5 + np.outer([-1, 1], np.geomspace(1e-4, 0.02, 12)).ravel()
    shares = np.concatenate([ends, np.arange(1, 200) / 200, middle, 1 - ends])
    return np.unique([0, k, volume_ratio.bayes_threshold(noise), 1, *(k + (1 - k) * shares)])


def compute(lab: Lab) -> Stream[Densities]:
    chosen = overlap_at(lab, lab.alpha).q[0] if lab[Density.follow_alpha] else lab[Density.q]
    overlaps = *lab[Density.other_q], chosen
    y = given_or(lab[Density.y], _grid(lab.noise))
    columns = {
        "y": y,
        **{named("density_q", q): volume_ratio.density(y, q, lab.noise) for q in overlaps},
        **{named("cdf_q", q): volume_ratio.cdf(y, q, lab.noise) for q in overlaps},
    }
    bayes_error = volume_ratio.bayes_mistakes(chosen, lab.noise)
    unsurprising_share = 1 - volume_ratio.cdf(floats(UNSURPRISING_Y), chosen, lab.noise)[0]
    yield Densities(lab, columns, chosen, bayes_error, unsurprising_share)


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
    unused=_unused,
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
    """A line at the least that Y can be, if that is above 0."""
    k = error_factor(noise)
    if k == 0:
        return []
    line = floats(k, k), floats(0, np.inf)
    label = f"Floor k = {rounded(k, 3)}"
    return [Curve("floor", "guide", *line, dash="long", weight=0.6, label=label, guide=True)]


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
    if theory.unsurprising_share > 0.5:
        shape += ", so most examples teach little"
    return f"{shape}, and the shaded area is the chance that Bayes mispredicts the label."


def _values(theory: Densities) -> tuple[Value, ...]:
    return (
        Value("Overlap q", rounded(theory.q)),
        Value("Bayes's error ε", f"{theory.bayes_error:.3f}"),
        Value(f"Examples with Y > {UNSURPRISING_Y}", percent(theory.unsurprising_share)),
    )


def _curves(theory: Densities) -> list[Mark]:
    label = f"q = {rounded(theory.q)}"
    marks: list[Mark] = [
        Curve("chosen", "chosen", *outline(theory, theory.q), weight=1.2, label=label)
    ]
    for index, q in enumerate(theory.lab[Density.other_q]):
        colour, dash = series_look(index)
        label = f"q = {rounded(q)}"
        marks.append(
            Curve(f"other{index + 1}", colour, *outline(theory, q), dash=dash, label=label)
        )
    return marks


def _bayes_error_area(theory: Densities) -> Area:
    """The part of the chosen density below Bayes's threshold. Spikes have no area to shade."""
    noise = theory.lab.noise
    y, density = outline(theory, theory.q)
    threshold = volume_ratio.bayes_threshold(noise)
    shaded = (y <= threshold) & (not volume_ratio.spikes(theory.q, noise))
    label = f"Bayes's error ε, where Y < {rounded(threshold, 3)}"
    return Area("error", "bayes", y[shaded], density[shaded], label=label, opacity=0.45)


class DensityNeeds(Needs):
    theory = required(Y_DENSITY.of)


def draw(lab: Lab, given: DensityNeeds) -> Plot:
    theory = given.theory
    return Plot(
        "How often each Y occurs",
        X_AXIS,
        Y_AXIS,
        (*_curves(theory), _bayes_error_area(theory), *floor_line(theory.lab.noise)),
        caption=_caption(theory),
        columns=theory.columns,
        subtitle=THEORY_SUBTITLE,
        hint="Raise α." if theory.lab[Density.follow_alpha] else "Slide q through ½.",
        coloured_words={"density": "chosen", "shaded area": "bayes"},
        values=_values(theory),
    )


VIEW = View(
    "y-density",
    draw,
    DensityNeeds,
    held_by=(Density.q, Shared.alpha, Shared.noise, Shared.weights),
)


def _follows_alpha(lab: Lab) -> bool:
    return lab[Density.follow_alpha]


# Either q or α is on show, so neither can contradict the curve.
CONTROLS = Controls(
    (Density.follow_alpha, Density.q, Shared.alpha, Shared.noise),
    more=(Density.other_q, Shared.weights, Density.y),
    implies={
        Density.q: Density.follow_alpha.to(False),
        Shared.alpha: Density.follow_alpha.to(True),
    },
    only_with={
        Density.q: lambda lab: not _follows_alpha(lab),
        Shared.alpha: _follows_alpha,
        Shared.weights: _follows_alpha,
    },
)
