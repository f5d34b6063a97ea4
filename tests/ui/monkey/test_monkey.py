import pytest
from PySide6.QtWidgets import QApplication

from app.scenes.registry import SCENES
from tests.app.labs import with_short_runs
from tests.ui.monkey.monkey import Monkey


@pytest.fixture
def monkey(driver):
    QApplication.clipboard().setText("0.2\t0.3\t1\n")
    driver.document.start(with_short_runs(driver.lab))
    return Monkey(driver, seed=1)


def test_every_scene_survives_a_monkey_and_ends_up_right(monkey):
    for scene in SCENES:
        monkey.reach(scene)
        monkey.act(monkey.blind.use_canvas)
        monkey.act(monkey.blind.zoom)
        monkey.act(monkey.blind.sweep_slider)
        monkey.check()
    assert not set(monkey.missed) & set(SCENES)


@pytest.mark.parametrize("group", ["lab", "lessons", "editor", "homework", "dialogs"])
def test_a_monkey_reaches_its_other_goals_and_does_no_harm(monkey, group):
    del monkey.weights[monkey.aim_at_a_rare_goal]  # it would repeat the other groups' work
    goals = [goal for goal in getattr(monkey, group).goals() if goal not in SCENES]
    for goal in goals:
        if goal in monkey.missed:
            monkey.reach(goal)
            monkey.act()
            monkey.act()
    monkey.check()
    assert [goal for goal in goals if goal in monkey.missed] == []
    assert not monkey.window.scheduler.jobs
