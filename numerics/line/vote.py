"""What a sample of lines says about a point."""

import math
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.contours import grid_places, zero_contour
from numerics.line.lines import Lines, inputs_of

Share = TypeVar("Share", float, Floats)

_HEIGHTS_AT_ONCE = 32_768  # few enough to stay in the processor's cache


def mistakes(lines: Lines, x: Floats, y: Floats, labels: Integers) -> NDArray[np.bool_]:
    """A row for each point, and a column for each line: whether the line gets the point wrong."""
    return _calls_positive(lines, x, y) != (labels[:, None] > 0)


def count_mistakes(lines: Lines, x: Floats, y: Floats, labels: Integers) -> Integers:
    """How many of the points each line gets wrong."""
    errors = np.zeros(len(lines.slope), dtype=np.int64)
    for some in _blocks(lines, len(x)):  # so few that their sum fits in 16 bits
        errors += mistakes(lines, x[some], y[some], labels[some]).sum(axis=0, dtype=np.uint16)
    return errors


def vote(lines: Lines, x: Floats, y: Floats) -> Floats:
    """The share of the lines that call each point positive."""
    x, y = np.broadcast_arrays(x, y)
    flat_x = x.ravel()
    flat_y = y.ravel()
    positive = np.empty(y.size)
    for some in _blocks(lines, y.size):
        positive[some] = _calls_positive(lines, flat_x[some], flat_y[some]).sum(axis=1)
    return positive.reshape(y.shape) / len(lines.slope)


def vote_for_labels(lines: Lines, x: Floats, y: Floats, labels: Integers) -> Floats:
    """The share of the lines that get each point right."""
    positive = vote(lines, x, y)
    return np.where(labels > 0, positive, 1 - positive)


def vote_map(lines: Lines, size: int) -> Floats:
    """The vote at the pixel centres of the unit square, indexed [y, x]."""
    # In these units the centre of row r lies at r + 1. So the whole part of a line's height is
    # the first row above it, and its vote changes by its side from there on.
    in_rows = Lines(lines.slope * size, lines.intercept * size + 0.5)
    x = np.arange(size) + 0.5
    tally = np.empty((size, size + 1))
    sides = lines.sides
    for some in _blocks(lines, size):
        first_row = np.clip(_heights(in_rows, x[some] / size), 0, size).astype(np.intp)
        # Number the rows of all columns in one sequence, so that a single count serves them all.
        first_row += (size + 1) * np.arange(len(first_row))[:, None]
        counts = np.bincount(first_row.ravel(), np.tile(sides, len(first_row)), tally[some].size)
        tally[some] = counts.reshape(-1, size + 1)
    return (np.sum(sides < 0) + np.cumsum(tally.T[:size], axis=0)) / len(sides)


def tied_contour(lines: Lines, size: int) -> tuple[Floats, Floats]:
    """Where the vote is tied, for lines of either side, in pieces that are joined by NaN.

    There the median of w·u is 0. Unlike the vote it changes gradually, so a coarse grid will do.
    """
    weights = lines.weights.T
    half = len(lines.slope) // 2
    inputs = inputs_of(*grid_places(size))
    median = np.empty(len(inputs))
    for some in _blocks(lines, len(inputs)):
        median[some] = np.partition(inputs[some] @ weights, half, axis=1)[:, half]
    return zero_contour(median.reshape(size, size))


def bayes_boundary(lines: Lines, x: Floats) -> Floats:
    """The height at which the vote is tied: the median of lines that are positive above."""
    half = len(lines.slope) // 2
    boundary = np.empty(np.size(x))
    for some in _blocks(lines, np.size(x)):
        heights = _heights(lines, np.ravel(x)[some])
        # One partition is several times as fast as np.median, which makes three.
        heights.partition(half, axis=1)
        upper = heights[:, half]
        lower = upper if len(lines.slope) % 2 else heights[:, :half].max(axis=1)
        boundary[some] = (lower + upper) / 2
    return boundary.reshape(np.shape(x))


def volume_ratio(share_for_label: Share, beta: float) -> Share:
    """Y = Z_after / Z_before. Lines that agree keep their weight, and the rest keep e^(−2β)."""
    return share_for_label + (1 - share_for_label) * math.exp(-2 * beta)


def _blocks(lines: Lines, points: int) -> Iterator[slice]:
    """Slices of the points, each small enough to be set against all of the lines at once."""
    at_once = max(1, _HEIGHTS_AT_ONCE // len(lines.slope))
    return (slice(first, first + at_once) for first in range(0, points, at_once))


def _heights(lines: Lines, x: Floats) -> Floats:
    """ax + b, with a row for each x and a column for each line."""
    return np.column_stack([x, np.ones(len(x))]) @ np.array(lines[:2])


def _calls_positive(lines: Lines, x: Floats, y: Floats) -> NDArray[np.bool_]:
    return (y[:, None] > _heights(lines, x)) != (lines.sides < 0)
