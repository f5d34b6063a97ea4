"""Line prior: lines drawn from the prior, and its learning curve beside those of other priors."""

import numpy as np

from app.model.lab import Lab, Shared
from app.model.streams import stream
from app.plotting.marks import Colour, Curve, Dash, Mark
from app.plotting.plot import Plot, Value
from app.plotting.points import OUTLINE, across
from app.running.experiment import Result
from app.scenes.navigation import while_showing
from app.scenes.needs import Need, Needs, optional, required
from app.scenes.scene import Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.line_learner import (
    NAMED_PRIORS,
    P_AXIS,
    PRIOR_CONTROLS,
    Curves,
    LineAxes,
    LineLearner,
    LinePrior,
    m_axis,
    one_curve,
    own_curve,
    prior_name,
    prior_of,
    prior_title,
)
from app.topics.noise_and_priors.label_noise import NOISE_EFFECT, NOISE_PICTURE
from app.topics.noise_and_priors.tab import TAB, UNIT_AXIS
from app.topics.noise_and_priors.weight_prior import WEIGHTS_EFFECT, WEIGHTS_PICTURE
from app.topics.perceptron import Axes
from app.words import counted, probability


def draw_picture(lab: Lab) -> Plot:
    drawn = prior_of(lab).draw(60, stream(lab.seed, "picture")).weights
    outside = np.sum(np.abs(drawn[:, 2]) > np.abs(drawn[:, :2]).sum(axis=1))
    marks = (
        Curve("lines", "gibbs", *across(drawn), weight=0.4, opacity=0.7, guide=True),
        Curve("square", "grey", *OUTLINE, weight=0.8, guide=True),
    )
    subtitle = "60 lines drawn from it"
    if outside:
        subtitle += f"; {outside} {'misses' if outside == 1 else 'miss'} the square"
    if prior_name(lab) == "skewed":
        subtitle += ". It is a reconstruction of the paper's."
    return Plot(
        f"Line prior: {prior_name(lab)}",
        UNIT_AXIS,
        UNIT_AXIS,
        marks,
        subtitle=subtitle,
        square=True,
        bare=True,
    )


def _curve_with(prior: str) -> Need[Curves | None]:
    return optional(lambda lab: one_curve(lab.put(LinePrior.prior.to(NAMED_PRIORS[prior]))))


class PriorNeeds(Needs):
    now = required(one_curve)
    any_line = _curve_with("any")
    uniform = _curve_with("uniform")
    peaked = _curve_with("peaked")
    skewed = _curve_with("skewed")


def _other_priors(given: PriorNeeds) -> list[Mark]:
    """A curve for each named prior but the Lab's own, once it is computed."""
    others: list[tuple[str, Colour, Dash, Result | None]] = [
        ("any", "sky", "dashed", given.any_line),
        ("uniform", "grey", "dotted", given.uniform),
        ("peaked", "orange", "dash-dot", given.peaked),
        ("skewed", "vermilion", "long", given.skewed),
    ]
    marks: list[Mark] = []
    for name, colour, dash, other in others:
        if other and name != prior_name(given.now.lab):
            x, y = other["m"], own_curve(other)
            label = prior_title(name)
            marks.append(Curve(name, colour, x, y, dash=dash, weight=0.7, label=label))
    return marks


def draw_effect(lab: Lab, given: PriorNeeds) -> Plot:
    now = given.now
    m = now["m"]
    p = own_curve(now)
    beta = now.lab[LineLearner.beta]
    own = Curve("now", "chosen", m, p, label=prior_title(prior_name(now.lab)))
    caption = (
        "Favouring the right lines gives a head start, but Peaked and Skewed allow only level "
        "lines, so they cannot learn a slope."
    )
    if not (beta and now.lab.points):
        cause = "With no points" if beta else "At β = 0"
        caption = f"{cause}, p stays at ½ whatever the prior."
    return Plot(
        "Effect of the line prior",
        m_axis(m),
        P_AXIS,
        (own, *_other_priors(given)),
        caption=caption,
        columns=now.columns,
        subtitle=f"At sensitivity β = {beta:.4g}",
        hint="Choose a prior to see its lines and its curve.",
        coloured_words={"its lines": "gibbs", "its curve": "chosen"},
        values=tuple(
            Value(f"p after {counted(int(m[end]), 'example')}", probability(p[end]))
            for end in dict.fromkeys((0, len(m) - 1))
        ),
    )


PRIOR_PICTURE = View("prior-picture", draw_picture, label="Lines from the prior")
PRIOR_EFFECT = View("prior-effect", draw_effect, PriorNeeds, label="Effect of the line prior")
SCENE = Scene(
    "line-prior",
    "Line prior",
    TAB,
    question="Does a good first guess speed up learning?",
    about_lines=True,
    layout=Layout(
        ((PRIOR_PICTURE, PRIOR_EFFECT),),
        captions=(PRIOR_EFFECT,),
        more=(WEIGHTS_PICTURE, WEIGHTS_EFFECT, NOISE_PICTURE, NOISE_EFFECT),
    ),
    controls=Controls(
        (*PRIOR_CONTROLS, LineLearner.beta, Shared.weights),
        more=(Shared.noise, LineAxes.m_max, Axes.alpha_max, Shared.seed),
        only_with={
            Shared.weights: while_showing(WEIGHTS_PICTURE, WEIGHTS_EFFECT, NOISE_EFFECT),
            Axes.alpha_max: while_showing(WEIGHTS_EFFECT, NOISE_EFFECT),
        },
    ),
)
TOPIC = Topic(scenes=(SCENE,))
