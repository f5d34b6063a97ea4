"""The sides of a cell, against linear programming."""

import numpy as np
import pytest
from scipy.optimize import linprog

from numerics.line.bounds import bounding
from numerics.line.lines import inputs_of


@pytest.mark.parametrize("count", [0, 1, 2, 3, 12, 30])
def test_a_point_bounds_the_cell_if_some_line_differs_on_it_alone(count):
    rng = np.random.default_rng(count)
    inputs = inputs_of(*rng.random((2, count)))
    weights = rng.normal(size=3) * [1, 1, 0.3]
    expected = []
    for index in range(count):
        signs = np.sign(inputs @ weights)
        signs[index] *= -1
        found = linprog([0, 0, 0], -signs[:, None] * inputs, -np.ones(count), bounds=(None, None))
        expected.append(found.success)
    assert bounding(inputs, weights).tolist() == expected
    assert bounding(np.vstack([inputs, inputs]), weights).tolist() == 2 * expected
