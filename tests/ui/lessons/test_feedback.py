"""Check, the second try, the score, and a lecture that stores nothing."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QTextBrowser

from app.lessons.stored_answers.sheets import Answer, Outcome
from tests.ui.driver import CTRL

QUIZ = """version = 3
title = "Quiz"
learnt = ["One.", "Two.", "Three."]
vary.alpha = [1, 3]

[[step]]
ask = "Which is even?"
choices = ["One", "Two", "Three"]
right = 2
hints.1 = "One is odd."
hint = "Halve it."
explain = "Two halves."
read_more = "free-entropy"

[[step]]
ask = "What is q?"
right = "q"
within = 0.01
hints.low = "Higher."
numbers.q = "q of learning-curves with curves.alpha=3"

[[step]]
ask = "Why?"
words = true
model_answer = "Fewer students are left."
"""


@pytest.fixture
def quiz(tmp_path):
    (path := tmp_path / "quiz.toml").write_text(QUIZ, encoding="utf-8")
    return path


def choose(driver, number):
    driver.click(driver.choice_row(number))
    driver.check()


def test_a_wrong_first_try_gets_its_hint_and_counts_after_the_lesson_is_read_anew(driver, quiz):
    driver.open(quiz)
    panel, feedback = driver.window.lesson_panel, driver.window.lesson_panel.feedback
    assert not panel.student_row.variant.isVisible()
    choose(driver, 1)
    assert (feedback.hint.words, feedback.sign.result) == ("One is odd.", Outcome.WRONG)
    assert not (feedback.right.isVisible() or feedback.explanation.isVisible())
    driver.click(panel.bar.exit)
    driver.open(quiz)
    assert feedback.hint.words == "One is odd."
    choose(driver, 2)
    assert feedback.verdict.words == "Right at the second try"
    driver.click(panel.bar.exit)
    driver.open(quiz)
    assert feedback.sign.isVisible() and feedback.sign.result is Outcome.SECOND_TRY
    assert driver.window.lesson_player.score.words == "0 of 3"
    driver.click(feedback.read_more)
    assert "replica" in driver.window.findChild(QTextBrowser).toPlainText()


def test_the_last_page_scores_first_tries_and_own_marks_and_names_a_repeat(driver, quiz):
    driver.open(quiz)
    panel, page = driver.window.lesson_panel, driver.window.last_page
    choose(driver, 2)
    driver.check()
    QTest.keyClicks(panel.answer.number, "0.1")
    driver.check()
    assert panel.feedback.hint.words == "Higher."
    driver.type_into(panel.answer.number, "0.2")
    driver.check()
    QTest.keyClicks(panel.answer.words, "Fewer are left.")
    driver.check()
    assert panel.feedback.right.words == "Model answer: Fewer students are left."
    buttons = panel.feedback.mark_right, panel.forward
    assert [each.property("look") for each in buttons] == ["primary", "link"]
    driver.click(panel.feedback.mark_right)
    assert [each.property("look") for each in buttons] == [None, "primary"]
    driver.check()
    assert page.score.words == "2 of 3 right at the first try"
    assert panel.bar.steps.results == [Outcome.RIGHT, Outcome.WRONG, Outcome.RIGHT]
    assert [line.words for line in page.learnt] == ["• One.", "• Two.", "• Three."]
    driver.menu("This lesson", "Start again")
    choose(driver, 2)
    while not page.isVisible():
        driver.check()
    assert page.score.words == "1 of 3 right on a repeat"


def test_the_last_page_marks_answers_that_were_stored_with_no_verdict(driver, quiz):
    driver.open(quiz)
    player = driver.window.lesson_player
    for place, text in enumerate(("3", "0.84", "")):
        player.progress.give(0, place, Answer(text, committed=True))
    player.go_to(2)
    driver.check()
    driver.settle()
    assert list(player.score.results.values()) == [Outcome.WRONG, Outcome.RIGHT, Outcome.WRONG]
    said = [label.text() for label in driver.window.last_page.findChildren(QLabel)]
    assert (said.count("Not right"), said.count("No answer")) == (1, 1)


def test_a_variant_shows_the_choices_in_its_own_order_and_stores_them_as_written(driver, quiz):
    driver.open(quiz)
    rows, places = driver.window.lesson_panel.answer.rows, set()
    for variant in (1, 2, 3, 4):
        driver.set_variant(variant)
        place = [row.text.words for row in rows].index("Two")
        places.add(place)
        driver.click(rows[place])
        driver.check()
        assert driver.window.lesson_player.answer == Answer("2", committed=True, correct=True)
    assert len(places) > 1


def test_a_lecture_starts_at_step_1_and_neither_shows_nor_stores_answers(driver, quiz, tmp_path):
    def stored():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.jsonl")}

    driver.open(quiz)
    player = driver.window.lesson_player
    choose(driver, 2)
    driver.check()
    before = stored()
    driver.key(Qt.Key.Key_F5)
    assert (player.index, player.answer, player.asking) == (0, Answer(), True)
    choose(driver, 1)
    for _ in range(3):
        driver.check()
    assert (player.index, player.revealed) == (1, True)
    driver.key(Qt.Key.Key_Escape)
    assert (player.index, player.asking, player.score.words) == (1, True, "1 of 3")
    assert stored() == before != {}
    driver.key(Qt.Key.Key_Z, CTRL)
    assert player.asking
    driver.key(Qt.Key.Key_F5)
    player.change_student()
    driver.open(quiz)
    assert player.index == 0 and driver.window.lesson_panel.question.isVisible()


def test_enter_checks_a_choice_that_was_clicked(driver, quiz):
    driver.open(quiz)
    driver.settle()
    player = driver.window.lesson_player
    driver.click(driver.choice_row(2))
    driver.key(Qt.Key.Key_Return)
    driver.settle()
    assert player.answer.correct and player.index == 0


def test_a_lessons_buttons_are_gone_as_soon_as_it_is_left(driver, quiz):
    driver.open(quiz)
    choose(driver, 1)
    panel = driver.window.lesson_panel
    assert panel.give_up.isVisible()
    QTest.keyClick(driver.window, Qt.Key.Key_L, CTRL)  # and no frame is drawn
    assert driver.window.lesson_player.lesson is None and not panel.give_up.isVisible()
