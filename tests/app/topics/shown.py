"""A view's marks beside the CSV that it exports, and ways to compare the two."""

import csv
import io

import numpy as np

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.plotting import export
from app.plotting.marks import Area, Curve, Dots, Shade
from app.running.experiment import Computed
from app.scenes import runs
from app.scenes.render import render

SMALL = {
    "noise": 0.1,
    "simulation.dimension": 10,
    "simulation.alpha": (0.5, 1.0, 2.0),
    "rules.dimension": 20,
    "histogram.dimension": 6,
    "hard.dimension": 12,
    "trained.m": (0, 3, 8),
    "rule.passes": 20,
    "real.m": (4, 30),
    "real.examples": 6,
    **{run.trials.path: 3 for run in runs.all_runs()},
}
_COMPUTED = Computed()


def small_lab(changes, run=True):
    lab = DEFAULT.edit(by_name(SMALL)).edit(by_name(changes))
    for each in runs.all_runs() if run else ():
        lab = runs.started(lab, each)
    return lab


def exported_columns(plot):
    """The plot's CSV, read back. An empty cell, which stands for infinity too, is NaN."""
    header, *rows = csv.reader(io.StringIO(export.encode(plot, "csv").decode()))
    columns = {}
    for number, name in enumerate(header):
        cells = [row[number] for row in rows]
        try:
            columns[name] = np.array([float(cell or "nan") for cell in cells])
        except ValueError:
            columns[name] = np.array(cells)
    return columns


def _sorted_rows(*columns):
    """The rows that have a place, in an order that does not depend on how marks are split."""
    rows = np.column_stack(np.broadcast_arrays(*columns))
    rows = rows[np.isfinite(rows[:, :2]).all(axis=1)]
    return rows[np.lexsort(rows.round(9).T[::-1])]


def _numbers_of(mark):
    error = getattr(mark, "error", None)
    return _sorted_rows(mark.x, mark.y, np.nan if error is None else error)


def shade_at(shade, x, y):
    """The values of the cells that hold these places."""
    height, width = shade.values.shape
    column = (x - shade.x[0]) / (shade.x[1] - shade.x[0]) * width
    row = (y - shade.y[0]) / (shade.y[1] - shade.y[0]) * height
    return shade.values[row.astype(int).clip(0, height - 1), column.astype(int).clip(0, width - 1)]


class Shown:
    """`shown["alpha"]` is an exported column. Each mark that is looked up counts as checked."""

    def __init__(self, view, changes=None, run=True):
        self.view = view
        self.lab = small_lab(changes or {}, run)
        self.plot = render(view, self.lab, _COMPUTED)
        self.columns = exported_columns(self.plot)
        self._checked = set()
        self._series = []

    def __getitem__(self, column):
        return self.columns[column]

    def marks(self, kind, name, **style):
        """Guides are left out, unless they are asked for."""
        style = {"guide": False, **style}
        found = [
            mark
            for mark in self.plot.visible
            if isinstance(mark, kind) and mark.name == name
            if all(getattr(mark, part) == value for part, value in style.items())
        ]
        assert found, f"no {kind.__name__} {name} with {style}"
        self._checked.update(found)
        return found

    def mark(self, kind, name, **style):
        (only,) = self.marks(kind, name, **style)
        return only

    def shades(self, colour_map):
        return [m for m in self.plot.visible if isinstance(m, Shade) and m.colour_map == colour_map]

    def has(self, kind, name, x, y, error=np.nan, **style):
        """These marks have exactly these points and error bars."""
        drawn = np.vstack([_numbers_of(mark) for mark in self.marks(kind, name, **style)])
        expected = _sorted_rows(x, y, error)
        assert len(expected), f"{name} has no points, so nothing is checked"
        np.testing.assert_allclose(_sorted_rows(*drawn.T), expected, atol=1e-12, err_msg=name)
        # Two series that are equal could be swapped unnoticed.
        assert not any(
            kind is other_kind and np.array_equal(expected, other, equal_nan=True)
            for other_kind, other in self._series
        ), f"{name} equals another series"
        self._series.append((kind, expected))

    def has_means(self, name, x, column, **style):
        """Dots of this column, with its standard errors as bars."""
        self.has(Dots, name, x, self[column], self[f"{column}_se"], **style)

    def passes_through(self, name, x, y, **style):
        """A curve, which has a finer grid of its own, meets these points."""
        curve = self.mark(Curve, name, **style)
        assert np.isfinite(y).any()
        np.testing.assert_allclose(np.interp(x, curve.x, curve.y), y, atol=2e-3, err_msg=name)

    def has_bars(self, kind, name, middles, heights):
        """An outline or a filled area has these heights at these places."""
        mark = self.mark(kind, name)
        np.testing.assert_allclose(np.interp(middles, mark.x, mark.y), heights, err_msg=name)

    def has_its_own_points(self):
        """With no experiment behind it, a view exports the points of its marks."""
        assert self.plot.columns is None
        self.is_drawn_in(self.columns)
        self._checked.update(self.plot.visible)

    def is_drawn_in(self, table):
        """The table has a row for each point of each curve, dot and area, and no other row."""
        for kind in (Curve, Dots, Area):
            marks = [mark for mark in self.plot.visible if isinstance(mark, kind)]
            drawn = np.vstack([np.empty((0, 3)), *map(_numbers_of, marks)])
            own = table["mark"] == kind.__name__.lower()
            exported = _sorted_rows(table["x"][own], table["y"][own], table["y_se"][own])
            np.testing.assert_allclose(exported, _sorted_rows(*drawn.T))

    def beside_the_table(self, *names):
        """These marks have no column. Their points are exported as what is drawn."""
        for name in names:
            self.marks(Curve | Dots | Area, name)

    @property
    def unchecked(self):
        return [
            f"{type(mark).__name__} {mark.name}"
            for mark in self.plot.visible
            if isinstance(mark, Curve | Dots | Area) and len(mark.x) and not mark.guide
            if mark not in self._checked
        ]


class Case:
    """A view, the changes to its lab, and the function that checks its marks."""

    def __init__(self, view, check, changes=None, run=True):
        self.view = view
        self.check = check
        self.changes = changes or {}
        self.run = run

    def __str__(self):
        words = [self.view, *(f"{path}={value}" for path, value in self.changes.items())]
        return ", ".join(words if self.run else [*words, "no run"])
