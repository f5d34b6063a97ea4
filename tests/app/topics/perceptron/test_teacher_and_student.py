"""The tool of the circle, without a window."""

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.scenes.render import render
from app.scenes.tool import Pointer
from app.topics.perceptron.small_perceptron import CIRCLE
from app.topics.perceptron.teacher_and_student import VIEW


def pointer(x, y, lab=DEFAULT):
    return Pointer(x, y, lab, render(VIEW.name, lab), lambda x, y: (x, y))


def test_the_cursor_offers_a_drag_only_where_there_is_an_arrow():
    on_teacher = pointer(*DEFAULT[CIRCLE.teacher])
    elsewhere = pointer(-0.5, -0.5)
    assert VIEW.tool.hover(on_teacher).cursor == "grab"
    assert VIEW.tool.hover(elsewhere).cursor == "cross"
    assert VIEW.tool.drag(elsewhere, on_teacher) is None


def test_an_arrow_dragged_out_of_the_picture_stays_in_it():
    changes = VIEW.tool.drag(pointer(*DEFAULT[CIRCLE.teacher]), pointer(-9, 0))
    assert changes[CIRCLE.teacher] == pytest.approx((-1.05, 0))


def test_a_click_adds_an_example_only_in_the_circle():
    lab = DEFAULT.edit(VIEW.tool.click(pointer(-0.5, -0.5)))
    assert CIRCLE.training(lab).inputs[-1] == pytest.approx([-0.5, -0.5])
    assert not VIEW.tool.click(pointer(-1, -1))


def test_each_handle_is_a_stop_even_where_one_arrow_lies_on_the_other():
    lab = DEFAULT.edit(CIRCLE.move_student(DEFAULT, 1.15 * np.array(DEFAULT[CIRCLE.teacher])))
    student, teacher, *_ = (pointer(*stop, lab) for stop in VIEW.tool.stops(pointer(0, 0, lab)))
    assert list(VIEW.tool.drag(student, pointer(-1, 0))) == [CIRCLE.student]
    assert list(VIEW.tool.drag(teacher, pointer(-1, 0))) == [CIRCLE.teacher]


def test_the_other_stops_are_mistakes():
    for stop in VIEW.tool.stops(pointer(0, 0))[2:]:
        assert CIRCLE.training(DEFAULT.edit(VIEW.tool.click(pointer(*stop)))).just_corrected
