"""Labs and lessons that name a scene of release 2 open on the plots that it showed.

tests/data/release-2/plots.json lists those plots, as that release gave them. It counted the table
of points among them.
"""

import json
import re
from pathlib import Path

import pytest

from app import RESOURCES, cli, lessons
from app.files import labfile
from app.model.lab import DEFAULT
from app.scenes import set_tables
from app.scenes.navigation import on_tab, scene_of, showing, table_is_open, visible_views
from app.scenes.registry import SCENES
from tests.paths import DATA
from tests.release import upgrade

RECORD = json.loads((DATA / "release-2" / "plots.json").read_text(encoding="utf-8"))
PLOTS = {scene: names.split() for scene, names in RECORD["scenes"].items()}
SAVED = json.loads((DATA / "release-2" / "by-hand.plab").read_text(encoding="utf-8"))
every_old_scene = pytest.mark.parametrize("scene", PLOTS)


def on_show(lab):
    return [view.name for view in visible_views(lab)] + ["table"] * table_is_open(lab)


def saved_lab(**view):
    """A lab as release 2 saved it, which also holds a copy of itself."""
    settings = {f"view.{name}": value for name, value in view.items()}
    part = {"settings": settings, "points": SAVED["points"]}
    document = {**SAVED, **part, "held": [{"tab": scene_of(DEFAULT).tab.name, **part}]}
    return labfile.loads(json.dumps(document).encode(), "old.plab")


def old_steps(tmp_path, *steps, version=2):
    path = tmp_path / "old.toml"
    path.write_text(f"version = {version}\n" + "".join(f"[[step]]\n{each}\n" for each in steps))
    return lessons.load(path).steps


def test_all_scenes_are_recorded():
    assert len(PLOTS) == 36


@every_old_scene
def test_a_saved_lab_and_its_held_lab_open_on_the_same_plots(scene):
    lab = saved_lab(scene=scene)
    assert on_show(lab) == on_show(lab.held[0].lab) == PLOTS[scene]
    assert labfile.loads(labfile.dumps(lab), "new.plab") == lab


@every_old_scene
def test_a_choice_among_its_plots_is_kept(scene):
    plots = [name for name in PLOTS[scene] if name != "table"]
    for name in plots:
        assert on_show(saved_lab(scene=scene, enlarged=[name])) == [name]
    assert on_show(saved_lab(scene=scene, plots=plots[::-1])) == plots[::-1]


@every_old_scene
def test_names_that_the_old_scene_ignored_are_still_ignored(scene):
    others = [name for names in PLOTS.values() for name in names if name not in PLOTS[scene]]
    assert on_show(saved_lab(scene=scene, plots=others, enlarged=others)) == PLOTS[scene]


@every_old_scene
def test_another_tab_is_as_it_was_left(scene):
    tab = scene_of(saved_lab(scene=scene)).tab
    elsewhere = "real-pad" if tab is SCENES["teacher"].tab else "teacher"
    lab = on_tab(saved_lab(scene=elsewhere, scenes=[scene]), tab.name)
    assert on_show(lab) == [name for name in PLOTS[scene] if name != "table"]


@every_old_scene
def test_a_lesson_opens_on_the_same_plots(tmp_path, scene):
    first = PLOTS[scene][0]
    named, limited, widened, embedded = old_steps(
        tmp_path,
        f'set = {{ view.scene = "globe" }}\nreveal = {{ view.scene = "{scene}" }}',
        f'continue = true\nplots = ["{first}"]',
        "continue = true\nreveal = { view.plots = [] }",
        f'lab = {{ "view.scene" = "{scene}" }}',
    )
    assert on_show(named.question) == PLOTS["globe"]
    assert on_show(limited.question) == on_show(widened.question) == [first]
    assert on_show(named.answer) == on_show(widened.answer) == PLOTS[scene]
    assert on_show(embedded.question) == PLOTS[scene] and embedded.covered
    (oldest,) = old_steps(tmp_path, f'set = {{ view.scene = "{scene}" }}', version=1)
    assert on_show(oldest.question) == PLOTS[scene]


@pytest.mark.parametrize("name", RECORD["lessons"])
def test_each_step_of_release_2s_own_lessons_shows_its_plots_and_controls(name):
    steps = lessons.load(RESOURCES / "lessons-2" / name).steps
    shown = [" ".join(on_show(lab)) for step in steps for lab in (step.question, step.answer)]
    assert shown == RECORD["lessons"][name].split(" / ")
    assert [notice for step in steps for notice in step.notices if "among its" in notice] == []


@pytest.mark.parametrize("scene", upgrade.MERGED_SCENES)
def test_the_changelog_and_the_command_line_give_a_merged_scenes_new_settings(capsys, scene):
    settings = upgrade.MERGED_SCENES[scene]
    texts = dict(each.split("=") for each in settings.split())
    assert on_show(set_tables.apply(DEFAULT, texts)) == PLOTS[scene]
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.search(rf"^\| `{scene}` \|.*\| `{re.escape(settings)}` \|$", changelog, re.MULTILINE)
    if scene not in SCENES:
        assert cli.main(["plot", "teacher", "--set", f"view.scene={scene}"]) == 2
        assert " ".join(f"--set {each}" for each in settings.split()) in capsys.readouterr().err


def test_every_other_scene_has_kept_its_name_and_its_plots():
    for scene in PLOTS.keys() - upgrade.MERGED_SCENES.keys():
        assert on_show(showing(DEFAULT, scene)) == PLOTS[scene]
