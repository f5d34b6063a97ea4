"""What the plots of a network share: a unit's number in a ring, and hovering on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Dots, Mark, Note, floats
from app.plotting.plot import Plot
from app.running.experiment import Request
from app.scenes.tool import Hover, Pointer, Tool
from app.topics.beyond_a_line.network_training import UNIT_COLOUR, AskForTraining, Training
from app.words import with_minus
from numerics.arrays import Floats
from numerics.network.network import Network

UNITS = "units"  # the name of their lines and numbers
_RING_SIZE = 2.7


def rings(x: Floats, y: Floats) -> list[Mark]:
    return [
        Dots(UNITS, UNIT_COLOUR, x, y, size=_RING_SIZE, guide=True),
        Dots(UNITS, "paper", x, y, size=_RING_SIZE - 0.4, guide=True),
    ]


def unit_numbers(x: Floats, y: Floats) -> list[Mark]:
    """Each unit's number, in a ring. A unit whose place is NaN has none."""
    shown = np.flatnonzero(np.isfinite(x))
    return [
        *rings(x[shown], y[shown]),
        *(Note(UNITS, UNIT_COLOUR, floats(x[k]), floats(y[k]), str(k + 1)) for k in shown),
    ]


def numbers_in(plot: Plot) -> dict[int, tuple[float, float]]:
    """The place of each unit's number that is on show, by the unit's index."""
    notes = [mark for mark in plot.visible if isinstance(mark, Note) and mark.name == UNITS]
    return {int(note.text) - 1: (float(note.x[0]), float(note.y[0])) for note in notes}


def describe_unit(network: Network, unit: int) -> str:
    w_u, w_v, threshold = network.unit_weights[unit]
    field = f"{w_u:z.2f} u + {w_v:z.2f} v + {threshold:z.2f}".replace("+ -", "− ")
    lines = [
        f"Unit {unit + 1} answers tanh({field}).",
        f"The output multiplies that by {network.output_weights[unit]:.2f}.",
    ]
    if abs(threshold) >= abs(w_u) + abs(w_v):
        lines.append("Its line misses the square.")
    return with_minus("\n".join(lines))


@dataclass(frozen=True)
class ShowsUnits(Tool):
    """Hovering on a unit describes it, and picks it out in every plot that has such a tool."""

    ask: AskForTraining
    words_at: tuple[float, float] | None = None  # if not beside the pointer

    def request(self, lab: Lab) -> Request[Any] | None:
        return self.ask(lab)

    def unit_under(self, pointer: Pointer) -> int | None:
        numbers = numbers_in(pointer.plot)
        nearest = pointer.nearest(*np.transpose(list(numbers.values()))) if numbers else None
        return None if nearest is None else list(numbers)[nearest]

    def picked_out(self, plot: Plot, lab: Lab, training: Training, unit: int) -> Sequence[Mark]:
        """The marks that pick out a unit in this tool's plot."""
        raise NotImplementedError

    def hover(self, pointer: Pointer) -> Hover:
        training: Training | None = pointer.result
        unit = self.unit_under(pointer)
        if training is None or unit is None:
            return super().hover(pointer)
        network = training.network_on_show(pointer.lab)
        if unit >= network.units:  # the plot is of an earlier network
            return Hover()

        def marks_in(plot: Plot, tool: Tool) -> Sequence[Mark]:
            if not isinstance(tool, ShowsUnits):
                return ()
            return tool.picked_out(plot, pointer.lab, training, unit)

        words = describe_unit(network, unit)
        return Hover(words, marks_in(pointer.plot, self), at=self.words_at, elsewhere=marks_in)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        return [*numbers_in(pointer.plot).values(), *super().stops(pointer)]
