"""What noise costs: the high-noise limit, and the coefficient C(λ)."""

from dataclasses import replace

import numpy as np

from app.model.kinds import Number
from app.model.lab import DEFAULT, NOISE, Lab, Shared
from app.model.settings import Section
from app.plotting.marks import Curve, Dots, Mark
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.needs import Needs, if_asked, required
from app.scenes.scene import Command, Controls, Scene, Topic, alone
from app.scenes.view import View
from app.topics.perceptron.settings import TAB, Curves, grid_setting
from app.topics.perceptron.theory import (
    LEARNING_CURVES,
    THEORY_SUBTITLE,
    LearningCurves,
    Theory,
    error_columns,
    errors,
    given_or,
)
from app.words import rounded
from numerics.perceptron import asymptotes
from numerics.perceptron.gaussian import inverse_temperature
from numerics.perceptron.overlap import high_noise_overlap


class NoiseGrids(Section, prefix="curves"):
    scaled_alpha = grid_setting(Number(0, 1e6), "Values of β²α", "--scaled-alpha")
    noise = grid_setting(NOISE, "Values of λ", "--noise")


# To 60, and dense near 0, where Bayes falls like a square root.
_SCALED_ALPHAS = np.arange(121) ** 2 / 240
_NOISES = np.union1d(np.arange(10) / 2000, np.arange(101) / 200)


def _high_noise(lab: Lab) -> Stream[Theory]:
    """The limit β → 0, in which the learning curves depend on β²α alone."""
    scaled = given_or(lab[NoiseGrids.scaled_alpha], _SCALED_ALPHAS)
    overlap = high_noise_overlap(scaled)
    deltas = errors(overlap)
    asymptote = 4 / np.where(scaled > 1e-300, scaled, np.nan)
    columns = {"scaled_alpha": scaled, "q": overlap.q, **error_columns("delta", deltas)}
    yield Theory(lab, columns | {"asymptote": asymptote}, deltas)


def _coefficient(lab: Lab) -> Stream[Result]:
    """C(λ), the coefficient of the law δ_Gibbs → C/α."""
    noise = given_or(lab[NoiseGrids.noise], _NOISES)
    plain, scaled = asymptotes.coefficient_curves(noise)
    yield Result(lab, {"noise": noise, "c": plain, "c_scaled": scaled})


HIGH_NOISE = Experiment("high-noise", (NoiseGrids.scaled_alpha,), _high_noise)
COEFFICIENT = Experiment("coefficient", (NoiseGrids.noise,), _coefficient)


def _curves_at_own_noise(lab: Lab) -> Request[LearningCurves] | None:
    """The learning curves at the limit's values of β²α, unless β is 0 or infinite."""
    if not 0 < lab.noise < 0.5:
        return None
    scaled = given_or(lab[NoiseGrids.scaled_alpha], _SCALED_ALPHAS)
    alpha = tuple((scaled / inverse_temperature(lab.noise) ** 2).tolist())
    changes = Shared.noise.to(lab.noise) | Curves.alpha.to(alpha) | Curves.committee.to(())
    return LEARNING_CURVES.of(DEFAULT.put(changes))


class HighNoiseNeeds(Needs):
    limit = required(HIGH_NOISE.of)
    now = if_asked(_curves_at_own_noise)


def draw_high_noise(lab: Lab, given: HighNoiseNeeds) -> Plot:
    limit = given.limit
    now = given.now
    scaled = limit["scaled_alpha"]
    marks: list[Mark] = [replace(m, guide=True) for m in limit.curves(scaled)]
    law = limit["asymptote"]
    marks.append(
        Curve("law", "ink", scaled, law, dash="dashed", weight=0.6, label="4/(β²α)", guide=True)
    )
    caption = "Near λ = ½ only β²α matters, where β = ln((1−λ)/λ). "
    readout: tuple[str, ...] = ()
    if now:
        beta = inverse_temperature(now.lab.noise)
        x = now["alpha"] * beta**2
        label = f"At λ = {rounded(now.lab.noise)}"
        for delta in now.deltas.values():
            marks.append(Curve("now", "chosen", x, delta, dash="long", weight=0.8, label=label))
        gap = np.abs(np.interp(x, scaled, limit["delta_gibbs"]) - now["delta_gibbs"]).max()
        caption += "Move λ towards ½, and its own curves close in on the limit."
        readout = (
            f"λ = {rounded(now.lab.noise)}",
            f"β = {beta:.3g}",
            f"Gibbs on the sphere differs from the limit by up to {gap:.2g}",
        )
    else:
        caption += "Set a noise between 0 and ½ to see its own curves collapse onto the limit."
    return Plot(
        "High-noise limit",
        Axis("Scaled examples β²α", 0, max(scaled.max(), 0.01)),
        Axis("Error against the teacher δ", 0, 0.52),
        tuple(marks),
        caption=caption,
        columns=limit.columns,
        subtitle=THEORY_SUBTITLE,
        readout=readout,
    )


def _with_and_without_noise(lab: Lab) -> Request[Result]:
    return COEFFICIENT.of(lab.put(NoiseGrids.noise.to((lab.noise, 0.0))))


class CoefficientNeeds(Needs):
    curve = required(COEFFICIENT.of)
    here = required(_with_and_without_noise)


def draw_coefficient(lab: Lab, given: CoefficientNeeds) -> Plot:
    curve = given.curve
    here = given.here
    noise = here["noise"][0]
    coefficient, clean = here["c"]
    label = f"λ = {rounded(noise)}"
    caption = "On the sphere, Gibbs's error δ approaches C(λ)/α for large α. Noise raises C."
    readout = [label, f"C = {coefficient:.4g}"]
    if not np.isfinite(coefficient):
        caption = "At λ = ½ the labels say nothing, and C is infinite."
        readout = [label]
    elif noise:
        times = f"{coefficient / clean:.3g}"
        readout.append(f"a small error takes {times} times as many examples as without noise")
    return Plot(
        "The cost of noise",
        Axis("Label noise λ", 0, 0.5),
        Axis("C(λ)(1−2λ)²", 0.6, 1.02),
        (
            Curve("curve", "gibbs", curve["noise"], curve["c_scaled"], label="C(λ)(1−2λ)²"),
            Dots("now", "chosen", here["noise"][:1], here["c_scaled"][:1], size=1.5, label=label),
        ),
        caption=caption,
        columns=curve.columns,
        subtitle=THEORY_SUBTITLE,
        readout=tuple(readout),
    )


HIGH_NOISE_VIEW = View("high-noise", draw_high_noise, HighNoiseNeeds, held_by=(Shared.noise,))
COEFFICIENT_VIEW = View("coefficient", draw_coefficient, CoefficientNeeds, held_by=(Shared.noise,))

TOPIC = Topic(
    commands=(
        Command(HIGH_NOISE, "the high-noise limit against β²α", HIGH_NOISE_VIEW),
        Command(COEFFICIENT, "the large-α coefficient C(λ) against the noise", COEFFICIENT_VIEW),
    ),
    scenes=(
        Scene(
            "high-noise",
            "High-noise limit",
            TAB,
            question="Can you learn from labels that are nearly random?",
            group="perceptron paper",
            layout=alone(HIGH_NOISE_VIEW),
            controls=Controls((Shared.noise,), more=(NoiseGrids.scaled_alpha,)),
        ),
        Scene(
            "coefficient",
            "Coefficient C(λ)",
            TAB,
            question="How many more examples does noise cost?",
            group="perceptron paper",
            layout=alone(COEFFICIENT_VIEW),
            controls=Controls((Shared.noise,), more=(NoiseGrids.noise,)),
        ),
    ),
)
