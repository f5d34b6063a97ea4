"""Which column of a sheet is likely to be the label, and which columns make poor features."""

import re
from typing import Literal

import numpy as np

from app.data.tables.cells import fold, is_label_name
from app.data.tables.classes import key_for
from app.data.tables.columns import ROW_NUMBER_NAMES
from app.data.tables.fields import Fields
from app.limits import MAX_CLASSES
from numerics.arrays import Floats

# Why a column is left out, in the words that the user sees.
Objection = Literal["row numbers or IDs", "text", "mostly empty", "constant"]
IDS: Objection = "row numbers or IDs"
TEXT: Objection = "text"
SPARSE: Objection = "mostly empty"
CONSTANT: Objection = "constant"

_ID_NAME = re.compile(r"(?i:(.*[ _.-])?id)|.*[a-z]I[dD]")
_NUMBER_NAME = re.compile(r"(.* )?(no|nr|number|#)")
# A column of such a name is taken for the label only if it has few values.
_POSSIBLE_LABEL_NAMES = {"y", "diagnosis", "digit", "outcome"}
_FEW_CLASSES = 20


def objection(fields: Fields, column: int) -> Objection | Literal[""]:
    """Why a column is no feature unless the user asks for it, or nothing."""
    numbers = fields.columns[column].numbers
    if numbers is None:
        return TEXT
    if 2 * np.isnan(numbers).sum() > len(numbers):
        return SPARSE
    values = numbers[np.isfinite(numbers)]
    if _holds_ids(fields, column, values):
        return IDS
    first = values[0] if len(values) else 0
    return CONSTANT if np.all(numbers[~np.isnan(numbers)] == first) else ""


def _holds_ids(fields: Fields, column: int, values: Floats) -> bool:
    if not np.all(values == values.round()):
        return False
    name = fields.sheet.header[column]
    if _ID_NAME.fullmatch(name):
        return True
    counts_up = len(values) > 1 and np.all(np.diff(values) == 1)
    is_first_of_several = column == 0 and len(fields.columns) > 2
    if counts_up and (is_first_of_several or len(values) >= 20):
        return True
    is_named = fold(name) in ROW_NUMBER_NAMES or bool(_NUMBER_NAME.fullmatch(fold(name)))
    return is_named and any(fields.sheet.header) and len(np.unique(values)) == len(values)


def guess_label(fields: Fields) -> int:
    return likely_labels(fields)[0]


def likely_labels(fields: Fields) -> list[int]:
    """The column that is named like a label, or else those with few values, the likeliest first."""
    # From right to left, since the label usually comes last.
    used = [i for i, field in enumerate(fields.columns) if field.text.strip("\0 ")][::-1]
    named = _label_by_name(fields, used)
    return _labels_by_values(fields, used) if named is None else [named]


def _label_by_name(fields: Fields, used: list[int]) -> int | None:
    header = fields.sheet.header
    if named := [i for i, name in enumerate(header) if is_label_name(name)]:
        return next((i for i in used if i in named), named[0])
    for column in used:
        if fold(header[column]) in _POSSIBLE_LABEL_NAMES and _has_few_classes(fields, column):
            return column
    return None


def _labels_by_values(fields: Fields, used: list[int]) -> list[int]:
    """The likeliest column with few classes, and then any others that have just two."""
    rightmost = used[0]
    leftmost = used[-1]
    text = [i for i in used if fields.columns[i].numbers is None]
    candidates = [*text, rightmost, leftmost, *used[:50]]
    if _class_count(fields, rightmost) == 2:
        candidates.insert(0, rightmost)
    found = [i for i in dict.fromkeys(candidates) if _has_few_classes(fields, i)]
    if not found:
        return [rightmost]
    return [found[0], *(i for i in found[1:] if _class_count(fields, i) == 2)]


def _has_few_classes(fields: Fields, column: int) -> bool:
    few = max(2, min(_FEW_CLASSES, len(fields.lines) // 2))
    return 2 <= _class_count(fields, column) <= few


def _class_count(fields: Fields, column: int) -> int:
    """How many classes the column would have as the label."""
    spellings = set(fields.columns[column].cells)
    if len(spellings) > 10 * MAX_CLASSES:
        return len(spellings)
    key_of = key_for(spellings, declared=fields.sheet.declared)
    return len({key_of(cell) for cell in spellings} - {""})
