"""What a student may do while a built-in step waits for its answer."""

import pytest

from app import lessons
from tests.ui.lessons.playing import Student


def open_step(driver, lesson, step):
    driver.open(lessons.BUILT_IN[lesson - 1])
    player = driver.window.lesson_player
    player.go_to(step - 1)
    driver.settle()
    return player


def test_a_drawing_on_the_empty_pad_does_not_hinder_check(driver):
    player = open_step(driver, 6, 5)
    driver.drag("real-pad", (0.3, 0.8), (0.7, 0.8))
    Student(driver).answer(rightly=True)
    assert not driver.window.lesson_panel.picture_notice.isVisible()
    driver.check()
    assert player.answer.correct


@pytest.mark.parametrize(("lesson", "step"), [(11, 5), (17, 4)])
def test_run_waits_for_the_answer(driver, lesson, step):
    open_step(driver, lesson, step)
    assert not driver.window.workspace.run_bar.run.isVisible()
