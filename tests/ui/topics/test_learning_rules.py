"""The scene Learning rules, by real clicks and keys."""

import numpy as np

from app.model.settings import by_name
from app.plotting.marks import Dots


def test_the_penalty_raises_the_peak_and_a_rule_that_cannot_apply_leaves_the_rest(driver):
    def peak():
        curve = driver.mark("rules", "ridge")
        return np.interp(1, curve.x, curve.y)

    def points(name):
        marks = driver.plot("rules").marks
        return sum(np.isfinite(m.y).sum() for m in marks if m.name == name and isinstance(m, Dots))

    driver.document.edit(by_name({"rules.trials": 3}))
    driver.pick_scene("Learning rules")
    assert points("logistic") == 10 and peak() < 0.3
    driver.type("rules.penalty", "0.0001")
    assert peak() > 0.4
    driver.type("noise", "0.2")
    driver.click(driver.control("rules.rules").boxes["margin"])
    assert 0 < points("margin") < points("ridge") == 10
    assert "no plane fits" in driver.plot("rules").notice
    driver.click(driver.control("rules.rules").boxes["amp"])
    driver.choose(driver.control("simulation.inputs").combo, "Correlated")
    assert points("amp") == 0 and "needs independent inputs" in driver.plot("rules").notice
