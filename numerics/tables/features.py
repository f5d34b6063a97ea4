"""From a table's rows to a perceptron's inputs. No label is used."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.steps import Steps

_CELLS_PER_STEP = 500_000


class Encoding(NamedTuple):
    """Each array has an entry for each input, which is (its raw value − centre) / scale.

    The raw value of a number is itself, or `centre` for a gap. That of an indicator is 1 if the
    cell holds its level, and otherwise 0.
    """

    columns: Integers  # the column that the input comes from
    is_indicator: NDArray[np.bool_]
    levels: Floats  # the value that an indicator stands for, which is NaN for "missing"
    centre: Floats
    scale: Floats

    def raw(self, rows: Floats) -> Floats:
        cells = rows[:, self.columns]
        gaps = np.isnan(cells)
        matches = (cells == self.levels) | (gaps & np.isnan(self.levels))
        return np.where(self.is_indicator, matches, np.where(gaps, self.centre, cells))

    def inputs(self, rows: Floats) -> Floats:
        """The constant input 1 comes last. Its weight acts as a threshold."""
        scaled = (self.raw(rows) - self.centre) / self.scale
        return np.column_stack([scaled, np.ones(len(rows))])


def encode(
    values: Floats,
    rows: Integers,
    columns: Sequence[int],
    *,
    categorical: Collection[int] = (),
    one_scale: bool = False,
) -> Steps[tuple[Encoding, Floats]]:
    """Over these rows, give each column's inputs mean 0 and a total variance of 1.

    Constant columns are dropped. Pixels take `one_scale`, which makes their mean square 1. With a
    scale of its own, a pixel that is nearly always blank would count as much as any other.
    """
    numbers = np.array([column for column in columns if column not in categorical], dtype=int)
    standardised = yield from _standardised(values, rows, numbers, one_scale)
    parts = [standardised]
    for column in categorical:
        parts.append(_indicators(column, values[rows, column]))
        yield
    order = np.argsort(np.concatenate([part.columns for part in parts]), kind="stable")
    encoding = Encoding._make(np.concatenate(arrays)[order] for arrays in zip(*parts, strict=True))

    inputs = np.empty((len(rows), len(order) + 1))
    height = _CELLS_PER_STEP // max(values.shape[1], len(order))
    for first in range(0, len(rows), height):
        inputs[first : first + height] = encoding.inputs(values[rows[first : first + height]])
        yield
    return encoding, inputs


def _standardised(
    values: Floats, rows: Integers, columns: Integers, one_scale: bool
) -> Steps[Encoding]:
    """An input for each of these columns of numbers that varies."""
    kept = [columns[:0]]
    centres = [np.empty(0)]
    deviations = [np.empty(0)]
    width = max(_CELLS_PER_STEP // len(rows), 1)
    for first in range(0, len(columns), width):
        some = columns[first : first + width]
        block = values[np.ix_(rows, some)]
        low = np.fmin.reduce(block, axis=0)  # fmin and fmax pass over gaps
        extent = np.fmax.reduce(block, axis=0) - low
        varies = extent > 1e-300
        unit = (block[:, varies] - low[varies]) / extent[varies]  # whose squares cannot overflow
        if (gaps := np.isnan(unit)).any():
            unit = np.where(gaps, np.nanmean(unit, axis=0), unit)
        kept.append(some[varies])
        centres.append(low[varies] + extent[varies] * unit.mean(axis=0))
        deviations.append(extent[varies] * unit.std(axis=0))
        yield
    scale = np.concatenate(deviations)
    if one_scale and len(scale):
        scale[:] = np.hypot.reduce(scale) / np.sqrt(len(scale))
    return Encoding(
        columns=np.concatenate(kept),
        is_indicator=np.full(len(scale), False),
        levels=np.full(len(scale), np.nan),
        centre=np.concatenate(centres),
        scale=scale,
    )


def _indicators(column: int, cells: Floats) -> Encoding:
    """An input for each value that occurs. They share a scale, so a rare one counts for little."""
    levels, counts = np.unique(cells, return_counts=True)
    shares = counts / len(cells)
    total_variance = np.sum(shares * (1 - shares))
    size = len(levels) if len(levels) > 1 else 0
    return Encoding(
        columns=np.full(size, column),
        is_indicator=np.full(size, True),
        levels=levels[:size],
        centre=shares[:size],
        scale=np.full(size, np.sqrt(total_variance)),
    )


def repeated_rows(inputs: Floats, labels: Floats) -> tuple[int, int]:
    """How many rows equal an earlier one, and how many sets of equal rows hold both labels."""
    # Two inputs have the same projection on an arbitrary direction only if they are equal.
    arbitrary = np.random.default_rng(0).standard_normal(inputs.shape[1])
    _, group, sizes = np.unique(
        np.einsum("kn,n->k", inputs, arbitrary), return_inverse=True, return_counts=True
    )
    return len(inputs) - len(sizes), int(np.sum(np.abs(np.bincount(group, labels)) < sizes))
