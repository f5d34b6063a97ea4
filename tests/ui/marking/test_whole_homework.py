"""From a lesson to the table of marks, as the manual describes it."""

import csv
import zipfile

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.homework.printing.solving import Solver
from app.lessons import load
from app.lessons.answer_marking import StepMarker
from app.lessons.stored_answers.student_numbers import variant_of
from tests.ui.driver import naming
from tests.ui.lessons.homework_student import hand_in, retype, sign_in
from tests.ui.lessons.solutions.perceptron_and_lines import follow_the_gap
from tests.ui.marking.lecturer import LESSON, click_cell, mark, table_of


def right_number(student_number):
    step = load(LESSON).for_variant(variant_of(student_number, 3)).steps[1]
    return f"{StepMarker(step, Solver()).values['error']:.3f}"


def answer(driver, *, choice, number, draws, words):
    panel = driver.window.lesson_panel

    def go_on():
        driver.click(panel.forward)
        driver.settle()

    choices = driver.window.lesson_player.step.shown_choices
    driver.click(panel.answer.rows[[text for _, text in choices].index(choice)])
    go_on()
    retype(panel.answer.number, number)
    go_on()
    if draws:
        follow_the_gap(driver, None)
    go_on()
    retype(panel.answer.words, words)


def hand_out(driver, path):
    driver.open(LESSON)
    driver.answer(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return), naming(path))
    driver.menu("Teach", "Hand out")
    driver.window.lesson_player.leave()


def test_homework_is_handed_out_answered_by_three_and_marked(driver, tmp_path):
    copy = tmp_path / "for-students.toml"
    hand_out(driver, copy)
    students = {
        ("Ada", "00123"): ("It raises it", right_number("00123"), True, "Mistakes cancel."),
        ("=1+1", "00124"): ("Nothing", right_number("00124"), False, "<b>No</b> idea"),
        ("Cy", "ab125"): ("It raises it", "0.9", True, "Luck"),
    }
    driver.open(copy)
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for (name, student_number), (choice, number, draws, words) in students.items():
            path = tmp_path / f"{student_number}.pdf"
            sign_in(driver, name, student_number)
            answer(driver, choice=choice, number=number, draws=draws, words=words)
            hand_in(driver, path, with_open_questions=not draws)
            archive.write(path, f"submissions/{student_number}/homework.pdf")
            driver.click(driver.window.hand_in_page.sign_out)
            driver.settle()
    driver.window.lesson_player.leave()

    results = mark(driver, tmp_path / "class.zip")
    assert table_of(results) == [
        ["00123", "Ada", "4 so far", "1", "2", "1", "open"],
        ["00124", "=1+1", "2 so far", "0", "2", "0", "open"],
        ["ab125", "Cy", "2 so far", "1", "0", "1", "open"],
    ]
    click_cell(results, 0, 2)
    panel = results.table.panel
    assert (panel.given.words, panel.right.words) == ("Mistakes: 0", "Mistakes: at most 1")
    driver.click(panel.show_plot)
    assert panel.plot.isVisible() and panel.plot.canvas.drawn.marks

    driver.click(results.switches[results.words])
    for key, words in zip("310", ["Mistakes cancel.", "<b>No</b> idea", "Luck"], strict=True):
        assert results.words.answer.words == words
        assert "cancel" in results.words.model_answer.words
        driver.key(key)
    driver.answer(naming(tmp_path / "marks.csv"))
    driver.click(results.export)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        assert [float(line[-1]) for line in list(csv.reader(file))[1:]] == [7, 3, 2]
