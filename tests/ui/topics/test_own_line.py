"""The scene Your own line, by real clicks and keys."""

import pytest
from PySide6.QtCore import Qt

VIEW = "own-line"


def handles(driver):
    return driver.lab.get("line.own")


def test_a_handle_turns_the_line_and_the_rest_of_it_slides(driver):
    driver.show(VIEW)
    points = driver.lab.points
    assert ("Your line's mistakes", "0 of 40") in driver.plot(VIEW).values  # on the true line
    driver.drag(VIEW, (0.8, 0.5), (0.5, 0.9))
    assert handles(driver) == pytest.approx((0.2, 0.5, 0.5, 0.9), abs=0.01)
    driver.drag(VIEW, (0.35, 0.7), (0.55, 0.6))
    assert handles(driver) == pytest.approx((0.4, 0.4, 0.7, 0.8), abs=0.01)
    wrong = len(driver.mark(VIEW, "wrong").x)
    assert wrong > 5 and ("Your line's mistakes", f"{wrong} of 40") in driver.plot(VIEW).values
    driver.drag(VIEW, (0.4, 0.4), (0.7, 0.8))  # it stops short of the other handle
    assert handles(driver)[:2] == pytest.approx((0.64, 0.72), abs=0.01)
    assert driver.lab.points == points
    driver.click_at(VIEW, 0.02, 0.98)
    assert len(driver.lab.points) == 41


def test_the_keys_move_a_handle(driver):
    driver.show(VIEW)
    points = driver.lab.points
    driver.canvas(VIEW).setFocus()
    for key in (Qt.Key.Key_N, Qt.Key.Key_D, Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_D):
        driver.key(key)
    x1, y1, *second = handles(driver)
    assert x1 == pytest.approx(0.2, abs=0.03) and y1 > 0.51 and second == [0.8, 0.5]
    assert driver.lab.points == points
