"""The network as a diagram: a small map of what each part answers, and a wire for each weight."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from app.model.lab import Lab
from app.plotting.joined_shades import joined_shades
from app.plotting.marks import (
    Colour,
    Curve,
    Dash,
    Mark,
    Note,
    Shade,
    floats,
    legend_entry,
    segments,
)
from app.plotting.plot import Axis, Plot
from app.plotting.points import OUTLINE
from app.running.experiment import Columns
from app.scenes.tool import Pointer
from app.scenes.view import View
from app.topics.beyond_a_line.hidden_units import ShowsUnits, numbers_in, rings, unit_numbers
from app.topics.beyond_a_line.network_square import answers_on_grid, chance_of_positive
from app.topics.beyond_a_line.network_training import (
    NETWORK,
    UNIT_COLOUR,
    NetworkNeeds,
    Training,
    ask_for_training,
)
from app.topics.beyond_a_line.square import U_AND_V
from app.words import counted, with_minus
from numerics.arrays import Floats
from numerics.contours import grid_places
from numerics.network.network import Network

INPUTS = "u", "v", "1"
MOST_WITH_NUMBERS = 3  # with more units, there is no room to write the weights on their wires
_MAP_CELLS = 25
_MIDDLE = 0.535  # of the layers, which leave room for words below them
_HEIGHT = 0.92  # that the hidden layer may take
_NUMBER_GAP = 0.035  # from the side of a unit's map to the middle of its number
_LEAD = 0.13  # the length of the level end of a wire, on which its weight is written
_LEAD_GAP = 0.075  # between the level ends at one unit
_SIZES_IN_DRAFT = floats(1, 1, 1, 4, 4, 4, 4, 9, 9, 9, 9, 9, 9)  # for weights of size 0 to 12
_SIGNS: dict[int, tuple[Colour, Dash, str]] = {
    1: ("positive", "solid", "Positive weight"),
    -1: ("negative", "short", "Negative weight"),
}
_AXES = Axis("", 0, 1), Axis("", 0, 1)


class Box(NamedTuple):
    """Where a small map lies."""

    x: float  # of its middle
    y: float
    side: float

    @property
    def left(self) -> float:
        return self.x - self.side / 2

    @property
    def right(self) -> float:
        return self.x + self.side / 2

    def holds(self, x: float, y: float) -> bool:
        return max(abs(x - self.x), abs(y - self.y)) <= self.side / 2


_INPUT_BOXES = [Box(0.1, _MIDDLE + offset, 0.1) for offset in (0.31, 0, -0.31)]
_OUTPUT_BOX = Box(0.905, _MIDDLE, 0.18)
_CONSTANT_BOX = Box(_OUTPUT_BOX.x, _INPUT_BOXES[-1].y - 0.04, 0.06)  # its weight is b


def _unit_boxes(units: int) -> list[Box]:
    spacing = min(0.31, _HEIGHT / units)
    side = min(0.16, 0.86 * spacing)
    return [Box(0.53, _MIDDLE + spacing * ((units - 1) / 2 - k), side) for k in range(units)]


def _wire_ends(units: int) -> Floats:
    """A row x0, y0, x1, y1 for each weight, in the order of `Network.weights`."""
    boxes = _unit_boxes(units)
    output = _OUTPUT_BOX
    inwards = [(each.right, each.y, box.left, box.y) for box in boxes for each in _INPUT_BOXES]
    outwards = [(box.right + _NUMBER_GAP, box.y, output.left, output.y) for box in boxes]
    top_of_constant = _CONSTANT_BOX.y + _CONSTANT_BOX.side / 2
    threshold = output.x, top_of_constant, output.x, output.y - output.side / 2
    return np.array([*inwards, *outwards, threshold])


def _wires(ends: Floats, weights: Floats, *, opacity: float = 1, draft: bool = False) -> list[Mark]:
    """Wider for a larger weight, up to 12. A few widths keep the number of curves small."""
    sizes = np.minimum(np.abs(weights), 12).round()
    if draft:
        sizes = _SIZES_IN_DRAFT[sizes.astype(int)]
    widths = 0.3 + 0.2 * sizes
    marks: list[Mark] = []
    for sign, (colour, dash, _) in _SIGNS.items():
        has_sign = (weights >= 0) == (sign > 0)
        for width in np.unique(widths[has_sign]).tolist():
            x, y = segments(*ends[has_sign & (widths == width)].T)
            marks.append(
                Curve(colour, colour, x, y, dash=dash, weight=width, opacity=opacity, guide=True)
            )
    return marks


def _number(x: float, y: float, weight: float) -> Note:
    text = f"{weight:z.1f}" if abs(weight) < 100 else f"{weight:.0f}"
    return Note("numbers", "ink", floats(x), floats(y), with_minus(text))


def _written_weights(ends: Floats, weights: Floats) -> list[Mark]:
    """Each weight as a number, on a patch of paper halfway along its wire."""
    x, y = (ends[:, :2] + ends[:, 2:]).T / 2
    notes = [_number(*each) for each in zip(x, y, weights, strict=True)]
    reach = floats(*(0.011 * len(note.text) for note in notes))
    patches = Curve("numbers", "paper", *segments(x - reach, y, x + reach, y), weight=7, guide=True)
    return [patches, *notes]


def _wires_with_numbers(network: Network, *, draft: bool) -> list[Mark]:
    """A wire into a unit ends level, past every crossing. Each weight stands beside its wire."""
    ends = _wire_ends(network.units)
    inward = slice(3 * network.units)
    ends[inward, 2] -= _LEAD
    ends[inward, 3] += np.tile([_LEAD_GAP, 0, -_LEAD_GAP], network.units)
    bends = ends[inward, 2:]
    leads = np.hstack([bends, bends + floats(_LEAD, 0)])
    places = [(x + 0.55 * _LEAD, y + 0.032) for x, y in bends]
    for x0, y0, x1, y1 in ends[inward.stop : -1]:
        if abs(y0 - y1) < 1e-6:
            places.append(((x0 + x1) / 2, y0 + 0.04))
        else:
            places.append((x0 + 0.09, y0 + 0.015 * np.sign(y0 - y1)))
    x0, y0, _, y1 = ends[-1]
    places.append((x0 + 0.055, (y0 + y1) / 2))
    weights = network.weights
    return [
        *_wires(np.vstack([ends, leads]), np.append(weights, weights[inward]), draft=draft),
        *(_number(x, y, weight) for (x, y), weight in zip(places, weights, strict=True)),
    ]


def _map(box: Box, positive: Floats) -> Shade:
    x = floats(box.left, box.right)
    y = box.y + box.side * floats(-0.5, 0.5)
    return Shade("maps", "positive", x, y, positive, opacity=0.75, colour_map="vote")


def _outlines(boxes: Sequence[Box], colour: Colour, *, weight: float = 0.7) -> Curve:
    across, up = (np.append(corners - 0.5, np.nan) for corners in OUTLINE)
    x = np.concatenate([box.x + box.side * across for box in boxes])
    y = np.concatenate([box.y + box.side * up for box in boxes])
    return Curve("outlines", colour, x, y, weight=weight, guide=True)


def _words(x: float, y: float, text: str, colour: Colour = "ink") -> Note:
    return Note("words", colour, floats(x), floats(y), text)


@cache
def _fixed_parts(units: int) -> tuple[Mark, ...]:
    """All that does not depend on the weights."""
    boxes = _unit_boxes(units)
    marks: list[Mark] = []
    inputs = *grid_places(_MAP_CELLS), np.ones(_MAP_CELLS**2)
    for box, name, values in zip(_INPUT_BOXES, INPUTS, inputs, strict=True):
        marks.append(_words(box.left - 0.028, box.y, name))
        marks.append(_map(box, values.reshape(_MAP_CELLS, _MAP_CELLS)))
    numbers_x = floats(*(box.right + _NUMBER_GAP for box in boxes))
    return (
        *marks,
        *unit_numbers(numbers_x, floats(*(box.y for box in boxes))),
        _map(_CONSTANT_BOX, np.ones((2, 2))),
        _outlines([*_INPUT_BOXES, _CONSTANT_BOX], "grey"),
        _outlines(boxes, UNIT_COLOUR),
        _outlines([_OUTPUT_BOX], NETWORK.colour),
        _words(_CONSTANT_BOX.left - 0.028, _CONSTANT_BOX.y, "1"),
        _words(_INPUT_BOXES[0].x, 0.03, "Inputs"),
        _words(boxes[0].x, 0.03, "Hidden units", UNIT_COLOUR),
        _words(_OUTPUT_BOX.x, 0.03, "Output", NETWORK.colour),
    )


def _answer_maps(network: Network, *, draft: bool) -> list[Shade]:
    """What each hidden unit and the output answer all over the square."""
    answers = answers_on_grid(network, _MAP_CELLS)
    boxes = _unit_boxes(network.units)
    maps = [_map(box, (1 + answers[:, :, unit]) / 2) for unit, box in enumerate(boxes)]
    if draft:
        maps = [joined_shades(maps, blank=0.5, finer=(1, 2))]
    return [*maps, _map(_OUTPUT_BOX, chance_of_positive(network.output(answers)))]


def _weight_columns(network: Network) -> Columns:
    units = [f"unit {k + 1}" for k in range(network.units)]
    return {
        "from": np.array([*INPUTS * len(units), *units, "1"]),
        "to": np.array([*np.repeat(units, 3), *["output"] * (len(units) + 1)]),
        "weight": network.weights,
    }


def draw(lab: Lab, given: NetworkNeeds) -> Plot:
    if given.training is None:
        return Plot("There are too many points to train on", *_AXES, (), square=True, bare=True)
    network = given.training.network_on_show(lab)
    if network.units <= MOST_WITH_NUMBERS:
        wires = _wires_with_numbers(network, draft=lab.draft)
    else:
        wires = _wires(_wire_ends(network.units), network.weights, opacity=0.6, draft=lab.draft)
    marks = [
        *(legend_entry(colour, colour, dash, 1, label) for colour, dash, label in _SIGNS.values()),
        *wires,
        *_answer_maps(network, draft=lab.draft),
        *_fixed_parts(network.units),
    ]
    return Plot(
        f"The network's {counted(len(network.weights), 'weight')}",
        *_AXES,
        tuple(marks),
        columns=_weight_columns(network),
        square=True,
        bare=True,
        subtitle=U_AND_V,
    )


class UnitsInDiagram(ShowsUnits):
    """Hovering on a unit's map or number outlines it, and writes its weights on its wires."""

    def unit_under(self, pointer: Pointer) -> int | None:
        units = len(numbers_in(pointer.plot))
        for unit, box in enumerate(_unit_boxes(units) if units else ()):
            if box.holds(pointer.x, pointer.y):
                return unit
        return super().unit_under(pointer)

    def picked_out(self, plot: Plot, lab: Lab, training: Training, unit: int) -> Sequence[Mark]:
        network = training.network_on_show(lab)
        outline = _outlines([_unit_boxes(network.units)[unit]], "ink", weight=1.6)
        if network.units <= MOST_WITH_NUMBERS:
            return [outline]
        own = [3 * unit, 3 * unit + 1, 3 * unit + 2, 3 * network.units + unit]
        ends = _wire_ends(network.units)[own]
        weights = network.weights[own]
        clearing = Curve("clearing", "paper", *segments(*ends.T), weight=4.5)
        written = _written_weights(ends, weights)
        return [clearing, *_wires(ends, weights), *written, *rings(*ends[-1:, :2].T), outline]


DIAGRAM = View(
    "hidden-diagram",
    draw,
    NetworkNeeds,
    label="The network",
    tool=UnitsInDiagram(ask_for_training, words_at=(0, 0)),
)
