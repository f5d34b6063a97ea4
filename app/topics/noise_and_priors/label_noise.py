"""Label noise: a picture of flipped labels, and what they do to the learning curve."""

from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.model.streams import stream
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Plot
from app.plotting.points import CLASSES
from app.scenes.needs import Needs, required
from app.scenes.scene import Controls, Layout, Scene, Topic
from app.scenes.view import View
from app.topics.noise_and_priors.bayes_curves import bayes_beside, learning_curves
from app.topics.noise_and_priors.tab import TAB, UNIT_AXIS
from app.topics.perceptron import NO_SIGNAL, Axes
from app.words import rounded


def draw_picture(lab: Lab) -> Plot:
    places = np.linspace(0.05, 0.95, 10)
    x, y = (grid.ravel() for grid in np.meshgrid(places, places))
    flipped = stream(0, "picture").permutation(100)[: round(100 * lab.noise)]
    labels = np.where(y > 0.5, 1, -1)
    labels[flipped] *= -1
    marks: list[Mark] = [
        Dots(colour, colour, x[labels == label], y[labels == label], shape=shape)
        for label, (colour, shape) in CLASSES.items()
    ]
    marks.append(Dots("flipped", "ink", x[flipped], y[flipped], hollow=True, size=1.8))
    marks.append(
        Curve("truth", "ink", floats(0, 1), floats(0.5, 0.5), dash="dashed", weight=0.6, guide=True)
    )
    caption = "None of these labels is flipped."
    if len(flipped):
        caption = "Noise flips labels wherever they lie, and a ring marks each flip."
    return Plot(
        "Label noise",
        UNIT_AXIS,
        UNIT_AXIS,
        tuple(marks),
        caption=caption,
        square=True,
        bare=True,
        subtitle=f"λ = {rounded(lab.noise)}",
        readout=(f"{len(flipped)} of 100 labels flipped",),
    )


class NoiseNeeds(Needs):
    now = required(learning_curves)
    clean = required(lambda lab: learning_curves(lab.put(Shared.noise.to(0.0))))


def draw_effect(lab: Lab, given: NoiseNeeds) -> Plot:
    now = given.now
    clean = given.clean
    noise = now.lab.noise
    alpha = now["alpha"][-1]
    error = now["delta_bayes"][-1]
    label = f"λ = {rounded(noise)}"
    readout = [f"with {label}, Bayes has δ = {rounded(error, 3)} at α = {alpha:g}"]
    if noise:
        caption = NO_SIGNAL if noise == 0.5 else "Noise slows learning, but does not stop it."
        readout.append(f"without noise, δ = {rounded(clean['delta_bayes'][-1], 3)}")
    else:
        caption = "Raise the noise to see how it slows learning."
    plot = bayes_beside("Effect of the noise", now, clean, label=label, other_label="No noise")
    return replace(plot, caption=caption, readout=tuple(readout))


NOISE_PICTURE = View("noise-picture", draw_picture)
NOISE_EFFECT = View("noise-effect", draw_effect, NoiseNeeds)
SCENE = Scene(
    "noise",
    "Label noise",
    TAB,
    question="What do wrong labels do to learning?",
    group="perceptron paper",
    layout=Layout(((NOISE_PICTURE, NOISE_EFFECT),)),
    controls=Controls((Shared.noise,), more=(Shared.weights, Axes.alpha_max)),
)
TOPIC = Topic(scenes=(SCENE,))
