"""A lesson made with the editor's defaults is handed out, and its goal can be reached."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from app import lessons
from app.errors import LabError
from app.homework.hand_out import hand_out, warnings_of
from app.homework.printing.solving import Solver
from app.lessons.answer_marking import StepMarker
from app.lessons.editing import quoting
from tests.ui.lesson_editor.test_answers_on_the_picture import begin, saved
from tests.ui.lesson_editor.test_lesson_editor import pick, write
from tests.ui.lessons.homework_student import sign_in

WORDS = """version = 3
title = "Why"
variants = 1
[[step]]
title = "Why"
ask = "Why?"
words = true
"""


def open_copy(driver, lesson, folder):
    (folder / "copy.toml").write_bytes(hand_out(lesson, Solver()))
    driver.open(folder / "copy.toml")
    sign_in(driver, "Ada", "1")


def test_a_goal_depends_on_what_it_quotes_and_not_on_what_it_overrides(driver, tmp_path):
    editor, form = begin(driver, "learning-curves", "A goal")
    goal = form.response.goal
    pick(driver, goal.number.pick, "delta_bayes")
    assert "curves.alpha" not in goal.may_set.boxes
    goal.may_set.boxes["alpha"].setFocus()
    driver.key(Qt.Key.Key_Space)
    write(driver, goal.at_most.box, "0.1")
    lesson = saved(driver, tmp_path)
    driver.click(editor.exit)
    open_copy(driver, lesson, tmp_path)
    assert not driver.control("noise").isEnabled()
    (step,) = lesson.steps
    for alpha, is_met in (("3", False), ("5", True)):
        driver.type("alpha", alpha)
        text = step.response.text_of(step.question, driver.lab)
        assert StepMarker(step).mark(text).correct is is_met
    path = tmp_path / "mine.toml"
    path.write_text(path.read_text("utf-8").replace('"alpha",', '"curves.alpha",'), "utf-8")
    with pytest.raises(LabError, match=r"does not depend on curves\.alpha"):
        lessons.load(path)


def test_teacher_and_student_offers_the_students_error(driver):
    _, form = begin(driver, "teacher", "A goal")
    pick(driver, form.response.goal.number.pick, "delta_perceptron")
    assert "circle.student" in form.response.goal.may_set.boxes


def test_the_editor_offers_the_numbers_of_every_built_in_goal():
    folder = Path(__file__).parents[3] / "resources" / "lessons"
    steps = [step for path in folder.glob("*.toml") for step in lessons.load(path).steps]
    used = [(step, each.experiment.name) for step in steps for each in step.goal_requests]
    assert used
    assert not [name for step, name in used if name not in quoting.experiments_of(step.question)]


@pytest.mark.parametrize("in_sight", [False, True])
def test_a_step_without_a_picture_is_warned_of_and_has_no_controls(driver, tmp_path, in_sight):
    path = tmp_path / "mine.toml"
    path.write_text(WORDS + ("in_sight = true" if in_sight else ""), "utf-8")
    lesson = lessons.load(path)
    assert ("no picture in step 1" in " ".join(warnings_of(lesson, Solver()))) is not in_sight
    open_copy(driver, lesson, tmp_path)
    workspace = driver.window.workspace
    assert workspace.sidebar.isVisible() is workspace.run_bar.isVisible() is in_sight
