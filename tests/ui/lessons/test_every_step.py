"""Plays every step of every built-in lesson in the window, wrongly and then rightly.

Each lesson is played in a variant of its own. The variable VARIANTS, such as 0,1,2, names others.
"""

import os

import pytest

from app import lessons
from app.lessons.responses.goals import Goal
from app.scenes.navigation import NO_VALUES, Navigation
from tests.ui.lessons import solutions
from tests.ui.lessons.playing import Student, lesson_name
from tests.ui.lessons.screen_faults import screen_faults

VARIANTS = [int(each) for each in os.environ.get("VARIANTS", "").split(",") if each]
CASES = [
    pytest.param(path, variant, id=f"{path.stem}-{variant}")
    for number, path in enumerate(lessons.BUILT_IN, 1)
    for variant in VARIANTS or [number % 3]
]


@pytest.fixture
def earlier_trials():
    """They are kept, since other tests have made most of these runs."""


@pytest.mark.parametrize(("path", "variant"), CASES)
def test_every_step_refuses_a_wrong_answer_and_takes_the_right_one(driver, path, variant):
    driver.type("noise", "0.123")
    window, own = driver.window, driver.lab
    panel, player = window.lesson_panel, window.lesson_player
    driver.open(path)
    if variant and player.lesson.varies:
        driver.type_into(panel.student_row.variant, str(variant))
        assert player.lesson.variant == variant

    def look(phase):
        step = player.step
        named = [label for label in driver.lab[Navigation.values] if label not in NO_VALUES]
        if named or player.asking:
            assert list(driver.values()) == ([] if player.covering else named), step.title
        assert panel.title.words == step.title and not window.heading.sentences.isVisible()
        assert phase == "answered" or not panel.feedback.explanation.isVisible()
        if phase == "asked":
            assert window.plot_grid.cover.isVisible() == step.covered
            assert not screen_faults(window), step.title
        texts = panel.question, panel.feedback.hint, panel.feedback.explanation
        spans = [span for text in texts if text.isVisible() for span in text.spans]
        assert not any(set("{}…") & set(span.text) for span in spans if span.kind == "text")

    student = Student(driver, lesson_name(path))
    for _ in player.lesson.steps:
        student.play_step(look)
        driver.click(panel.forward)
    assert window.last_page.isVisible()
    driver.click(panel.bar.exit)
    assert driver.lab is own and not panel.isVisible()


def test_each_solution_belongs_to_a_goal():
    goals = {
        (lesson_name(path), step.id)
        for path in lessons.BUILT_IN
        for step in lessons.load(path).steps
        if isinstance(step.response, Goal)
    }
    assert solutions.MISSES.keys() <= solutions.SOLUTIONS.keys() == goals
