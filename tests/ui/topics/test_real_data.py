"""The tab Real data, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.data.table_settings import TableData
from tests.app.topics.real_data.test_experiment import strokes
from tests.ui.driver import CTRL, LEFT, NONE, spin


def press(driver, text):
    (button,) = (b.button for b in driver.window.sidebar.buttons if b.button.text() == text)
    driver.click(button)


def values(plot):
    return dict(plot.values)


def test_the_pictures_follow_m_and_any_digits_go_on_either_side(driver):
    driver.show("real-students")
    assert values(driver.plot("real-students"))["Baseline"].startswith("4")
    driver.type("real.examples", "40")
    driver.type("real.positive", "1, 7")
    plot = driver.plot("real-students")
    assert [mark.label for mark in plot.legend] == ["Labelled 1, 7", "Labelled 8"]
    assert values(plot)["Training examples"] == "40"
    driver.type("real.positive", "8")
    assert driver.control("real.negative").box.text() == "1, 7"
    driver.type("real.positive", "x")
    assert "no class “x”" in driver.control("real.positive").error.words
    editor = driver.control("real.positive")
    driver.click(editor.choose)
    corner = editor.list.visualItemRect(editor.list.item(0))
    QTest.mouseClick(editor.list.viewport(), LEFT, NONE, corner.center())
    assert driver.lab.get("real.positive") == ("0", "8")
    QTest.keyClick(editor.list.window(), Qt.Key.Key_Escape)
    driver.choose(driver.control("real.table").combo, "Iris")
    assert "petal_width" in driver.plot("real-students").columns["feature"]


def test_a_click_moves_a_test_example_into_the_training_set(driver):
    driver.show("real-vote")
    before = driver.plot("real-wrong")
    left, bottom, *_ = before.spots[0].box
    driver.click_at("real-wrong", left + 0.5, bottom + 0.5)
    after = driver.plot("real-wrong")
    assert values(after)["Training examples"] == "11"
    assert values(after)["Mistakes of Bayes"].endswith(" of 346")
    assert before.columns["example"][0] not in after.columns["example"]
    assert (before.columns["share_right"] <= 0.5).all()
    driver.key(Qt.Key.Key_N)
    driver.key(Qt.Key.Key_Return)
    assert len(driver.lab.get("real.added")) == 2
    press(driver, "Take back my examples")
    assert driver.plot("real-wrong").values == before.values


def test_the_point_is_dragged_along_the_roc_curve_and_the_counts_follow(driver):
    driver.show("real-vote")
    driver.pick_mode("Counts and ROC")
    before = driver.plot("real-confusion").columns
    point = driver.plot("real-roc").marks[-1]
    driver.drag("real-roc", (point.x[0], point.y[0]), (0.6, 1))
    after = driver.plot("real-confusion").columns
    assert driver.lab.get("real.share_needed") < 0.5
    assert after["error_negative"][0] == pytest.approx(0.6, abs=0.05)
    assert after["error_negative"][0] == driver.plot("real-roc").marks[-1].x[0]
    assert after["false_negatives"] < before["false_negatives"]
    driver.type("real.share_needed", "0")
    assert "does not beat the baseline" in driver.plot("real-confusion").caption


def test_a_drawn_digit_is_voted_on_while_it_is_drawn_and_can_be_taught(driver, tmp_path):
    driver.show("real-pad")
    driver.type("real.examples", "60")
    path = [point[:2] for point in strokes("8")]
    driver.press("real-pad", *path[0])
    for point in path:
        driver.hover("real-pad", *point)
        spin(0.002)
    assert values(driver.plot("real-network"))["Bayes"].endswith("say 8")
    driver.release("real-pad", *path[-1])
    drawing = driver.lab.get("real.strokes")
    press(driver, "Add as 3")
    assert values(driver.plot("real-network")) == {"Training examples": "61"}
    lab = driver.lab
    driver.open(driver.saved_as(tmp_path / "drawn.plab"))
    assert driver.lab == lab and driver.lab.get("real.drawn")[0][0] == 3
    for _ in range(4):
        driver.document.edit(TableData.strokes.to(drawing))
        driver.drawn()
        press(driver, "Add as 3")
    driver.document.edit(TableData.strokes.to(drawing))
    assert values(driver.plot("real-network"))["Bayes"].endswith("say 3")


def test_an_example_drawing_is_one_click_and_one_undo(driver):
    driver.show("real-pad")
    driver.type("real.examples", "100")
    before = driver.lab
    for digit in "38":
        press(driver, "Show an example")
        assert values(driver.plot("real-network"))["Bayes"].endswith(f"say {digit}")
    driver.key(Qt.Key.Key_Z, CTRL)
    driver.key(Qt.Key.Key_Z, CTRL)
    assert driver.lab == before
