"""Read a sheet's rows as points. A row may also lack a value, be a remark, or be faulty."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from app.data.tables.cells import (
    LARGEST,
    TOO_LARGE_FAULT,
    is_missing,
    is_number,
    quoted,
    readings,
    tidy,
)
from app.data.tables.classes import ClassKey, class_key, is_word
from app.data.tables.columns import Columns
from app.data.tables.decimals import NumberCell, decimal_marks, mark_for
from app.data.tables.rows import hides_a_point, is_comment, is_remark
from app.data.tables.sheet import Sheet
from app.data.tables.subsample import Record, Reservoir
from app.errors import LabError
from app.limits import MAX_POINTS
from numerics.arrays import Floats

_PLAIN_NUMBER = re.compile(r" *[-+]?\d{1,30}([.,]\d+)?([eE][-+]?\d\d?)? *")


class TooManyPoints(LabError):
    """The table has too many points, though a random sample of them could be read."""


@dataclass
class Records:
    """The rows that are points, and what became of the others."""

    points: list[Record] = field(default_factory=list)
    labels: dict[str, None] = field(default_factory=dict)  # every spelling, as first met
    skipped: int = 0  # rows with a missing value
    missing_labels: dict[str, None] = field(default_factory=dict)  # words, such as NA
    left_out: int = 0  # rows of other classes
    passed_over: list[int] = field(default_factory=list)  # lines that may be meant as points

    @property
    def coordinates(self) -> list[NumberCell]:
        """The cells of x and y, point by point."""
        return [cell for point in self.points for cell in (point.x, point.y)]


def read_records(
    sheet: Sheet,
    columns: Columns,
    key_of: ClassKey,
    *,
    wanted: Collection[str] | None = None,
    reservoir: Reservoir | None = None,
) -> Records:
    """The points whose class keys are `wanted`, or all. Stops one point past the limit.

    With a `reservoir` it keeps a sample instead, but still checks every row.
    """
    return _RecordReader(sheet, columns, key_of, wanted, reservoir).read()


class _RecordReader:
    """Reads a sheet once, from the top. What a row is can depend on the rows above it."""

    def __init__(
        self,
        sheet: Sheet,
        columns: Columns,
        key_of: ClassKey,
        wanted: Collection[str] | None,
        reservoir: Reservoir | None,
    ) -> None:
        self._sheet = sheet
        self._columns = columns
        self._x, self._y, self._label = columns
        self._width = len(sheet.header)
        self._key_of = key_of
        self._wanted = wanted
        self._reservoir = reservoir
        self._records = Records()

        # The classes of the points so far, and those together with the classes in the first rows.
        self._point_classes: set[str] = set()
        first_points = filter(self._has_coordinates, sheet.head)
        self._known_classes = {key_of(cells[self._label]) for cells in first_points} - {""}
        # Labels as they are spelled in the file, to get past their rows quickly.
        self._unwanted_labels: set[str] = set()
        self._accepted_labels: set[str] = set()
        # Text where a number belongs may be a footer. It is an error only if a point follows it.
        self._footer_error: LabError | None = None
        # Such text in a row with a new class is an error if the table is left with one class.
        self._lost_class_error: LabError | None = None

    def read(self) -> Records:
        records = self._records
        for line, cells in self._sheet.titles:
            if _may_be_a_point(cells, self._known_classes):
                records.passed_over.append(line)
        for line, raw in self._sheet.rows():
            if self._count_without_reading(raw):
                continue
            self._read_row(line, raw)
            if self._is_past_a_limit():
                break
        if self._reservoir:
            records.points = self._reservoir.points()
        self._raise_held_back_error()
        return records

    def _is_past_a_limit(self) -> bool:
        """Whether there are too many points or, in a table that is sampled, too many classes."""
        if self._reservoir:
            return len(self._point_classes) > 2
        return len(self._records.points) > MAX_POINTS

    def _raise_held_back_error(self) -> None:
        count = len(self._records.points)
        if self._footer_error and count == 0:
            raise self._footer_error
        if self._lost_class_error and len(self._point_classes) == 1 and count <= MAX_POINTS:
            raise self._lost_class_error

    def _count_without_reading(self, raw: list[str]) -> bool:
        """Count a row that is sure not to be kept, and say whether it was one. This is quick."""
        if len(raw) != self._width:
            return False
        if raw[self._label] in self._unwanted_labels:
            self._records.left_out += 1
            return True
        if self._reservoir is None or self._reservoir.wants_next() or self._footer_error:
            return False
        if raw[self._label] in self._accepted_labels and _are_plain(raw[self._x], raw[self._y]):
            self._reservoir.skip()
            return True
        return False

    def _read_row(self, line: int, raw: list[str]) -> None:
        if not "".join(raw).strip():
            return
        cells = raw[: self._width] + [""] * (self._width - len(raw))
        for i in (0, *self._columns):  # A wide table has many cells that are never looked at.
            cells[i] = tidy(cells[i])
        if self._repeats_header(cells):
            self._footer_error = None  # That text was the title of a second table like the first.
            return
        if not any(cells):
            return
        if not self._sheet.declared and is_remark(cells, self._sheet.head[0]):
            if is_comment(cells) and self._has_coordinates(cells):
                self._records.passed_over.append(line)  # Its name may just begin with #.
            return

        x, y = (NumberCell(line, i, cells[i], readings(cells[i])) for i in (self._x, self._y))
        label = cells[self._label]
        record = Record(line, x, y, label, self._key_of(label))
        if not self._pass_over_text(record, cells):
            check_width(self._sheet, line, raw)
            self._read_data(record, raw)

    def _has_coordinates(self, cells: list[str]) -> bool:
        return is_number(cells[self._x]) and is_number(cells[self._y])

    def _repeats_header(self, cells: list[str]) -> bool:
        header = self._sheet.header
        return all(cells[i] and cells[i].casefold() == header[i].casefold() for i in self._columns)

    def _pass_over_text(self, record: Record, cells: list[str]) -> bool:
        """Pass over a heading or a footer, and say whether the row was one."""
        words = _words_in(record)
        is_heading = not (record.x.values or record.y.values) and sum(map(bool, cells)) == 1
        if not (words or is_heading):
            return False
        if record.key in self._known_classes or _is_faulty_point(cells, words):
            return False
        if not is_heading and self._footer_error is None:
            self._footer_error = words[0].error(self._sheet)
        if _may_be_a_point(cells, self._known_classes):
            self._records.passed_over.append(record.line)
            if record.key and words and self._lost_class_error is None:
                self._lost_class_error = words[0].error(self._sheet)
        return True

    def _read_data(self, record: Record, raw: list[str]) -> None:
        """A row of data is of an unwanted class, is faulty, lacks a value, or is a point."""
        if self._wanted is not None and record.key and record.key not in self._wanted:
            self._unwanted_labels.add(raw[self._label])
            self._records.left_out += 1
        elif words := _words_in(record):
            raise words[0].error(self._sheet)
        elif not (record.x.values and record.y.values):
            self._records.skipped += 1
        elif not record.key:
            self._records.skipped += 1
            if is_word(record.label):
                self._records.missing_labels[record.label] = None
        else:
            self._add_point(record, raw)

    def _add_point(self, record: Record, raw: list[str]) -> None:
        if self._footer_error:
            raise self._footer_error
        for cell in (record.x, record.y):
            if min(map(abs, cell.values.values())) > LARGEST:
                raise cell.error(self._sheet, TOO_LARGE_FAULT)
        self._known_classes.add(record.key)
        self._point_classes.add(record.key)
        self._accepted_labels.add(raw[self._label])
        self._records.labels[record.label] = None
        if self._reservoir:
            self._reservoir.offer(record)
        else:
            self._records.points.append(record)


def _words_in(record: Record) -> list[NumberCell]:
    """Its coordinates that are neither numbers nor marks for a missing value."""
    return [cell for cell in (record.x, record.y) if not (cell.values or is_missing(cell.text))]


def _are_plain(x: str, y: str) -> bool:
    """Whether both cells are sure to be numbers, which is far quicker than reading them."""
    return bool(_PLAIN_NUMBER.fullmatch(x) and _PLAIN_NUMBER.fullmatch(y))


def _may_be_a_point(cells: list[str], classes: set[str]) -> bool:
    """Whether the user should hear that a row was passed over."""
    has_figures = len(re.findall(r"\d+\.?\d*", " ".join(cells))) >= 2
    return not is_comment(cells) and (has_figures or not classes.isdisjoint(map(class_key, cells)))


def _is_faulty_point(cells: list[str], words: list[NumberCell]) -> bool:
    """A slip like "0.3l" beside a good number, or a whole row with the wrong separator."""
    if any(map(is_number, cells)):
        return len(words) == 1 and words[0].text[0] in "+-.0123456789"
    return hides_a_point(cells)


def check_width(sheet: Sheet, line: int, cells: list[str]) -> None:
    """Catch a row that was split in the wrong places, which puts values in the wrong columns."""
    if len(cells) < 3 and not any(map(is_number, cells)) and hides_a_point(cells):
        raise LabError(f"{sheet.place(line)}, {quoted(cells[0])}, uses another separator.")
    width = len(sheet.header)
    extra = "".join(cells[width:]).strip()
    if extra and sheet.separator and not extra.startswith("#"):
        raise LabError(
            f"Line {line} has {len(cells)} cells, but the table has {width} columns. Quote any "
            "value that holds the separator, such as a decimal comma, and name every column."
        )


def read_coordinates(sheet: Sheet, columns: Columns, records: Records) -> tuple[Floats, Floats]:
    """x and y are read together, because they share a decimal mark."""
    if len(records.points) > MAX_POINTS:
        raise TooManyPoints(f"The table has more than {MAX_POINTS:,} points, the limit.")
    if not records.points:
        blank = [sheet.names[i] for i in columns if not any(sheet.column(i))]
        gap = f"column {quoted(blank[0])} is empty" if blank else "every row lacks a value"
        raise LabError(f"There are no points: {gap}. A point needs x, y and a class label.")
    cells = records.coordinates
    marks = decimal_marks(cells, sheet.separator)
    numbers = []
    for cell in cells:
        mark = mark_for(cell.text, marks) if cell.is_ambiguous else min(cell.values)
        if mark is None:
            raise cell.ambiguity(sheet)
        if abs(cell.values[mark]) > LARGEST:
            raise cell.error(sheet, TOO_LARGE_FAULT)
        numbers.append(cell.values[mark])
    return np.array(numbers[0::2]), np.array(numbers[1::2])
