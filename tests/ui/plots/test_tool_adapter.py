"""What a Tool is told of real clicks and keys, and what becomes of its answers."""

import math

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from app.model.lab import Shared
from app.model.settings import NO_CHANGES
from app.scenes.registry import VIEWS
from app.scenes.tool import Hover, Tool
from tests.ui.driver import CTRL, LEFT, NONE, Driver, private_application

VIEW = "learning-curves"


class NoiseTool(Tool):
    """A drag sets the noise to the pointer's height. Left of α = 1, a press adds 1 to the seed."""

    def __init__(self):
        self.presses = []
        self.clicks = []
        self.keys = []

    def hover(self, pointer):
        return Hover(f"{pointer.x:.0f}")

    def press(self, pointer):
        self.presses.append(pointer)
        return Shared.seed.to(pointer.lab.seed + 1) if pointer.x < 1 else NO_CHANGES

    def drag(self, start, now):
        return Shared.noise.to(now.y if now.x < 4 else 7)

    def click(self, pointer):
        self.clicks.append(pointer)
        return NO_CHANGES

    def key(self, pointer, key):
        self.keys.append(pointer)

    def stops(self, pointer):
        return (2, 0.1), (3, 0.2), (4, 0.3)


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.setattr(VIEWS[VIEW], "tool", NoiseTool())
    return VIEWS[VIEW].tool


@pytest.fixture
def driver(tool, qtbot, tmp_path):
    private_application(tmp_path)
    driver = Driver()
    yield driver
    driver.close()


def test_a_small_slip_is_a_click_and_a_longer_one_a_drag(driver, tool):
    canvas = driver.canvas(VIEW)
    window = driver.window.windowHandle()
    start = canvas.viewport().mapTo(driver.window, canvas.pixel_at(2, 0.2).toPoint())
    for slip, dragged in ((4, False), (5, True)):
        QTest.mousePress(window, LEFT, NONE, start)
        QTest.mouseMove(window, start + QPoint(slip, 0))
        QTest.mouseRelease(window, LEFT, NONE, start + QPoint(slip, 0))
        assert len(tool.clicks) == 1 and (driver.lab.noise > 0) == dragged


def test_a_press_and_its_drag_are_one_step_and_a_refused_move_is_passed_over(driver):
    before = driver.lab
    driver.press(VIEW, 0.5, 0.1)
    driver.hover(VIEW, 2, 0.3)
    driver.hover(VIEW, 4.5, 0.4)
    driver.release(VIEW, 4.5, 0.4)
    assert driver.lab.noise == pytest.approx(0.3, abs=0.01) and driver.lab.seed == before.seed + 1
    assert not driver.window.message.isVisible()
    driver.key(Qt.Key.Key_Z, CTRL)
    assert driver.lab == before


def test_undo_lets_go_of_a_drag(driver, tool):
    driver.press(VIEW, 2, 0.1)
    driver.hover(VIEW, 2, 0.3)
    driver.document.undo()
    driver.hover(VIEW, 2, 0.4)
    driver.release(VIEW, 2, 0.4)
    assert driver.lab.noise == 0 and not tool.clicks


@pytest.mark.parametrize(("x", "double"), [(2, True), (0.5, False)])
def test_a_second_press_is_double_only_if_the_first_changed_nothing(driver, tool, x, double):
    driver.double_click_at(VIEW, x, 0.2)
    assert [pointer.double for pointer in tool.presses] == [False, double]


def test_the_keys_go_from_stop_to_stop_and_enter_clicks(driver, tool):
    canvas = driver.canvas(VIEW)
    QTest.mouseMove(driver.window.windowHandle(), QPoint(20, 400))
    canvas.setFocus()
    driver.key(Qt.Key.Key_Left)
    assert math.isnan(tool.keys[0].x) and canvas.readout.text() == "4"
    driver.key(Qt.Key.Key_Right)
    assert canvas.readout.text() == "2"
    driver.key(Qt.Key.Key_Return)
    assert [(pointer.x, pointer.y) for pointer in tool.clicks] == [(2, 0.1)]
