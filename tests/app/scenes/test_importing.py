"""Imported data are not spoilt by what was set for other data."""

from app.data.built_in_tables import built_in
from app.data.table_settings import TableData
from app.model.lab import DEFAULT, Shared
from app.model.points import Point, Points
from app.model.settings import by_name, resets_for
from app.scenes.importing import with_new_points, with_new_table
from app.scenes.navigation import scene_of

EARLIER = {"noise": 0.2, "prior": "peaked", "line.seen": 3, "real.m": [4], "real.added": [1]}
LAB = DEFAULT.edit(by_name(EARLIER))


def kept(lab):
    return {path for path in EARLIER if lab.get(path) == LAB.get(path)}


def test_new_points_reset_the_noise_the_prior_and_the_points_seen():
    points = Points((Point(0.5, 0.5, 1),))
    lab = with_new_points(LAB, points)
    assert lab.points == points
    assert scene_of(lab).edits_points
    assert kept(lab) == {"real.m", "real.added"}


def test_a_new_table_resets_the_noise_and_what_was_chosen_from_the_old_one():
    lab = with_new_table(LAB, built_in("iris"), ("setosa",), ())
    assert lab[TableData.own] == built_in("iris")
    assert lab[TableData.positive] == ("setosa",)
    assert scene_of(lab).tab.about_table
    assert kept(lab) == {"prior", "line.seen"}


def test_a_choice_among_tables_keeps_the_noise():
    assert Shared.noise not in resets_for("table")
