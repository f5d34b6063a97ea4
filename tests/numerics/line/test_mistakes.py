import numpy as np

from numerics.line.mistakes import is_mistake


def test_a_point_on_the_line_is_called_negative():
    fields = np.array([1.0, 0.0, -1.0])
    assert is_mistake(fields, np.ones(3)).tolist() == [False, True, True]
    assert is_mistake(fields, -np.ones(3)).tolist() == [True, False, False]
