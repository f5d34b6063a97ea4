"""Whether one feature alone gives the label away, as a copy of it under another name does."""

import math

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats

_LARGEST_CHANCE = 1e-5  # that a feature which has nothing to do with the labels would do as well


def gives_label_away(cells: Floats, labels: Floats, *, categorical: bool) -> bool:
    """Whether each category has one label, or one threshold parts the numbers of the two labels."""
    chance = _chance_of_categories if categorical else _chance_of_threshold
    return chance(cells, labels > 0) < _LARGEST_CHANCE


def _chance_of_categories(cells: Floats, positive: NDArray[np.bool_]) -> float:
    """The chance that random labels agree within every category, or 1 if these do not."""
    _, category, sizes = np.unique(cells, return_inverse=True, return_counts=True)
    positives = np.bincount(category, positive)
    if np.any((positives > 0) & (positives < sizes)):
        return 1.0
    share = positive.mean()
    return float(np.prod(share**sizes + (1 - share) ** sizes))


def _chance_of_threshold(cells: Floats, positive: NDArray[np.bool_]) -> float:
    """The chance that a random order parts the labels, or 1 if this one does not.

    Gaps are passed over, unless they are most of the cells.
    """
    known = ~np.isnan(cells)
    first = cells[known & positive]
    second = cells[known & ~positive]
    if not (len(first) and len(second)) or known.mean() < 0.5:
        return 1.0
    if first.min() <= second.max() and second.min() <= first.max():
        return 1.0
    return 2 / math.comb(len(first) + len(second), len(first))
