"""Modes, further plots, and what a tab remembers."""

from app.model.lab import DEFAULT
from app.scenes import runs, scene_export, set_tables
from app.scenes.navigation import (
    Navigation,
    layout_of,
    on_tab,
    scene_of,
    showing,
    visible_views,
    with_mode,
    with_plot,
)
from app.scenes.registry import VIEWS

THREE_WEIGHTS = showing(DEFAULT, "version-space", "three")
POINTS = showing(DEFAULT, "points-and-lines")


def names(lab):
    return [view.name for view in visible_views(lab)]


def test_a_mode_has_its_own_plots_and_the_first_is_stored_as_the_default():
    assert names(THREE_WEIGHTS) == ["globe", "globe-errors"]
    assert with_mode(THREE_WEIGHTS, "two") == showing(DEFAULT, "version-space")


def test_a_set_table_that_names_a_scene_opens_its_first_mode():
    again = set_tables.apply(THREE_WEIGHTS, {"view.scene": "version-space"})
    assert scene_of(again).mode_name == "two"
    assert scene_of(set_tables.apply(THREE_WEIGHTS, {"noise": 0.1})).mode_name == "three"


def test_a_plot_can_be_added_and_taken_away_but_the_last_one_stays():
    lab = with_plot(POINTS, VIEWS["line-curves"], shown=True)
    assert names(lab) == ["line-points", "line-plane", "line-curves"]
    assert with_plot(lab, VIEWS["line-curves"], shown=False) == POINTS
    for view in visible_views(lab):
        lab = with_plot(lab, view, shown=False)
    assert names(lab) == ["line-curves"]


def test_five_plots_fill_two_rows():
    five = tuple(view.name for view in scene_of(POINTS).views[:5])
    grid = layout_of(POINTS.put(Navigation.plots.to(five))).grid
    assert [[five.index(view.name) for view in row] for row in grid] == [[0, 1, 2], [3, 4, 2]]


def test_a_tab_remembers_its_mode_and_plots_but_not_the_limits_of_a_step():
    def away_and_back(lab):
        return on_tab(on_tab(lab, "real"), "perceptron")

    lab = with_plot(THREE_WEIGHTS, VIEWS["globe-errors"], shown=False)
    assert names(away_and_back(lab)) == ["globe"]
    in_step = lab.put(Navigation.controls.to(("none",)))
    assert names(away_and_back(in_step)) == ["globe", "globe-errors"]


def test_a_run_belongs_only_to_the_plots_that_show_it():
    lab = showing(DEFAULT, "overlap")
    run = runs.run_of(lab)
    assert runs.draws_run(VIEWS["overlaps"], run, lab)
    assert not runs.draws_run(VIEWS["free-entropy"], run, lab)
    assert scene_export.plays(lab)
    assert not scene_export.plays(with_plot(lab, VIEWS["overlaps"], shown=False))


def test_a_plot_is_animated_in_the_scene_that_can_play_it():
    lab = scene_export.playing(VIEWS["line-histogram"], DEFAULT)
    assert names(lab) == ["line-histogram"]
    assert scene_of(lab).timeline.position.path == "line.seen"
