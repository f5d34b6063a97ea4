"""The plain point editor, without a window."""

import math

from app.model.lab import DEFAULT, Shared
from app.model.points import Point, Points
from app.plotting.plot import Plot
from app.plotting.points import point_marks, square_axes
from app.scenes.point_editor import PointEditor
from app.scenes.tool import Pointer

EDITOR = PointEditor()
FIRST = Point(0.2, 0.7, 1)
SECOND = Point(0.6, 0.3, -1)
LAB = DEFAULT.put(Shared.points.to(Points((FIRST, SECOND))))


def at(x, y, lab=LAB, ems=40, **options):
    """A pointer over a square that is `ems` wide on the screen."""
    plot = Plot("", *square_axes(lab), tuple(point_marks(lab)))
    return Pointer(x, y, lab, plot, lambda x, y: (ems * x, ems * y), **options)


def after(changes):
    return LAB.edit(changes).points.items


def test_a_press_adds_a_point_and_a_drag_carries_it_on():
    start = at(0.9, 0.9, secondary=True)
    pressed = LAB.edit(EDITOR.press(start))
    assert pressed.points.items == (FIRST, SECOND, Point(0.9, 0.9, -1))
    assert after(EDITOR.drag(start, at(0.6, 0.3, pressed))) == (FIRST, SECOND, Point(0.6, 0.3, -1))


def test_nothing_is_dragged_if_the_new_point_was_refused():
    assert EDITOR.drag(at(0.9, 0.9), at(0.5, 0.5)) is None


def test_the_reach_is_measured_on_the_screen():
    assert after(EDITOR.press(at(0.21, 0.7))) == (FIRST, SECOND)
    assert len(after(EDITOR.press(at(0.21, 0.7, ems=400)))) == 3


def test_the_menu_and_the_keys_do_the_same():
    pointer = at(0.6, 0.3)
    relabel, delete = EDITOR.menu(pointer)
    assert after(relabel.changes) == (FIRST, Point(0.6, 0.3, 1))
    assert after(delete.changes) == (FIRST,)
    for item in (relabel, delete):
        assert EDITOR.key(pointer, item.key) == item.changes
    assert not EDITOR.menu(at(0.9, 0.9))
    assert not EDITOR.key(at(math.nan, math.nan), "delete")
