"""The keys for Run and Stop, while the first plot is still being computed."""

import threading

import pytest
from PySide6.QtCore import Qt

from app.running.jobs import Job
from app.scenes import runs
from app.scenes.navigation import showing
from tests.ui.driver import CTRL, NONE, spin, until


@pytest.fixture
def may_work(driver, monkeypatch):
    """An event for which every job waits."""
    event = threading.Event()
    work = Job.work
    monkeypatch.setattr(Job, "work", lambda job, turn: event.wait() and work(job, turn))
    yield event
    event.set()


def wait_for_stop(driver):
    until(lambda: driver.window.run_bar.run.text() == "Stop", 10)


@pytest.mark.parametrize(
    "keys", [(Qt.Key.Key_R, CTRL), (Qt.Key.Key_Space, NONE)], ids=["R", "Space"]
)
def test_the_run_key_starts_the_run_though_the_button_says_stop(driver, may_work, keys):
    driver.type("simulation.trials", "2")
    driver.type("noise", "0.2")
    wait_for_stop(driver)
    driver.key(*keys)
    assert runs.run_of(driver.lab).wanted(driver.lab) == 2
    may_work.set()
    driver.settle()
    assert driver.window.run_control.trials_done == 2


def test_play_waits_for_the_number_of_steps_and_begins_at_the_first(driver, may_work):
    player = driver.window.player
    driver.document.amend(showing(driver.lab, "line-rule"))
    wait_for_stop(driver)
    driver.key(Qt.Key.Key_R, CTRL)
    spin(0.2)
    assert player.playing and player.length == 0
    may_work.set()
    until(lambda: 0 < player.position < player.length, 10)
    assert player.playing


def test_the_stop_key_stops_and_the_run_key_resumes(driver, may_work):
    driver.type("noise", "0.2")
    wait_for_stop(driver)
    driver.key(Qt.Key.Key_Period, CTRL)
    assert driver.window.run_bar.run.text() == "Resume"
    driver.key(Qt.Key.Key_R, CTRL)
    may_work.set()
    driver.settle()
    assert driver.canvas("learning-curves").status.text() == ""
