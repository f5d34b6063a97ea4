"""The confusion matrix and the ROC curve of a vote.

A vote answers "positive" where the share of its voters that say so is at least the share needed.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers


class Confusion(NamedTuple):
    """The four counts, with an entry for each value of the share needed."""

    true_positives: Integers
    false_negatives: Integers
    false_positives: Integers
    true_negatives: Integers

    @property
    def true_positive_rate(self) -> Floats:
        return _share(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def false_positive_rate(self) -> Floats:
        return _share(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def error(self) -> Floats:
        return _share(self.false_positives + self.false_negatives, np.sum(self, axis=0))


def _share(part: Integers, whole: Integers) -> Floats:
    """NaN where there is nothing to take a share of."""
    return part / np.where(whole > 0, whole, np.nan)


def confusion(shares: Floats, labels: Floats, needed: Floats) -> Confusion:
    """`shares` has each example's share of positive votes, and `labels` its true class ±1."""
    positives = np.sort(shares[labels > 0])
    negatives = np.sort(shares[labels < 0])
    false_negatives = np.searchsorted(positives, needed)
    true_negatives = np.searchsorted(negatives, needed)
    return Confusion(
        true_positives=len(positives) - false_negatives,
        false_negatives=false_negatives,
        false_positives=len(negatives) - true_negatives,
        true_negatives=true_negatives,
    )


def roc_steps(shares: Floats) -> Floats:
    """The shares needed at which the answers change, from never positive to always positive."""
    return np.append(np.inf, np.unique(shares)[::-1])


def area_under_roc(shares: Floats, labels: Floats) -> float:
    """The chance that a positive example gets more votes than a negative one. A tie counts half."""
    counts = confusion(shares, labels, roc_steps(shares))
    return float(np.trapezoid(counts.true_positive_rate, counts.false_positive_rate))
