"""Whether the rows of a table are square pictures, and where each column's pixel lies."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.model.table import Table
from numerics.arrays import Floats, Integers

DIGIT_SIDE = 8
DIGIT_BLACK = 16  # the value of a black pixel in the handwritten digits

_ROW_AND_COLUMN = re.compile(r"(?:(?:pixel|px)[ _]?)?([0-9]{1,2})[x_ ]([0-9]{1,2})", re.IGNORECASE)
_NUMBERED = re.compile(r"(\D*)([0-9]{1,4})")
_ROWS_SAMPLED = 300
_LEAST_CORRELATION = 0.3  # of a pixel with the one below it


class SquareImage(NamedTuple):
    side: int
    places: Integers  # of each of the table's columns, counted row by row from the top left
    white: float
    black: float


def _correlation(sample: Floats, places: Integers, distance: int) -> float:
    """Of the pixels that are this many places apart. The sample's columns are centred."""
    _, first, second = np.intersect1d(places + distance, places, return_indices=True)
    size = np.linalg.norm(sample[:, first]) * np.linalg.norm(sample[:, second])
    return float(np.sum(sample[:, first] * sample[:, second]) / size) if size else 0.0


def _by_row_and_column(table: Table) -> tuple[int, Integers] | None:
    """For names such as 1x1 to 28x28, or pixel_0_0 to pixel_27_27."""
    found = [match for name in table.features if (match := _ROW_AND_COLUMN.fullmatch(name))]
    if len(found) < len(table.features):
        return None
    cells = np.array([match.groups() for match in found], dtype=int)
    rows, columns = (cells - cells.min(axis=0)).T
    side = int(max(rows.max(), columns.max())) + 1
    return side, side * rows + columns


def _by_number(table: Table) -> tuple[int, Integers] | None:
    """For names such as pixel0 to pixel783, or those of a table with no header.

    Any columns may be numbered, so a pixel must also resemble the one below it, and more than one
    half a row away. That gives the side too, as reading leaves out pixels that are always blank.
    """
    found = [match for name in table.features if (match := _NUMBERED.fullmatch(name))]
    if len(found) < len(table.features) or len({match[1] for match in found}) > 1:
        return None
    numbers = np.array([int(match[2]) for match in found])
    is_whole_square = math.isqrt(len(numbers)) ** 2 == len(numbers) == np.ptp(numbers) + 1
    places = numbers - (numbers.min() if is_whole_square else min(numbers.min(), 1))
    sample = np.nan_to_num(table.values[:: max(len(table.values) // _ROWS_SAMPLED, 1)])
    sample = sample / (np.abs(sample).max() or 1)
    sample -= sample.mean(axis=0)
    least = math.isqrt(places.max()) + 1
    side = max(range(least, least + 4), key=lambda side: _correlation(sample, places, side))
    below = _correlation(sample, places, side)
    apart = _correlation(sample, places, side // 2)
    return (side, places) if below > max(_LEAST_CORRELATION, apart + 0.1) else None


@lru_cache(maxsize=2)
def square_image_of(table: Table) -> SquareImage | None:
    """None if the rows are no pictures. This decides how they are drawn, and changes no number."""
    if table.pixel_places is not None:
        black = max(float(np.nanmax(table.values)), DIGIT_BLACK)
        return SquareImage(DIGIT_SIDE, table.pixel_places, 0, black)
    if len(table.features) < DIGIT_SIDE**2 / 2 or any(table.words):
        return None
    if (layout := _by_row_and_column(table) or _by_number(table)) is None:
        return None
    side, places = layout
    white = float(np.nanmin(table.values))
    black = float(np.nanmax(table.values))
    if side < DIGIT_SIDE or 3 * len(places) < side**2 or white == black:
        return None
    return SquareImage(side, places, white, black)
