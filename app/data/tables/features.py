"""From the columns of a sheet to a Table: its label, its features, and what is left out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from app.data.tables.cells import fold, is_label_name, listed, quoted, without_unit
from app.data.tables.classes import class_name, key_for, merged_spellings, positive_first
from app.data.tables.columns import ROW_NUMBER_NAMES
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

TEXT = "text"
CONSTANT = "constant"
SPARSE = "mostly empty"
IDS = "row numbers or IDs"

_ID_NAME = re.compile(r"(?i:(.*[ _.-])?id)|.*[a-z]I[dD]")
_LABEL_NAMES = {"y", "diagnosis", "digit", "outcome"}
_NUMBER_NAME = re.compile(r"(.* )?(no|nr|number|#)")
_FEW_CLASSES = 20
_LONGEST_NAME = 200

Sides = tuple[tuple[str, ...], tuple[str, ...]]  # the positive classes, and the negative ones


@dataclass(frozen=True)
class Imported:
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


def objection(fields: Fields, column: int) -> str:
    """Why a column is no feature unless the user asks for it, or nothing."""
    numbers = fields.columns[column].numbers
    name = fields.sheet.header[column]
    if numbers is None:
        return TEXT
    values = numbers[np.isfinite(numbers)]
    if 2 * np.isnan(numbers).sum() > len(numbers):
        return SPARSE
    if np.all(values == values.round()):
        counts = len(values) > 1 and np.all(np.diff(values) == 1)
        if _ID_NAME.fullmatch(name) or (counts and column == 0 and len(fields.columns) > 2):
            return IDS
        is_named = fold(name) in ROW_NUMBER_NAMES or bool(_NUMBER_NAME.fullmatch(fold(name)))
        is_named = is_named and any(fields.sheet.header)
        if (is_named and len(np.unique(values)) == len(values)) or (counts and len(values) >= 20):
            return IDS
    first = values[0] if len(values) else 0
    return CONSTANT if np.all(numbers[~np.isnan(numbers)] == first) else ""


def guess_label(fields: Fields) -> int:
    return likely_labels(fields)[0]


def likely_labels(fields: Fields) -> list[int]:
    """The column that is named like a label, or else those with few values, the likeliest first."""

    def count(column: int) -> int:
        """How many classes it would have."""
        spellings = set(fields.columns[column].cells)
        if len(spellings) > 10 * MAX_CLASSES:
            return len(spellings)
        key_of = key_for(spellings, declared=fields.sheet.declared)
        return len({key_of(cell) for cell in spellings} - {""})

    header = fields.sheet.header
    # From right to left, since the label usually comes last.
    used = [i for i, field in enumerate(fields.columns) if field.text.strip("\0 ")][::-1]
    if named := [i for i, name in enumerate(header) if is_label_name(name)]:
        return [next((i for i in used if i in named), named[0])]
    likely = [i for i in used if fold(header[i]) in _LABEL_NAMES]
    text = [i for i in used if fields.columns[i].numbers is None]
    few = max(2, min(_FEW_CLASSES, len(fields.lines) // 2))
    if likely := [i for i in likely if 2 <= count(i) <= few]:
        return likely[:1]
    last = used[:1] if count(used[0]) == 2 else []
    candidates = dict.fromkeys((*last, *text, used[0], used[-1], *used[:50]))
    found = [i for i in candidates if 2 <= count(i) <= few] or used[:1]
    return found[:1] + [i for i in found[1:] if count(i) == 2]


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
    others = [i for i in range(len(names)) if i != label]
    reasons = {i: objection(fields, i) for i in set(others) - set(features or ())}
    chosen = [i for i in others if not reasons[i]] if features is None else sorted(set(features))
    if label in chosen:
        raise LabError(f"Column {quoted(names[label])} cannot be both the label and a feature.")
    if len(chosen) > MAX_FEATURES:
        raise LabError(f"The table has {len(chosen):,} features. The limit is {MAX_FEATURES}.")
    numbers = {i: found for i in chosen if (found := fields.columns[i].numbers) is not None}
    if text := [names[i] for i in chosen if i not in numbers]:
        raise LabError(f"Column {quoted(text[0])} holds text, so it cannot be a feature.")
    if not chosen:
        raise LabError(" ".join(["There is no feature.", *_left_out(reasons, names)]))

    cells = fields.columns[label].cells
    spellings = dict.fromkeys(cells)
    key = key_for(spellings, named=named, declared=fields.sheet.declared)
    key_of = {cell: key(cell) for cell in spellings}
    gaps = {i: np.isnan(values) for i, values in numbers.items()}
    gaps[label] = np.array([not key_of[cell] for cell in cells])
    by_gaps = sorted(gaps, key=lambda i: -gaps[i].sum())
    gappy = listed([names[i] for i in by_gaps if gaps[i].any()], 3)
    incomplete = np.any(list(gaps.values()), axis=0)
    rows = np.flatnonzero(~incomplete)
    if not len(rows):
        raise LabError(f"Every row has a gap. The columns with the most are {gappy}.")
    classes, members = _classes([cells[row] for row in rows], key_of, names[label])

    for i in chosen:
        values = numbers[i][rows]
        if np.isinf(values).any():
            fault = fields.fault(rows[np.isinf(values).argmax()], i)
            raise LabError(f"{fault} Mend or empty that cell, or leave the column out.")
        if values.min() == values.max():
            reasons[i] = CONSTANT
    kept = [i for i in chosen if not reasons.get(i)]
    remarks = _left_out(reasons, names)
    if not kept:
        raise LabError(" ".join(["No feature varies.", *remarks]))
    if incomplete.any():
        lines = fields.lines[incomplete].tolist()
        remarks.append(
            f"Left out {counted(len(lines), 'row')} with a gap in {gappy}: {line_numbers(lines)}."
        )
    if fields.passed_over:
        remarks.append(f"Passed over, as holding no number: {line_numbers(fields.passed_over)}.")
    if fields.comments:
        remarks.append(f"Passed over, as a comment: {line_numbers(fields.comments)}.")
    remarks += spelling_remarks(merged_spellings(spellings, key))
    remarks += worksheet_remarks(fields.sheet.worksheet)
    if len(classes) > 2 and any(re.fullmatch(r"-?\d+\.\d+", each) for each in classes):
        remarks.append(f"The label {quoted(names[label])} looks like a measurement, not a class.")
    if fields.doubtful:
        remarks.append(decimal_remark(fields.doubtful))

    values = np.empty((len(rows), len(kept)))
    for place, i in enumerate(kept):
        values[:, place] = numbers[i][rows]
    titles = tuple(names[i] for i in kept)
    table = Table(_clean_name(name), titles, names[label], classes, values, np.array(members))
    return Imported(table, tuple(remarks))


def _classes(
    cells: list[str], key_of: dict[str, str], label: str
) -> tuple[tuple[str, ...], list[int]]:
    """Their names as first spelled, in natural order, and the place of each row's class."""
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
    places = {key: place for place, key in enumerate(sorted(spelled, key=_natural))}
    return _distinct(class_name(spelled[key]) for key in places), [places[key_of[c]] for c in cells]


def _natural(key: str) -> tuple[float, list[str]]:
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


def _left_out(reasons: dict[int, str], names: Sequence[str]) -> list[str]:
    groups = {
        reason: [names[i] for i in sorted(reasons) if reasons[i] == reason]
        for reason in (IDS, TEXT, SPARSE, CONSTANT)
    }
    return [
        f"Left out as {reason}: {listed(group[:6])}"
        + (f" and {len(group) - 6} more." if group[6:] else ".")
        for reason, group in groups.items()
        if group
    ]
