"""The square of points, with the line of each hidden unit and the network's border."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Curve, Mark, segments
from app.plotting.plot import Plot, Value
from app.plotting.points import across, crossed, point_marks
from app.scenes.point_editor import PointEditor, index_under
from app.scenes.tool import Pointer
from app.scenes.view import View
from app.topics.beyond_a_line.hidden_units import UNITS, ShowsUnits, numbers_in, rings, unit_numbers
from app.topics.beyond_a_line.network_training import (
    NETWORK,
    UNIT_COLOUR,
    HiddenLayer,
    NetworkNeeds,
    Training,
    TwoUnitsNeeds,
    ask_for_training,
    ask_for_two_units,
    with_trouble,
)
from app.topics.beyond_a_line.square import (
    EDITING_HINT,
    answer_shade,
    border_curve,
    grid_size,
    missing_class,
    square_plot,
)
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.contours import grid_places
from numerics.line.lines import inputs_of
from numerics.line.mistakes import is_mistake
from numerics.network.network import Network
from numerics.network.training import has_stalled

_MARGIN = 0.035  # between a unit's number and the edge of the square
_ROOM = 0.065  # that is enough round a number
_COLOURS = {"straight line": UNIT_COLOUR, "curved border": NETWORK.colour}


def answers_on_grid(network: Network, size: int) -> Floats:
    """What the units answer all over the square, indexed [y, x, unit]."""
    x, y = grid_places(size)
    return network.answers(inputs_of(x.ravel(), y.ravel())).reshape(size, size, network.units)


def chance_of_positive(outputs: Floats) -> Floats:
    """1/(1 + e^(−f)), in a form that cannot overflow."""
    return (1 + np.tanh(outputs / 2)) / 2


def wrong_points(lab: Lab, network: Network) -> Integers:
    x, y, labels = lab.points.labelled(lab.noise)
    return np.flatnonzero(is_mistake(network.output(network.answers(inputs_of(x, y))), labels))


def _lines_in_square(weights: Floats) -> tuple[Floats, Floats]:
    """As `across`, but cut off at every edge of the square."""
    ends = np.reshape(across(weights), (2, -1, 3))  # indexed [x or y, line, start or end]
    start = ends[:, :, 0]
    run = ends[:, :, 1] - start
    with np.errstate(divide="ignore", invalid="ignore"):
        at_edges = np.sort([-start / run, (1 - start) / run], axis=0)
    enters = at_edges[0].max(axis=0)
    leaves = at_edges[1].min(axis=0)
    shares = np.where(enters < leaves, [enters, leaves], np.nan)
    return segments(*(start + shares[0] * run), *(start + shares[1] * run))


def _places_of_numbers(lab: Lab, network: Network) -> tuple[Floats, Floats]:
    """A place on each unit's line: the first from its start that is free, or else the freest."""
    few_points = slice(200)  # among more, no place is free
    shares = np.linspace(_MARGIN, 1 - _MARGIN, 48)
    ends = np.reshape(across(network.unit_weights), (2, -1, 3))
    x, y = ends[:, :, :1] + shares * (ends[:, :, 1:2] - ends[:, :, :1])  # indexed [unit, place]
    off_centre = np.maximum(np.abs(x - 0.5), np.abs(y - 0.5))
    is_inside = off_centre <= 0.5 - _MARGIN / 2
    squares = (x - lab.points.x[few_points, None, None]) ** 2
    squares += (y - lab.points.y[few_points, None, None]) ** 2
    to_points = np.sqrt(squares.min(axis=0, initial=np.inf))
    # A number may come nearest to a point, and keeps furthest from another number.
    room = np.minimum(1.3 * to_points, 0.6 * (0.5 - off_centre))
    room = np.where(is_inside, np.minimum(room, _ROOM), -1)
    places = np.full((2, network.units), np.nan)
    for unit in np.flatnonzero(is_inside.any(axis=1)):
        best = unit, room[unit].argmax()
        places[:, unit] = x[best], y[best]
        room = np.fmin(room, 0.3 * np.hypot(x - x[best], y - y[best]))
    return places[0], places[1]


