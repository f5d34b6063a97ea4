"""Every scene is reached, and every tool worked, without touching the mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.model.lab import DEFAULT
from app.plotting.marks import Dots
from app.scenes.navigation import scene_of, scenes_on, showing_view
from app.scenes.registry import TABS, VIEWS, scenes_in_each_mode
from tests.app.labs import with_short_runs
from tests.ui.driver import CTRL, Driver, private_application

Key = Qt.Key
LAB = with_short_runs(DEFAULT)
CLICKED_VIEWS = [name for name, view in VIEWS.items() if view.tool.takes_clicks]
DRAGGED_VIEWS = [name for name, view in VIEWS.items() if view.tool.takes_drags]


@pytest.fixture
def driver(qtbot, tmp_path):
    private_application(tmp_path)
    driver = Driver(lab=LAB)
    yield driver
    driver.close()


def tab_to(driver, widget):
    driver.activate()
    for _ in range(80):
        if QApplication.focusWidget() is widget:
            return
        QTest.keyClick(QApplication.focusWidget() or driver.window, Key.Key_Tab)
    pytest.fail(f"Tab never reaches {widget.accessibleName() or widget}")


def visit_modes(driver):
    """The scene on show, in each of its modes."""
    scene = scene_of(driver.lab)
    visited = [scene]
    for mode in scene.modes[1:]:
        tab_to(driver, driver.window.sidebar.modes.buttons[mode.name])
        driver.key(Key.Key_Space)
        assert scene_of(driver.lab).mode.name == mode.name
        visited.append(scene_of(driver.lab))
    return visited


def test_every_scene_is_reached(driver):
    window = driver.window
    visited = []
    for tab in TABS.values():
        if visited:
            tab_to(driver, window.tabs)
            driver.key(Key.Key_Right)
        for index in range(len(scenes_on(tab))):
            if index:
                tab_to(driver, window.sidebar.scenes)
                driver.key(Key.Key_Down)
            visited += visit_modes(driver)
    assert set(visited) == set(scenes_in_each_mode())


def enter_plot(driver, name):
    driver.document.start(showing_view(LAB, VIEWS[name]))
    driver.settle()
    canvas = driver.canvas(name)
    canvas.clearFocus()
    tab_to(driver, canvas)
    assert canvas.key_marker.isVisible() and canvas.key_hint.isVisible()
    return canvas


def handles_in(canvas):
    """In pixels. A handle is known by the disc of paper in its middle."""
    plot = canvas.drawn
    discs = [mark for mark in plot.visible if isinstance(mark, Dots) and mark.colour == "paper"]
    places = [place for disc in discs for place in zip(disc.x, disc.y, strict=True)]
    return [canvas.pixel_at(*place) for place in (*places, plot.cursor_grip) if place]


def edits(driver, *keys):
    """Whether the keys change the Lab. One Undo must then take all of it back."""
    before = driver.lab
    for key in keys:
        driver.key(key)
    changed = driver.lab != before
    if changed:
        driver.key(Key.Key_Z, CTRL)
        driver.settle()
        assert driver.lab == before
    return changed


class TestEachClickedPlot:
    @pytest.mark.parametrize("name", CLICKED_VIEWS)
    def test_enter_clicks(self, shared_driver, name):
        """Either near the middle, or at one of the first stops."""
        canvas = enter_plot(shared_driver, name)
        moves = Key.Key_Up, *[Key.Key_N] * 12
        assert any(edits(shared_driver, move, Key.Key_Return) for move in moves)
        assert "Enter clicks" in canvas.key_hint.text()


class TestEachDraggedPlot:
    @pytest.mark.parametrize("name", DRAGGED_VIEWS)
    def test_the_first_stop_and_every_handle_can_be_dragged(self, shared_driver, name):
        canvas = enter_plot(shared_driver, name)
        handles = handles_in(canvas)
        steps = 8 if canvas.drawn.x.whole else 2  # it takes several to reach the next whole number
        drag = Key.Key_D, *[Key.Key_Right] * steps, Key.Key_Down, Key.Key_D
        for _ in range(max(len(handles), 1)):
            shared_driver.key(Key.Key_N)
            pointer = canvas.key_marker.geometry().toRectF().center()
            handles = [each for each in handles if (each - pointer).manhattanLength() > 2]
            assert edits(shared_driver, *drag)
        assert not handles, "the handles are the first stops"


def test_the_plot_is_two_presses_away_and_its_legend_is_one_stop(driver):
    window = driver.window
    driver.pick_tab("Line learner")
    driver.settle()
    panel = window.plot_grid.panels["line-points"]
    first, second, *_ = panel.legend.entries.values()
    window.tabs.setFocus()
    for key, reached in [
        (Key.Key_Tab, window.sidebar.scenes),
        (Key.Key_Tab, panel.canvas),
        (Key.Key_Tab, first),
        (Key.Key_Right, second),
        (Key.Key_Tab, panel.enlarge),
        (Key.Key_F6, next(iter(window.sidebar.controls.values())).box),
        (Key.Key_F6, window.run_bar.table),
        (Key.Key_F6, window.tabs),
    ]:
        driver.key(key)
        assert QApplication.focusWidget() is reached
    for _ in range(3):
        driver.key(Key.Key_F6, Qt.KeyboardModifier.ShiftModifier)
    assert panel.canvas.hasFocus() and panel.canvas.key_marker.isVisible()
