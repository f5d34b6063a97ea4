"""From the columns of a sheet to a Table: its label, its features, and what is left out."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from app.data.tables.cells import quoted, without_unit
from app.data.tables.classes import positive_first
from app.data.tables.feature_columns import Objection, describe_columns
from app.data.tables.feature_remarks import (
    doubt_remarks,
    gap_remarks,
    left_out,
    merged_word_remarks,
    passed_over_remarks,
    sample_remarks,
    unlabelled_remarks,
)
from app.data.tables.fields import SheetFields
from app.data.tables.formats import WESTERN, read_sheet
from app.data.tables.remarks import (
    encoding_remark,
    spelling_remarks,
    worksheet_remarks,
)
from app.data.tables.sheet import OneNumberPerRow, Sheet
from app.data.tables.word_columns import WordColumn, read_words
from app.errors import LabError
from app.limits import MAX_CLASSES, MAX_FEATURES, MAX_ROWS
from app.model.streams import stream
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
    categories: tuple[str, ...] = ()  # the features of numbers that the user has marked

    def summary(self, encoding_option: str = "Data → Open a table", old_encoding: str = "") -> str:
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
    """As `read_sheet`, but the table need not have columns of numbers."""
    try:
        return read_sheet(path, old_encoding)
    except OneNumberPerRow as found:
        if found.sheet is None:
            raise LabError(
                f"There is no table with features and a column of classes. {found.example}"
            ) from None
        return found.sheet


def evident_sides(table: Table) -> Sides | None:
    """With more than two classes, the user has to choose."""
    return usual_sides(table) if len(table.classes) == 2 else None


def usual_sides(table: Table) -> Sides:
    """The first two classes. With two features, they get the sides that they would as points."""
    heights = dict.fromkeys(table.classes[:2], 0.0)
    if len(table.features) == 2 and not any(table.words):
        first, second = map(without_unit, table.features)
        y = table.values[:, 0 if first == "y" or second == "x" else 1]
        for place, name in enumerate(table.classes[:2]):
            if len(known := y[(table.members == place) & ~np.isnan(y)]):
                heights[name] = float(known.mean())
    positive, negative = positive_first(heights)
    return (positive,), (negative,)


def make_table(
    fields: SheetFields,
    name: str,
    label: int,
    features: Sequence[int] | None = None,
    *,
    named: Sequence[str] = (),
    categories: Collection[int] = (),
) -> Imported:
    """Without `features`, they are all the columns to which there is no objection.

    `named` holds the classes that the user has asked for, and `categories` the columns of numbers
    that stand for categories. These stay numbers in the table, unless a cell holds a word.
    """
    names = _distinct(fields.sheet.names)
    objections: dict[int, Objection] = {
        i: column.objection
        for i, column in enumerate(describe_columns(fields, categories))
        if column.objection and i != label and i not in (features or ())
    }
    if features is None:
        features = [i for i in range(len(names)) if i != label and i not in objections]
    if not features:
        raise LabError(" ".join(["There is no feature.", *left_out(objections, names)]))
    _check_features(names, label, features)

    labels = read_words(fields, label, named=named)
    labelled = np.flatnonzero(~np.isnan(labels.places))
    _check_classes(labels.words, names[label])
    rows = _sample(labelled, labels.places, fields.seed)

    columns: dict[int, WordColumn] = {}
    for i in sorted(set(features)):
        numbers = fields.columns[i].numbers
        if numbers is None or (i in categories and np.isinf(numbers).any()):
            columns[i] = read_words(fields, i).in_rows(rows)
        else:
            _check_finite(fields, i, numbers, labelled)
            columns[i] = WordColumn([], numbers[rows], [])
        if _is_constant(columns[i]):
            objections[i] = "constant"
            del columns[i]
    if not columns:
        raise LabError(" ".join(["No feature varies.", *left_out(objections, names)]))

    table = Table(
        name=_clean_name(name),
        features=tuple(names[i] for i in columns),
        label=names[label],
        classes=_distinct(labels.words),
        values=np.column_stack([column.places for column in columns.values()]),
        members=labels.places[rows].astype(int),
        words=tuple(_distinct(column.words) for column in columns.values()),
    )
    remarks = (
        *sample_remarks(len(rows), len(labelled)),
        *left_out(objections, names),
        *gap_remarks(table),
        *unlabelled_remarks(fields, label, labels),
        *passed_over_remarks(fields),
        *spelling_remarks(labels.merged),
        *merged_word_remarks(columns.values()),
        *worksheet_remarks(fields.sheet.worksheet),
        *doubt_remarks(fields, table),
    )
    marked = (names[i] for i, column in columns.items() if i in categories and not column.words)
    return Imported(table, remarks, tuple(marked))


def _check_features(names: Sequence[str], label: int, features: Sequence[int]) -> None:
    if label in features:
        raise LabError(f"Column {quoted(names[label])} cannot be both the label and a feature.")
    if len(features) > MAX_FEATURES:
        raise LabError(f"The table has {len(features):,} features. The limit is {MAX_FEATURES}.")


def _check_classes(classes: Sequence[str], label: str) -> None:
    if len(classes) > MAX_CLASSES:
        raise LabError(
            f"Column {quoted(label)} has {len(classes):,} different values, but a label may have "
            f"at most {MAX_CLASSES} classes. Choose another column as the label."
        )
    if len(classes) < 2:
        found = f"has only the class {quoted(classes[0])}" if classes else "is empty"
        raise LabError(f"Column {quoted(label)} {found}. Two classes are needed.")


def _sample(rows: Integers, classes: Floats, seed: int | None) -> Integers:
    """At most `MAX_ROWS` of these rows, in their order, with at least one of each class."""
    if seed is None or len(rows) <= MAX_ROWS:
        return rows
    shuffled = stream(seed, "sample").permutation(rows)
    _, firsts = np.unique(classes[shuffled], return_index=True)
    drawn = np.concatenate([shuffled[firsts], np.delete(shuffled, firsts)])
    return np.sort(drawn[:MAX_ROWS])


def _check_finite(fields: SheetFields, column: int, numbers: Floats, rows: Integers) -> None:
    faulty = rows[np.isinf(numbers[rows])]
    if len(faulty):
        fault = fields.fault(faulty[0], column)
        raise LabError(f"{fault} Mend or empty that cell, or leave the column out.")


def _is_constant(column: WordColumn) -> bool:
    """Among words a gap is one more word, but among numbers it takes their mean."""
    known = column.places[~np.isnan(column.places)]
    if column.words and len(known) < len(column.places):
        return False
    return len(known) == 0 or bool(np.ptp(known) == 0)


def _clean_name(name: str) -> str:
    return "".join(filter(str.isprintable, name[:_LONGEST_NAME])).strip() or "unnamed"


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return distinct(map(_clean_name, names))
