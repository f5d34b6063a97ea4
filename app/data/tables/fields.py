"""All the columns of a sheet, read once: what kind each is, and its numbers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

from app.data.tables.cells import LARGEST, is_missing, is_number, readings, tidy
from app.data.tables.decimals import Marks, NumberCell, decimal_marks, doubtful_number, mark_for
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


@dataclass(frozen=True, eq=False)
class Field:
    text: str
    numbers: Floats | None  # none for a column of text; NaN at a gap, and infinite at a fault

    @property
    def cells(self) -> list[str]:
        return self.text.split(_BETWEEN)


@dataclass(frozen=True, eq=False)
class Fields:
    sheet: Sheet
    columns: list[Field]
    lines: Integers  # of each row, in the file
    passed_over: list[int]  # lines without any number
    comments: list[int]  # lines that would be rows, but for a first cell that begins with #
    doubtful: str  # a number whose point may have been meant to group thousands

    def fault(self, row: int, column: int) -> LabError:
        text = tidy(self.columns[column].cells[row])
        cell = NumberCell(int(self.lines[row]), column, text, readings(text))
        if cell.is_ambiguous:
            return cell.ambiguity(self.sheet)
        return cell.error(self.sheet, "is infinite or too large" if cell.values else "")


def read_fields(sheet: Sheet) -> Fields:
    texts, lines, passed_over, comments = _read_columns(sheet)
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
    columns = [Field(text, numbers.get(i)) for i, text in enumerate(texts)]
    doubtful = doubtful_number(examples, sheet.separator)
    return Fields(sheet, columns, np.array(lines), passed_over, comments, doubtful)


def _read_columns(sheet: Sheet) -> tuple[list[str], list[int], list[int], list[int]]:
    """Each column's text, and the lines that are rows, are passed over, and are comments."""
    width = len(sheet.header)
    header = [name.casefold() for name in sheet.header]
    lines: list[int] = []
    passed_over: list[int] = []
    comments: list[int] = []

    def data_rows() -> Iterator[list[str]]:
        for line, raw in sheet.rows():
            if not (text := "".join(raw)).strip():
                continue
            cells = [*map(tidy, raw[:width])] if _BETWEEN in text else raw[:width]
            cells += [""] * (width - len(cells))
            cells[0] = tidy(cells[0])
            if not any(cells):
                continue
            if not sheet.declared and is_remark(cells, sheet.head[0]):
                if is_comment(cells) and len(raw) == width and not is_number(sheet.head[0][0]):
                    comments.append(line)
                continue
            if cells[0].casefold() == header[0] and header == [tidy(c).casefold() for c in cells]:
                continue
            has_number = any(_kind(cell) == "number" for cell in cells if cell)
            if has_number or len(raw) < width:
                check_width(sheet, line, raw)
            (lines if has_number else passed_over).append(line)
            if max(len(lines), len(passed_over)) > MAX_ROWS:
                raise LabError(f"The table has more than {MAX_ROWS:,} rows, the limit.")
            if has_number:
                yield cells

    rows = data_rows()
    batches = []
    while batch := list(islice(rows, _BATCH)):
        batches.append([_BETWEEN.join(cells) for cells in zip(*batch, strict=True)])
    if not lines:
        raise LabError("The table has no row of data.")
    texts = [_BETWEEN.join(parts) for parts in zip(*batches, strict=True)]
    return texts, lines, passed_over, comments


@lru_cache(10_000)
def _kind(cell: str) -> str:
    cell = tidy(cell)
    return "number" if is_number(cell) else "gap" if is_missing(cell) else "word"


def _is_text(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    kinds = [_kind(cell) for cell in filled[:: len(filled) // _JUDGED + 1]]
    return kinds.count("word") > kinds.count("number")


def _examples(text: str, most: int) -> list[str]:
    """The first cells of a column, and those from its first point and its first comma on."""
    starts = {0, *(text.rfind(_BETWEEN, 0, text.find(m)) + 1 for m in ".," if m in text)}
    return [cell for at in sorted(starts) for cell in text[at:].split(_BETWEEN, most)[:most]]


def _numbers(text: str, marks: Marks) -> Floats:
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

    values = None
    if is_plain(text):
        with suppress(ValueError):  # at a gap, say
            values = np.array(text.replace(",", ".").split(_BETWEEN), float)
    if values is None:
        cells = text.split(_BETWEEN)
        known = {cell: number(cell) for cell in set(cells)}
        values = np.array([known[cell] for cell in cells])
    values[np.abs(values) > LARGEST] = np.inf
    return values + 0.0  # without −0
