"""Numbers as plain CSV: one header row, full precision, and an empty cell for no value."""

import csv
import io
import math
import re
from typing import Any

import numpy as np

from app.plotting.marks import Dots, Note, Region, Shade
from app.plotting.plot import Plot
from app.running.experiment import Columns

_NUMBER = re.compile(r"[-+][0-9]+(\.[0-9]+)?")


def cell(value: Any) -> str:
    if isinstance(value, str):
        # A leading apostrophe is how a spreadsheet is told that a cell is text and no formula.
        risky = value.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(value)
        return f"'{value}" if risky else value
    return repr(value).removesuffix(".0") if math.isfinite(value) else ""


def csv_text(columns: Columns, separator: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(map(cell, columns))
    rows = zip(*(values.tolist() for values in columns.values()), strict=True)
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue()


def spreadsheet_csv(columns: Columns) -> bytes:
    """Excel needs a byte-order mark to read anything but ASCII. Scripts stumble over one."""
    text = csv_text(columns)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def drawn_columns(plot: Plot) -> Columns:
    """Every point on show, theory, simulation and held curves alike, one to a row."""
    labels = {mark.name: mark.label for mark in plot.legend}
    series: list[str] = []
    kinds: list[str] = []
    rows = [np.empty((0, 3))]
    for mark in plot.visible:
        if isinstance(mark, Shade | Note | Region):
            continue
        error = mark.error if isinstance(mark, Dots) else None
        values = (
            plot.x.in_units(mark.x),
            plot.y.in_units(mark.y),
            np.nan if error is None else error,
        )
        rows.append(np.column_stack(np.broadcast_arrays(*values))[~np.isnan(mark.y)])
        series += [mark.series or labels.get(mark.name, mark.name)] * len(rows[-1])
        kinds += [type(mark).__name__.lower()] * len(rows[-1])
    x, y, errors = np.concatenate(rows).T
    return {"series": np.array(series), "mark": np.array(kinds), "x": x, "y": y, "y_se": errors}


def _stacked(tables: dict[str, Columns]) -> Columns:
    """One table under another, with a first column that names them, and gaps left empty."""
    lengths = [len(next(iter(table.values()))) for table in tables.values()]
    examples = {name: values for table in tables.values() for name, values in table.items()}
    stacked = {"series": np.repeat(list(tables), lengths)}
    for name, example in examples.items():
        gap = "" if example.dtype.kind == "U" else np.nan
        parts = zip(tables.values(), lengths, strict=True)
        stacked[name] = np.concatenate([table.get(name, np.full(n, gap)) for table, n in parts])
    return stacked


def experiment_columns(plot: Plot) -> Columns | None:
    """The live numbers and then the held ones, if an experiment stands behind them all."""
    if not plot.compared:
        return plot.columns
    tables = {name: columns for name, columns in plot.compared if columns}
    return _stacked(tables) if len(tables) == len(plot.compared) else None


def columns_of(plot: Plot) -> Columns:
    return experiment_columns(plot) or drawn_columns(plot)


def window_columns(plot: Plot) -> Columns | None:
    """As `experiment_columns`, but under the user's own names where the plot has them."""
    if plot.named_columns and not plot.compared:
        return plot.named_columns
    return experiment_columns(plot)
