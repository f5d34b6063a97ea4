"""The scene A hidden layer, by real clicks and keys."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from app.plotting.marks import Shade
from app.topics.beyond_a_line.hidden_units import numbers_in
from app.topics.beyond_a_line.network_training import HiddenLayer
from tests.app.topics.shown import shade_at
from tests.ui.driver import CTRL, until


def press(driver, text):
    buttons = driver.window.findChildren(QPushButton)
    driver.click(next(each for each in buttons if text in each.text() and each.isVisible()))


def test_the_example_then_hovering_on_a_unit_then_undo(driver):
    driver.show("hidden-layer")
    before = driver.lab
    press(driver, "Show an example")
    assert driver.values()["Training mistakes"] == "0 of 100"
    diagram = driver.plot("hidden-diagram")
    w_u, w_v, threshold = diagram.columns["weight"][diagram.columns["to"] == "unit 2"]
    x, y = driver.lab.points.x, driver.lab.points.y
    answers = np.tanh(w_u * (2 * x - 1) + w_v * (2 * y - 1) + threshold)
    square = driver.canvas("hidden-square")
    for view in "hidden-diagram", "hidden-square":
        driver.hover(view, *numbers_in(driver.plot(view))[1])
        (shade,) = (mark for mark in square.highlighted if isinstance(mark, Shade))
        np.testing.assert_allclose(2 * shade_at(shade, x, y) - 1, answers, atol=0.08)
        assert driver.canvas("hidden-diagram").highlighted
        driver.hover("hidden-diagram", 0.3, 0.02)
        assert not square.highlighted
    driver.key(Qt.Key.Key_Z, CTRL)
    assert driver.lab == before


def test_the_keys_move_the_step_and_play_quickens_to_the_end(driver):
    driver.show("hidden-layer")
    driver.pick_mode("Loss")
    driver.settle()
    driver.canvas("hidden-layer").setFocus()
    driver.key(Qt.Key.Key_Left)
    assert driver.values()["Step"] == "1,800"
    seen = []
    driver.document.changed.connect(lambda *_: seen.append(driver.lab[HiddenLayer.step]))
    press(driver, "Play")
    until(lambda: driver.lab[HiddenLayer.step] is None)
    assert 1861 in seen
    assert driver.values()["Step"] == "2,000"
