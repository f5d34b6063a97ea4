"""Arithmetic on weights that are stored as logarithms, with −∞ for a weight of zero."""

import numpy as np

from numerics.arrays import Floats, Integers


def log(values: Floats) -> Floats:
    """ln, with −∞ for zero and for anything that rounding has pushed below zero."""
    with np.errstate(divide="ignore"):
        return np.log(np.maximum(values, 0.0))


def log_sum(log_weights: Floats) -> Floats:
    """ln Σ exp along the first axis. Many times as fast as SciPy's on small arrays."""
    peak = _finite(log_weights.max(axis=0, initial=-np.inf))
    return peak + log(np.exp(log_weights - peak).sum(axis=0))


def log_difference(larger: Floats, smaller: Floats) -> Floats:
    """ln(e^larger − e^smaller)."""
    return larger + log(-np.expm1(smaller - _finite(larger)))


def log_sum_by(group: Integers, log_weights: Floats, groups: int) -> Floats:
    """ln Σ exp within each group. Each has its own scale, so a tiny total keeps its digits."""
    peak = np.full(groups, -np.inf)
    np.maximum.at(peak, group, log_weights)
    peak = _finite(peak)
    totals = np.bincount(group, np.exp(log_weights - peak[group]), groups)
    return peak + log(totals.astype(float))


def relative(log_weights: Floats, axis: int | None = None) -> Floats:
    """The weights themselves, scaled so that the largest is 1. Zeros stay zeros."""
    return np.exp(log_weights - _finite(log_weights.max(axis=axis, keepdims=True)))


def _finite(peak: Floats) -> Floats:
    # Where every weight is zero, any scale will do, but −∞ − (−∞) would be NaN.
    return np.where(peak > -np.inf, peak, 0.0)
