"""What noise costs: the high-noise limit, and the coefficient C(λ)."""

from dataclasses import replace

import numpy as np

from app.model.kinds import Number
from app.model.lab import DEFAULT, NOISE, Lab, Shared
from app.model.settings import Section
from app.plotting.marks import Curve, Dots, Mark, legend_entry
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import GIBBS
from app.scenes.navigation import while_showing
from app.scenes.needs import Needs, required
from app.scenes.scene import Command, Controls, Layout, Scene, Topic
from app.scenes.view import View, hidden_in
from app.topics.noise_and_priors.tab import EXAMPLE_NOISE, TAB
from app.topics.perceptron import (
    LEARNING_CURVES,
    THEORY_SUBTITLE,
    Curves,
    LearningCurves,
    Theory,
    error_columns,
    errors,
    given_or,
    grid_setting,
)
from app.words import rounded
from numerics.arrays import Floats
from numerics.perceptron import asymptotes
from numerics.perceptron.gaussian import inverse_temperature
from numerics.perceptron.overlap import high_noise_overlap


class NoiseGrids(Section, prefix="curves"):
    scaled_alpha = grid_setting(Number(0, 1e6), "Values of β²α", "--scaled-alpha")
    noise = grid_setting(NOISE, "Values of λ", "--noise")


# To 60, and dense near 0, where Bayes falls like a square root.
_SCALED_ALPHAS = np.arange(121) ** 2 / 240
_NOISES = np.append(np.arange(10) / 2000, np.arange(1, 101) / 200)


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


def _compared_noise(lab: Lab) -> float:
    """The Lab's noise, or an example where β is infinite or 0 and so gives no curve."""
    return lab.noise if 0 < lab.noise < 0.5 else EXAMPLE_NOISE


def _curves_to_compare(lab: Lab) -> Request[LearningCurves]:
    """The learning curves on the sphere, at the limit's values of β²α."""
    noise = _compared_noise(lab)
    scaled = given_or(lab[NoiseGrids.scaled_alpha], _SCALED_ALPHAS)
    alpha = tuple((scaled / inverse_temperature(noise) ** 2).tolist())
    changes = Shared.noise.to(noise) | Curves.alpha.to(alpha) | Curves.committee.to(())
    return LEARNING_CURVES.of(DEFAULT.put(changes))


class HighNoiseNeeds(Needs):
    limit = required(HIGH_NOISE.of)
    now = required(_curves_to_compare)


def _compared_curves(now: LearningCurves, x: Floats, *, is_example: bool) -> list[Mark]:
    """An example is not the Lab's own, so it is not held."""
    noise = rounded(now.lab.noise)
    label = f"For comparison, λ = {noise}" if is_example else f"At λ = {noise}"
    curves = [
        Curve("now", learner.colour, x, delta, dash="dotted", weight=0.8, guide=is_example)
        for learner, delta in now.deltas.items()
    ]
    return [*curves, legend_entry("now", "grey", "dotted", 0.8, label)]


def draw_high_noise(lab: Lab, given: HighNoiseNeeds) -> Plot:
    limit = given.limit
    now = given.now
    scaled = limit["scaled_alpha"]
    law = limit["asymptote"]
    noise = now.lab.noise
    x = now["alpha"] * inverse_temperature(noise) ** 2
    is_example = _compared_noise(lab) != lab.noise
    marks = (
        *(replace(curve, guide=True) for curve in limit.curves(scaled)),
        Curve("law", "ink", scaled, law, dash="dashed", weight=0.6, label="4/(β²α)", guide=True),
        *_compared_curves(now, x, is_example=is_example),
    )
    plot = Plot(
        "High-noise limit",
        Axis("Scaled examples β²α", 0, max(scaled.max(), 0.01)),
        Axis("Error against the teacher δ", 0, 0.52),
        marks,
        caption="Near λ = ½, only β²α matters.",
        columns=limit.columns,
        subtitle=f"{THEORY_SUBTITLE}; β = ln((1−λ)/λ)",
    )
    if "now" in hidden_in("high-noise", lab):
        return plot
    gap = np.abs(np.interp(x, scaled, limit["delta_gibbs"]) - now["delta_gibbs"]).max()
    values = (
        Value(f"β at λ = {rounded(noise)}", f"{inverse_temperature(noise):.3g}"),
        Value("Gibbs's largest gap to the limit", f"{gap:.2g}"),
    )
    return replace(
        plot,
        caption="Slide λ towards ½, and the dotted curves move towards the high-noise limit.",
        values=() if is_example else values,
    )


