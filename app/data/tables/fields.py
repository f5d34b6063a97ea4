"""All the columns of a sheet, read once: what kind each is, and its numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, islice
from typing import Literal

import numpy as np

from app.data.tables.cells import LARGEST, TOO_LARGE_FAULT, is_missing, is_number, readings, tidy
from app.data.tables.decimals import (
    DecimalMarks,
    NumberCell,
    decimal_marks,
    doubtful_number,
    mark_for,
)
from app.data.tables.records import check_width
from app.data.tables.rows import is_comment, is_remark
from app.data.tables.sheet import HEAD_CELLS, Sheet
from app.errors import LabError
from app.limits import MAX_ROWS
from numerics.arrays import Floats, Integers

# A column is kept as one string, since millions of small ones would take ten times the memory.
_BETWEEN = "\0"
_BATCH = 500
_JUDGED = 60  # cells of a column that show whether it is text
MOST_WORDS = 30  # different ones, in a column that is a feature unasked
_FEWEST_CODES = 3  # Fewer words among numbers are slips.
_LEAST_SHARE_OF_CODES = 0.05
_LEADING_NUMBER = re.compile(r"^[-+<>~ ]*[\d.,]+")


class TooManyRows(LabError):
    """The table has too many rows, though a random sample of them could be read."""


@dataclass(frozen=True, eq=False)
class SheetField:
    """One column of a sheet."""

    text: str  # its cells, joined
    numbers: Floats | None  # none for a column of text; NaN at a gap, and infinite at a fault

    @property
    def cells(self) -> list[str]:
        return self.text.split(_BETWEEN)

    @cached_property
    def spellings(self) -> Counter[str]:
        """How often each different cell occurs, in the order in which they first do."""
        return Counter(self.cells)


@dataclass(frozen=True, eq=False)
class SheetFields:
    """All the columns of a sheet."""

    sheet: Sheet
    columns: list[SheetField]
    lines: Integers  # of each row, in the file
    passed_over: list[int]  # lines that hold a heading or a footer
    comments: list[int]  # lines that would be rows, but for a first cell that begins with #
    doubtful: str  # a number whose point may have been meant to group thousands
    seed: int | None  # by which to draw a sample, if there are too many rows

    def fault(self, row: int, column: int) -> LabError:
        text = tidy(self.columns[column].cells[row])
        cell = NumberCell(int(self.lines[row]), column, text, readings(text))
        if cell.is_ambiguous:
            return cell.ambiguity(self.sheet)
        return cell.error(self.sheet, TOO_LARGE_FAULT if cell.values else "")


def read_fields(sheet: Sheet, seed: int | None = None) -> SheetFields:
    """Too many rows raise `TooManyRows`, unless there is a `seed` to draw a sample of them by."""
    rows = _DataRows(sheet, limited=seed is None)
    texts = _column_texts(iter(rows))
    numeric = [i for i, text in enumerate(texts) if not _is_text(text.split(_BETWEEN))]
    most = HEAD_CELLS // max(3 * len(numeric), 1)
    examples = [
        NumberCell(0, i, cell, values)
        for i in numeric
        for cell in map(tidy, _examples(texts[i], most))
        if (values := readings(cell))
    ]
    marks = decimal_marks(examples, sheet.separator)
    numbers = {i: _numbers(texts[i], marks) for i in numeric}
    numbers = {i: values for i, values in numbers.items() if not _has_codes(texts[i], values)}
    columns = [SheetField(text, numbers.get(i)) for i, text in enumerate(texts)]
    doubtful = doubtful_number(examples, sheet.separator)
    lines = np.array(rows.lines)
    return SheetFields(sheet, columns, lines, rows.passed_over, rows.comments, doubtful, seed)


class _DataRows:
    """Iterating gives a sheet's rows of data, and fills in the line numbers for `SheetFields`."""

    def __init__(self, sheet: Sheet, *, limited: bool) -> None:
        self._sheet = sheet
        self._limited = limited
        self._known = [set(sheet.column(i)) - {""} for i in range(len(sheet.header))]
        self._numeric = [i for i, cells in enumerate(self._known) if not _is_text(list(cells))]
        self._width = len(sheet.header)
        self._header = [name.casefold() for name in sheet.header]
        self.lines: list[int] = []
        self.passed_over: list[int] = []
        self.comments: list[int] = []

    def __iter__(self) -> Iterator[list[str]]:
        for line, raw in self._sheet.rows():
            cells = self._cells(raw)
            if not any(cells) or self._pass_over_remark(line, raw, cells):
                continue
            if self._repeats_header(cells):
                continue
            is_data = self._is_data(raw, cells)
            if is_data or len(raw) < self._width:
                check_width(self._sheet, line, raw)
            lines = self.lines if is_data else self.passed_over
            lines.append(line)
            if self._limited and len(lines) > MAX_ROWS:
                raise TooManyRows(f"The table has more than {MAX_ROWS:,} rows, the limit.")
            if is_data:
                yield cells

    def _is_data(self, raw: list[str], cells: list[str]) -> bool:
        """Whether a row is one of the table's, and no heading or footer."""
        if self._sheet.declared or cells[0] in self._known[0]:
            return True
        if any(cell in known for cell, known in zip(cells, self._known, strict=True)):
            return True
        if any(_kind(cells[i]) == "number" for i in self._numeric):
            is_short = len(raw) < self._width and self._sheet.separator
            return not (is_short and _kind(cells[0]) == "word")
        has_misplaced_word = any(_kind(cells[i]) == "word" for i in self._numeric)
        return not has_misplaced_word and any(map(str.strip, cells[1:]))

    def _cells(self, raw: list[str]) -> list[str]:
        """A cell for each column, or none for a blank row. To save time, only the first is tidy."""
        text = "".join(raw)
        if not text.strip():
            return []
        cells = raw[: self._width] + [""] * (self._width - len(raw))
        if _BETWEEN in text:
            cells = [tidy(cell) for cell in cells]
        cells[0] = tidy(cells[0])
        return cells

    def _pass_over_remark(self, line: int, raw: list[str], cells: list[str]) -> bool:
        """Pass over a comment or a total, and say whether the row was one."""
        first_row = self._sheet.head[0]
        if self._sheet.declared or not is_remark(cells, first_row):
            return False
        if is_comment(cells) and len(raw) == self._width and not is_number(first_row[0]):
            self.comments.append(line)
        return True

    def _repeats_header(self, cells: list[str]) -> bool:
        if cells[0].casefold() != self._header[0]:
            return False
        return [tidy(cell).casefold() for cell in cells] == self._header


