"""Going through a sheet's rows: each is a point, a gap, a remark or a mistake."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from app.data.tables.cells import (
    LARGEST,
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
from app.data.tables.subsample import Draw, Record
from app.errors import LabError
from app.limits import MAX_POINTS
from numerics.arrays import Floats

_TOO_LARGE = "is infinite or too large"
_PLAIN_NUMBER = re.compile(r" *[-+]?\d{1,30}([.,]\d+)?([eE][-+]?\d\d?)? *")


class TooManyPoints(LabError):
    """A sample of the table would fit."""


@dataclass
class Records:
    """The rows that are points, and what became of the others."""

    points: list[Record] = field(default_factory=list)
    labels: dict[str, None] = field(default_factory=dict)  # every spelling, as first met
    skipped: int = 0
    missing_labels: dict[str, None] = field(default_factory=dict)  # words, such as NA
    left_out: int = 0
    passed_over: list[int] = field(default_factory=list)

    @property
    def coordinates(self) -> list[NumberCell]:
        """x, y, x, y…"""
        return [cell for point in self.points for cell in (point.x, point.y)]


def read_records(
    sheet: Sheet,
    columns: Columns,
    key_of: ClassKey,
    *,
    wanted: Collection[str] | None = None,
    draw: Draw | None = None,
) -> Records:
    """The points whose class keys are `wanted`, or all. Stops one point past the limit.

    With a `draw` it keeps a sample instead, but still judges every row.
    """
    *axes, label = columns
    width = len(sheet.header)
    classes = {key_of(row[label]) for row in sheet.head if all(is_number(row[i]) for i in axes)}
    classes.discard("")
    # Labels as they are spelled in the file, to get past their rows quickly.
    unwanted: set[str] = set()
    accepted: set[str] = set()
    found: set[str] = set()  # the classes of the points
    records = Records(passed_over=[n for n, row in sheet.titles if _may_be_a_point(row, classes)])
    footer: LabError | None = None  # text that is a mistake only if more points follow it
    lost_class: LabError | None = None  # such text in a row that looks like one of another class

    for line, raw in sheet.rows():
        if len(raw) == width and raw[label] in unwanted:
            records.left_out += 1
            continue
        is_usual = len(raw) == width and raw[label] in accepted and not footer
        if is_usual and draw and not draw.wants_next() and _are_plain(raw[axes[0]], raw[axes[1]]):
            draw.skip()
            continue
        if not "".join(raw).strip():
            continue
        cells = raw[:width] + [""] * (width - len(raw))
        for i in (0, *columns):  # A wide table has many cells that are never looked at.
            cells[i] = tidy(cells[i])
        if all(cells[i].casefold() == sheet.header[i].casefold() != "" for i in columns):
            footer = None  # It was the title of a second table like the first.
            continue
        if not any(cells):
            continue
        if not sheet.declared and is_remark(cells, sheet.head[0]):
            if is_comment(cells) and all(is_number(cells[i]) for i in axes):
                records.passed_over.append(line)  # Its name may just begin with #.
            continue

        key = key_of(cells[label])
        point = [NumberCell(line, i, cells[i], readings(cells[i])) for i in axes]
        non_numbers = [cell for cell in point if not cell.values]
        words = [cell for cell in non_numbers if not is_missing(cell.text)]
        is_heading = non_numbers == point and sum(map(bool, cells)) == 1
        if (words or is_heading) and key not in classes and not _is_faulty_point(cells, words):
            if not is_heading:
                footer = footer or words[0].error(sheet)
            if _may_be_a_point(cells, classes):
                records.passed_over.append(line)
                if key and words:
                    lost_class = lost_class or words[0].error(sheet)
            continue

        check_width(sheet, line, raw)
        if wanted is not None and key and key not in wanted:
            unwanted.add(raw[label])
            records.left_out += 1
        elif words:
            raise words[0].error(sheet)
        elif non_numbers or not key:
            records.skipped += 1
            if not non_numbers and is_word(cells[label]):
                records.missing_labels[cells[label]] = None
        elif footer:
            raise footer
        else:
            for cell in point:
                if min(map(abs, cell.values.values())) > LARGEST:
                    raise cell.error(sheet, _TOO_LARGE)
            classes.add(key)
            found.add(key)
            accepted.add(raw[label])
            records.labels[cells[label]] = None
            record = Record(line, point[0], point[1], cells[label], key)
            if draw:
                draw.offer(record)
            else:
                records.points.append(record)
            if len(records.points) > MAX_POINTS or (draw and len(found) > 2):
                break
    if draw:
        records.points = draw.points()
    if footer and not records.points:
        raise footer
    if lost_class and len(found) == 1 and len(records.points) <= MAX_POINTS:
        raise lost_class
    return records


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
            raise cell.error(sheet, _TOO_LARGE)
        numbers.append(cell.values[mark])
    return np.array(numbers[0::2]), np.array(numbers[1::2])