def _title(training: Training, step: int) -> str:
    if step == 0:
        return "A random start"
    if training["train"][step] == 0:
        return "It fits every training point"
    if step < training.last_step or training.trouble:
        return f"After {counted(step, 'step')}"
    if has_stalled(training["loss"], training.lab[HiddenLayer.rate]):
        return "It is stuck: the loss hardly falls any more"
    if len(training.test):  # more steps may well raise the test error
        return f"After {counted(step, 'step')}"
    return "It may need more steps"


def _values(training: Training, step: int) -> tuple[Value, ...]:
    if not len(training.train):
        return ()

    def mistakes(column: str, among: Integers) -> str:
        return f"{round(training[column][step] * len(among)):,} of {len(among):,}"

    values = [
        Value("Step", f"{step:,}"),
        Value("Loss", f"{training['loss'][step]:.3g}"),
        Value("Training mistakes", mistakes("train", training.train)),
    ]
    if len(training.test):
        values.append(Value("Test mistakes", mistakes("test", training.test)))
    return tuple(values)


def _caption(outputs: Floats) -> str:
    if outputs.min() > 0 or outputs.max() < 0:
        return "Each hidden unit draws one straight line, but one class wins everywhere."
    return (
        "Each hidden unit draws one straight line, and the network blends them into a "
        "curved border."
    )


def draw(lab: Lab, given: NetworkNeeds) -> Plot:
    training = given.training
    if training is None:
        return square_plot(lab, point_marks(lab))
    step = training.step_on_show(lab)
    network = training.network_on_show(lab)
    now = training.points_on_show(lab)
    outputs = network.output(answers_on_grid(network, grid_size(lab)))
    lines = _lines_in_square(network.unit_weights)
    marks = [
        answer_shade(chance_of_positive(outputs)),
        Curve(UNITS, UNIT_COLOUR, *lines, dash="dashed", weight=0.6, label="Units"),
        border_curve(NETWORK, outputs, weight=1.5),
        *point_marks(now, training.train),
        crossed(now, wrong_points(now, network)),
        *unit_numbers(*_places_of_numbers(now, network)),
    ]
    missing = missing_class(training.lab, training.train)
    caption = missing or _caption(outputs)
    plot = replace(
        square_plot(now, marks, title=_title(training, step)),
        caption=caption,
        hint=EDITING_HINT if missing else "Hover on a unit's number, or press Play.",
        coloured_words={word: _COLOURS[word] for word in _COLOURS if word in caption},
        values=_values(training, step),
    )
    return with_trouble(plot, training)


class UnitsAndPoints(ShowsUnits, PointEditor):
    """Edits the points. Hovering on a unit's number shades the square by that unit's answer."""

    def unit_under(self, pointer: Pointer) -> int | None:
        return super().unit_under(pointer) if index_under(pointer) is None else None

    def picked_out(self, plot: Plot, lab: Lab, training: Training, unit: int) -> Sequence[Mark]:
        network = training.network_on_show(lab)
        answers = answers_on_grid(network, grid_size(lab))[:, :, unit]
        places = np.reshape(list(numbers_in(plot).values()), (-1, 2))
        return [
            replace(answer_shade((1 + answers) / 2), opacity=0.45),
            Curve(UNITS, UNIT_COLOUR, *_lines_in_square(network.unit_weights[unit]), weight=1.5),
            *point_marks(training.points_on_show(lab), training.train),
            *rings(*places.T),  # the shade covers the plot's own, but not their numbers
        ]


SQUARE = View(
    "hidden-square", draw, NetworkNeeds, label="The points", tool=UnitsAndPoints(ask_for_training)
)
TWO_UNITS_SQUARE = View("two-units", draw, TwoUnitsNeeds, tool=UnitsAndPoints(ask_for_two_units))
