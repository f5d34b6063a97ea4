"""On a canvas, the right colour lies at the place of its data."""

from dataclasses import replace

import numpy as np
import pytest

from app.plotting.marks import Area, Curve, Dots, Note, Region, Shade
from app.plotting.plot import Axis
from tests.app.plotting import painted_marks
from tests.app.plotting.painted_marks import AXES, CHECKS, CLOSE, assert_only_at, data, plot_of
from tests.ui.plots.screen import Screen


@pytest.fixture
def screen(qtbot, tmp_path):
    return Screen(qtbot, tmp_path)


@pytest.mark.parametrize("scale", AXES)
@pytest.mark.parametrize("check", CHECKS)
def test_at_rest(screen, check, scale):
    check(screen.draw, AXES[scale])


@pytest.mark.parametrize("scale", ["linear", "log y"])
@pytest.mark.parametrize("check", CHECKS)
def test_during_a_drag(screen, check, scale):
    def paint(plot):
        """The drag starts from the same marks, a little higher up."""
        higher = tuple(replace(mark, y=1.2 * mark.y + 0.1) for mark in plot.marks)
        screen.draw(replace(plot, marks=higher))
        return screen.draw(plot, draft=True)

    check(paint, AXES[scale])


def test_one_canvas_draws_plot_after_plot_and_keeps_nothing_of_the_last(screen):
    for check, scale in zip(CHECKS, [*AXES] * len(CHECKS), strict=False):
        check(screen.draw, AXES[scale])


@pytest.mark.parametrize("check", [painted_marks.curves, painted_marks.dots, painted_marks.shades])
def test_the_dark_theme(qtbot, tmp_path, check):
    check(Screen(qtbot, tmp_path, theme="dark").draw, AXES["linear"])


def test_a_mark_that_keeps_its_name_takes_its_new_colour_and_can_be_hidden_and_shown(screen):
    axes = AXES["linear"]
    dot = Dots("dot", "blue", *data(axes, (0.15, 0.7)))
    assert_only_at(screen.draw(plot_of(axes, dot)), (0.15, 0.7), "blue")
    red = plot_of(axes, replace(dot, colour="red"))
    assert_only_at(screen.draw(red), (0.15, 0.7), "red")
    assert not screen.draw(replace(red, hidden=frozenset({"dot"}))).has((0.15, 0.7), "red")
    assert_only_at(screen.draw(red), (0.15, 0.7), "red")


def test_marks_follow_a_change_of_range_and_of_size(screen):
    dot = Dots("dot", "blue", np.array([1.0]), np.array([3.0]))
    screen.draw(plot_of(AXES["linear"], dot))
    picture = screen.draw(plot_of((Axis("x", 0, 4), Axis("y", 0, 10)), dot))
    assert_only_at(picture, (0.25, 0.3), "blue")
    assert_only_at(screen.resize(420, 520), (0.25, 0.3), "blue")


@pytest.mark.parametrize("draft", [False, True])
def test_a_curve_is_cut_off_at_the_axes(screen, draft):
    axes = AXES["linear"]
    curve = Curve("curve", "red", *data(axes, (0.3, 0.3), (0.3, 0.1), (0.3, -0.5)))
    picture = screen.draw(plot_of(axes, curve), draft)
    assert picture.has((0.3, 0.02), "red")
    assert not picture.is_colour(picture.rgb[int(picture.bottom) + 2 :], "red").any()


@pytest.mark.parametrize("bare", [False, True])
def test_a_square_plot_is_square_and_shows_its_edges(screen, bare):
    axes = Axis("x", 0, 1), Axis("y", 0, 1)
    shade = Shade(
        "shade",
        "gibbs",
        *data(axes, (0, 0.7), (0.3, 1)),
        values=np.ones((2, 2)),
        colour_map="weight",
    )
    dots = Dots("dots", "red", *data(axes, (1, 0.9), (0.6, 1)))
    picture = screen.draw(plot_of(axes, shade, dots, square=True, bare=bare))
    assert picture.right - picture.left == pytest.approx(picture.bottom - picture.top, abs=2)
    assert picture.box_of("green") == pytest.approx((0, 0.7, 0.3, 1), abs=CLOSE)
    assert picture.is_filled((1, 0.9), "red")
    assert picture.is_filled((0.6, 1), "red")


