"""The scene Assuming the wrong noise, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt

from app.topics.perceptron import Simulation


def test_the_handle_sets_the_assumed_noise_and_leaves_the_true_one_alone(driver):
    driver.scene("wrong-noise")
    driver.canvas("wrong-noise").setFocus()
    driver.key(Qt.Key.Key_Right)
    assert driver.lab[Simulation.assumed_noise] == pytest.approx(0.108)

    driver.drag("wrong-noise", (0.108, 0.49), (0.3, 0.49))
    assert driver.lab[Simulation.assumed_noise] == pytest.approx(0.3, abs=0.003)
    assert driver.plot("wrong-noise").values[1].text == "δ = 0.252"
    assert driver.plot("wrong-noise-cost").cursor == driver.lab[Simulation.assumed_noise]
    assert driver.lab.noise == 0

    driver.type("simulation.assumed_noise", "matched")
    assert driver.plot("wrong-noise").cursor == 0.1
