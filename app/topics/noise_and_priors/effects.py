"""What the noise and each prior do to the learning curves, beside the alternatives."""

from dataclasses import replace

import numpy as np

from app.model.kinds import Numbers
from app.model.lab import NOISE, Lab, Shared
from app.model.settings import Changes, Section, Setting
from app.plotting.marks import Curve, Mark
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.needs import Needs
from app.scenes.scene import Command, Controls, Layout, Scene, Tab, Topic
from app.scenes.view import View
from app.topics.line_learner.curves import P_AXIS, m_axis, one_curve, own_curve
from app.topics.line_learner.prior import (
    NAMED_PRIORS,
    PRIOR_CONTROLS,
    LinePrior,
    prior_name,
    prior_title,
)
from app.topics.line_learner.settings import LineAxes, LineLearner
from app.topics.noise_and_priors.pictures import NOISE_PICTURE, PRIOR_PICTURE, WEIGHTS_PICTURE
from app.topics.perceptron.settings import Axes, Curves
from app.topics.perceptron.theory import LEARNING_CURVES, NO_SIGNAL, THEORY, LearningCurves
from app.words import probability, rounded
from numerics.perceptron.cube import jump_and_end

TAB = Tab("priors", "Noise and priors")


# fmt: off
class Transitions(Section, prefix="transition"):
    other_noises = Setting[tuple[float, ...]](
        (), Numbers(NOISE, most=1000, empty="none"),
        "Values of λ", "More noises, each with a row of cube-transition.",
        flag="--noise", ends_with=Shared.noise)
# fmt: on


def _cube_transition(lab: Lab) -> Stream[Result]:
    """Where the error of cube weights jumps to 0, and where their metastable branch ends."""
    rows = []
    for noise in (*lab[Transitions.other_noises], lab.noise):
        rows.append((noise, *jump_and_end(noise)))
        yield None
    yield Result(lab, dict(zip(("noise", "jump", "end"), np.array(rows).T, strict=True)))


CUBE_TRANSITION = Experiment(
    "cube-transition", (Transitions.other_noises, Shared.noise), _cube_transition
)


def _theory(lab: Lab, changes: Changes) -> Request:
    return LEARNING_CURVES.of(lab.put(Curves.alpha.to(()), Curves.committee.to(()), changes))


def _compare(title: str, now: Result, other: Result, labels: tuple[str, str]) -> Plot:
    """Bayes's learning curve at the Lab's settings, beside that for one alternative."""
    alternative = other["alpha"], other["delta_bayes"]
    marks = (
        Curve("now", "bayes", now["alpha"], now["delta_bayes"], label=labels[0]),
        Curve("other", "grey", *alternative, dash="dashed", weight=0.7, label=labels[1]),
    )
    x, y = Axis("Examples per weight α", 0, now["alpha"][-1]), Axis("Bayes's error δ", 0, 0.52)
    return Plot(title, x, y, marks, columns=now.columns, subtitle=THEORY)


def noise_needs(lab: Lab) -> Needs:
    return {"now": _theory(lab, {}), "clean": _theory(lab, Shared.noise.to(0.0))}


def draw_noise(lab: Lab, now: LearningCurves, clean: LearningCurves) -> Plot:
    noise, alpha, error = now.lab.noise, now["alpha"][-1], now["delta_bayes"][-1]
    label = f"λ = {rounded(noise)}"
    readout = [f"with {label}, Bayes has δ = {rounded(error, 3)} at α = {alpha:g}"]
    if noise:
        caption = NO_SIGNAL if noise == 0.5 else "Noise slows learning, but does not stop it."
        readout.append(f"without noise, δ = {rounded(clean['delta_bayes'][-1], 3)}")
    else:
        caption = "Raise the noise to see how it slows learning."
    plot = _compare("Effect of the noise", now, clean, (label, "No noise"))
    return replace(plot, caption=caption, readout=tuple(readout))


def weights_needs(lab: Lab) -> Needs:
    both = {name: _theory(lab, Shared.weights.to(name)) for name in ("sphere", "cube")}
    return {**both, "rows": CUBE_TRANSITION.of(lab) if lab[Transitions.other_noises] else None}


