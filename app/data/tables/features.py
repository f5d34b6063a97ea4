"""From the columns of a sheet to a Table: its label, its features, and what is left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from app.data.tables.cells import listed, quoted, without_unit
from app.data.tables.classes import class_name, key_for, merged_spellings, positive_first
from app.data.tables.feature_columns import CONSTANT, IDS, SPARSE, TEXT, objection
from app.data.tables.fields import Fields
from app.data.tables.formats import WESTERN, read_sheet
from app.data.tables.remarks import (
    decimal_remark,
    encoding_remark,
    line_numbers,
    spelling_remarks,
    worksheet_remarks,
)
from app.data.tables.sheet import OneNumberPerRow, Sheet
from app.errors import LabError
from app.limits import MAX_CLASSES, MAX_FEATURES
from app.model.table import Table
from app.words import counted, distinct
from numerics.arrays import Floats, Integers

_LONGEST_NAME = 200

Sides = tuple[tuple[str, ...], tuple[str, ...]]  # the positive classes, and the negative ones


@dataclass(frozen=True)
class Imported:
    """A table, and sentences on whatever the reading left out or had to decide."""

    table: Table
    remarks: tuple[str, ...]

    def summary(self, encoding_option: str = "Data → Encoding", old_encoding: str = "") -> str:
        table = self.table
        sentences = [
            f"Read {counted(len(table.members), 'row')} of "
            f"{counted(len(table.features), 'feature')}, with {len(table.classes)} classes in "
            f"column {quoted(table.label)}.",
            *self.remarks,
        ]
        if old_encoding:
            sentences.append(encoding_remark(old_encoding, encoding_option))
        return " ".join(sentences)


def read_feature_sheet(path: Path, old_encoding: str = WESTERN) -> Sheet:
    """As `read_sheet`, but one column of numbers is enough."""
    try:
        return read_sheet(path, old_encoding)
    except OneNumberPerRow as found:
        if found.sheet is None:
            raise LabError(
                f"There is no table of numbers with a column of classes. {found.example}"
            ) from None
        return found.sheet


def usual_sides(table: Table) -> Sides:
    """The first two classes. With two features, they get the sides that they would as points."""
    heights = dict.fromkeys(table.classes[:2], 0.0)
    if len(table.features) == 2:
        first, second = map(without_unit, table.features)
        y = table.values[:, 0 if first == "y" or second == "x" else 1]
        for place, name in enumerate(table.classes[:2]):
            if table.class_sizes[place]:
                heights[name] = float(y[table.members == place].mean())
    positive, negative = positive_first(heights)
    return (positive,), (negative,)


def make_table(
    fields: Fields,
    name: str,
    label: int,
    features: Sequence[int] | None = None,
    *,
    named: Sequence[str] = (),
) -> Imported:
    """Without `features`, they are all the columns to which there is no objection.

    `named` holds the classes that the user has asked for.
    """
    names = _distinct(fields.sheet.names)
    objections = _objections(fields, asked_for={label, *(features or ())})
    if features is None:
        features = [i for i in range(len(names)) if i != label and i not in objections]
    numbers = _feature_numbers(fields, names, label, sorted(set(features)))
    if not numbers:
        raise LabError(" ".join(["There is no feature.", *_left_out(objections, names)]))

    cells = fields.columns[label].cells
    spellings = dict.fromkeys(cells)
    key = key_for(spellings, named=named, declared=fields.sheet.declared)
    key_of = {cell: key(cell) for cell in spellings}
    gaps = {i: np.isnan(values) for i, values in numbers.items()}
    gaps[label] = np.array([not key_of[cell] for cell in cells])
    rows, gap_remarks = _complete_rows(fields, names, gaps)
    classes, members = _classes([cells[row] for row in rows], key_of, names[label])

    _check_finite(fields, numbers, rows)
    objections |= dict.fromkeys(_constant_columns(numbers, rows), CONSTANT)
    kept = [i for i in numbers if i not in objections]
    if not kept:
        raise LabError(" ".join(["No feature varies.", *_left_out(objections, names)]))

    table = Table(
        name=_clean_name(name),
        features=tuple(names[i] for i in kept),
        label=names[label],
        classes=classes,
        values=_matrix(numbers, rows, kept),
        members=np.array(members),
    )
    remarks = (
        *_left_out(objections, names),
        *gap_remarks,
        *_passed_over_remarks(fields),
        *spelling_remarks(merged_spellings(spellings, key)),
        *worksheet_remarks(fields.sheet.worksheet),
        *_doubt_remarks(fields, table),
    )
    return Imported(table, remarks)


def _objections(fields: Fields, asked_for: set[int]) -> dict[int, str]:
    """The objection to each column that has one, and that the user has not asked for."""
    others = set(range(len(fields.columns))) - asked_for
    return {i: reason for i in others if (reason := objection(fields, i))}


def _feature_numbers(
    fields: Fields, names: Sequence[str], label: int, features: list[int]
) -> dict[int, Floats]:
    """The numbers in each of these columns, which must be fit to be features."""
    if label in features:
        raise LabError(f"Column {quoted(names[label])} cannot be both the label and a feature.")
    if len(features) > MAX_FEATURES:
        raise LabError(f"The table has {len(features):,} features. The limit is {MAX_FEATURES}.")
    numbers = {}
    for column in features:
        values = fields.columns[column].numbers
        if values is None:
            raise LabError(f"Column {quoted(names[column])} holds text, so it cannot be a feature.")
        numbers[column] = values
    return numbers


def _complete_rows(
    fields: Fields, names: Sequence[str], gaps: dict[int, NDArray[np.bool_]]
) -> tuple[Integers, list[str]]:
    """The rows with no gap, and a remark on any others. `gaps` marks those of each column."""
    most_gaps_first = sorted(gaps, key=lambda i: -gaps[i].sum())
    columns = listed([names[i] for i in most_gaps_first if gaps[i].any()], 3)
    incomplete = np.any(list(gaps.values()), axis=0)
    if incomplete.all():
        raise LabError(f"Every row has a gap. The columns with the most are {columns}.")
    remarks = []
    if lines := fields.lines[incomplete].tolist():
        count = counted(len(lines), "row")
        remarks.append(f"Left out {count} with a gap in {columns}: {line_numbers(lines)}.")
    return np.flatnonzero(~incomplete), remarks


def _check_finite(fields: Fields, numbers: dict[int, Floats], rows: Integers) -> None:
    for column, values in numbers.items():
        faulty = rows[np.isinf(values[rows])]
        if len(faulty):
            fault = fields.fault(faulty[0], column)
            raise LabError(f"{fault} Mend or empty that cell, or leave the column out.")


def _constant_columns(numbers: dict[int, Floats], rows: Integers) -> list[int]:
    return [column for column, values in numbers.items() if np.ptp(values[rows]) == 0]


def _matrix(numbers: dict[int, Floats], rows: Integers, columns: list[int]) -> Floats:
    """These rows and columns. Copying one column at a time saves memory."""
    matrix = np.empty((len(rows), len(columns)))
    for place, column in enumerate(columns):
        matrix[:, place] = numbers[column][rows]
    return matrix


def _passed_over_remarks(fields: Fields) -> Iterator[str]:
    if fields.passed_over:
        yield f"Passed over, as holding no number: {line_numbers(fields.passed_over)}."
    if fields.comments:
        yield f"Passed over, as a comment: {line_numbers(fields.comments)}."


def _doubt_remarks(fields: Fields, table: Table) -> Iterator[str]:
    has_decimals = any(re.fullmatch(r"-?\d+\.\d+", each) for each in table.classes)
    if len(table.classes) > 2 and has_decimals:
        yield f"The label {quoted(table.label)} looks like a measurement, not a class."
    if fields.doubtful:
        yield decimal_remark(fields.doubtful)


def _classes(
    cells: list[str], key_of: dict[str, str], label: str
) -> tuple[tuple[str, ...], list[int]]:
    """The classes as first spelled, in natural order, and the place of each row's class."""
    spelled = {key_of[cell]: cell for cell in reversed(dict.fromkeys(cells))}
    if len(spelled) > MAX_CLASSES:
        raise LabError(
            f"Column {quoted(label)} has {len(spelled):,} different values, but a label may have "
            f"at most {MAX_CLASSES} classes. Choose another column as the label."
        )
    if len(spelled) == 1:
        raise LabError(
            f"Column {quoted(label)} has only the class {quoted(class_name(cells[0]))} in the "
            "rows without gaps. Two classes are needed."
        )
    places = {key: place for place, key in enumerate(sorted(spelled, key=_natural_order))}
    return _distinct(class_name(spelled[key]) for key in places), [places[key_of[c]] for c in cells]


def _natural_order(key: str) -> tuple[float, list[str]]:
    """Numbers by their value, and then words, with "type 2" before "type 10"."""
    if re.fullmatch(r"-?\d+(\.\d+)?(e[-+]\d+)?", key):
        return float(key), []
    return np.inf, [
        part.zfill(30) if part.isdecimal() else part for part in re.split(r"(\d+)", key)
    ]


def _clean_name(name: str) -> str:
    return "".join(filter(str.isprintable, name[:_LONGEST_NAME])).strip() or "unnamed"


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return distinct(map(_clean_name, names))


def _left_out(objections: dict[int, str], names: Sequence[str]) -> list[str]:
    """A sentence for each objection, with the columns that it applies to."""
    remarks = []
    for reason in (IDS, TEXT, SPARSE, CONSTANT):
        group = [names[i] for i in sorted(objections) if objections[i] == reason]
        more = f" and {len(group) - 6} more" if len(group) > 6 else ""
        if group:
            remarks.append(f"Left out as {reason}: {listed(group[:6])}{more}.")
    return remarks