@pytest.mark.parametrize("scale", AXES)
def test_a_highlight_lies_on_top_and_leaves_no_trace(screen, scale):
    axes = AXES[scale]
    region = Region("region", "orange", *data(axes, (0.1, 0.6), (0.4, 0.6), (0.4, 0.95)))
    dots = Dots("dots", "blue", *data(axes, (0.33, 0.7)), size=3)
    before = screen.draw(plot_of(axes, region, dots))
    line = Curve("hover", "red", *data(axes, (0.33, 0.55), (0.33, 0.95)))
    assert_only_at(screen.highlight([line]), (0.33, 0.7), "red")
    moved = screen.highlight([Dots("hover", "red", *data(axes, (0.15, 0.13)))])
    assert_only_at(moved, (0.15, 0.13), "red")
    assert moved.is_filled((0.33, 0.7), "blue")
    after = screen.highlight([])
    assert np.abs(after.rgb.astype(int) - before.rgb).max() < 10


@pytest.mark.parametrize("factor", [3, 100])
@pytest.mark.parametrize("scale", AXES)
def test_zoomed_marks_lie_at_their_data_and_keep_their_size(screen, scale, factor):
    axes = AXES[scale]
    middle = np.array([0.3, 0.6])
    near = middle + np.array([0.2, -0.3]) / factor
    marks = (
        Shade("map", "gibbs", *data(axes, (0, 0), (1, 0.6)), np.ones((9, 9)), colour_map="weight"),
        Curve("curve", "red", *data(axes, middle - 0.25, middle + 0.25)),
        Dots("dot", "blue", *data(axes, near), size=1.5),
        Note("far", "plum", *data(axes, (0.9, 0.9)), text="HHHH"),
    )
    screen.draw(plot_of(axes, *marks))
    (x,), (y,) = data(axes, middle)
    picture = screen.zoom(factor, x, y)
    assert picture.place_of(x, y) == pytest.approx(middle, abs=1e-3 * factor + CLOSE)
    across, up = picture.place_of(x, y)
    assert picture.has((across + 0.1, up + 0.1), "red", reach=2)
    assert picture.is_filled((across + 0.2, up - 0.3), "blue")
    assert picture.is_filled((across + 0.25, up - 0.3), "green")
    assert picture.is_filled((across + 0.25, up + 0.03), "paper")
    assert not len(picture.places_with("plum")[0])
    assert all(len(places) >= 2 for places in painted_marks.tick_marks(picture))


def test_only_the_marks_that_move_are_drawn_anew(screen):
    axes = AXES["linear"]

    def plot_at(height):
        curve = Curve("curve", "red", *data(axes, (0.2, 0.3), (0.7, 0.3)))
        return plot_of(axes, curve, Dots("dots", "blue", *data(axes, (0.2, height))))

    screen.draw(plot_at(0.4))
    grid, curve, dots = screen.drawings()
    assert screen.draw(plot_at(0.8)).is_filled((0.2, 0.8), "blue")
    assert screen.drawings()[:2] == [grid, curve] and dots not in screen.drawings()


def test_an_area_is_empty_across_a_gap(screen):
    axes = Axis("x", 0, 1), Axis("y", 0, 1)
    x, y = np.array([0.1, 0.3, 0.5, 0.7, 0.9]), np.array([0.8, 0.8, np.nan, 0.4, 0.4])
    picture = screen.draw(plot_of(axes, Area("area", "red", x, y)))
    assert picture.is_filled((0.27, 0.1), "red") and picture.is_filled((0.73, 0.3), "red")
    assert not picture.has((0.35, 0.1), "red") and not picture.has((0.65, 0.1), "red")


def test_a_canvas_can_be_closed_and_shown_again(screen):
    axes = AXES["linear"]
    screen.draw(plot_of(axes, Dots("dot", "blue", *data(axes, (0.15, 0.7)))))
    screen.close_and_show()
    assert_only_at(screen.resize(420, 520), (0.15, 0.7), "blue")
