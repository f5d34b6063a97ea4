"""The baseline, the error of always guessing the larger class, and whether it is beaten."""

import numpy as np

from numerics.arrays import Floats

STANDARD_ERRORS = 2  # by which an error must lie below the baseline


def baseline_error(labels: Floats) -> float:
    """The share of the smaller class, among labels ±1."""
    smaller = min(np.sum(labels > 0), np.sum(labels < 0))
    return float(smaller / max(len(labels), 1))


def beats_baseline(error: float, baseline: float, rows: int, split_error: float = 0) -> bool:
    """Whether an error, measured on a table of so many rows, is lower than chance explains.

    `split_error` is its standard error over splits. That alone is too small: a table holds chance
    patterns, which are the same in every split, and so do not average out.
    """
    table_error = np.sqrt(baseline * (1 - baseline) / max(rows, 1))
    return bool(baseline - error > STANDARD_ERRORS * np.hypot(table_error, split_error))
