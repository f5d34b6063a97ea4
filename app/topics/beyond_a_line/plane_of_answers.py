"""The points as the output sees them: placed by what two hidden units answer.

The answers run from −1 to 1, as u and v do. So the output is one more line, in a square of
its own.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Plot
from app.plotting.points import CLASSES, across, crossed, dot_size, sides
from app.running.experiment import Request
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View
from app.topics.beyond_a_line.network_square import wrong_points
from app.topics.beyond_a_line.network_training import (
    NETWORK,
    UNIT_COLOUR,
    Training,
    TwoUnitsNeeds,
    ask_for_two_units,
)
from app.topics.beyond_a_line.square import missing_class
from app.words import with_minus
from numerics.arrays import Floats
from numerics.line.lines import inputs_of
from numerics.network.network import Network

_REACH = 1.12  # trained units answer nearly ±1, and points at the very edge would be cut
_AXES = Axis("What unit 1 answers", -_REACH, _REACH), Axis("What unit 2 answers", -_REACH, _REACH)


def _carried(network: Network, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Where these places of the square come to lie in the plane."""
    first, second = network.answers(inputs_of(x, y)).T
    return first, second


def _carried_grid(network: Network) -> Curve:
    """A grid over the square, which shows how the units stretch and squeeze it."""
    along = np.append(np.linspace(0, 1, 41), np.nan)
    running, level = (each.ravel() for each in np.meshgrid(along, np.linspace(0, 1, 6)))
    x, y = _carried(network, np.append(running, level), np.append(level, running))
    return Curve("grid", "grey", x, y, weight=0.35, opacity=0.6, guide=True, label="The square")


def _output_line(network: Network) -> list[Mark]:
    """The line f = 0 with its two sides. They are made for the unit square, and then stretched."""
    weights = np.append(_REACH * network.output_weights, network.output_threshold)
    line = Curve(NETWORK.key, NETWORK.colour, *across(weights), weight=1.5, label="The output")
    return [
        replace(mark, x=_REACH * (2 * mark.x - 1), y=_REACH * (2 * mark.y - 1))
        for mark in (*sides("sides", weights), line)
    ]


def _points(lab: Lab, training: Training, x: Floats, y: Floats) -> list[Mark]:
    _, _, labels = lab.points.labelled(lab.noise)
    marks: list[Mark] = []
    for label, (colour, shape) in CLASSES.items():
        for part, hollow in (training.test, True), (training.train, False):
            own = part[labels[part] == label]
            size = dot_size(lab) * (0.7 if hollow else 1)
            marks.append(
                Dots(colour, colour, x[own], y[own], shape=shape, hollow=hollow, size=size)
            )
    return marks


def draw(lab: Lab, given: TwoUnitsNeeds) -> Plot:
    training = given.training
    if training is None:
        return Plot("There are too many points to train on", *_AXES, (), square=True)
    network = training.network_on_show(lab)
    now = training.points_on_show(lab)
    x, y = _carried(network, now.points.x, now.points.y)
    wrong = wrong_points(now, network)
    marks = (
        *_output_line(network),
        _carried_grid(network),
        *_points(now, training, x, y),
        replace(crossed(now, wrong, label=""), x=x[wrong], y=y[wrong]),
    )
    _, _, labels = now.points.labelled(now.noise)
    return Plot(
        "The points as the output sees them",
        *_AXES,
        marks,
        caption=missing_class(training.lab, training.train)
        or "Two hidden units give each point a new place, and training tries to move the "
        "classes until one straight line parts them.",
        hint="Press Play, and then try a new start.",
        coloured_words={"hidden units": UNIT_COLOUR, "one straight line": NETWORK.colour},
        columns={"unit_1": x, "unit_2": y, "label": labels},
        square=True,
    )


def _ring(x: float, y: float) -> list[Mark]:
    return [Dots("hover", "ink", floats(x), floats(y), hollow=True, size=2.4)]


class FindInSquare(Tool):
    """Hovering on a point gives the units' answers, and rings the same point in the square."""

    def request(self, lab: Lab) -> Request[Training] | None:
        return ask_for_two_units(lab)

    def _places(self, pointer: Pointer) -> tuple[Floats, Floats]:
        training: Training | None = pointer.result
        if training is None:
            return floats(), floats()
        points = pointer.lab.points
        return _carried(training.network_on_show(pointer.lab), points.x, points.y)

    def hover(self, pointer: Pointer) -> Hover:
        x, y = self._places(pointer)
        index = pointer.nearest(x, y)
        if index is None:
            return Hover()
        point = pointer.lab.points.items[index]
        text = f"Unit 1 answers {x[index]:z.2f}.\nUnit 2 answers {y[index]:z.2f}."
        return Hover(
            with_minus(text),
            _ring(x[index], y[index]),
            elsewhere=lambda _, tool: _ring(point.x, point.y) if tool.edits_points else (),
        )

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        x, y = self._places(pointer)
        return sorted(set(zip(x.tolist(), y.tolist(), strict=True)))


PLANE = View("two-units-plane", draw, TwoUnitsNeeds, tool=FindInSquare())
