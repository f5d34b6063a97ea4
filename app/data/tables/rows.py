"""What one row is: data, a comment, a total, or a point with another separator."""

import csv
import re
from collections.abc import Iterable
from itertools import islice

from app.data.tables.cells import fold, is_missing, is_number, tidy

# A row's line in the file, counted from 1, and its cells.
Row = tuple[int, list[str]]

# The later ones also turn up inside cells, as in "0,5" and "class 1".
SEPARATORS = "\t;|,，； "
# Spreadsheet errors (#N/A), row numbers (#12) and colours (#ff0000) are values.
_VALUE_WITH_HASH = re.compile(r"#(\d+|[\da-f]{6})", re.IGNORECASE)
_TOTALS = {
    *("total", "totals", "sum", "mean", "average", "median", "count", "min", "max"),
    *("summe", "gesamt", "mittelwert", "durchschnitt", "anzahl", "somme", "moyenne", "médiane"),
    *("suma", "soma", "somma", "totale", "media", "média", "promedio", "totaal", "gemiddelde"),
    *("итого", "сумма", "среднее", "合计", "合計", "平均"),
}


def padded(cells: list[str], width: int) -> list[str]:
    """Exactly `width` tidy cells."""
    return [tidy(cell) for cell in cells[:width]] + [""] * (width - len(cells))


def has_two_numbers(cells: Iterable[str]) -> bool:
    return len(list(islice(filter(is_number, cells), 2))) == 2


def is_comment(cells: list[str]) -> bool:
    first = cells[0]
    if _VALUE_WITH_HASH.fullmatch(first) or is_missing(first):
        return False
    return first.startswith(("#", "//"))


def is_remark(cells: list[str], first_point: list[str]) -> bool:
    """A comment, or a row with a word like "Total" where the points begin with a number."""
    start = next((i for i, cell in enumerate(cells) if cell), 0)
    is_total = fold(cells[start]).rstrip(":") in _TOTALS and is_number(first_point[start])
    return is_total or is_comment(cells)


def hides_a_point(cells: list[str]) -> bool:
    """Whether a row that is not numbers would be, if it were split at another separator."""
    parts = re.split(r"[\s,;|]+", " ".join(cells).strip())
    numbers = sum(map(is_number, parts))
    return numbers >= 2 and len(parts) - numbers <= 1


def resplit(line: str) -> list[str]:
    """The line's cells at the first separator that finds two numbers in it, if any does."""
    for separator in SEPARATORS:
        cells = [tidy(cell) for cell in next(csv.reader([line], delimiter=separator))]
        # Any title splits at its spaces, so there it takes a number at the start as well.
        if has_two_numbers(cells) and (separator != " " or is_number(cells[0])):
            return cells
    return []
