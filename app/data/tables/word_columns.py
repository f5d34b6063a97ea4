"""A column read as words: the classes of a label, or the words of a feature."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.data.tables.cells import is_missing
from app.data.tables.classes import class_name, key_for, merged_spellings
from app.data.tables.fields import SheetFields
from numerics.arrays import Floats, Integers

# Comparing spellings is slow, and past this many they are taken to be all different.
_MOST_COMPARED = 1_000


class WordColumn(NamedTuple):
    words: list[str]  # as first spelled, in natural order
    places: Floats  # for each row, the place of its word, or NaN at a gap
    merged: list[list[str]]  # the spellings of each word that has several

    def in_rows(self, rows: Integers) -> "WordColumn":
        """Only these rows, and only the words that they hold."""
        places = self.places[rows]
        filled = ~np.isnan(places)
        used, places[filled] = np.unique(places[filled], return_inverse=True)
        return WordColumn([self.words[int(place)] for place in used], places, self.merged)


def read_words(fields: SheetFields, column: int, *, named: Sequence[str] = ()) -> WordColumn:
    """`named` holds the words that the user has asked for, which stand as they are spelled."""
    field = fields.columns[column]
    keys = _keys(fields, column, named)
    spelled = {key: cell for cell, key in reversed(keys.items()) if key}
    places = {key: place for place, key in enumerate(sorted(spelled, key=_natural_order))}
    place_of = {cell: places.get(key, np.nan) for cell, key in keys.items()}
    return WordColumn(
        [class_name(spelled[key]) for key in places],
        np.array([place_of[cell] for cell in field.cells], float),
        merged_spellings(keys, keys.__getitem__),
    )


def count_words(fields: SheetFields, column: int) -> tuple[int, int]:
    """How many different words a column has, and how many gaps."""
    spellings = fields.columns[column].spellings
    if len(spellings) > _MOST_COMPARED:
        gaps = [count for cell, count in spellings.items() if is_missing(cell.strip())]
        return len(spellings) - len(gaps), sum(gaps)
    keys = _keys(fields, column, ())
    gap_count = sum(count for cell, count in spellings.items() if not keys[cell])
    return len(set(keys.values()) - {""}), gap_count


def _keys(fields: SheetFields, column: int, named: Sequence[str]) -> dict[str, str]:
    """For each spelling, what it shares with the others of its word. That is empty for a gap."""
    spellings = fields.columns[column].spellings
    key_of = key_for(spellings, named=named, declared=fields.sheet.declared)
    keys = {cell: key_of(cell) for cell in spellings}
    words = set(keys.values()) - {""}
    if len(words) > 2 and "+" not in words and "-" not in named:  # A dash then marks a gap.
        return {cell: "" if key == "-" else key for cell, key in keys.items()}
    return keys


def _natural_order(key: str) -> tuple[float, list[str]]:
    """Numbers by their value, and then words, with "type 2" before "type 10"."""
    if re.fullmatch(r"-?\d+(\.\d+)?(e[-+]\d+)?", key):
        return float(key), []
    return np.inf, [
        part.zfill(30) if part.isdecimal() else part for part in re.split(r"(\d+)", key)
    ]
