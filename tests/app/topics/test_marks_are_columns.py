"""What a view draws is what it exports."""

import pytest

from app.plotting.columns import drawn_columns
from app.plotting.marks import Curve, Dots
from app.scenes.learners import RULES, voters
from app.scenes.registry import scenes_in_each_mode
from tests.app.topics import (
    curved_borders_marks,
    line_marks,
    network_marks,
    perceptron_marks,
    real_marks,
    too_simple_marks,
)
from tests.app.topics.shown import Shown

CASES = [
    *curved_borders_marks.CASES,
    *perceptron_marks.CASES,
    *line_marks.CASES,
    *real_marks.CASES,
    *too_simple_marks.CASES,
    *network_marks.CASES,
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_every_mark_is_its_column(case):
    shown = Shown(case.view, case.changes, case.run)
    case.check(shown)
    assert shown.unchecked == []
    shown.is_drawn_in(drawn_columns(shown.plot))


def test_every_view_of_every_scene_has_a_case():
    views = {view.name for scene in scenes_in_each_mode() for view in scene.views}
    assert views == {case.view for case in CASES}


@pytest.mark.parametrize(
    "view", ["learning-curves", "committee", "rules", "real-data", "real-claim"]
)
def test_a_learners_marks_have_its_colour_and_its_name(view):
    """The cases find a mark by the learner's key, and a reader finds it by these."""
    learners = {learner.key: learner for learner in (*voters([3, 7]), *RULES.values())}
    marks = [mark for mark in Shown(view).plot.visible if mark.name in learners]
    assert {type(mark) for mark in marks} == ({Dots} if view == "real-data" else {Curve, Dots})
    for mark in marks:
        assert mark.colour == learners[mark.name].colour
        assert mark.label in ("", learners[mark.name].label)
