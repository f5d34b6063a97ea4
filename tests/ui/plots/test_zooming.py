"""Zooming and panning in the real window, with the wheel, the buttons and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.model.settings import by_name
from app.plotting import page
from tests.ui.driver import CTRL, LEFT, NONE, naming, saving
from tests.ui.plots.screen import picture_in_window, turn_wheel

CURVES = "learning-curves"
DATA = "line-points"
MIDDLE = Qt.MouseButton.MiddleButton
SHIFT = Qt.KeyboardModifier.ShiftModifier


def wheel(driver, view, x, y, notches):
    canvas = driver.canvas(view)
    turn_wheel(canvas, canvas.pixel_at(x, y), notches)


def ranges(driver, view):
    plot = driver.window.plot_grid.panels[view].plot_on_screen
    return np.array([plot.x.low, plot.x.high, plot.y.low, plot.y.high])


def drag_by(driver, view, start, pixels, button, modifiers=NONE):
    window = driver.window.windowHandle()
    canvas = driver.canvas(view)
    place = canvas.viewport().mapTo(driver.window, canvas.pixel_at(*start).toPoint())
    QTest.mousePress(window, button, modifiers, place)
    for share in (0.5, 1):
        QTest.mouseMove(window, place + pixels * share)
    QTest.mouseRelease(window, button, modifiers, place + pixels)
    driver.settle()


@pytest.fixture
def square(driver):
    """The square of points, zoomed in on its upper left."""
    view = {"view.scene": "points-and-lines", "view.plots": [DATA, "line-plane", "line-curves"]}
    driver.document.start(driver.lab.edit(by_name({**view, "data.count": 8})))
    driver.settle()
    wheel(driver, DATA, 0.2, 0.8, 5)
    return driver


def test_the_wheel_zooms_about_the_pointer_and_never_out_beyond_the_plot(driver):
    canvas = driver.canvas(CURVES)
    whole = ranges(driver, CURVES)
    pixel = canvas.pixel_at(3, 0.2)
    wheel(driver, CURVES, 3, 0.2, 3)
    centre = np.array([3, 3, 0.2, 0.2])
    expected = centre + (whole - centre) / 1.25**3
    assert ranges(driver, CURVES) == pytest.approx(expected, rel=0.02)
    assert (canvas.pixel_at(3, 0.2) - pixel).manhattanLength() < 12
    gibbs = driver.mark(CURVES, "gibbs")
    picture = picture_in_window(driver, CURVES)
    assert picture.has(picture.place_of(3, np.interp(3, gibbs.x, gibbs.y)), "gibbs")
    turn_wheel(canvas, canvas.reset_zoom.geometry().toRectF().center(), -9)
    assert ranges(driver, CURVES).tolist() == whole.tolist()
    assert not canvas.reset_zoom.isVisible()


@pytest.mark.parametrize(("button", "modifiers"), [(MIDDLE, NONE), (LEFT, CTRL)])
def test_a_pan_carries_the_picture_along_and_edits_nothing(square, button, modifiers):
    canvas = square.canvas(DATA)
    lab = square.lab
    before = canvas.pixel_at(0.2, 0.8)
    drag_by(square, DATA, (0.2, 0.8), QPoint(-40, -30), button, modifiers)
    assert (canvas.pixel_at(0.2, 0.8) - before).toTuple() == pytest.approx((-40, -30), abs=2)
    drag_by(square, DATA, (0.25, 0.75), QPoint(500, 350), button, modifiers)
    assert ranges(square, DATA)[[0, 3]] == pytest.approx([0, 1], abs=0.02)
    assert square.lab == lab


def test_a_plain_drag_pans_where_it_has_nothing_to_edit(square):
    axes = square.plot("line-curves")
    middle = (axes.x.low + axes.x.high) / 2, (axes.y.low + axes.y.high) / 2
    wheel(square, "line-curves", *middle, 4)
    before = ranges(square, "line-curves")
    drag_by(square, "line-curves", middle, QPoint(-40, 0), LEFT)
    moved = ranges(square, "line-curves") - before
    assert moved[0] == pytest.approx(moved[1]) and moved[0] > 0


def test_one_click_or_one_key_shows_the_whole_plot_again(square):
    canvas = square.canvas(DATA)
    square.click(canvas.reset_zoom)
    assert ranges(square, DATA).tolist() == [0, 1, 0, 1] and not canvas.reset_zoom.isVisible()
    canvas.setFocus()
    for key in (Qt.Key.Key_0, Qt.Key.Key_Home):
        square.key(Qt.Key.Key_Plus)
        assert ranges(square, DATA) == pytest.approx([0.1, 0.9, 0.1, 0.9])
        square.key(Qt.Key.Key_Right, SHIFT)
        square.key(Qt.Key.Key_Down, SHIFT)
        assert ranges(square, DATA) == pytest.approx([0.18, 0.98, 0.02, 0.82])
        square.key(key)
        assert ranges(square, DATA).tolist() == [0, 1, 0, 1]


def test_points_are_edited_while_zoomed_and_undo_leaves_the_zoom_alone(square):
    zoom = ranges(square, DATA)
    assert not square.document.history.can_undo and not square.document.unsaved
    # In the whole square, the second click would take hold of the first point.
    square.click_at(DATA, 0.2, 0.8)
    square.click_at(DATA, 0.212, 0.8)
    square.drag(DATA, (0.2, 0.8), (0.3, 0.7))
    square.settle()
    points = square.lab.points
    assert points.x[8:] == pytest.approx([0.3, 0.212], abs=0.002)
    assert points.y[8:] == pytest.approx([0.7, 0.8], abs=0.002)
    picture = picture_in_window(square, DATA)
    assert picture.is_filled(picture.place_of(0.3, 0.7), "positive")
    square.key(Qt.Key.Key_Z, CTRL)
    assert square.lab.points.x[8] == pytest.approx(0.2, abs=0.002)
    assert ranges(square, DATA) == pytest.approx(zoom)


def test_another_scale_or_scene_opens_whole(driver):
    canvas = driver.canvas(CURVES)
    wheel(driver, CURVES, 3, 0.2, 3)
    driver.type("noise", "0.1")
    assert canvas.reset_zoom.isVisible()
    driver.document.edit(by_name({"axes.log_x": True}))
    driver.settle()
    assert not canvas.reset_zoom.isVisible()
    wheel(driver, CURVES, 3, 0.2, 3)
    assert canvas.reset_zoom.isVisible()
    driver.show("points-and-lines")
    driver.show(CURVES)
    assert not canvas.reset_zoom.isVisible()


def test_a_picture_with_no_axes_does_not_zoom(driver):
    driver.show("version-space")
    whole = ranges(driver, "teacher")
    wheel(driver, "teacher", 0, 0, 3)
    assert ranges(driver, "teacher").tolist() == whole.tolist()


def test_an_exported_picture_has_the_range_on_screen(square, monkeypatch, tmp_path):
    figures = []
    make_figure = page.Page.figure

    def keep_figure(self, plots):
        figures.append(make_figure(self, plots))
        return figures[-1]

    monkeypatch.setattr(page.Page, "figure", keep_figure)
    square.canvas(DATA).setFocus()
    square.menu("Edit", "Copy plot")
    square.answer(saving, naming(tmp_path / "zoomed.svg"))
    square.menu("File", "Export plot")
    assert (tmp_path / "zoomed.svg").exists() and len(figures) >= 2
    for figure in figures:
        (axes,) = figure.axes
        assert axes.axis() == pytest.approx([0.134, 0.462, 0.538, 0.866], abs=0.003)
        assert all(line.get_clip_on() for line in axes.lines)


def test_a_copied_command_and_the_numbers_ignore_the_zoom(driver, tmp_path):
    def taken_away(name):
        driver.menu("Edit", "Copy as command")
        driver.answer(naming(tmp_path / name))
        driver.menu("File", "Export numbers")
        return QApplication.clipboard().text(), (tmp_path / name).read_bytes()

    whole = taken_away("whole.csv")
    wheel(driver, CURVES, 3, 0.2, 3)
    assert driver.canvas(CURVES).reset_zoom.isVisible()
    assert taken_away("zoomed.csv") == whole


def test_the_deepest_zoom_at_a_squares_corner_still_shows_part_of_the_square(square):
    canvas = square.canvas(DATA)
    canvas.zooming.reset()
    turn_wheel(canvas, canvas.box.outline.bottomLeft() + QPointF(2, -2), 40)
    assert ranges(square, DATA) == pytest.approx([0, 0.01, 0, 0.01], abs=1e-6)
    drag_by(square, DATA, (0.005, 0.005), QPoint(150, -150), MIDDLE)
    assert ranges(square, DATA) == pytest.approx([0, 0.01, 0, 0.01], abs=1e-6)
