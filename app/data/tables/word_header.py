"""Finding the header of a table of words: a column's words recur, and its name does not."""

from collections import Counter
from itertools import dropwhile, zip_longest

from app.data.tables.cells import is_missing, is_number
from app.data.tables.rows import Row, is_comment


def header_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header, which is empty if there is none, and the rows of data below it."""
    rows = [row for row in rows if sum(map(bool, row[1])) > 1 and not is_comment(row[1])]
    start = _first_data_row(rows)
    if start is None:
        return [], []
    # Rows of rare words may stand between the header and that row, so the highest of equals wins.
    place = max(range(start), key=lambda place: _name_count(rows[place][1]), default=None)
    if place is None or 2 * len(rows[place][1]) <= len(rows[start][1]):
        return [], rows[start:]
    return rows[place][1], list(dropwhile(_holds_units, rows[place + 1 :]))


def _first_data_row(rows: list[Row]) -> int | None:
    """The place of the first row in which most cells are like others of their columns."""
    columns = [Counter(cells) for cells in zip_longest(*(row for _, row in rows), fillvalue="")]
    numeric = [sum(n for cell, n in column.items() if is_number(cell)) > 1 for column in columns]
    copies = Counter(tuple(cells) for _, cells in rows)
    for place, (_, cells) in enumerate(rows):
        filled = [(i, cell) for i, cell in enumerate(cells) if not is_missing(cell)]
        # A header may be repeated once or twice, which does not make data of it.
        own = copies[tuple(cells)] if copies[tuple(cells)] <= 3 else 1
        numbers = sum(numeric[i] and is_number(cell) for i, cell in filled)
        words = sum(columns[i][cell] > own and not is_number(cell) for i, cell in filled)
        if 3 * numbers + 2 * words > len(filled):
            return place
    return None


def _name_count(cells: list[str]) -> int:
    return len({cell for cell in cells if not is_missing(cell)})


def _holds_units(row: Row) -> bool:
    return all(cell[0] + cell[-1] in ("()", "[]") for cell in row[1] if cell)
