"""From a table's rows to a perceptron's inputs. No label is used."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.steps import Steps

_CELLS_PER_STEP = 500_000


class Scaling(NamedTuple):
    columns: Integers  # those that vary
    centre: Floats
    scale: Floats

    def inputs(self, rows: Floats) -> Floats:
        """The constant input 1 comes last. Its weight acts as a threshold."""
        scaled = (rows[:, self.columns] - self.centre) / self.scale
        return np.column_stack([scaled, np.ones(len(rows))])


def standardise(
    values: Floats, rows: Integers, columns: Sequence[int], one_scale: bool
) -> Steps[tuple[Scaling, Floats]]:
    """Centre each column over these rows, and scale it to variance 1. Constant ones are dropped.

    Pixels take `one_scale`, which makes their mean square 1. With a scale of its own, a pixel that
    is nearly always blank would count as much as any other.
    """
    kept = []
    centres = []
    deviations = []
    width = max(_CELLS_PER_STEP // len(rows), 1)
    for first in range(0, len(columns), width):
        some = np.array(columns[first : first + width])
        block = values[np.ix_(rows, some)]
        low = block.min(axis=0)
        extent = np.ptp(block, axis=0)
        varies = extent > 1e-300
        unit = (block[:, varies] - low[varies]) / extent[varies]  # whose squares cannot overflow
        kept.append(some[varies])
        centres.append(low[varies] + extent[varies] * unit.mean(axis=0))
        deviations.append(extent[varies] * unit.std(axis=0))
        yield
    scale = np.concatenate(deviations)
    if one_scale and len(scale):
        scale[:] = np.hypot.reduce(scale) / np.sqrt(len(scale))
    scaling = Scaling(np.concatenate(kept), np.concatenate(centres), scale)

    inputs = np.empty((len(rows), len(scale) + 1))
    height = _CELLS_PER_STEP // values.shape[1]
    for first in range(0, len(rows), height):
        inputs[first : first + height] = scaling.inputs(values[rows[first : first + height]])
        yield
    return scaling, inputs


def repeated_rows(inputs: Floats, labels: Floats) -> tuple[int, int]:
    """How many rows equal an earlier one, and how many sets of equal rows hold both labels."""
    # Two inputs have the same projection on an arbitrary direction only if they are equal.
    arbitrary = np.random.default_rng(0).standard_normal(inputs.shape[1])
    _, group, sizes = np.unique(
        np.einsum("kn,n->k", inputs, arbitrary), return_inverse=True, return_counts=True
    )
    return len(inputs) - len(sizes), int(np.sum(np.abs(np.bincount(group, labels)) < sizes))
