"""Motion that explains a change, as pure functions. It is no part of the Lab, and is not exported.

A view's `motion` is given what was on show and what is on show now. If it can explain the step
between them, it returns a function from a time, between 0 and 1, to the marks to draw then.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Curve, Mark
from app.plotting.plot import Plot


class Shown(NamedTuple):
    """A Plot, and the Lab that it was drawn from."""

    lab: Lab
    plot: Plot


Frames = Callable[[float], Sequence[Mark]]
Motion = Callable[[Shown, Shown], Frames | None]


def no_motion(before: Shown, after: Shown) -> None:
    return None


def progress(time: float, start: float, end: float) -> float:
    """From 0 at the start of one phase of a motion to 1 at its end, slowly at both."""
    share = min(max((time - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def partly_drawn(curve: Curve, share: float) -> Curve:
    """The first part of a curve that is in one piece, as a pen would draw it."""
    real = np.isfinite(curve.x + curve.y)
    places = np.arange(np.count_nonzero(real))
    if not len(places):
        return curve
    reached = np.minimum(places, share * places[-1])
    x = np.interp(reached, places, curve.x[real])
    y = np.interp(reached, places, curve.y[real])
    return replace(curve, x=x, y=y)
