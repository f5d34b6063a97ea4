"""From rows to a sheet: finding the header and the first row of data among titles and units."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice, pairwise
from statistics import mode

from app.data.tables.cells import (
    DATE_FAULT,
    as_typed,
    fold,
    is_date,
    is_known_name,
    is_label_name,
    is_missing,
    is_number,
    listed,
    quoted,
    tidy,
)
from app.data.tables.rows import Row, has_two_numbers, is_comment, is_remark, padded, resplit
from app.data.tables.word_header import header_and_body
from app.errors import LabError
from app.words import counted

# Each call starts again from the top, so a table that is too long is never read to its end.
RowSource = Callable[[], Iterator[Row]]

# The separator, the header and the kind of each column are judged from the top of the table.
HEAD_ROWS = 200
HEAD_CELLS = 20_000
MAX_COLUMNS = 1_100  # room for the most features, with a label, IDs and some text
_LONGEST_POINT = 1_000
_AROUND_UNITS = ("()", "[]")


@dataclass(frozen=True)
class Sheet:
    header: list[str]  # one name for each column, empty where it has none
    head: list[list[str]]  # the first rows of data: tidy, and as wide as the header
    source: RowSource
    first_line: int
    titles: list[Row]  # what stands above that line, but for the header
    separator: str  # empty for a workbook
    old_encoding: str = ""  # what was assumed, for text that is not Unicode
    worksheet: str = ""  # its name, if the workbook has others
    declared: bool = False  # whether the file declares its columns and their classes, as ARFF does

    @property
    def names(self) -> list[str]:
        return [name or f"column {number}" for number, name in enumerate(self.header, 1)]

    def rows(self) -> Iterator[Row]:
        """Everything from the first row of data on, untouched."""
        return dropwhile(lambda row: row[0] < self.first_line, self.source())

    def column(self, index: int) -> list[str]:
        """The first cells of a column."""
        return [cells[index] for cells in self.head]

    def place(self, line: int) -> str:
        return f"Line {line}" if self.separator else f"Row {line}"


class OneNumberPerRow(LabError):
    """There are no points, but `sheet` may still be a table of words, or of one feature."""

    def __init__(self, message: str, example: str, sheet: Sheet | None) -> None:
        super().__init__(message)
        self.example = example
        self.sheet = sheet


def find_table(source: RowSource, separator: str, *, declared: bool = False) -> Sheet:
    """If the columns are `declared`, the first row is known to be the header."""
    rows = _first_rows(source)
    below = rows[1:] if declared else rows
    body = [row for row in below if has_two_numbers(row[1]) and not is_comment(row[1])]
    if declared and below:
        (_, names), (first_line, _) = rows[:2]
        head = [cells for _, cells in body or below]
        sheet = Sheet(names, head, source, first_line, [], separator, declared=True)
        if body:
            return sheet
        raise _no_points(rows, separator, sheet)
    if not body:
        raise _no_points(rows, separator, _table_of_words(rows, source, separator))
    return _table_among_titles(rows, body, source, separator)


def _no_points(rows: list[Row], separator: str, sheet: Sheet | None) -> LabError:
    """The error for a table in which no row holds two numbers."""
    line, cells = rows[-1]
    example = f"Line {line} has {counted(len(cells), 'cell')}: {listed(cells, most=5)}."
    for line, cells in rows:
        if any(map(is_number, cells)) and (date := next(filter(is_date, cells), "")):
            place = "Line" if separator else "Row"
            return OneNumberPerRow(f"{place} {line}: {quoted(date)} {DATE_FAULT}.", example, sheet)
    cause = "There are no points: no row holds two numbers, each alone in its cell."
    return OneNumberPerRow(f"{cause} {example}", example, sheet)


def _table_among_titles(
    rows: list[Row], body: list[Row], source: RowSource, separator: str
) -> Sheet:
    """`rows` are the first rows of the file, and `body` is those of them that hold two numbers."""
    header_line, header = _find_header(rows, body, separator)
    body = [row for row in body if row[0] > header_line]
    first_line = next(
        line for line, cells in rows if line > header_line and _looks_like_data(cells, body)
    )
    titles = [row for row in rows if header_line != row[0] < first_line]
    if separator:
        _check_titles(titles, body[0], separator)
    header = _fitted_header(header, body, separator)
    return Sheet(header, _head(body, len(header)), source, first_line, titles, separator)


def _usual_width(rows: list[Row]) -> int:
    return mode(len(cells) for _, cells in rows)


def _fitted_header(header: list[str], body: list[Row], separator: str) -> list[str]:
    """The header, with an empty name for each column that it leaves out."""
    width = _usual_width(body)
    first_column = [cells[0] for _, cells in body]
    _, first_row = body[0]
    if not header or not separator:
        header = padded(header, max(width, len(header)))
    elif len(header) == width - 1 and first_row[-1] and _is_row_names(first_column):
        header = ["", *header]  # R's write.table gives the row names no header cell.
    return [as_typed(name) for name in header]


def _head(body: list[Row], width: int) -> list[list[str]]:
    head = [padded(cells, width) for _, cells in body]
    return [cells for cells in head if not is_remark(cells, head[0])]


def _table_of_words(rows: list[Row], source: RowSource, separator: str) -> Sheet | None:
    """The table whose rows hold at most one number, if there is one."""
    header, body = header_and_body(rows)
    if len(body) < 2:
        return None
    header = _fitted_header(header, body, separator)
    return Sheet(header, _head(body, len(header)), source, body[0][0], [], separator)


def _first_rows(source: RowSource) -> list[Row]:
    rows: list[Row] = []
    filled = (row for row in source() if "".join(row[1]).strip())
    for line, cells in islice(filled, HEAD_ROWS):
        if len(cells) > MAX_COLUMNS:
            raise LabError(f"Line {line} has more than {MAX_COLUMNS:,} columns, the limit.")
        rows.append((line, [tidy(cell) for cell in cells]))
        if len(rows) * len(cells) > HEAD_CELLS:
            break
    if not rows:
        raise LabError("The table is empty.")
    return rows


def _check_titles(titles: list[Row], point: Row, separator: str) -> None:
    """What stands above the table must not be more points, written with another separator."""
    split = {
        line: resplit(separator.join(cells)[:_LONGEST_POINT])
        for line, cells in titles
        if not has_two_numbers(cells) and not is_comment(cells)
    }
    pattern = [is_number(cell) for cell in point[1]]
    for line, cells in split.items():
        if cells and (split.get(line + 1) or pattern == [is_number(cell) for cell in cells]):
            raise LabError(
                f"Line {line} uses another separator than line {point[0]}. "
                "Use the same one throughout."
            )


def _is_numeric_header(cells: list[str], rest: list[Row]) -> bool:
    """Whether a row with numbers is a header, like "2019,2020,class" or pandas's "0,1,2"."""
    if any(cells[-1] in below[len(cells) - 1 :] for _, below in rest):
        return False
    names = cells if cells[0] else cells[1:]
    counts_up = len(names) > 2 and names == [str(number) for number in range(len(names))]
    return is_label_name(cells[-1]) or (counts_up and len(rest) > 2)


