import pytest
from PySide6.QtWidgets import QApplication

from app.scenes.registry import SCENES
from tests.app.labs import with_short_runs
from tests.ui.monkey import Monkey


@pytest.fixture
def monkey(driver):
    QApplication.clipboard().setText("0.2\t0.3\t1\n")
    driver.document.start(with_short_runs(driver.lab))
    return Monkey(driver, seed=1)


def test_every_scene_survives_a_monkey_and_ends_up_right(monkey):
    for scene in SCENES:
        monkey.reach(scene)
        monkey.act(monkey.use_canvas)
        monkey.act(monkey.zoom)
        monkey.act(monkey.sweep_slider)
        monkey.check()
    assert not set(monkey.missed) & set(SCENES)


def test_the_pad_the_lessons_and_the_editor_survive_a_monkey(monkey):
    for goal in [goal for goal in monkey.goals if goal not in SCENES]:
        monkey.reach(goal)
        for _ in range(15):
            monkey.act()
        monkey.check()
    assert set(monkey.missed) <= set(SCENES)
    assert not monkey.window.scheduler.jobs
