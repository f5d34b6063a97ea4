"""The degree and the wanted level, worked by the mouse and the keys."""

from PySide6.QtCore import Qt

from app.model.lab import DEFAULT
from app.model.settings import by_name


def test_the_wanted_level_is_dragged_and_moved_by_the_keys(driver):
    driver.document.start(DEFAULT)
    driver.show("how-many-examples")
    before = int(driver.values()["Examples for p = 0.9"])
    driver.drag("line-trained", (2.5, 0.9), (2.5, 0.8))
    assert int(driver.values()["Examples for p = 0.8"]) < before
    driver.drag("line-trained", (20, 0.6), (20, 0.7))
    assert driver.lab.get("line.wanted") == 0.8
    driver.canvas("line-trained").setFocus()
    for key in (Qt.Key.Key_N, Qt.Key.Key_D, Qt.Key.Key_Up, Qt.Key.Key_D):
        driver.key(key)
    assert driver.lab.get("line.wanted") > 0.8


def test_a_click_on_the_errors_picks_the_degree_and_the_vote_joins_them(driver):
    driver.document.start(DEFAULT.edit(by_name({"fitting.trials": 2, "noise": 0.2})))
    driver.scene("too-simple-too-flexible")
    before = driver.values()["This split, training"]
    driver.click_at("logistic-holdout", 8, 0.3)
    assert driver.lab.get("curved.degree") == 8
    assert driver.values()["This split, training"] == "0 of 20 wrong" != before
    driver.pick_mode("With the vote")
    assert len(driver.mark("family-holdout", "test_bayes").x) == 8
    assert len(driver.mark("family-vote", "bayes").x)
