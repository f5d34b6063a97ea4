"""Whether the trials in which the sampler failed could have moved a mean past its error bar.

Such trials stay in the mean. They are the hard tasks, so leaving them out would bias it too.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats
from numerics.tally import Tally

# With a larger share of failures, those that passed the check are in doubt as well.
MAX_FAILED_SHARE = 0.2
# How far the failed trials' true mean may lie from the others', in deviations of one trial.
_DEVIATIONS = 3


class Failures(NamedTuple):
    share: Floats  # of the trials at each case
    harmless: Floats  # 1 or 0

    def columns(self, rows_each: int = 1) -> dict[str, Floats]:
        share, harmless = (np.repeat(values, rows_each) for values in self)
        return {"failed_share": share, "mixed": harmless}


def record(sampled: Floats, mixed: bool) -> Floats:
    """The numbers that a trial appends to its row, so that `judge` can weigh its failures.

    They are the values that came from the sampler, the same again but 0 unless it failed, and then
    1 if it failed.
    """
    return np.concatenate([sampled, sampled * (not mixed), [not mixed]])


def record_width(values: int) -> int:
    return 2 * values + 1


def judge(tally: Tally, values: int) -> Failures:
    """Whether the failures matter. Each row must end with the `record` of this many values."""
    start = -record_width(values)
    means, from_failed, share = np.split(tally.means[:, start:], [values, 2 * values], axis=1)
    errors = tally.standard_errors[:, start : start + values]
    # How far the failed trials have pulled the mean, and how far their true values might.
    pulled = np.abs(from_failed - share * means) / (1 - np.minimum(share, MAX_FAILED_SHARE))
    unknown = share * _DEVIATIONS * errors * np.sqrt(tally.counts[:, None])
    harmful = (share > MAX_FAILED_SHARE) | (pulled + unknown > errors + 1e-12)
    return Failures(share[:, 0], np.where(harmful.any(axis=1), 0, 1))
