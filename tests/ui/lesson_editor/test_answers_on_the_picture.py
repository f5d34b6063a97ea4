"""Writing goals, picks, sketches and hints, and building a lecture, by real clicks and keys."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app import lessons
from app.lessons.answer_marking import StepMarker
from app.lessons.responses.picks import place_text
from app.lessons.responses.questions import Choose
from app.model.settings import by_name
from app.plotting.marks import Dots
from app.scenes.navigation import Navigation
from tests.ui.driver import LEFT, NONE, naming
from tests.ui.lesson_editor.test_lesson_editor import pick, write


def begin(driver, scene, kind):
    driver.show(scene)
    driver.menu("Teach", "Add this view")
    driver.activate()
    form = driver.window.editor_panel.form
    write(driver, form.ask, "Show it on the picture.")
    driver.choose(form.response.kind, kind)
    driver.settle()
    return driver.window.editor_panel, form


def saved(driver, tmp_path):
    driver.answer(naming(tmp_path / "mine.toml"))
    driver.click(driver.window.editor_panel.save)
    return lessons.load(tmp_path / "mine.toml")


def test_a_goal_is_written_and_warned_of_while_it_is_met_at_the_start(driver, tmp_path):
    editor, form = begin(driver, "own-line", "A goal")
    driver.document.edit(by_name({"line.own": [0.5, 0.1, 0.5, 0.9]}))
    driver.click(form.use["question"])
    goal = form.response.goal
    pick(driver, goal.number.pick, "mistakes")
    goal.percent.setFocus()
    driver.key(Qt.Key.Key_Tab)
    driver.key(Qt.Key.Key_Space)
    assert goal.may_set.boxes["line.own"].isChecked()
    write(driver, goal.at_most.box, "900")
    driver.settle()
    assert "met at the start" in editor.notices.text.words
    write(driver, goal.at_most.box, "0")
    driver.settle()
    assert not editor.notices.isVisible()
    driver.click(form.open_hints)
    write(driver, form.hints.boxes["high"], "Still {reached}.")
    driver.click(form.more)
    driver.click(form.chooses_values)
    driver.click(form.values.boxes["Your line's mistakes"])
    driver.click(form.use["question"])
    driver.click(form.open_learnt)
    write(driver, form.learnt.boxes[1], "Lines divide.")
    lesson = saved(driver, tmp_path)
    (step,) = lesson.steps
    verdict = StepMarker(step).mark(step.response.text_of(step.question, step.question))
    assert (verdict.correct, verdict.right, verdict.hint) == (
        False,
        "0",
        "Still {reached}.",
    )
    assert step.question[Navigation.values] == ("Your line's mistakes",)
    assert lesson.learnt == ("Lines divide.",)


def test_a_click_sets_the_right_point_and_adds_none(driver, tmp_path):
    _, form = begin(driver, "own-line", "A point")
    before = driver.lab
    dots = next(m for m in driver.plot("own-line").visible if isinstance(m, Dots) and len(m.x) > 3)
    driver.click(form.response.click_right)
    driver.click_at("own-line", dots.x[2], dots.y[2])
    assert driver.lab == before and not form.response.click_right.isChecked()
    assert "right-answer" in [mark.name for mark in driver.plot("own-line").marks]
    marker = StepMarker(saved(driver, tmp_path).steps[0])
    assert [marker.mark(place_text(dots.x[n], dots.y[n])).correct for n in (2, 3)] == [True, False]


def test_a_place_a_curve_and_a_sketch_are_set_on_the_learning_curves(driver, tmp_path):
    editor, form = begin(driver, "learning-curves", "A place")
    view = driver.window.lesson_editor.edited.step.plot_name
    driver.click(form.response.click_right)
    driver.click_at(view, 2, 0.3)
    place = driver.window.lesson_editor.edited.step.response
    assert (place.x, place.y) == pytest.approx((2, 0.3), rel=0.03)
    pick(driver, form.response.place.up.pick, "delta_bayes")

    driver.click(editor.duplicate)
    driver.choose(form.response.kind, "A curve")
    bayes = driver.mark(view, "bayes")
    driver.click(form.response.click_right)
    driver.click_at(view, bayes.x[len(bayes.x) // 3], bayes.y[len(bayes.x) // 3])

    driver.click(editor.duplicate)
    driver.choose(form.response.kind, "A sketch")
    driver.settle()
    driver.choose(form.response.sketch.curve, "Gibbs")
    write(driver, form.response.sketch.within, "40%")
    driver.settle()
    assert "level line" in editor.notices.text.words
    write(driver, form.response.sketch.within, "4%")
    place, curve, sketch = (step.response for step in saved(driver, tmp_path).steps)
    assert place.y == "delta_bayes"
    assert curve.right_names({}) == ["bayes"] and "gibbs" in curve.among
    assert (sketch.curve, sketch.within) == ("gibbs", 0.04)


def test_a_hint_follows_its_choice(driver, tmp_path):
    _, form = begin(driver, "own-line", "A choice")
    write(driver, form.response.choice.choices, "Up\nDown")
    driver.choose(form.response.choice.right, "A")
    driver.click(form.response.choice.keep_order)
    driver.click(form.open_hints)
    write(driver, form.hints.boxes["2"], "Look again.")
    form.response.choice.choices.setFocus()
    driver.key(Qt.Key.Key_Up)
    driver.key(Qt.Key.Key_End)
    driver.key(Qt.Key.Key_Return)
    QTest.keyClicks(form.response.choice.choices, "Level")
    (step,) = saved(driver, tmp_path).steps
    assert step.response == Choose(("Up", "Level", "Down"), 1, keep_order=True)
    assert step.hints == (("3", "Look again."),)


def test_a_lecture_is_built_from_a_built_in_lesson_and_a_file(driver, tmp_path):
    source = tmp_path / "source.toml"
    source.write_text(
        "version = 3\n[[step]]\nreveal.noise = 0.2\n"
        "[[step]]\nid = 'second'\ncontinue = true\nvary.alpha = [1, 2]\n"
    )

    def tick(dialog, row):
        box = dialog.list.visualItemRect(dialog.list.item(row))
        QTest.mouseClick(dialog.list.viewport(), LEFT, NONE, QPoint(12, box.center().y()))

    def choose_steps(dialog):
        tick(dialog, 1)
        QTimer.singleShot(0, lambda: naming(source)(QApplication.activeModalWidget()))
        QTest.mouseClick(dialog.file, LEFT)
        tick(dialog, 1)
        QTest.mouseClick(dialog.add, LEFT)

    driver.menu("Teach", "Add this view")
    driver.answer(choose_steps)
    driver.click(driver.window.editor_panel.take)
    first, second = saved(driver, tmp_path).steps
    original = lessons.load(lessons.BUILT_IN[0]).steps[1]
    assert first.id != original.id and replace(first, id=original.id) == original
    assert second.id != "second" and second.question.noise == 0.2
    assert second.for_variant(2).question.alpha == 2
