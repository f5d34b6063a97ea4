"""Rosenblatt's (1958) perceptron rule, with Gallant's (1990) pocket."""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples
from numerics.steps import Steps

MOST_MISTAKES = 100_000
_ROUNDING = 1e-12  # a field that should be 0 may come out as this


class Walk(NamedTuple):
    weights: Floats  # after each mistake, one to a row
    mistaken: Integers  # the example that caused it
    passes: int
    settled: bool  # whether a whole pass went by with no mistake


def rosenblatt(examples: Examples, passes: int) -> Steps[Walk]:
    """Start at w = 0, go round the examples, and add σu wherever σ w·u ≤ 0. For three weights."""
    signed = (examples.inputs * examples.labels[:, None]).tolist()
    path: list[float] = []
    mistaken: list[int] = []
    w1 = w2 = w3 = 0.0
    done = 0
    settled = False
    while done < passes and not settled and len(mistaken) < MOST_MISTAKES:
        before = len(mistaken)
        for index, (u1, u2, u3) in enumerate(signed):
            if w1 * u1 + w2 * u2 + w3 * u3 <= _ROUNDING:
                w1 = w1 + u1
                w2 = w2 + u2
                w3 = w3 + u3
                path += w1, w2, w3
                mistaken.append(index)
        done += 1
        settled = len(mistaken) == before
        yield
    return Walk(np.reshape(path, (-1, 3)), np.array(mistaken, dtype=np.int64), done, settled)


def pocketed(errors: Integers) -> Integers:
    """The steps that go into the pocket: those with fewer errors than any step before them."""
    return np.flatnonzero(np.diff(np.minimum.accumulate(errors), prepend=np.inf) < 0)


def novikoff_bound(examples: Examples, widest: Floats) -> float:
    """(R/κ)², from the direction with the largest margin κ. It is infinite if no plane fits."""
    smallest = np.min(examples.labels * (examples.inputs @ widest), initial=np.inf)
    if smallest <= _ROUNDING * np.linalg.norm(widest) or not len(examples.labels):
        return np.inf
    longest = np.vecdot(examples.inputs, examples.inputs).max()
    return float(longest * (widest @ widest) / smallest**2)