def draw_weights(lab: Lab, rows: Result | None, **both: LearningCurves) -> Plot:
    jump = both["cube"].metastable_alpha[:1]
    readout = [f"the cube's error jumps at α = {alpha:.4g}" for alpha in jump]
    other = "cube" if lab.weights == "sphere" else "sphere"
    labels = lab.weights.title(), other.title()
    caption = "On the sphere the error falls smoothly, and on the cube it ends in a jump to 0."
    if rows:
        caption += f" The curves are for λ = {rounded(lab.noise)}."
        readout = [
            f"with λ = {rounded(noise)} the jump is at α = {alpha:.4g}, and the poor branch ends "
            f"at {end:.4g}"
            for noise, alpha, end in zip(*(rows[name][-6:] for name in rows.columns), strict=True)
            if noise < 0.5
        ]
    if not len(jump):
        caption = "With random labels, neither the sphere nor the cube learns anything."
    plot = _compare("Effect of the weights", both[lab.weights], both[other], labels)
    return replace(plot, caption=caption, readout=tuple(readout))


def prior_needs(lab: Lab) -> Needs:
    others = {
        name: one_curve(lab.put(LinePrior.prior.to(prior)), optional=True)
        for name, prior in NAMED_PRIORS.items()
    }
    return {"now": one_curve(lab), **others}


def draw_prior(lab: Lab, now: Result, **others: Result | None) -> Plot:
    m, p, beta = now["m"], own_curve(now), now.lab[LineLearner.beta]
    marks: list[Mark] = [Curve("now", "chosen", m, p, label=prior_title(prior_name(now.lab)))]
    colours = "sky", "grey", "orange", "vermilion"
    for (name, other), colour in zip(others.items(), colours, strict=True):
        if other and name != prior_name(now.lab):
            values = other["m"], own_curve(other)
            marks.append(
                Curve(name, colour, *values, dash="dashed", weight=0.7, label=prior_title(name))
            )
    caption = "A prior that favours the right lines gives a head start."
    if not (beta and now.lab.points):
        cause = "With no points" if beta else "At β = 0"
        caption = f"{cause}, p stays at ½ whatever the prior."
    ends = f"from {probability(p[0])} to {probability(p[-1])}"
    rise = f"p goes {ends} in {m[-1]:.0f} examples, at β = {beta:.4g}"
    axes = m_axis(m), P_AXIS
    return Plot(
        "Effect of the line prior",
        *axes,
        tuple(marks),
        caption=caption,
        columns=now.columns,
        readout=(rise,),
    )


NOISE_EFFECT = View("noise-effect", draw_noise, noise_needs)
WEIGHTS_EFFECT = View("weights-effect", draw_weights, weights_needs)
PRIOR_EFFECT = View("prior-effect", draw_prior, prior_needs)
_EFFECTS = NOISE_EFFECT, WEIGHTS_EFFECT, PRIOR_EFFECT

TOPIC = Topic(
    commands=(
        Command(
            CUBE_TRANSITION,
            "the α of the cube's jump, and of its poor branch's end",
            WEIGHTS_EFFECT,
        ),
    ),
    scenes=(
        Scene(
            "priors",
            "All three",
            TAB,
            question="How do noise and prior beliefs change learning?",
            group="further",
            layout=Layout(
                ((NOISE_PICTURE, WEIGHTS_PICTURE, PRIOR_PICTURE), _EFFECTS), captions=_EFFECTS
            ),
            controls=Controls(
                (Shared.noise, Shared.weights, *PRIOR_CONTROLS),
                more=(LineLearner.beta, Axes.alpha_max, LineAxes.m_max, Shared.seed),
            ),
        ),
        Scene(
            "noise",
            "Label noise",
            TAB,
            question="What do wrong labels do to learning?",
            group="perceptron paper",
            layout=Layout(((NOISE_PICTURE, NOISE_EFFECT),)),
            controls=Controls((Shared.noise,), more=(Shared.weights, Axes.alpha_max)),
        ),
        Scene(
            "weights",
            "Weight prior",
            TAB,
            question="What if every weight is plus or minus one?",
            group="perceptron paper",
            layout=Layout(((WEIGHTS_PICTURE, WEIGHTS_EFFECT),)),
            controls=Controls((Shared.weights, Shared.noise), more=(Axes.alpha_max,)),
        ),
        Scene(
            "line-prior",
            "Line prior",
            TAB,
            question="Does a good first guess speed up learning?",
            group="line paper",
            layout=Layout(((PRIOR_PICTURE, PRIOR_EFFECT),)),
            controls=Controls(
                (*PRIOR_CONTROLS, LineLearner.beta),
                more=(Shared.noise, LineAxes.m_max, Shared.seed),
            ),
        ),
    ),
)
