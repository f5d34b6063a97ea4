"""The dual plane, cut once and held in memory, for all that is computed while a point moves.

A cut depends on the points and the prior, but not on β or m.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.cells import log_cell_masses, with_both_sides
from numerics.line.dual import DualLines, dual_lines
from numerics.line.lines import Lines
from numerics.line.logarithms import log_sum, log_sum_by
from numerics.line.prior import AnyLine, SomePrior
from numerics.line.strips import cut_into_strips
from numerics.line.trapezoids import Cells, cut_plane
from numerics.steps import finish

# Up to about this many points, the exact cut is as quick as the rough one. It depends on the
# intercept's family, because a curved density is integrated over three slices of each trapezoid.
_MOST_POINTS_CUT_EXACTLY = {"uniform": 100, "normal": 60, "beta": 60, "any": 60}


class Cut(NamedTuple):
    dual: DualLines
    prior: SomePrior
    points: int
    cells: Cells
    log_cell_masses: Floats  # under the prior
    exact: bool

    def log_masses(self) -> Floats:
        """ln of the prior mass of the lines with 0, 1, …, n errors."""
        log_masses = log_sum_by(self.cells.errors, self.log_cell_masses, self.points + 1)
        return with_both_sides(log_masses - log_sum(log_masses), self.prior)

    def _sided(self) -> tuple[Integers, Floats]:
        """Each cell's index, once for each side that the prior can call positive; and that side."""
        sides = (1.0, -1.0) if isinstance(self.prior, AnyLine) else (1.0,)
        count = len(self.cells.errors)
        return np.tile(np.arange(count), len(sides)), np.repeat(sides, count)

    def centres(self) -> tuple[Lines, Floats]:
        """A line in each cell, and ln of the prior mass that it stands for, up to a constant."""
        index, side = self._sided()
        return self.cells.centres().take(index)._replace(side=side), self.log_cell_masses[index]

    def sample_of_cells(self, count: int) -> tuple[Integers, Floats, Floats]:
        """Some cells, their positive sides, and ln of their masses, up to a constant.

        As points are seen, the posterior shrinks from the whole prior to the best few cells. To
        serve every stage, a cell is picked by its share of all that make no more errors than it.
        """
        index, side = self._sided()
        errors = self.cells.errors[index]
        errors = np.where(side > 0, errors, self.points - errors)
        log_mass_as_good = np.logaddexp.accumulate(self.log_masses())[errors]
        real = np.flatnonzero(self.log_cell_masses[index] > -np.inf)
        cumulative = np.cumsum(np.exp(self.log_cell_masses[index[real]] - log_mass_as_good[real]))
        picks = real[cumulative.searchsorted((np.arange(count) + 0.5) / count * cumulative[-1])]
        return index[picks], side[picks], log_mass_as_good[picks]


def exact_cut(x: Floats, y: Floats, labels: Integers, prior: SomePrior) -> Cut:
    """The whole cut. It has O(n²) trapezoids, so it suits up to a few hundred points."""
    dual = dual_lines(x, y, labels)
    batches = list(finish(cut_plane(dual, prior)))
    cells = type(batches[0])._make(np.concatenate(field) for field in zip(*batches, strict=True))
    return Cut(dual, prior, len(x), cells, log_cell_masses(cells, prior), exact=True)


def draft_cut(x: Floats, y: Floats, labels: Integers, prior: SomePrior) -> Cut:
    """The exact cut where that is quick, and otherwise a rough one."""
    family = "any" if isinstance(prior, AnyLine) else prior.family
    if prior.fixed_slope or len(x) <= _MOST_POINTS_CUT_EXACTLY[family]:
        return exact_cut(x, y, labels, prior)
    dual = dual_lines(x, y, labels)
    return Cut(dual, prior, len(x), *cut_into_strips(dual, prior), exact=False)
