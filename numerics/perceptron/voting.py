"""The errors of Gibbs, a committee and Bayes, from the votes of sampled students.

All three depend only on the share p of the posterior that is wrong on an input. Gibbs errs with
probability p, a committee when most of its n members do, and Bayes when p > ½.
"""

from typing import NamedTuple

import numpy as np
import scipy

from numerics.arrays import Floats, Integers


def count_wrong(students: Floats, inputs: Floats, labels: Floats) -> Integers:
    """For each group of students and each input, how many contradict the label."""
    # Single precision is twice as fast, and still exact for ±1 weights on ±1 inputs.
    fields = students.astype(np.float32) @ inputs.astype(np.float32).T
    positive = np.sum(fields > 0, axis=1, dtype=np.int32).astype(np.int64)
    return np.where(labels > 0, students.shape[1] - positive, positive)


class Votes(NamedTuple):
    """The distribution of p over the test inputs."""

    wrong_share: Floats
    mass: Floats

    @classmethod
    def of(cls, wrong: Integers, group_size: int) -> "Votes":
        """From the counts of wrong students in two independent groups.

        An error estimated from K students is too high by about c/K, with c unknown. One group alone
        has twice that bias, so 2·(both groups) − (one group) has none to first order. This is
        Quenouille's jackknife (1949). Some masses come out negative.
        """
        size = 2 * group_size
        both = np.bincount(wrong.sum(axis=0), minlength=size + 1) / wrong.shape[1]
        one = np.bincount(2 * wrong.ravel(), minlength=size + 1) / wrong.size
        return cls(np.arange(size + 1) / size, 2 * both - one)

    def gibbs_error(self) -> float:
        return float(self.mass @ self.wrong_share)

    def committee_error(self, size: int) -> float:
        majority = (size + 1) / 2
        # The chance that a Binomial(n, p) count reaches the majority.
        return float(self.mass @ scipy.special.betainc(majority, majority, self.wrong_share))

    def bayes_error(self) -> float:
        return float(self.mass @ np.heaviside(self.wrong_share - 0.5, 0.5))


def bounded_errors(means: Floats, standard_errors: Floats) -> tuple[Floats, Floats]:
    """Mean error rates within [0, 1], and standard errors no larger than such a rate can have.

    The jackknife of a nearly tied vote ranges from −½ to 1½, so a mean of few trials can overshoot.
    """
    return np.clip(means, 0, 1), np.minimum(standard_errors, 0.5)
