"""The user's own line, without a window."""

from fractions import Fraction

import numpy as np
import pytest

from app.errors import LabError
from app.model.lab import DEFAULT, Shared
from app.model.points import Point, Points
from app.topics.line_learner.own_line import OWN_LINE, SWAP_SIDES, OwnLine


def mistakes(lab):
    return OWN_LINE.final(lab)["mistakes"][0]


def counted_exactly(handles, points):
    """In fractions: a point is positive if the way from handle to handle to point turns left."""
    x1, y1, x2, y2 = handles
    return sum(
        ((x2 - x1) * (y - y1) > (y2 - y1) * (x - x1)) != (label > 0) for x, y, label in points
    )


def test_the_mistakes_are_those_of_exact_arithmetic_even_on_the_line():
    rng = np.random.default_rng(1)
    tenths = [Fraction(each, 10) for each in range(11)]
    grid = [(x, y, int(rng.choice([1, -1]))) for x in tenths for y in tenths]
    points = Points(tuple(Point(float(x), float(y), label) for x, y, label in grid))
    for _ in range(100):
        first, second = rng.choice(len(grid), 2, replace=False)
        handles = *grid[first][:2], *grid[second][:2]
        lab = DEFAULT.put(Shared.points.to(points), OwnLine.own.to(tuple(map(float, handles))))
        assert mistakes(lab) == counted_exactly(handles, grid)


def test_the_true_line_errs_on_the_flipped_labels_and_with_its_sides_swapped_on_the_rest():
    lab = DEFAULT.edit(OwnLine.own.to((0, 0.2, 1, 0.8)), Shared.noise.to(0.2))
    assert mistakes(lab) == 8
    assert mistakes(lab.edit(SWAP_SIDES.changes(lab))) == 32


@pytest.mark.parametrize("text", ["0.5,0.5,0.5,0.5", "0,0,1,2", "0,0,1", "0,0,1,nan"])
def test_handles_that_give_no_line_in_the_square_are_refused(text):
    with pytest.raises(LabError, match="two different places"):
        OwnLine.own.parse(text)