def _find_header(rows: list[Row], body: list[Row], separator: str) -> Row:
    """The row above the data that names the most columns, or line 0 and no cells if none does.

    If rows tie, the lowest wins, unless it only repeats the one before.
    """
    if len(body) > 1 and _is_numeric_header(body[0][1], body[1:]):
        return body[0]
    width = _usual_width(body)
    best_line = 0
    best_names: list[str] = []
    best_score = (False, False, 0)
    for line, cells in _text_above_data(rows, body):
        # A header may bear the name of a class, as a column "smoker" does, but not a quantity.
        has_quantity = any(cell[:1].isdigit() for cell in cells)
        if _looks_like_data(cells, body) and (best_line or has_quantity):
            continue
        names = _without_comment_mark(cells, width)
        # Any sentence splits into cells at its spaces, so there a header has to fit.
        if (separator == " " or is_comment(cells)) and len(names) not in (width - 1, width):
            continue
        distinct = _distinct_names(names[:width])
        score = (any(map(is_known_name, distinct)), not is_comment(cells), len(distinct))
        if len(distinct) >= 2 and score >= best_score and names != best_names:
            best_line = line
            best_names = names
            best_score = score
    return best_line, best_names


def _text_above_data(rows: list[Row], body: list[Row]) -> list[Row]:
    """The rows that could be the header."""
    # A lone row of numbers may be a note, like "Range,0,1". Two in succession are data.
    numeric = {line for line, _ in body}
    start = next((a for (a, _), (b, _) in pairwise(rows) if {a, b} <= numeric), body[-1][0])
    return [(line, cells) for line, cells in rows if line < start and line not in numeric]


def _distinct_names(cells: list[str]) -> set[str]:
    """The names in a row, without blanks and without units such as (cm)."""
    filled = [name for name in cells if not is_missing(name)]
    return {fold(name) for name in filled if name[0] + name[-1] not in _AROUND_UNITS}


def _looks_like_data(cells: list[str], body: list[Row]) -> bool:
    """Whether a row is data, if faulty: it has a number or a label where the body has them."""
    if is_comment(cells) or sum(map(bool, cells)) < 2:
        return False
    if has_two_numbers(cells):
        return True
    pairs = [pair for _, row in body[:20] for pair in zip(cells, row, strict=False)]
    # In a row that also holds a number, x and y may be words of their columns.
    has_number = any(map(is_number, cells))
    words = {cell for cell, below in pairs if has_number and cell == below}
    if any(is_known_name(cell) and cell not in words for cell in cells):
        return False
    return any(
        is_number(cell) if is_number(below) else cell == below and not is_missing(cell)
        for cell, below in pairs
    )


def _without_comment_mark(cells: list[str], width: int) -> list[str]:
    """NumPy writes its header as a comment: "# x y label"."""
    if cells[0] == "#":
        return cells[1:] if len(cells) > width else cells
    if cells[0].startswith("#") and not cells[0].startswith("# of "):
        return [cells[0].lstrip("# "), *cells[1:]]
    return cells


def _is_row_names(cells: list[str]) -> bool:
    all_differ = len(set(cells)) == len(cells)
    return all_differ and (all(map(str.isdecimal, cells)) or not any(map(is_number, cells)))
