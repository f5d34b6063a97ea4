"""The Line learner's tools, without a window."""

import pytest

from app.data.seen_points import SeenPoints
from app.model.lab import DEFAULT, Shared
from app.model.layouts import Data
from app.model.points import Point, Points
from app.plotting.marks import Curve, floats
from app.plotting.plot import Axis, Plot
from app.scenes.tool import Pointer, Tool
from app.topics.line_learner.prior import UNIFORM, LinePrior
from app.topics.line_learner.tools import LinePicker, LinePointEditor

EDITOR = LinePointEditor()
UNIT = Axis("", 0, 1)
PLOT = Plot("", UNIT, UNIT, (Curve("truth", "ink", floats(0, 1), floats(0.5, 0.5)),))
LAB = DEFAULT.put(
    Data.true_line.to((0.0, 0.5)),
    LinePrior.prior.to(UNIFORM),
    Shared.points.to(Points((Point(0.2, 0.9, 1), Point(0.6, 0.8, -1)))),
)


def at(x, y, lab=LAB, height=40):
    return Pointer(x, y, lab, PLOT, lambda x, y: (40 * x, height * y))


def test_a_click_on_the_true_line_adds_a_point_only_at_its_end():
    pointer = at(0.4, 0.505)
    assert not EDITOR.press(pointer)
    assert LAB.edit(EDITOR.click(pointer)).points.items[-1] == Point(0.4, 0.505, 1)
    zoomed = at(0.4, 0.505, height=400)
    assert EDITOR.press(zoomed) and not EDITOR.click(zoomed)


@pytest.mark.parametrize(("x", "line"), [(0.2, (-0.25, 0.75)), (0.5, (0, 0.7)), (0.8, (0.25, 0.5))])
def test_the_true_line_slides_at_its_middle_and_turns_at_its_ends(x, line):
    assert EDITOR.drag(at(x, 0.5), at(x, 0.7))[Data.true_line] == line


def test_the_picker_counts_errors_on_the_points_that_its_scene_uses():
    pointer = at(0, 0.5, LAB.put(SeenPoints.seen.to(1)))
    assert LinePicker(seen_only=True).hover(pointer).text.endswith("0 mistakes")
    hover = LinePicker(seen_only=False).hover(pointer)
    assert hover.text.endswith("1 mistake")
    _, crosses = hover.elsewhere(PLOT, EDITOR)
    assert crosses.x.tolist() == [0.6]
    assert not hover.elsewhere(PLOT, Tool())


def test_the_handles_of_a_steep_true_line_lie_in_the_square_and_the_keys_reach_them():
    lab = LAB.put(Data.true_line.to((4.0, -2.0)))
    low, middle, high = EDITOR.stops(at(0, 0, lab))[:3]
    assert [low[1], middle[1], high[1]] == pytest.approx([1 / 6, 1 / 2, 5 / 6])
    assert not EDITOR.press(at(*middle, lab)) and not EDITOR.click(at(*middle, lab))
    assert EDITOR.drag(at(*middle, lab), at(middle[0], 0.6, lab))[Data.true_line] == (4, -1.9)
    assert EDITOR.drag(at(*high, lab), at(1, 1, lab))[Data.true_line] == (2, -1)
