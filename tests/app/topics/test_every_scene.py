"""What holds for every scene, in each of its modes."""

import pytest

from app import cli
from app.cli.reproduce import arguments_for
from app.model.lab import DEFAULT
from app.model.settings import Part
from app.plotting import export
from app.scenes import runs
from app.scenes.navigation import home_of, scene_of, showing, showing_view, visible_views, with_plot
from app.scenes.registry import SCENES, VIEWS
from app.scenes.render import render
from tests.app.topics.scenes import COMPUTED, drawn, every_scene, opened, picture

# These show small copies of one picture.
WITH_COPIES = {"line-vote"}


@every_scene
def test_a_scene_opens_on_two_plots_and_four_values_at_most(scene):
    plots = drawn(opened(scene))
    assert len(plots) <= 2 or scene.name in WITH_COPIES
    assert sum(len(plot.values) for plot in plots) <= 4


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


@every_scene
def test_a_copied_command_draws_each_plot_as_it_is_shown(scene, tmp_path, monkeypatch):
    exported = []
    monkeypatch.setattr(export, "encode", lambda plot, kind: exported.append(plot) or b"")
    monkeypatch.chdir(tmp_path)
    for view in scene.views:
        lab = with_plot(opened(scene), view, shown=True)
        words = arguments_for(view.name, lab)
        assert cli.main(words) == 0
        assert picture(exported.pop()) == picture(render(view.name, lab, COMPUTED)), words
