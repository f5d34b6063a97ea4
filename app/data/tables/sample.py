"""From a sheet to a sample: its points, and which of their classes is positive."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from app.data.tables.cells import listed, quoted
from app.data.tables.classes import (
    ClassKey,
    class_name,
    is_word,
    key_for,
    merged_spellings,
    parse_label,
    positive_first,
    sign_of,
)
from app.data.tables.columns import Columns, NeedsChoice, choose_columns
from app.data.tables.decimals import doubtful_number
from app.data.tables.formats import parse_sheet
from app.data.tables.records import Records, read_coordinates, read_records
from app.data.tables.remarks import (
    decimal_remark,
    encoding_remark,
    line_numbers,
    missing_label_remark,
    spelling_remarks,
    worksheet_remarks,
)
from app.data.tables.rows import has_two_numbers, is_remark, padded
from app.data.tables.sheet import Sheet
from app.data.tables.subsample import Reservoir
from app.errors import LabError
from app.limits import MAX_POINTS
from app.words import counted
from numerics.arrays import Floats, Integers

# How far to look for classes to offer.
_LISTED_CLASSES = 200
_LISTED_ROWS = 100_000

_OPPOSITES = {"1": "-1", "-1": "1", "0": "1", "+": "-", "-": "+", "true": "False", "false": "True"}


@dataclass(frozen=True, eq=False)
class Sample:
    """Finite coordinates in the table's own units, with labels ±1."""

    x: Floats
    y: Floats
    labels: Integers
    x_name: str
    y_name: str
    positive: str
    negative: str
    label_name: str = "label"
    skipped: int = 0  # rows with a missing value
    left_out: int = 0  # rows of other classes
    passed_over: Sequence[int] = ()  # lines that do not fit the table, but may be meant as points
    old_encoding: str = ""
    remarks: Sequence[str] = ()  # sentences on whatever else the reading had to decide
    drawn_from: int = 0  # how many rows there were, if these points are a sample of them

    def summary(self, encoding_option: str = "Data → Open a table") -> str:
        parts = [f"Read {counted(len(self.x), 'point')}"]
        if self.skipped:
            parts.append(f"skipped {counted(self.skipped, 'row')} with a missing value")
        if self.left_out:
            parts.append(f"left out {counted(self.left_out, 'row')} of other classes")
        sentences = [f"{', '.join(parts)}; {self._classes()}."]
        if self.drawn_from:
            sentences.append(
                f"They were drawn at random from {self.drawn_from:,} rows, by the seed."
            )
        if self.passed_over:
            does, are = ("does", "is") if len(self.passed_over) == 1 else ("do", "are")
            lines = line_numbers(self.passed_over).capitalize()
            sentences.append(f"{lines} {does} not fit the table, and {are} not used.")
        if self.old_encoding:
            sentences.append(encoding_remark(self.old_encoding, encoding_option))
        return " ".join([*sentences, *self.remarks])

    def _classes(self) -> str:
        if self.labels.min() > 0:
            return f"their only class, {quoted(self.positive)}, is positive"
        if self.labels.max() < 0:
            return f"their only class, {quoted(self.negative)}, is negative"
        return f"{quoted(self.positive)} is positive and {quoted(self.negative)} is negative"


def extract(
    sheet: Sheet,
    columns: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    seed: int | None = None,
) -> Sample:
    """The points in `columns` (X, Y, LABEL) that belong to `classes` (POSITIVE, NEGATIVE).

    Either can be left out where it is evident; otherwise this raises `NeedsChoice`.
    Too many points raise `TooManyPoints`, unless there is a `seed` to draw a sample of them by.
    """
    return extract_at(sheet, choose_columns(sheet, columns), classes, seed)


def extract_at(
    sheet: Sheet, columns: Columns, classes: Sequence[str] | None = None, seed: int | None = None
) -> Sample:
    """`extract`, for columns given by position. An empty name in `classes` stands for none."""
    if len(set(columns)) < 3:
        raise LabError("x, y and the label must be three different columns.")
    key_of = _key_in(sheet, columns[2], classes or ())
    wanted = None if classes is None else _class_keys(classes, key_of)
    reservoir = None if seed is None else Reservoir(seed)
    records = read_records(sheet, columns, key_of, wanted=wanted, reservoir=reservoir)
    # Each class is named as it is first spelled.
    names = {key_of(cell): class_name(cell) for cell in reversed(records.labels)}
    if len(names) > 2:
        raise _too_many_classes(sheet, columns[2])
    if classes and len(records.points) <= MAX_POINTS:
        _check_present(classes, names, key_of, sheet, columns[2])

    x, y = read_coordinates(sheet, columns, records)
    keys = np.array([point.key for point in records.points])
    positive, negative = wanted or _order_classes(keys, y)
    remarks = spelling_remarks(merged_spellings(records.labels, key_of))
    if classes is None:
        remarks += _missing_label_remarks(records)
    return Sample(
        x,
        y,
        np.where(keys == positive, 1, -1),
        *_axis_names(sheet, columns),
        positive=names.get(positive) or _absent_name(negative),
        negative=names.get(negative) or _absent_name(positive),
        label_name=sheet.header[columns[2]] or Sample.label_name,
        skipped=records.skipped,
        left_out=records.left_out,
        passed_over=records.passed_over,
        old_encoding=sheet.old_encoding,
        remarks=[*remarks, *_decimal_remarks(sheet, records), *worksheet_remarks(sheet.worksheet)],
        drawn_from=reservoir.drawn_from if reservoir else 0,
    )


