"""The manual's example topic is added from outside, and must turn up everywhere."""

import csv
import io
import runpy
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtCore import Qt

from app import cli
from app.files import labfile
from app.model.settings import FIELDS, SETTINGS
from app.scenes import registry
from app.scenes.learners import RULES
from tests.paths import ROOT
from tests.ui.driver import CTRL

EXAMPLE = ROOT / "docs" / "example_topic.py"


@pytest.fixture(autouse=True)
def example():
    with ExitStack() as stack:
        for names in (FIELDS, SETTINGS, RULES, registry.COMMANDS, registry.SCENES, registry.VIEWS):
            stack.enter_context(patch.dict(names))
        if "forgetting" not in registry.COMMANDS:  # a reader of the manual may have added it
            registry.register(runpy.run_path(str(EXAMPLE))["TOPIC"])
        yield


def last_row(capsys, *arguments):
    assert cli.main(["run", *arguments]) == 0
    row = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))[-1]
    return {name: float(value) for name, value in row.items()}


def hebb(alpha):
    return np.arctan(np.sqrt(np.pi / (2 * alpha))) / np.pi


def test_the_command_line_has_its_command_flag_and_learner(capsys):
    assert last_row(capsys, "forgetting", "--kept", "0.2")["delta"] == pytest.approx(hebb(2))
    row = last_row(capsys, "simulate", "--alpha", "2", "--trials", "20", "--rivals", "nap")
    assert row["delta_nap"] == pytest.approx(hebb(1), abs=0.02)


def test_the_window_has_its_scene_control_and_learner_and_saves_them(driver, tmp_path):
    driver.pick_scene("Forgetting")
    driver.type("forgetting.kept", "0.3")
    assert driver.mark("forgetting", "curve").y[-1] == pytest.approx(hebb(3))

    driver.pick_scene("Learning curves")
    driver.type("simulation.trials", "2")
    driver.click(driver.control("simulation.rivals").boxes["nap"])
    driver.click(driver.window.run_bar.run)
    assert driver.mark("learning-curves", "nap").label == "Hebb, half asleep"

    saved = labfile.load(driver.saved_as(tmp_path / "own.plab"))
    assert (saved.get("forgetting.kept"), saved.get("simulation.rivals")) == (0.3, ("nap",))


def test_its_tool_answers_to_hovering_a_drag_and_a_key(driver):
    driver.show("forgetting")
    canvas = driver.canvas("forgetting")
    driver.hover("forgetting", 5, hebb(2.5))
    assert canvas.readout.text() == "It keeps 50%."
    assert canvas.viewport().cursor().shape() == Qt.CursorShape.OpenHandCursor

    driver.drag("forgetting", (8, 0.4), (8, 0.3))  # beside the handle
    assert driver.lab.get("forgetting.kept") == 0.5
    driver.drag("forgetting", (5, hebb(2.5)), (5, hebb(1)))
    assert driver.lab.get("forgetting.kept") == 0.2
    assert driver.mark("forgetting", "curve").y[-1] == pytest.approx(hebb(2))

    for key in (Qt.Key.Key_N, Qt.Key.Key_D, Qt.Key.Key_Down, Qt.Key.Key_D):
        driver.key(key)
    assert 0.2 < driver.lab.get("forgetting.kept") < 0.5
    driver.key(Qt.Key.Key_Z, CTRL)
    driver.key(Qt.Key.Key_Z, CTRL)  # the whole drag
    assert driver.lab.get("forgetting.kept") == 0.5
