"""Settings, points, history and Hold."""

import numpy as np
import pytest
from hypothesis import given

from app.data import table_points, tables
from app.errors import LabError
from app.model.history import History
from app.model.lab import DEFAULT, Shared
from app.model.points import Point, Points
from app.model.settings import SETTINGS, by_name
from app.scenes import runs
from app.scenes.hold import held_here, holding, released
from app.scenes.navigation import on_tab, showing
from app.scenes.registry import COMMANDS, SCENES, VIEWS, scenes_in_each_mode
from app.topics.perceptron.simulate import SIMULATE
from tests.app import labs


@given(labs.settings())
def test_every_value_survives_being_typed(values):
    for path, value in values.items():
        assert SETTINGS[path].parse(SETTINGS[path].kind.format(value)) == value


@pytest.mark.parametrize(
    ("path", "text", "value"),
    [
        ("noise", " 0,25 ", 0.25),
        ("curves.alpha", "0.1:0.3:3", (0.1, 0.2, 0.3)),
        ("curves.alpha", "0,5; 1,5", (0.5, 1.5)),
        ("curves.committee", "3, 7", (3, 7)),
        ("prior.slope", "−1,1", (-1, 1)),
        ("prior.intercept", "Normal:0.5,0.1", ("normal", 0.5, 0.1)),
        ("weights", "Cube", "cube"),
    ],
)
def test_values_as_people_type_them(path, text, value):
    assert SETTINGS[path].parse(text) == value


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("noise", "0.7"),
        ("noise", "nan"),
        ("alpha", "inf"),
        ("curves.committee", "4"),
        ("curves.alpha", "0:1:1e12"),
        ("curves.alpha", "0:nan:3"),
        ("simulation.trials", "1,000"),
        ("prior.slope", "1,-1"),
        ("prior.intercept", "normal:0.5,0"),
        ("prior.intercept", "cauchy:0,1"),
        ("data.true_line", "1"),
    ],
)
def test_a_bad_value_is_refused_with_what_is_accepted(path, text):
    with pytest.raises(LabError, match=f"accepts .*, not '{text}'"):
        SETTINGS[path].parse(text)


def test_scenes_name_only_what_exists():
    assert list(SCENES) == list(SETTINGS["view.scene"].kind.options)
    assert {view for s in scenes_in_each_mode() for view in s.views} == {*VIEWS.values()}
    assert {setting for s in SCENES.values() for setting in s.settings} <= {*SETTINGS.values()}
    assert {command.view for command in COMMANDS.values()} <= {*VIEWS.values()}


def test_noise_only_adds_flips_and_spares_points_placed_by_hand():
    points = DEFAULT.points.added(Point(0.5, 0.9, 1))
    flips = [set(points.flipped(noise)) for noise in (0, 0.1, 0.26, 0.5)]
    assert [len(each) for each in flips] == [0, 4, 10, 20]
    assert flips[1] < flips[2] < flips[3] == set(DEFAULT.points.flipped(0.5))
    assert np.flatnonzero(points.labelled(0.1)[2] != points.labelled(0)[2]).tolist() == sorted(
        flips[1]
    )


def test_feeding_is_a_shuffle_that_edits_do_not_disturb():
    order = DEFAULT.points.feeding_order(1).tolist()
    assert sorted(order) == list(range(40)) != order
    assert DEFAULT.points.added(Point(0, 0, 1)).feeding_order(1).tolist() == [40, *order]
    assert DEFAULT.points.without([39]).feeding_order(1).tolist() == [i for i in order if i != 39]
    assert set(order[:4]) != set(DEFAULT.points.flipped(0.1))


def test_only_the_layout_draws_new_points():
    lab = DEFAULT.put(Shared.points.to(DEFAULT.points.added(Point(0.1, 0.1, 1))))
    assert lab.edit(Shared.noise.to(0.2), Shared.seed.to(9)).points == lab.points
    tilted = lab.edit(by_name({"data.true_line": (0.5, 0.2)})).points
    x, y, labels = tilted.labelled(0)
    assert np.all(np.sign(y - 0.5 * x - 0.2)[:40] == labels[:40])
    assert tilted.items[40] == Point(0.1, 0.1, 1)
    with pytest.raises(LabError, match="no room"):
        lab.edit(by_name({"data.true_line": (0, 2)}))


def test_tables_are_mapped_onto_the_square_and_keep_their_units():
    points = table_points.imported(tables.extract(tables.parse_sheet("t,u,c\n10,7,1\n30,7,-1")), 1)
    assert (points.x.tolist(), points.y.tolist()) == (pytest.approx([0.05, 0.95]), [0.5, 0.5])
    assert points.x_scale.to_units(0.95) == pytest.approx(30)
    wider = table_points.pasted(points, tables.pasted_points("50\t8\t1", "1", "-1"))
    assert [wider.x_scale.to_units(x) for x in wider.x] == pytest.approx([10, 30, 50])
    assert wider.x.max() == pytest.approx(0.95)


def test_too_many_points_are_refused():
    with pytest.raises(LabError, match="5,000"):
        Points((Point(0, 0, 1),) * 5000).added(Point(0, 0, 1))


def test_a_gesture_is_one_step_of_undo():
    history = History(DEFAULT)
    for noise in (0.1, 0.2, 0.3):
        history.push(DEFAULT.edit(Shared.noise.to(noise)), "drag")
    history.end_gesture()
    history.push(DEFAULT.edit(Shared.noise.to(0.4)), "drag")
    seen = []
    for move in (history.undo, history.undo, history.undo, history.redo):
        move()
        seen.append(history.lab.noise)
    assert seen == [0.3, 0, 0, 0.3]


def test_a_paused_run_is_dropped_only_when_its_settings_change():
    paused = runs.stopped_at(DEFAULT, SIMULATE, 7)
    for change, trials in (({"axes.log_x": True}, 7), ({"noise": 0.1}, 0)):
        assert (
            SIMULATE.wanted(runs.without_outdated_pauses(paused, paused.edit(by_name(change))))
            == trials
        )


def test_each_tab_holds_its_latest_four():
    lab = holding(showing(DEFAULT, "y-density"))
    lab = on_tab(lab, "perceptron")
    for step in range(6):
        lab = holding(lab.edit(Shared.noise.to(step / 20)))
    assert [held_lab.noise for held_lab in held_here(lab)] == [0.1, 0.15, 0.2, 0.25]
    assert [held.tab for held in released(lab).held] == ["density"]
