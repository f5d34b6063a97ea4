"""Labelled points from anyone's table: file or pasted text → `Sheet` → `Sample`."""

from app.tables.choice import NeedsChoice
from app.tables.columns import guess_columns
from app.tables.delimited import parse_sheet
from app.tables.encodings import OLD_ENCODINGS, WESTERN
from app.tables.extract import classes_in, extract, extract_at, guess_classes, pasted_points
from app.tables.files import read_sheet
from app.tables.labels import parse_label
from app.tables.numbers import parse_number
from app.tables.sample import Sample
from app.tables.sheet import Sheet

__all__ = [
    "OLD_ENCODINGS",
    "WESTERN",
    "NeedsChoice",
    "Sample",
    "Sheet",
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
