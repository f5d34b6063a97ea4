"""The scene A hidden layer and its command, without a window."""

import csv
import io

import numpy as np
import pytest
from PIL import Image

from app import cli
from app.model.lab import DEFAULT, Shared
from app.model.layouts import Data
from app.model.points import Point, Points
from app.plotting.marks import Curve
from app.running.experiment import Computed
from app.scenes.render import render
from app.topics.beyond_a_line.a_hidden_layer import (
    LOSS_MODE,
    NETWORK_MODE,
    NEW_START,
    SCENE,
    TWO_UNITS_MODE,
)
from app.topics.beyond_a_line.hidden_units import numbers_in
from app.topics.beyond_a_line.network_training import HIDDEN_LAYER, HiddenLayer
from numerics.line.lines import inputs_of

VIEWS = sorted({view.name for scene in SCENE.in_each_mode for view in scene.views})
AWKWARD = {
    "none": [],
    "one": [(0.5, 0.5, 1)],
    "one class": [(0.1, 0.2, -1), (0.9, 0.4, -1)],
    "repeated": [(0.0, 0.0, 1)] * 5 + [(1.0, 1.0, -1)] * 5,
    "one place in both classes": [(0.3, 0.3, 1), (0.3, 0.3, -1)],
}


def example(mode):
    return DEFAULT.edit(mode.controls.actions[0].changes(DEFAULT))


def plots(lab):
    computed = Computed()
    return {name: render(name, lab, computed) for name in VIEWS}


def test_three_units_fence_in_the_ring_and_two_do_not():
    lab = example(NETWORK_MODE)
    assert render("hidden-square", lab).title == "It fits every training point"
    assert "stuck" in render("hidden-square", lab.edit(HiddenLayer.units.to(2))).title


def test_long_training_raises_the_test_error_and_a_penalty_cures_that():
    lab = example(LOSS_MODE)
    free = HIDDEN_LAYER.final(lab)
    penalised = HIDDEN_LAYER.final(lab.edit(HiddenLayer.penalty.to(0.1)))
    assert free["test"][-1] > max(free["test"][100], penalised["test"][-1]) + 0.05


def test_new_starts_stick_or_succeed_and_the_plane_agrees_with_the_square():
    lab = example(TWO_UNITS_MODE)
    outcomes = []
    for _ in range(3):
        plane = render("two-units-plane", lab)
        line = next(m for m in plane.marks if m.name == "network" and isinstance(m, Curve))
        x, y = plane.columns["unit_1"], plane.columns["unit_2"]
        sides = np.diff(line.x[:2]) * (y - line.y[0]) - np.diff(line.y[:2]) * (x - line.x[0])
        is_parted = len(set(np.sign(sides) * plane.columns["label"])) == 1
        outcomes.append((is_parted, "stuck" in render("two-units", lab).title))
        lab = lab.edit(NEW_START.changes(lab))
    assert outcomes == [(True, False), (True, False), (False, True)]


def test_the_network_never_sees_a_test_label():
    lab = example(LOSS_MODE).edit(HiddenLayer.steps.to(50))
    before = HIDDEN_LAYER.final(lab)

    def after_relabelling(index):
        return HIDDEN_LAYER.final(lab.put(Shared.points.to(lab.points.relabelled(index)))).history

    assert np.array_equal(after_relabelling(before.test[0]), before.history)
    assert not np.array_equal(after_relabelling(before.train[0]), before.history)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points_are_drawn(name):
    points = Points(tuple(Point(*each) for each in AWKWARD[name]))
    square = plots(DEFAULT.edit(Shared.points.to(points), HiddenLayer.m.to(30)))["hidden-square"]
    assert ("no points" in square.notice) == (name == "none")
    assert ("second class" in square.caption) == (name in ("one", "one class"))
    if name in ("none", "one", "one class"):
        assert "curved border" not in square.caption
    if points:
        wrong = int(name == "one place in both classes")
        assert dict(square.values)["Training mistakes"] == f"{wrong} of {len(points)}"


@pytest.mark.parametrize(("penalty", "words"), [(0, "jumps about"), (1000, "diverged")])
def test_too_high_a_rate_is_named_and_its_offer_cures_it(penalty, words):
    lab = example(NETWORK_MODE).edit(HiddenLayer.rate.to(1000), HiddenLayer.penalty.to(penalty))
    square = plots(lab)["hidden-square"]
    assert words in square.notice
    assert not render("hidden-square", lab.edit(square.offer.changes)).notice


def test_past_the_limit_a_sample_is_offered():
    lab = DEFAULT.edit(Data.count.to(2001), HiddenLayer.steps.to(5))
    offer = plots(lab)["hidden-square"].offer
    assert dict(render("hidden-square", lab.edit(offer.changes)).values)["Step"] == "5"


def test_the_command(capsys):
    words = ["run", "hidden-layer", "--layout", "xor", "--hidden", "8", "--steps", "300"]
    assert cli.main(words) == 0
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert header == ["step", "loss", "train", "test", "units", "weights", "units_if_fits"]
    assert [row[0] for row in rows] == [str(step) for step in range(301)]
    assert rows[-1][2:] == ["0", "", "8", "33", "8"]
    assert rows[0][-1] == ""
    assert cli.main([*words, "--m", "41"]) == 0
    assert list(csv.reader(io.StringIO(capsys.readouterr().out))) == [header, *rows]


@pytest.mark.parametrize("view", ["hidden-diagram", "two-units-plane"])
def test_the_training_plays_as_a_gif(view, tmp_path):
    path = tmp_path / "training.gif"
    assert cli.main(["plot", view, "--set", "network.steps=2", "-o", str(path)]) == 0
    with Image.open(path) as gif:
        assert gif.n_frames == 3


def test_each_units_line_and_number_lie_where_it_answers_0():
    lab = example(NETWORK_MODE).edit(HiddenLayer.units.to(16), HiddenLayer.steps.to(100))
    network = HIDDEN_LAYER.final(lab).network_on_show(lab)
    square = render("hidden-square", lab)
    lines = next(mark for mark in square.marks if mark.label == "Units")
    numbers = numbers_in(square)
    assert 8 < len(numbers) < 16  # some lines miss the square
    for unit, (x, y) in numbers.items():
        ends = slice(3 * unit, 3 * unit + 2)
        inputs = inputs_of(np.append(lines.x[ends], x), np.append(lines.y[ends], y))
        assert network.answers(inputs)[:, unit] == pytest.approx(0, abs=1e-9)
        assert np.abs(inputs[:2, :2]).max(axis=1) == pytest.approx(1)
