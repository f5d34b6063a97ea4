"""Pictures of the noise and of the two priors."""

from itertools import product

import numpy as np

from app.model.lab import Lab
from app.model.streams import stream
from app.plotting.marks import Curve, Dots, Mark, floats, segments
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES, OUTLINE, across
from app.scenes.view import View
from app.topics.line_learner.prior import (
    prior_name,
    prior_of,
)
from app.words import rounded
from numerics.arrays import Floats

_UNIT, _AROUND = Axis("", 0, 1), Axis("", -1.9, 1.9)


def draw_noise(lab: Lab) -> Plot:
    x, y = (grid.ravel() for grid in np.meshgrid(*[np.linspace(0.05, 0.95, 10)] * 2))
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
        _UNIT,
        _UNIT,
        tuple(marks),
        caption=caption,
        square=True,
        bare=True,
        subtitle=f"λ = {rounded(lab.noise)}",
        readout=(f"{len(flipped)} of 100 labels flipped",),
    )


def _on_paper(points: Floats) -> tuple[Floats, Floats]:
    """Points in space, seen from a little above and to the side."""
    turn, tilt = 0.45, 0.35
    x, y, z = np.asarray(points, dtype=float).T
    depth = x * np.sin(turn) + y * np.cos(turn)
    return x * np.cos(turn) - y * np.sin(turn), z * np.cos(tilt) + depth * np.sin(tilt)


def draw_weights(lab: Lab) -> Plot:
    radius, angle = np.sqrt(3), np.linspace(0, 2 * np.pi, 61)
    outline = radius * np.cos(angle), radius * np.sin(angle)
    marks: list[Mark] = [Curve("sphere", "grey", *outline, weight=0.5, guide=True)]
    if lab.weights == "cube":
        corners = np.array(list(product((-1.0, 1.0), repeat=3)))
        x, y = _on_paper(corners)
        one, other = np.nonzero(np.triu(corners @ corners.T == 1))
        edges = segments(x[one], y[one], x[other], y[other])
        marks.append(Curve("edges", "grey", *edges, weight=0.5, guide=True))
        marks.append(Dots("students", "gibbs", x, y, size=1.6, guide=True))
        caption = "Every weight is +1 or −1: for N = 3, one of these eight corners."
    else:
        draws = stream(0, "picture").normal(size=(400, 3))
        x, y = _on_paper(radius * draws / np.linalg.norm(draws, axis=1, keepdims=True))
        marks.append(Dots("students", "gibbs", x, y, size=0.5, guide=True))
        caption = "Every direction is equally likely: here are 400 draws for N = 3."
    title = f"Weights on the {lab.weights}"
    return Plot(title, _AROUND, _AROUND, tuple(marks), caption=caption, square=True, bare=True)


def draw_prior(lab: Lab) -> Plot:
    drawn = prior_of(lab).draw(60, stream(lab.seed, "picture")).weights
    outside = np.sum(np.abs(drawn[:, 2]) > np.abs(drawn[:, :2]).sum(axis=1))
    marks = (
        Curve("lines", "gibbs", *across(drawn), weight=0.4, opacity=0.7, guide=True),
        Curve("square", "grey", *OUTLINE, weight=0.8, guide=True),
    )
    caption = "60 lines drawn from the prior, before any data."
    if outside:
        caption += f" {outside} of them {'misses' if outside == 1 else 'miss'} the square."
    if prior_name(lab) == "skewed":
        caption += " This prior is a reconstruction: the paper's formula is lost."
    return Plot(
        f"Line prior: {prior_name(lab)}",
        _UNIT,
        _UNIT,
        marks,
        caption=caption,
        square=True,
        bare=True,
    )


NOISE_PICTURE = View("noise-picture", draw_noise)
WEIGHTS_PICTURE = View("weights-picture", draw_weights)
PRIOR_PICTURE = View("prior-picture", draw_prior)
