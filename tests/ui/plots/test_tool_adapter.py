"""What a Tool is told of real clicks and keys, and what becomes of its answers."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from app.model.lab import Shared
from app.model.settings import NO_CHANGES
from app.scenes.registry import VIEWS
from app.scenes.tool import Hover, Tool
from tests.ui.driver import CTRL, LEFT, NONE, Driver, private_application

VIEW = "learning-curves"
SHIFT = Qt.KeyboardModifier.ShiftModifier


class NoiseTool(Tool):
    """A drag sets the noise to the pointer's height. Left of α = 1, a press adds 1 to the seed."""

    def __init__(self):
        self.presses = []
        self.clicks = []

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


def press_keys(driver, *names, modifiers=NONE):
    for name in names:
        driver.key(getattr(Qt.Key, f"Key_{name}"), modifiers)


@pytest.fixture
def canvas(driver):
    """As the Tab key leaves it."""
    QTest.mouseMove(driver.window.windowHandle(), QPoint(20, 400))
    canvas = driver.canvas(VIEW)
    canvas.clearFocus()
    canvas.setFocus(Qt.FocusReason.TabFocusReason)
    return canvas


def test_the_keys_go_from_stop_to_stop_and_enter_clicks(driver, tool, canvas):
    press_keys(driver, "N", modifiers=SHIFT)
    assert canvas.readout.text() == "4"
    press_keys(driver, "N")
    assert canvas.readout.text() == "2"
    marked = canvas.key_marker.geometry().toRectF().center()
    assert (marked - canvas.pixel_at(2, 0.1)).manhattanLength() <= 1
    press_keys(driver, "Return")
    press_keys(driver, "Return", modifiers=SHIFT)
    assert [(each.x, each.y, each.secondary) for each in tool.clicks] == [
        (2, 0.1, False),
        (2, 0.1, True),
    ]


def test_the_keys_keep_to_the_zoomed_range(driver, tool, canvas):
    canvas.box.zoom(6, canvas.pixel_at(3, 0.2))
    canvas.show_range()
    press_keys(driver, "N", "Return", "N", "Return", *["Right"] * 40, "Return")
    assert [each.x for each in tool.clicks] == pytest.approx([3, 3, canvas.on_screen.x.high])


def test_a_drag_by_the_keys_is_one_step_and_no_click(driver, tool, canvas):
    before = driver.lab
    press_keys(driver, "N", "D", "Up", "Up")
    assert canvas.key_hint.text() == "Arrows drag it. D puts it down."
    press_keys(driver, "Up", modifiers=SHIFT)
    press_keys(driver, "D", "Up")
    assert driver.lab.noise == pytest.approx(0.1 + canvas.drawn.y.high * (2 / 40 + 1 / 200))
    assert not tool.clicks
    driver.key(Qt.Key.Key_Z, CTRL)
    assert driver.lab == before


def test_the_keys_pointer_gives_way_to_the_mouse(driver, tool, canvas):
    assert canvas.key_marker.isVisible() and canvas.key_hint.isVisible()
    assert canvas.key_hint.text() == "Arrows move. N jumps. Enter clicks. D drags."
    driver.hover(VIEW, 3, 0.3)
    assert not canvas.key_marker.isVisible() and not canvas.key_hint.isVisible()
    press_keys(driver, "Return")
    assert canvas.key_marker.isVisible() and not tool.clicks
    press_keys(driver, "Return")
    assert tool.clicks[0].x == pytest.approx(3, abs=0.05)
    press_keys(driver, "Tab")
    assert not canvas.key_marker.isVisible() and not canvas.readout.isVisible()