def _too_many_classes(sheet: Sheet, column: int) -> NeedsChoice:
    classes = listed(classes_in(sheet, column))
    cause = f"Column {quoted(sheet.names[column])} has more than two classes: {classes}."
    return NeedsChoice(cause, "--classes POSITIVE,NEGATIVE")


def _check_present(
    classes: Sequence[str], found_keys: Collection[str], key_of: ClassKey, sheet: Sheet, column: int
) -> None:
    """Each class that the user has named must have a point."""
    for name in filter(None, classes):
        if key_of(name) not in found_keys:
            present = listed(classes_in(sheet, column)) or "no values"
            raise LabError(
                f"No point has the class {quoted(name)}. "
                f"Column {quoted(sheet.names[column])} has {present}."
            )


def _missing_label_remarks(records: Records) -> list[str]:
    return [missing_label_remark(list(records.missing_labels))] if records.missing_labels else []


def pasted_points(text: str, positive: str, negative: str, names: Sequence[str] = ()) -> Sample:
    """Rows to add to a set of points that has these classes, and these `names` of its columns."""
    sheet = parse_sheet(text)
    is_named = len(set(names)) == 3 and all(sheet.header.count(name) == 1 for name in names)
    try:
        columns = choose_columns(sheet, names if is_named else None)
    except NeedsChoice as choice:
        raise LabError(f"{choice.cause} Paste three columns: x, y and the class.") from None
    records = read_records(sheet, columns, key_for((), named=(positive, negative)))
    x, y = read_coordinates(sheet, columns, records)
    signs: dict[str, int] = {}
    for point in records.points:
        try:
            if point.label not in signs:
                signs[point.label] = parse_label(point.label, positive, negative)
        except LabError as error:
            raise LabError(f"{sheet.place(point.line)}: {error}") from None
    return Sample(
        x,
        y,
        np.array([signs[point.label] for point in records.points]),
        *_axis_names(sheet, columns),
        positive=positive,
        negative=negative,
        skipped=records.skipped,
        passed_over=records.passed_over,
        remarks=_decimal_remarks(sheet, records),
    )


def _decimal_remarks(sheet: Sheet, records: Records) -> list[str]:
    doubtful = doubtful_number(records.coordinates, sheet.separator)
    return [decimal_remark(doubtful)] if doubtful else []


def _labels_in(sheet: Sheet, column: int) -> Iterator[str]:
    """Each spelling in a column, as it first appears."""
    seen = set()
    for _, raw in islice(sheet.rows(), _LISTED_ROWS):
        if len(raw) <= column or raw[column] in seen:
            continue
        cells = padded(raw, len(sheet.header))
        if has_two_numbers(cells) and not is_remark(cells, sheet.head[0]):
            seen.add(raw[column])
            yield cells[column]


def _key_in(sheet: Sheet, column: int, named: Sequence[str] = ()) -> ClassKey:
    return key_for(_labels_in(sheet, column), named=named, declared=sheet.declared)


def classes_in(sheet: Sheet, column: int) -> list[str]:
    """The classes that a column offers, as they first appear, and then any word like NA."""
    key_of = _key_in(sheet, column)
    names: dict[str, str] = {}
    missing = []
    for label in _labels_in(sheet, column):
        if key := key_of(label):
            names.setdefault(key, class_name(label))
        elif is_word(label) and label not in missing:
            missing.append(label)
        if len(names) == _LISTED_CLASSES:
            break
    return [*names.values(), *missing] if len(names) > 1 else list(names.values())


def guess_classes(
    sheet: Sheet, columns: Columns, names: list[str], seed: int | None = None
) -> tuple[str, str]:
    """The first two of `names`, in the order that a table of just those two would get."""
    first, second = [*names, "", ""][:2]
    try:
        sample = extract_at(sheet, columns, (first, second), seed)
    except LabError:
        return first, second
    classes = np.where(sample.labels == 1, first, second)
    in_order = _order_classes(classes, sample.y)[0] == first
    return (first, second) if in_order else (second, first)


def _class_keys(classes: Sequence[str], key_of: ClassKey) -> list[str]:
    keys = [key_of(name) for name in classes]
    for name, key in zip(classes, keys, strict=True):
        if name and not key:
            raise LabError(f"{quoted(name)} marks a missing value. Give that class another name.")
    if len(keys) != 2 or keys[0] == keys[1]:
        raise LabError("Two different classes are needed, one positive and one negative.")
    return keys


def _order_classes(keys: np.ndarray, y: Floats) -> list[str]:
    """Positive, then negative. A class that the table lacks is empty."""
    found = sorted(set(keys.tolist()))
    if len(found) == 1:
        return ["", found[0]] if sign_of(found[0]) == -1 else [found[0], ""]
    return positive_first({key: float(y[keys == key].mean()) for key in found})


def _absent_name(present: str) -> str:
    """A name for the class that a table of one class lacks."""
    return _OPPOSITES.get(present, "rest" if present == "other" else "other")


def _axis_names(sheet: Sheet, columns: Columns) -> tuple[str, str]:
    return sheet.header[columns[0]] or "x", sheet.header[columns[1]] or "y"
