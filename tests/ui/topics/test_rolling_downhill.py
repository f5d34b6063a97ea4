"""Rolling downhill, by real clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from app.plotting.marks import Dots
from tests.ui.driver import CTRL, until


def student_on(driver, view):
    marks = driver.plot(view).marks
    dot = [mark for mark in marks if isinstance(mark, Dots) and mark.name == "student"][-1]
    return np.append(dot.x, dot.y)


def assert_the_arrow_follows(driver):
    arrow, weights = student_on(driver, "downhill-disc"), student_on(driver, "downhill")
    assert arrow / np.hypot(*arrow) == pytest.approx(weights / np.hypot(*weights))


def test_the_start_is_moved_from_either_plot_and_play_takes_the_arrow_along(driver):
    driver.pick_scene("Rolling downhill")
    driver.settle()
    driver.drag("downhill", (5, -5), (-4, 3))
    assert driver.lab.get("downhill.start") == pytest.approx((-4, 3), abs=0.1)
    driver.canvas("downhill").setFocus()
    for key in (Qt.Key.Key_N, Qt.Key.Key_D, Qt.Key.Key_Up, Qt.Key.Key_D):
        driver.key(key)
    assert driver.lab.get("downhill.start")[1] > 3.1

    driver.drag("downhill-disc", student_on(driver, "downhill-disc"), (0, -0.6))
    assert student_on(driver, "downhill") == pytest.approx((0, -5.2), abs=0.3)
    assert_the_arrow_follows(driver)
    first_loss = float(driver.values()["Loss"])
    driver.click(driver.window.run_bar.run)
    until(lambda: driver.lab.get("downhill.step") != 0)
    driver.click(driver.window.run_bar.run)
    assert float(driver.values()["Loss"]) < first_loss
    assert_the_arrow_follows(driver)

    driver.click_at("downhill-disc", -0.6, 0.5)
    assert driver.values()["Mistakes"].endswith("of 5")


def test_the_example_overshoots_and_is_undone_in_one_step(driver):
    driver.show("downhill")
    before = driver.lab
    assert driver.values()["The path"] == "Settles"
    buttons = driver.window.sidebar.findChildren(QPushButton)
    driver.click(next(b for b in buttons if b.isVisible() and b.text() == "Show an example"))
    assert driver.values()["The path"] == "Overshoots"
    driver.key(Qt.Key.Key_Z, CTRL)
    assert driver.lab == before
