"""Error bars from independent runs, and whether the number can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from numerics.arrays import Floats
from numerics.curved.sampler import Posterior

RUNS = 8  # enough for an error bar


class Evidence(NamedTuple):
    ln_z: float
    se: float  # NaN after one run
    trusted: bool


class Prediction(NamedTuple):
    p: Floats  # for each m
    se: Floats  # NaN after one run
    trusted: bool


def combine_evidence(runs: Sequence[Posterior]) -> Evidence:
    values = np.array([run.ln_z for run in runs])
    ln_z = float(logsumexp(values) - np.log(len(runs)))
    if len(runs) < 2:
        return Evidence(ln_z, np.nan, False)
    spread = float(values.std(ddof=1))
    return Evidence(ln_z, spread / len(runs) ** 0.5, len(runs) >= 4 and spread < 1)


def combine_predictions(runs: Sequence[Floats]) -> Prediction:
    p = np.mean(runs, axis=0)
    if len(runs) < 2:
        return Prediction(p, np.full(len(p), np.nan), False)
    se = np.std(runs, axis=0, ddof=1) / np.sqrt(len(runs))
    return Prediction(p, se, len(runs) >= 4 and bool(se.max() < 0.01))


def clear_winner(evidences: Sequence[Evidence]) -> int | None:
    """The place of the largest evidence, if the errors set it apart from every other."""
    if not evidences or not all(each.trusted for each in evidences):
        return None
    place = int(np.argmax([each.ln_z for each in evidences]))
    best = evidences[place]
    others = [*evidences[:place], *evidences[place + 1 :]]
    apart = all(best.ln_z - other.ln_z > 3 * np.hypot(best.se, other.se) for other in others)
    return place if apart else None
