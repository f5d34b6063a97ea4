"""The confusion matrix and the ROC curve, against counting one example at a time."""

from collections import Counter

import numpy as np
import pytest

from numerics.tables.confusion import area_under_roc, confusion, roc_steps


@pytest.mark.parametrize("seed", range(5))
def test_the_counts_and_the_area_equal_a_count_by_hand(seed):
    rng = np.random.default_rng(seed)
    labels = np.where(rng.random(60) < 0.3, 1.0, -1.0)
    shares = rng.binomial(8, 0.5 + 0.2 * labels) / 8  # with many ties
    needed = np.array([*roc_steps(shares), 0, 0.3, 1])
    counts = confusion(shares, labels, needed)
    for place, least in enumerate(needed):
        seen = Counter(zip(labels > 0, shares >= least, strict=True))
        expected = [seen[True, True], seen[True, False], seen[False, True], seen[False, False]]
        assert [count[place] for count in counts] == expected
        assert counts.true_positive_rate[place] == expected[0] / sum(expected[:2])
        assert counts.false_positive_rate[place] == expected[2] / sum(expected[2:])
        assert counts.error[place] == (expected[1] + expected[2]) / 60
    wins = [(p > n) + (p == n) / 2 for p in shares[labels > 0] for n in shares[labels < 0]]
    assert area_under_roc(shares, labels) == pytest.approx(np.mean(wins))


def test_a_class_with_no_examples_has_no_rate():
    counts = confusion(np.array([0.2, 0.9]), np.ones(2), np.array([0.5]))
    assert counts.true_positive_rate == 0.5
    assert np.isnan(counts.false_positive_rate)