def _at_three_noises(lab: Lab) -> Request[Result]:
    """At the Lab's noise, at the example's, and with none."""
    return COEFFICIENT.of(lab.put(NoiseGrids.noise.to((lab.noise, EXAMPLE_NOISE, 0.0))))


class CoefficientNeeds(Needs):
    curve = required(COEFFICIENT.of)
    here = required(_at_three_noises)


def _cost(here: Result) -> tuple[Value, Value]:
    """C, and the factor by which it multiplies the examples. Without noise, that of the example."""
    noise = here["noise"][0]
    own, example, clean = here["c"]
    factor = (own if noise else example) / clean
    times = f"{factor:.3g} times as many" if np.isfinite(factor) else "no number is enough"
    where = f"at λ = {rounded(noise)}" if noise else f"if λ rose to {EXAMPLE_NOISE}"
    return (
        Value(f"C at λ = {rounded(noise)}", f"{own:.4g}" if np.isfinite(own) else "infinite"),
        Value(f"Examples needed {where}", times),
    )


def draw_coefficient(lab: Lab, given: CoefficientNeeds) -> Plot:
    curve = given.curve
    here = given.here
    noise = here["noise"][:1]
    label = f"λ = {rounded(noise[0])}"
    caption = "On the sphere the error of Gibbs tends to C/α, and noise raises C."
    if noise[0] == 0.5:
        caption = "At λ = ½ the labels say nothing, and C is infinite."
    scaled = curve["noise"], curve["c_scaled"]
    return Plot(
        "The coefficient C",
        Axis("Label noise λ", 0, 0.5),
        Axis("C(λ)(1−2λ)²", 0.6, 1.02),
        (
            Curve("curve", GIBBS.colour, *scaled, dash=GIBBS.dash, label=GIBBS.label),
            Dots("now", "chosen", noise, here["c_scaled"][:1], size=1.5, label=label),
        ),
        caption=caption,
        coloured_words={"Gibbs": "gibbs"},
        columns=curve.columns,
        subtitle=THEORY_SUBTITLE,
        values=_cost(here),
    )


HIGH_NOISE_VIEW = View("high-noise", draw_high_noise, HighNoiseNeeds, held_by=(Shared.noise,))
COEFFICIENT_VIEW = View("coefficient", draw_coefficient, CoefficientNeeds, held_by=(Shared.noise,))
_VIEWS = COEFFICIENT_VIEW, HIGH_NOISE_VIEW
SCENE = Scene(
    "noise-cost",
    "What noise costs",
    TAB,
    question="How many more examples does noise cost?",
    layout=Layout((_VIEWS,), captions=_VIEWS),
    controls=Controls(
        (Shared.noise,),
        more=(NoiseGrids.noise, NoiseGrids.scaled_alpha),
        only_with={
            NoiseGrids.noise: while_showing(COEFFICIENT_VIEW),
            NoiseGrids.scaled_alpha: while_showing(HIGH_NOISE_VIEW),
        },
    ),
)
COMMANDS = (
    Command(HIGH_NOISE, "the high-noise limit against β²α", HIGH_NOISE_VIEW),
    Command(COEFFICIENT, "the large-α coefficient C(λ) against the noise", COEFFICIENT_VIEW),
)
TOPIC = Topic(commands=COMMANDS, scenes=(SCENE,))
