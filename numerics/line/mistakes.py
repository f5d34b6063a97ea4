"""What counts as a mistake of a line that is given by its three weights."""

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.learners.examples import Examples
from numerics.line.lines import unit
from numerics.steps import Steps

_FIELDS_AT_ONCE = 400_000
_TOUCHING = 1e-8  # a line runs through a point whose field is smaller than this
_SHIFT = 1e-6


def is_mistake(fields: Floats, labels: Floats | Integers) -> NDArray[np.bool_]:
    """Whether each field w·u disagrees with its label. A point on the line is called negative."""
    return (fields > 0) != (labels > 0)


def lines_and_errors(weights: Floats, examples: Examples) -> Steps[tuple[Floats, Integers]]:
    """The lines as unit vectors, and the errors of each.

    A line that runs through a point is moved very slightly, so that it calls that point negative.
    Its errors then do not depend on rounding, in whatever units the line is written.
    """
    lines = unit(np.reshape(weights, (-1, 3)))
    errors = np.zeros(len(lines), np.int64)
    at_once = 1 + _FIELDS_AT_ONCE // (1 + len(examples.labels))
    for first in range(0, len(lines), at_once):
        block = slice(first, first + at_once)
        some = lines[block]
        fields = examples.inputs @ some.T  # sums are quicker across long rows than along short ones
        touching = np.any(np.abs(fields) < _TOUCHING, axis=0) & some.any(axis=1)
        some[touching, 2] -= _SHIFT
        fields[:, touching] -= _SHIFT
        errors[block] = is_mistake(fields, examples.labels[:, None]).sum(axis=0)
        yield
    return lines, errors
