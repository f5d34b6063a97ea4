"""A draft's strokes and dashes lie on the curve."""

import numpy as np

from ui.plots.strokes import cut_off, dashes_of, strokes_of


def test_strokes_join_neighbours_and_leave_gaps():
    x, y = np.array([0, 1, 2, 3, 4, 5.0]), np.array([5, 6, 7, np.nan, 8, 9])
    assert strokes_of(x, y).tolist() == [[0, 5, 1, 6], [1, 6, 2, 7], [4, 8, 5, 9]]


def test_a_dash_goes_round_a_corner_and_past_a_repeated_point():
    strokes = strokes_of(np.array([0, 6, 6, 6.0]), np.array([0, 0, 0, 5.0]))
    expected = [[0, 0, 3, 0], [5, 0, 6, 0], [6, 0, 6, 2], [6, 4, 6, 5]]
    np.testing.assert_allclose(dashes_of(strokes, (3, 2)), expected, atol=1e-12)


def test_a_curve_of_no_length_has_no_dashes():
    for count in (1, 3):
        assert not len(dashes_of(strokes_of(np.ones(count), np.ones(count)), (3, 2)))


def test_strokes_are_cut_off_where_they_leave_the_reach():
    inside, outside = [1, 2, 3, 4], [20, 0, 20, 9]
    upright, slanted = [5, 0, 5, -1e5], [-30, -15, 30, 15]
    strokes = np.array([inside, upright, slanted, outside], dtype=float)
    np.testing.assert_allclose(cut_off(strokes, 10), [inside, [5, 0, 5, -10], [-10, -5, 10, 5]])
