"""The tables that come with the lab.

They are not read as a user's file is, since that would leave out the digits' constant pixels.
"""

import csv
from collections.abc import Sequence
from functools import cache

import numpy as np

from app import RESOURCES
from app.model.table import Table

_GAP = "NA"


@cache
def built_in(name: str) -> Table:
    """Its file is plain CSV. The label is the column "species", or else the last."""
    path = RESOURCES / "data" / f"{name}.csv"
    names, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    columns = dict(zip(names, zip(*rows, strict=True), strict=True))
    label = "species" if "species" in names else names[-1]
    classes, members = np.unique(columns.pop(label), return_inverse=True)
    values, words = zip(*map(_values_and_words, columns.values()), strict=True)
    return Table(
        name=name,
        features=tuple(columns),
        label=label,
        classes=tuple(classes.tolist()),
        values=np.column_stack(values),
        members=members,
        words=words,
    )


def _values_and_words(cells: Sequence[str]) -> tuple[list[float], tuple[str, ...]]:
    different = set(cells) - {_GAP}
    words = tuple(sorted(filter(str.isalpha, different)))
    value_of = {cell: words.index(cell) if words else float(cell) for cell in different}
    return [float(value_of.get(cell, np.nan)) for cell in cells], words
