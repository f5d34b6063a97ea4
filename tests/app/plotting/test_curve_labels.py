"""Curves' names, and the meanings of terms."""

from dataclasses import replace

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.plotting import export
from app.plotting.curve_labels import PlotArea, move_labels, place_labels
from app.plotting.marks import Curve, Dots, floats
from app.plotting.plot import Axis, Plot
from app.plotting.terms import glossary, terms_in
from app.scenes.render import render

ROOM, UNIT = PlotArea(800, 500, 16, lambda text: 8 * len(text)), Axis("", 0, 1)
X = np.linspace(0, 1, 5)


def level(name, height):
    return Curve(name, "blue", X, np.full(5, height), label=name)


def plot_of(*marks, **options):
    return Plot("", UNIT, UNIT, marks, **options)


@pytest.mark.parametrize("seed", range(10))
def test_a_name_covers_no_curve_dot_or_other_name(seed):
    rng = np.random.default_rng(seed)
    curves = [Curve(f"c{n}", "blue", X, rng.uniform(-0.3, 1.3, 5), label="Curve") for n in range(6)]
    dots, fine = Dots("dots", "ink", *rng.random((2, 60))), np.linspace(0, 1, 5000)
    x = ROOM.width * np.concatenate([dots.x, *[fine] * 6])
    y = ROOM.height * np.concatenate([dots.y, *(np.interp(fine, X, c.y) for c in curves)])
    boxes = [name.box for name in place_labels(plot_of(*curves, dots), ROOM)]
    assert len(boxes) >= 3
    for index, (left, bottom, right, top) in enumerate(boxes):
        assert min(left, bottom) >= 0 and right <= ROOM.width and top <= ROOM.height
        assert not np.any((left < x) & (x < right) & (bottom < y) & (y < top))
        for other in boxes[:index]:
            assert other[0] > right or other[2] < left or other[1] > top or other[3] < bottom


def test_a_name_is_left_out_where_there_is_no_room():
    plot = plot_of(level("low", 0.48), level("middle", 0.5), level("high", 0.52))
    assert [name.text for name in place_labels(plot, ROOM)] == ["low", "high"]
    assert len(place_labels(replace(plot, hidden=frozenset({"low"})), ROOM)) == 2
    assert not place_labels(replace(plot, square=True), ROOM)
    assert not place_labels(replace(plot, bare=True), ROOM)
    assert not place_labels(plot, replace(ROOM, height=100))


def test_in_a_draft_a_name_keeps_its_x_and_rides_on_its_curve():
    def upright(x):
        return Curve("floor", "grey", floats(x, x), floats(0, np.inf), label="Floor")

    before = place_labels(plot_of(level("one", 0.2), upright(0.1)), ROOM)
    after = move_labels(plot_of(level("one", 0.4), upright(0.2)), ROOM, before)
    moves = np.subtract([name.box for name in after], [name.box for name in before])
    assert moves == pytest.approx(np.array([[0, 100, 0, 100], [80, 0, 80, 0]]), abs=1e-6)
    assert not move_labels(plot_of(level("one", 2)), ROOM, before)


def test_an_export_has_the_subtitle_the_readout_and_the_names():
    svg = export.encode(render("learning-curves", DEFAULT), "svg").decode()
    assert "replica symmetric" in svg and "q = 0.7283" in svg
    assert svg.count(">Bayes<") == 2  # in the legend, and by the curve


@pytest.mark.parametrize(
    ("text", "about_lines", "names"),
    [
        ("Scaled examples β²α", False, ["Example", "β", "α"]),
        ("Bayes's error δ, in a vote", False, ["Bayes", "δ"]),
        ("Maximum margin", False, ["Maximum margin"]),
        ("Click a place", True, []),
        ("Slope a", True, ["a, b"]),
        ("Prediction p(m)", True, ["p(m), p"]),
    ],
)
def test_terms_are_found_whole(text, about_lines, names):
    assert [term.name for term in terms_in(text, about_lines)] == names


@pytest.mark.parametrize("symbol", "βmn")
def test_a_symbol_means_one_thing_for_the_line_and_another_for_the_perceptron(symbol):
    sections = [terms_in(f"{symbol} = 3", lines)[0].section for lines in (True, False)]
    assert sections == ["The line", "The perceptron"]


def test_every_entry_of_the_glossary_can_be_found():
    for term in glossary():
        for spelling in term.name.split(", "):
            assert terms_in(spelling, term.section == "The line") == [term]
