"""Label noise: a picture of flipped labels, and what they do to the learning curve."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.model.streams import stream
from app.plotting.marks import Curve, Dots, Mark, Note, floats
from app.plotting.plot import Plot, Value
from app.plotting.points import CLASSES
from app.running.experiment import Result
from app.scenes.navigation import while_showing
from app.scenes.needs import Needs, required
from app.scenes.scene import Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.noise_and_priors.bayes_curves import bayes_beside, learning_curves
from app.topics.noise_and_priors.tab import EXAMPLE_NOISE, TAB, UNIT_AXIS
from app.topics.perceptron import NO_SIGNAL, Axes
from app.words import rounded

_ACROSS = 20
_DOWN = 5
_COUNT = _ACROSS * _DOWN
_STRIP_HEIGHT = 0.34  # of one set of labels, in a square of side 1


def _other_noise(lab: Lab) -> float:
    """Noise is compared with none, and no noise with an example."""
    return 0.0 if lab.noise else EXAMPLE_NOISE


def _other_label(lab: Lab) -> str:
    return "without noise" if lab.noise else f"if λ = {EXAMPLE_NOISE}"


def _strip(name: str, noise: float, ending: str, bottom: float) -> list[Mark]:
    """A hundred labelled points on two sides of the teacher's line, with a ring on each flip."""
    across = (np.arange(_ACROSS) + 0.5) / _ACROSS
    up = bottom + _STRIP_HEIGHT * (np.arange(_DOWN) + 0.5) / _DOWN
    x, y = (grid.ravel() for grid in np.meshgrid(across, up))
    flipped = stream(0, "picture").permutation(_COUNT)[: round(_COUNT * noise)]
    labels = np.where(x < 0.5, 1, -1)
    labels[flipped] *= -1
    marks: list[Mark] = [
        Dots(colour, colour, x[labels == label], y[labels == label], shape=shape)
        for label, (colour, shape) in CLASSES.items()
    ]
    top = bottom + _STRIP_HEIGHT
    border = floats(0.5, 0.5), floats(bottom, top)
    words = f"{len(flipped)} of {_COUNT} flipped {ending}"
    return [
        *marks,
        Dots(name, "ink", x[flipped], y[flipped], hollow=True, size=1.9),
        Curve("truth", "teacher", *border, dash="dashed", weight=0.6, label="Teacher", guide=True),
        Note("heading", "ink", floats(0.5), floats(top + 0.06), words, guide=True),
    ]


def draw_picture(lab: Lab) -> Plot:
    marks = (
        *_strip("flipped", lab.noise, f"at λ = {rounded(lab.noise)}", bottom=0.54),
        *_strip("other", _other_noise(lab), _other_label(lab), bottom=0.02),
    )
    return Plot(
        "The labels",
        UNIT_AXIS,
        UNIT_AXIS,
        marks,
        caption="Noise flips labels wherever they lie, and a ring marks each flip.",
        square=True,
        bare=True,
    )


class NoiseNeeds(Needs):
    now = required(learning_curves)
    other = required(lambda lab: learning_curves(lab.put(Shared.noise.to(_other_noise(lab)))))


def _last_error(curves: Result) -> Value:
    where = f"α = {curves['alpha'][-1]:g}, λ = {rounded(curves.lab.noise)}"
    return Value(f"Bayes's error at {where}", rounded(curves["delta_bayes"][-1], 3))


def draw_effect(lab: Lab, given: NoiseNeeds) -> Plot:
    now = given.now
    other = given.other
    plot = bayes_beside(
        "Effect of the noise",
        now,
        other,
        label=f"λ = {rounded(now.lab.noise)}",
        other_label=f"λ = {rounded(other.lab.noise)}",
    )
    caption = "Noise flips the ringed labels, so Bayes learns more slowly, but still learns."
    return replace(
        plot,
        caption=NO_SIGNAL if now.lab.noise == 0.5 else caption,
        hint="Slide λ to change how many are flipped.",
        coloured_words={"Bayes": "bayes"},
        values=(_last_error(now), _last_error(other)),
    )


NOISE_PICTURE = View("noise-picture", draw_picture, label="The labels")
NOISE_EFFECT = View("noise-effect", draw_effect, NoiseNeeds, label="Effect of the noise")
SCENE = Scene(
    "noise",
    "Label noise",
    TAB,
    question="What do wrong labels do to learning?",
    layout=Layout(((NOISE_PICTURE, NOISE_EFFECT),), captions=(NOISE_EFFECT,)),
    controls=Controls(
        (Shared.noise,),
        more=(Shared.weights, Axes.alpha_max),
        only_with=dict.fromkeys((Shared.weights, Axes.alpha_max), while_showing(NOISE_EFFECT)),
    ),
)
TOPIC = Topic(scenes=(SCENE,))
