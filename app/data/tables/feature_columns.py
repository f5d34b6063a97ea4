"""What kind each column of a sheet is, and which columns make poor features."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from app.data.tables.cells import fold, is_date
from app.data.tables.columns import ROW_NUMBER_NAMES
from app.data.tables.fields import MOST_WORDS, SheetFields
from app.data.tables.word_columns import count_words
from numerics.arrays import Floats

Kind = Literal["numbers", "words", "text"]
# Why a column is left out, in the words that the user sees.
Objection = Literal[
    "row numbers or IDs", "codes", "names or free text", "dates", "mostly empty", "constant"
]

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|matri[kc](el|ula|ule|ola|ulation)?(.?n\w*\.?)?)|.*[a-z]I[dD]"
)
_NUMBER_NAME = re.compile(r"(.*[ .-])?(no|nr|number|#)|.*nummer|student")
_JUDGED = 60  # different cells that show what a column of text holds


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind  # text has too many different words to be a feature unasked
    gaps: int
    different: int  # how many values it has
    objection: Objection | Literal[""]  # why it is no feature unless the user asks for it
    can_be_categories: bool = False

    def role(self, is_label: bool = False) -> Literal["label", "feature", "left out"]:
        """The role that it has unless the user chooses another."""
        if is_label:
            return "label"
        return "left out" if self.objection else "feature"


def describe_columns(fields: SheetFields, categories: Collection[int] = ()) -> list[Column]:
    """`categories` are the columns of numbers that the user has marked as categories."""
    columns = []
    for place, name in enumerate(fields.sheet.names):
        numbers = fields.columns[place].numbers
        if numbers is None:
            columns.append(_of_words(fields, place, name))
        elif place in categories:
            different, gaps = count_words(fields, place)
            columns.append(Column(name, "words", gaps, different, "", can_be_categories=True))
        else:
            columns.append(_of_numbers(fields, place, name, numbers))
    return columns


def _of_words(fields: SheetFields, place: int, name: str) -> Column:
    different, gaps = count_words(fields, place)
    cells = [cell.strip() for cell in islice(fields.columns[place].spellings, _JUDGED)]
    if 2 * sum(map(is_date, cells)) > len(cells):
        return Column(name, "text", gaps, different, "dates")
    hardly_recur = different > max(2, 0.75 * (len(fields.lines) - gaps))
    if different > MOST_WORDS or hardly_recur:
        codes = sum(len(cell.split()) < 3 and bool(re.search(r"\d", cell)) for cell in cells)
        objection: Objection = "codes" if 2 * codes > len(cells) else "names or free text"
        return Column(name, "text", gaps, different, objection)
    is_constant = different + bool(gaps) < 2  # Among words, a gap is one more word.
    return Column(name, "words", gaps, different, "constant" if is_constant else "")


def _of_numbers(fields: SheetFields, place: int, name: str, numbers: Floats) -> Column:
    gaps = int(np.isnan(numbers).sum())
    different = len(np.unique(numbers[~np.isnan(numbers)]))
    objection: Objection | Literal[""] = ""
    if 2 * gaps > len(numbers):
        objection = "mostly empty"
    elif _holds_ids(fields, place, numbers[np.isfinite(numbers)]):
        objection = "row numbers or IDs"
    elif different < 2:
        objection = "constant"
    return Column(name, "numbers", gaps, different, objection, 2 <= different <= MOST_WORDS)


def _holds_ids(fields: SheetFields, column: int, values: Floats) -> bool:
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
    is_named = is_named and any(fields.sheet.header)
    return (is_named or _are_serial_numbers(values)) and len(np.unique(values)) == len(values)


def _are_serial_numbers(values: Floats) -> bool:
    """Long, close together and not rounded, as student numbers are and prices are not."""
    if len(values) < 10:
        return False
    return bool(1e6 <= values.min() > values.max() / 1.5 and np.mean(values % 10 == 0) < 0.5)
