"""Anyone's table, from a file or pasted text, as labelled points or as a Table of features.

1. `formats`, `arff` and `workbooks` split a file into rows, and `sheet` finds the header and the
   data, with `word_header` if the table has hardly any numbers.
2. For points, `columns` chooses x, y and the label, `records` reads the rows, `subsample` thins
   them if there are too many, and `sample` makes the `Sample`.
3. For features, `fields` reads every column, `word_columns` those of words, `feature_columns`
   describes them, `labels` finds the label, and `features` makes the `Table`.

All of them judge text with `cells`, `classes`, `rows` and `decimals`.
"""

from app.data.tables.cells import parse_number
from app.data.tables.classes import parse_label
from app.data.tables.columns import NeedsChoice, guess_columns
from app.data.tables.formats import OLD_ENCODINGS, WESTERN, parse_sheet, read_sheet
from app.data.tables.records import TooManyPoints
from app.data.tables.sample import (
    Sample,
    classes_in,
    extract,
    extract_at,
    guess_classes,
    pasted_points,
)
from app.data.tables.sheet import Sheet

__all__ = [
    "OLD_ENCODINGS",
    "WESTERN",
    "NeedsChoice",
    "Sample",
    "Sheet",
    "TooManyPoints",
    "classes_in",
    "extract",
    "extract_at",
    "guess_classes",
    "guess_columns",
    "parse_label",
    "parse_number",
    "parse_sheet",
    "pasted_points",
    "read_sheet",
]
