"""Points that the teacher labels, and what they teach the vote."""

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.plotting.plot import Axis, Plot
from app.scenes import set_tables
from app.scenes.tool import Pointer
from app.topics.line_learner.added_points import LINE_ADDED
from app.topics.line_learner.tools import LinePointEditor

EDITOR = LinePointEditor()
PLOT = Plot("", Axis("", 0, 1), Axis("", 0, 1), ())
LEVEL = set_tables.apply(
    DEFAULT,
    {
        "prior": "0/uniform:0,1",
        "data": {"count": 0, "true_line": [0, 0.3]},
        "line": {"beta": 20, "teacher_labels": True},
    },
)


def at(lab, y):
    return Pointer(0.5, y, lab, PLOT, lambda x, y: (40 * x, 40 * y))


def asked(*heights):
    lab = LEVEL
    for y in heights:
        lab = lab.edit(EDITOR.press(at(lab, y)))
    return lab


def test_the_teacher_labels_a_click_even_beside_an_earlier_one():
    assert [point.label for point in asked(0.9, 0.299, 0.301).points.items] == [1, -1, 1]


def test_a_question_cannot_be_moved_or_changed():
    pointer = at(asked(0.9), 0.9)
    assert EDITOR.drag(pointer, at(pointer.lab, 0.1)) is None
    assert not EDITOR.menu(pointer)
    assert not EDITOR.key(pointer, "l") and not EDITOR.key(pointer, "delete")


def test_a_level_border_lies_midway_between_the_nearest_answers():
    result = LINE_ADDED.final(asked(0.8, 0.2, 0.35))
    middles = np.array([0.5, 0.4, 0.5, 0.275])
    assert result["error"] == pytest.approx(np.abs(middles - 0.3), abs=0.015)
    assert result["vote"][1:] == pytest.approx([0.8, 0.6 / 0.8, 0.15 / 0.6], abs=0.02)
