"""A committee drawn as a network: each student is a hidden unit, and the output counts votes."""

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Curve, Dots, Mark, Note, floats, segments
from app.plotting.plot import Axis, Plot
from app.scenes.learners import GIBBS, Learner, committees
from app.scenes.needs import Needs, required
from app.scenes.view import View
from app.topics.perceptron.settings import Curves
from app.topics.perceptron.theory import LearningCurves, at_alpha, error_value
from app.words import counted

INPUTS = 6
MOST_DRAWN = 11  # hidden units
_INPUTS_X = 0.13
_UNITS_X = 0.5
_OUTPUT_X = 0.86
_MIDDLE = 0.58  # of the layers, which leave room for words below them


class NetworkNeeds(Needs):
    point = required(lambda lab: at_alpha(lab, lab.alpha))


def _layer_words(x: float, name: str, point: LearningCurves, learner: Learner) -> list[Mark]:
    """A layer's name, and under it the error of one of its units."""
    error = error_value(point, learner).text
    return [
        Note("words", "ink", floats(x), floats(0.1), name),
        Note("words", learner.colour, floats(x), floats(0.035), error),
    ]


def draw(lab: Lab, given: NetworkNeeds) -> Plot:
    point = given.point
    sizes = point.lab[Curves.committee]
    size = sizes[-1] if sizes else 1
    vote = committees(sizes)[size] if sizes else GIBBS
    drawn = min(size, MOST_DRAWN)
    inputs = _MIDDLE + np.linspace(-0.375, 0.375, INPUTS)
    units = _MIDDLE + (np.arange(drawn) - (drawn - 1) / 2) * min(0.16, 0.8 / drawn)
    starts, ends = (grid.ravel() for grid in np.meshgrid(inputs, units))
    weights = segments(_INPUTS_X, starts, _UNITS_X, ends)
    votes = segments(_UNITS_X, units, _OUTPUT_X, _MIDDLE)
    inputs_x = np.full(INPUTS, _INPUTS_X)
    units_x = np.full(drawn, _UNITS_X)
    output = floats(_OUTPUT_X), floats(_MIDDLE)
    marks = (
        Curve("weights", "grey", *weights, weight=0.4, opacity=0.6, guide=True),
        Curve("votes", vote.colour, *votes, weight=0.8, guide=True),
        Dots("inputs", "ink", inputs_x, inputs, size=1.2, guide=True),
        Dots("students", GIBBS.colour, units_x, units, shape=GIBBS.shape, size=2.4, guide=True),
        Dots("output", vote.colour, *output, shape=vote.shape, size=3.4, guide=True),
        Note("words", "ink", floats(_INPUTS_X), floats(0.1), "N inputs"),
        *_layer_words(_UNITS_X, counted(size, "student"), point, GIBBS),
        *_layer_words(_OUTPUT_X, "Majority", point, vote),
    )
    left_out = f"; {drawn} of the {size:,} are drawn" if drawn < size else ""
    return Plot(
        f"A network with {counted(size, 'hidden unit')}",
        Axis("", 0, 1),
        Axis("", 0, 1),
        marks,
        caption="Each hidden unit has the weights of one student, drawn from the posterior. "
        "The output follows their majority.",
        coloured_words={"hidden unit": GIBBS.colour, "output": vote.colour},
        columns=point.columns,
        bare=True,
        subtitle=f"Errors at α = {point['alpha'][0]:.4g}{left_out}",
    )


NETWORK = View("network", draw, NetworkNeeds)
