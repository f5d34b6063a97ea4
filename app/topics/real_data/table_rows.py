"""Some rows of a table, written out under the names of its columns."""

import textwrap
from typing import NamedTuple

import numpy as np

from app.model.table import Table
from app.plotting.marks import Colour, Curve, Mark, floats
from app.running.experiment import Columns
from app.topics.real_data.tiles import text_at
from app.words import distinct, shortened, with_minus
from numerics.arrays import Integers

LETTERS_ACROSS = 54  # the unit of x is one letter, and that of y one line
HEADING_LINES = 3
_WIDEST = 12  # column, in letters
_GAP = 1.5  # between columns


class TextColumn(NamedTuple):
    heading: str
    cells: list[str]
    colours: list[Colour]

    @property
    def width(self) -> float:
        return _GAP + max(map(len, [*self.heading.split("\n"), *self.cells]))


def text_column(name: str, cells: list[str], colours: list[Colour] | None = None) -> TextColumn:
    """Long cells are cut, and the name is broken into lines, at its underscores if need be."""
    name = shortened(name, _WIDEST * HEADING_LINES).replace("_", "_ ")
    cells = [shortened(cell, _WIDEST) for cell in cells]
    width = min(max(map(len, [*cells, *name.split()])), _WIDEST)
    lines = textwrap.wrap(name, width)
    if len(lines) > HEADING_LINES:
        lines = textwrap.wrap(name, _WIDEST, max_lines=HEADING_LINES, placeholder="…")
    heading = "\n".join(lines).replace("_ ", "_")
    return TextColumn(heading, cells, colours or ["ink"] * len(cells))


def feature_column(table: Table, column: int, rows: Integers) -> TextColumn:
    values = table.values[rows, column]
    cells = [table.cell_text(column, value, digits=6) for value in values]
    return text_column(
        table.features[column],
        cells if table.words[column] else list(map(with_minus, cells)),
        ["grey" if np.isnan(value) else "ink" for value in values],
    )


def written(columns: list[TextColumn], top: float) -> list[Mark]:
    """The columns, spread over the whole width. The headings stand above `top`."""
    widths = np.array([column.width for column in columns])
    middles = (np.cumsum(widths) - widths / 2) * LETTERS_ACROSS / widths.sum()
    rule = floats(0, LETTERS_ACROSS), floats(top, top)
    marks: list[Mark] = [Curve("rule", "grey", *rule, weight=0.5, guide=True)]
    for column, x in zip(columns, middles, strict=True):
        marks.append(text_at(column.heading, x, top + 0.1, towards=(0, 1)))
        for line, (cell, colour) in enumerate(zip(column.cells, column.colours, strict=True)):
            marks.append(text_at(cell, x, top - line - 0.6, colour=colour))
    return marks


def with_features(first: Columns, table: Table, columns: list[int], rows: Integers) -> Columns:
    """The columns `first`, and then these features under their own names. A gap stays empty."""
    arrays = list(first.values())
    for column in columns:
        values = table.values[rows, column]
        if words := table.words[column]:
            values = np.array([*words, ""])[np.nan_to_num(values, nan=len(words)).astype(int)]
        arrays.append(values)
    names = distinct([*first, *(table.features[column] for column in columns)])
    return dict(zip(names, arrays, strict=True))
