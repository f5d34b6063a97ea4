"""Which columns could be the label."""

import numpy as np

from app.data.tables.cells import fold, is_label_name
from app.data.tables.feature_columns import Column, describe_columns
from app.data.tables.fields import SheetFields
from app.limits import MAX_CLASSES

_CERTAIN_NAMES = {"label", "target"}
_LIKELY_NAMES = {"y", "diagnosis", "digit", "outcome"}
_FEW_NUMBERS = 10
_FEW_NUMBERS_AT_AN_END = 30  # in the first or the last column, where labels usually stand


def evident_label(fields: SheetFields) -> int | None:
    """The label, if the table leaves no doubt about it."""
    last = len(fields.columns) - 1
    if fields.sheet.declared:
        return last
    named = [i for i, name in enumerate(fields.sheet.header) if fold(name) in _CERTAIN_NAMES]
    if named:
        return named[0] if len(named) == 1 else None
    columns = describe_columns(fields)
    if not any(fields.sheet.header) and columns[last].different == 2:
        return last
    candidates = _candidates(fields, columns)
    return candidates[0] if len(candidates) == 1 else None


def label_candidates(fields: SheetFields) -> list[int]:
    return _candidates(fields, describe_columns(fields))


def _candidates(fields: SheetFields, columns: list[Column]) -> list[int]:
    return [place for place, column in enumerate(columns) if _could_be_label(fields, place, column)]


def _could_be_label(fields: SheetFields, place: int, column: Column) -> bool:
    if not 2 <= column.different <= MAX_CLASSES or column.objection == "row numbers or IDs":
        return False
    rows = len(fields.lines) - column.gaps
    if column.different == 2 or column.kind == "words" or is_label_name(column.name):
        return True
    numbers = fields.columns[place].numbers
    if numbers is None:
        return column.objection != "dates" and 4 * column.different <= rows
    if np.any(numbers[np.isfinite(numbers)] % 1):
        return False
    if fold(column.name) in _LIKELY_NAMES:
        return 2 * column.different <= rows
    most = _FEW_NUMBERS_AT_AN_END if place in (0, len(fields.columns) - 1) else _FEW_NUMBERS
    return column.different <= min(most, rows / 3)
