"""What the summary of a table of features says about how it was read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

import numpy as np

from app.data.tables.cells import as_typed, listed, quoted
from app.data.tables.classes import is_word
from app.data.tables.feature_columns import Objection
from app.data.tables.fields import SheetFields
from app.data.tables.remarks import decimal_remark, line_numbers, missing_label_remark
from app.data.tables.word_columns import WordColumn
from app.model.table import Table
from app.words import counted


def left_out(objections: dict[int, Objection], names: Sequence[str]) -> Iterator[str]:
    """A sentence for each objection, with the columns that it applies to."""
    for reason in get_args(Objection):
        group = [names[i] for i in sorted(objections) if objections[i] == reason]
        more = f" and {len(group) - 6} more" if len(group) > 6 else ""
        if group:
            yield f"Left out as {reason}: {listed(group[:6])}{more}."


def sample_remarks(drawn: int, rows: int) -> Iterator[str]:
    if drawn < rows:
        yield f"The rows were drawn at random from {rows:,}, by the seed."


def gap_remarks(table: Table) -> Iterator[str]:
    gaps = np.isnan(table.values).sum(axis=0)
    if gaps.any():
        names = [table.features[i] for i in np.argsort(-gaps, kind="stable") if gaps[i]]
        yield f"Filled {counted(int(gaps.sum()), 'gap')}, in {listed(names, 3)}."


def unlabelled_remarks(fields: SheetFields, label: int, labels: WordColumn) -> Iterator[str]:
    rows = np.flatnonzero(np.isnan(labels.places))
    if len(rows):
        lines = line_numbers(fields.lines[rows].tolist())
        yield f"Left out {counted(len(rows), 'row')} with no label: {lines}."
        cells = fields.columns[label].cells
        if words := sorted(filter(is_word, {as_typed(cells[row]) for row in rows})):
            yield missing_label_remark(words)


def passed_over_remarks(fields: SheetFields) -> Iterator[str]:
    if fields.passed_over:
        yield f"Passed over, as a heading or a note: {line_numbers(fields.passed_over)}."
    if fields.comments:
        yield f"Passed over, as a comment: {line_numbers(fields.comments)}."


def merged_word_remarks(columns: Iterable[WordColumn]) -> Iterator[str]:
    merged = [ways for column in columns for ways in column.merged]
    if merged:
        more = f", and so were those of {counted(len(merged) - 1, 'other')}" if merged[1:] else ""
        yield f"The spellings {listed(merged[0], 4)} were read as one word{more}."


def doubt_remarks(fields: SheetFields, table: Table) -> Iterator[str]:
    has_decimals = any(re.fullmatch(r"-?\d+\.\d+", each) for each in table.classes)
    if len(table.classes) > 2 and has_decimals:
        yield f"The label {quoted(table.label)} looks like a measurement, not a class."
    if fields.doubtful:
        yield decimal_remark(fields.doubtful)
