"""Error bars from independent runs, and whether the number can be trusted."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.curved.sampler import Posterior

RUNS = 8  # enough for an error bar

_FEWEST_RUNS = 4
_WIDEST_SPREAD = 0.7  # of ln Z from run to run
_LARGEST_SE_OF_P = 0.01

# One mistake fewer multiplies a student's weight by e^(2β), so rare fits count for more as β grows.
_BETA_NEEDING_SAME_FIT = 1.5
_BETA_NEEDING_PERFECT_FIT = 4.0


class Evidence(NamedTuple):
    ln_z: float
    se: float  # NaN after one run
    trusted: bool


class Prediction(NamedTuple):
    p: Floats  # for each m
    se: Floats  # NaN after one run
    trusted: bool


def combine_evidence(runs: Sequence[Posterior]) -> Evidence:
    """The logarithm of the runs' mean Z. The mean of their ln Z would be too low."""
    values = np.array([run.ln_z for run in runs])
    ln_z = float(scipy.special.logsumexp(values) - math.log(len(runs)))
    if len(runs) < 2 or np.isinf(values).any():
        return Evidence(ln_z, math.nan, trusted=False)

    # Z is roughly log-normal. With a wide spread, one run makes up the mean, and more do not help.
    spread = float(values.std(ddof=1))
    variance_of_z = math.expm1(min(spread, 10) ** 2)
    se = min(spread, math.sqrt(variance_of_z / len(runs)))
    runs_agree = len(runs) >= _FEWEST_RUNS and spread <= _WIDEST_SPREAD
    return Evidence(ln_z, se, trusted=runs_agree and not _may_miss_best_fit(runs))


def _may_miss_best_fit(runs: Sequence[Posterior]) -> bool:
    """Whether a better fit, too rare for any run to meet, could outweigh all that they found."""
    fewest_errors = {int(run.errors.min()) for run in runs}
    beta = runs[0].beta
    if beta > _BETA_NEEDING_PERFECT_FIT:
        return fewest_errors != {0}
    return beta > _BETA_NEEDING_SAME_FIT and len(fewest_errors) > 1


def combine_predictions(runs: Sequence[Floats]) -> Prediction:
    p = np.mean(runs, axis=0)
    if len(runs) < 2:
        return Prediction(p, np.full(len(p), np.nan), trusted=False)
    se = np.std(runs, axis=0, ddof=1) / np.sqrt(len(runs))
    trusted = len(runs) >= _FEWEST_RUNS and bool(np.all(se < _LARGEST_SE_OF_P))
    return Prediction(p, se, trusted)


def clear_winner(evidences: Sequence[Evidence]) -> int | None:
    """The place of the largest evidence, if the errors set it apart from every other."""
    if not evidences or not all(each.trusted for each in evidences):
        return None
    place = int(np.argmax([each.ln_z for each in evidences]))
    best = evidences[place]
    others = [*evidences[:place], *evidences[place + 1 :]]
    apart = all(best.ln_z - other.ln_z > 3 * np.hypot(best.se, other.se) for other in others)
    return place if apart else None
