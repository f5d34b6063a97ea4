"""What holds for every scene, in each of its modes."""

import pytest

from app.model.lab import DEFAULT
from app.model.settings import Part
from app.scenes import runs
from app.scenes.navigation import home_of, scene_of, showing, showing_view, visible_views
from app.scenes.registry import SCENES, VIEWS
from tests.app.topics.scenes import drawn, every_scene, opened

# These show small copies of one picture.
WITH_COPIES = {"line-vote"}


@every_scene
def test_a_scene_opens_on_two_plots_and_four_values_at_most(scene):
    plots = drawn(opened(scene))
    assert len(plots) <= 2 or scene.name in WITH_COPIES
    assert sum(len(plot.values) for plot in plots) <= 4


@every_scene
def test_coloured_words_are_in_the_text(scene):
    for plot in drawn(opened(scene)):
        assert [w for w in plot.coloured_words if w not in f"{plot.caption} {plot.hint}"] == []


@every_scene
def test_entering_a_scene_changes_nothing_that_is_taught(scene):
    lab = runs.on_arrival(DEFAULT, showing(DEFAULT, scene.name, scene.mode_name))
    assert scene_of(lab) is scene
    assert lab.part(Part.SUBJECT) == DEFAULT


def test_each_scene_has_a_title_and_a_question_of_its_own():
    assert len({scene.title for scene in SCENES.values()}) == len(SCENES)
    assert len({scene.question for scene in SCENES.values()}) == len(SCENES)
    assert all(scene.question.endswith("?") for scene in SCENES.values())


@pytest.mark.parametrize("view", VIEWS.values(), ids=str)
def test_every_view_can_be_brought_on_show(view):
    lab = showing_view(DEFAULT, view)
    assert scene_of(lab) is home_of(view)
    assert view in visible_views(lab)