def _column_texts(rows: Iterator[list[str]]) -> list[str]:
    """The cells of each column, joined into one string."""
    batches = []
    while batch := list(islice(rows, _BATCH)):
        batches.append([_BETWEEN.join(cells) for cells in zip(*batch, strict=True)])
    if not batches:
        raise LabError("The table has no row of data.")
    return [_BETWEEN.join(parts) for parts in zip(*batches, strict=True)]


@lru_cache(10_000)
def _kind(cell: str) -> Literal["number", "gap", "word"]:
    cell = tidy(cell)
    if is_number(cell):
        return "number"
    return "gap" if is_missing(cell) else "word"


def _is_text(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    kinds = [_kind(cell) for cell in filled[:: len(filled) // _JUDGED + 1]]
    return kinds.count("word") > kinds.count("number")


def _has_codes(text: str, values: Floats) -> bool:
    """Whether the words among a column's numbers are too many to be slips, as in codes."""
    faulty = np.isinf(values)
    fewest = max(_FEWEST_CODES, _LEAST_SHARE_OF_CODES * np.count_nonzero(~np.isnan(values)))
    if faulty.sum() < fewest:
        return False
    words = [cell for cell in compress(text.split(_BETWEEN), faulty) if _kind(cell) == "word"]
    # A mark that recurs among measurements, as in "<0.1" or "5 kg", is for the user to mend.
    marks = {_LEADING_NUMBER.sub("", word) for word in words}
    is_measurement = len(np.unique(values)) > MOST_WORDS and len(marks) < _FEWEST_CODES
    return len(words) >= fewest and not is_measurement


def _examples(text: str, most: int) -> list[str]:
    """The first cells of a column, and those from its first point and its first comma on."""
    starts = {0, *(text.rfind(_BETWEEN, 0, text.find(m)) + 1 for m in ".," if m in text)}
    return [cell for at in sorted(starts) for cell in text[at:].split(_BETWEEN, most)[:most]]


def _numbers(text: str, marks: DecimalMarks) -> Floats:
    """A column's values. NumPy or `float` reads what is plain, which is far quicker."""
    decimal = "".join(mark for mark in marks if marks[mark] == mark)
    is_plain = re.compile(f"[-+0-9eE {decimal}{_BETWEEN}]*").fullmatch

    def number(cell: str) -> float:
        if is_plain(cell):
            try:
                return float(cell.replace(",", "."))
            except ValueError:
                pass
        cell = tidy(cell)
        values = readings(cell)
        if len(set(values.values())) > 1:
            return values.get(mark_for(cell, marks) or "", np.inf)
        return min(values.values(), default=np.nan if is_missing(cell) else np.inf)

    cells = text.split(_BETWEEN)
    gaps = {"", *(cell for cell in cells[:_BATCH] if len(cell) < 5 and _kind(cell) == "gap")}
    is_filled = [cell not in gaps for cell in cells]
    filled = _BETWEEN.join(compress(cells, is_filled))
    values = None
    if is_plain(filled):
        with suppress(ValueError):  # at a dash, say
            plain = np.array(filled.replace(",", ".").split(_BETWEEN), float)
            values = np.full(len(cells), np.nan)
            values[np.array(is_filled)] = plain
    if values is None:
        known = {cell: number(cell) for cell in set(cells)}
        values = np.array([known[cell] for cell in cells])
    values[np.abs(values) > LARGEST] = np.inf
    return values + 0.0  # without −0
