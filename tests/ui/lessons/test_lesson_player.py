"""A student answers, and a lecturer presents."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from app import lessons
from app.lessons.stored_answers.sheets import Outcome
from tests.ui.driver import LEFT, NONE, Driver
from ui.window.startup_offers import make_offers

HOMEWORK = """version = 2
title = "Homework"
vary.alpha = [1, 3]

[[step]]
ask = "[[Version space]] <img src='x.png'> <a href='y'>z</a> $\\\\nosuch$"
choices = ["<b>one</b>", "two"]
right = 2
controls = ["noise"]

[[step]]
ask = "What is q at α = {alpha}?"
in_sight = true
controls = ["noise", "alpha"]
right = "q"
within = 0.01
numbers.q = "q of learning-curves with curves.alpha={alpha}"

[[step]]
ask = "Why?"
words = true
set.view.scene = "points-and-lines"
plots = ["line-plane"]
controls = []
"""


@pytest.fixture
def homework(tmp_path):
    (path := tmp_path / "homework.toml").write_text(HOMEWORK, encoding="utf-8")
    return path


def test_an_answer_is_committed_before_reveal_and_cannot_be_changed(driver, homework):
    driver.open(homework)
    lesson_player, panel = driver.window.lesson_player, driver.window.lesson_panel
    assert "<img src='x.png'>" in panel.question.words and "<img" not in panel.question.text()
    driver.key(Qt.Key.Key_PageDown)
    assert lesson_player.asking and "Answer first" in driver.window.message.text.words
    driver.click(panel.answer.rows[0])
    driver.key(Qt.Key.Key_PageDown)
    driver.click(panel.give_up)
    assert panel.feedback.given.words == "You said: A. <b>one</b>"
    assert panel.feedback.right.words == "Answer: B. two"
    driver.key(Qt.Key.Key_PageUp)
    assert not panel.answer.rows[1].button.isEnabled() and not panel.feedback.right.isVisible()


def test_progress_and_answers_survive_a_restart_for_each_variant(driver, homework):
    driver.open(homework)
    panel = driver.window.lesson_panel
    driver.set_variant(2)
    driver.click(panel.answer.rows[1].button)
    driver.click(panel.forward)
    driver.click(panel.forward)
    assert driver.canvas("learning-curves").isVisible() and "α = 3" in panel.question.words
    driver.type_into(panel.answer.number, "about right")
    assert driver.window.lesson_player.asking and "not a number" in driver.window.message.text.words
    driver.type("noise", "0.2")
    driver.type_into(panel.answer.number, "0,84")
    assert (
        driver.window.lesson_player.asking and driver.lab.noise == 0
    )  # the question's picture is back
    driver.click(panel.forward)
    driver.settle()
    assert (
        panel.feedback.given.words == "You said: 0.84" and panel.feedback.verdict.words == "Right"
    )
    driver.click(panel.forward)
    QTest.keyClicks(panel.answer.words, "Half a thou")
    driver.click(panel.bar.exit)

    later = Driver()
    later.open(homework)
    lesson_player, panel = later.window.lesson_player, later.window.lesson_panel
    assert (lesson_player.lesson.variant, lesson_player.index, panel.answer.text) == (
        2,
        2,
        "Half a thou",
    )
    assert (
        lesson_player.progress.answer(2, 0)[:2] == ("2", True)
        and lesson_player.progress.lab(2, 1).noise == 0.2
    )
    later.set_variant(1)
    assert panel.answer.text == ""
    later.set_variant(2)
    later.menu("This lesson", "Start again")
    assert (
        lesson_player.index == 0
        and lesson_player.answer[:2] == ("", False)
        and not lesson_player.progress.lab(2, 1)
    )
    assert panel.answer.rows[1].button.isEnabled() and not panel.answer.text
    later.close()


def test_a_step_shows_only_its_own_plots_and_controls_in_the_same_places(driver, homework):
    driver.open(homework)
    window, places = driver.window, []
    driver.key(Qt.Key.Key_F5)
    for _ in range(3):
        driver.key(Qt.Key.Key_PageDown)
        driver.settle()
        (plot,) = (panel for panel in window.plot_grid.panels.values() if panel.isVisible())
        noise = window.sidebar.controls.get("noise")
        places.append((plot.mapTo(window, QPoint()), plot.size(), noise and noise.pos()))
        assert list(window.sidebar.controls) == [["noise"], ["noise", "alpha"], []][len(places) - 1]
        driver.key(Qt.Key.Key_PageDown)
    assert places[0] == places[1] and places[1][:2] == places[2][:2] and plot.name == "line-plane"
    assert window.last_page.isVisible() and not window.lesson_player.answer.committed
    driver.key(Qt.Key.Key_PageUp)
    driver.click(window.sidebar.unfold)
    assert "line.beta" in window.sidebar.controls


def test_a_click_on_a_term_gives_its_definition_in_place(driver, homework):
    driver.open(homework)
    QTest.mouseClick(driver.window.lesson_panel.question, LEFT, NONE, QPoint(20, 8))
    assert "The students that make no training error." in QToolTip.text()
    QToolTip.hideText()


def test_tab_reaches_the_answers_first_and_then_reveal(driver, homework):
    driver.open(homework)
    panel = driver.window.lesson_panel
    driver.key(Qt.Key.Key_Tab)
    assert panel.answer.rows[0].button.hasFocus()
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_Tab, Qt.Key.Key_Return):
        driver.key(key)
    assert driver.window.lesson_player.answer[:2] == ("2", True)
    driver.key(Qt.Key.Key_Return)
    driver.key(Qt.Key.Key_Tab)
    assert panel.answer.number.hasFocus()
    assert panel.bar.steps.results[:2] == [Outcome.RIGHT, Outcome.OPEN]


def test_a_presenter_reaches_lessons_and_menus_and_steps_through_examples(driver):
    window = driver.window
    driver.show("teacher")
    driver.key(Qt.Key.Key_F5)
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
        driver.key(key)
    assert driver.lab.get("circle.seen") == 5
    driver.click(window.menu_button)
    assert window.menus.all.isVisible() and len(window.menus.all.actions()) == 6
    QTest.keyClick(window.menus.all, Qt.Key.Key_Escape)
    driver.key(Qt.Key.Key_F3)
    driver.lesson(lessons.BUILT_IN[0])
    assert window.lesson_player.lesson and window.isFullScreen()


def test_mending_one_question_keeps_the_other_answers(driver, homework):
    driver.open(homework)
    panel = driver.window.lesson_panel
    driver.click(panel.answer.rows[1].button)
    driver.click(panel.forward)
    driver.click(panel.forward)
    assert panel.answer.allowance.words == "It may be off by 0.01."
    driver.type_into(panel.answer.number, "0.5")
    driver.click(panel.bar.exit)
    homework.write_text(HOMEWORK.replace("What is q", "How large is q"), encoding="utf-8")
    driver.open(homework)
    progress = driver.window.lesson_player.progress
    assert progress.answer(0, 0)[:2] == ("2", True) and progress.answer(0, 1)[:2] == ("", False)


def test_the_next_start_offers_an_unfinished_lesson_and_its_end_the_export(driver, homework):
    earlier = Driver()
    earlier.open(homework)
    for _ in range(6):
        earlier.key(Qt.Key.Key_PageDown)
    assert earlier.window.close()
    earlier.window.deleteLater()
    make_offers(driver.window)
    driver.drawn()
    driver.click(driver.window.offer.accept)
    panel = driver.window.lesson_panel
    QTest.keyClicks(panel.answer.words, "Because.")
    driver.click(panel.forward)
    driver.click(panel.forward)
    assert driver.window.last_page.export.isVisible()


@pytest.mark.parametrize(("second", "locked"), [("0,13", "0.13%"), ("13", "13%")])
def test_a_share_typed_for_per_cent_is_queried_once(driver, tmp_path, second, locked):
    (path := tmp_path / "a.toml").write_text(
        'version = 2\n[[step]]\nask = "How many?"\nright = 0.13\npercent = true'
    )
    driver.open(path)
    box = driver.window.lesson_panel.answer
    driver.type_into(box.number, "0,13")
    assert (
        driver.window.lesson_player.asking
        and "For 13%, type 13." in driver.window.message.text.words
    )
    driver.type_into(box.number, second)
    driver.reveal()
    assert driver.window.lesson_panel.feedback.given.words == f"You said: {locked}"


def test_finish_offers_the_next_lesson_of_the_course(driver):
    window = driver.window
    driver.open(lessons.BUILT_IN[0])
    while not window.last_page.isVisible():
        driver.check()
    driver.key(Qt.Key.Key_Return)
    assert window.lesson_player.path == lessons.BUILT_IN[1]
    assert lessons.following(lessons.BUILT_IN[5]) == lessons.BUILT_IN[18]
    assert (
        lessons.following(lessons.BUILT_IN[17]) is lessons.following(lessons.BUILT_IN[-1]) is None
    )
