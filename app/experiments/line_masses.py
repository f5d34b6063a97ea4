"""The prior mass of lines with each error count: the costly step that the line's experiments share.

It depends on neither β nor m, so it is remembered, and computed by whichever worker asks first.
"""

import threading
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from app.lab import Lab
from app.points import Points
from app.sections import LinePrior
from numerics.arrays import Floats
from numerics.line.histogram import error_masses
from numerics.steps import Steps

POINTS_AND_PRIOR = ("points", "prior.slope", "prior.intercept")


@dataclass
class _Entry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    masses: Floats | None = None


@lru_cache(maxsize=32)
def _entry(points: Points, flips: int, prior: LinePrior) -> _Entry:
    return _Entry()


def forget_masses() -> None:
    _entry.cache_clear()


def log_masses(lab: Lab, noise: float) -> Steps[Floats]:
    """As logarithms: under a narrow prior, a mass too small for a float can decide p(m)."""
    entry = _entry(lab.points, len(lab.points.flipped(noise)), lab.prior)
    while not entry.lock.acquire(timeout=0.02):
        yield
    try:
        if entry.masses is None:
            labelled = lab.points.labelled(noise)
            entry.masses = yield from error_masses(*labelled, lab.prior.distribution, log=True)
        return entry.masses
    finally:
        entry.lock.release()


def example_counts(lab: Lab) -> Floats:
    """The values of m to report: every one on a short axis, and more at the start of a long one."""
    if lab.line.m:
        return np.array(lab.line.m, dtype=float)
    largest = lab.axes.m_max
    return np.union1d(np.linspace(0, largest, 161).round(), np.geomspace(1, largest, 60).round())
