"""A students' copy is answered and handed in, and nothing is checked or revealed on the way."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from app import lessons
from app.homework.hand_in import ATTACHMENT_NAME, loads
from app.homework.hand_out import hand_out
from app.homework.printing.solving import Solver
from app.lessons.answer_marking import StepMarker
from app.lessons.files.students_copy import answer_as_written
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import Outcome
from app.lessons.stored_answers.student_numbers import variant_of
from tests.ui.driver import pressing, until
from tests.ui.lessons.homework_student import hand_in, retype, sign_in

SQUARE = """set = { view.scene = "points-and-lines", data.count = 6, data.true_line = [0, 0.5] }
plots = ["line-points"]
controls = []"""
LESSON = f"""version = 3
id = "week-1"
title = "Week 1"
variants = 2
[[step]]
title = "A choice"
ask = "Which?"
choices = ["Apple", "Pear", "Plum"]
right = 2
points = 2.5
{SQUARE}
[[step]]
title = "A number"
ask = "How many?"
right = 7
same_answer = true
vary = {{ data.count = [6, 8] }}
{SQUARE}
[[step]]
title = "A goal"
ask = "Add points."
goal = "error of line-added"
may_add = 2
at_most = 0.5
{SQUARE}
[[step]]
title = "A place"
ask = "Where?"
pick = "place"
right = {{ x = 0.5, y = 0.5 }}
{SQUARE}
[[step]]
title = "Words"
ask = "Why?"
words = true
{SQUARE}
"""
FIRST, SECOND = (next(f"s{n}" for n in range(99) if variant_of(f"s{n}", 2) == v) for v in (1, 2))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    (folder / "lesson.toml").write_text(LESSON, encoding="utf-8")
    (folder / "copy.toml").write_bytes(hand_out(lessons.load(folder / "lesson.toml"), Solver()))
    return folder


@pytest.fixture
def panel(driver, files):
    driver.open(files / "copy.toml")
    sign_in(driver, "Ada", FIRST)
    return driver.window.lesson_panel


def choose(driver, fruit):
    rows = driver.window.lesson_panel.answer.rows
    driver.click(next(each for each in rows if each.text.words == fruit).button)


def go_on(driver):
    driver.click(driver.window.lesson_panel.forward)
    driver.settle()


def test_a_click_on_a_ring_goes_to_its_step(driver, panel):
    rings = panel.bar.steps
    QTest.mouseClick(rings, Qt.MouseButton.LeftButton, pos=QPoint(rings.width() - 5, 5))
    assert driver.window.lesson_player.index == 4


def test_changed_answers_are_handed_in_as_words_and_as_data(driver, panel, files, tmp_path):
    player = driver.window.lesson_player
    assert panel.points.words == "2.5 points"
    choose(driver, "Plum")
    go_on(driver)
    retype(panel.answer.number, "seven")
    assert "seven" in panel.number_notice.text.words and panel.number_notice.isVisible()
    assert panel.bar.steps.results[:2] == [Outcome.ANSWERED, Outcome.TO_ANSWER]
    retype(panel.answer.number, "7")
    assert not panel.number_notice.isVisible()
    driver.click(panel.back)
    driver.settle()
    choose(driver, "Pear")
    go_on(driver)
    go_on(driver)
    driver.click_at("line-points", 0.2, 0.2)
    driver.click(driver.window.workspace.answer_status.start_over)
    assert not player.answer_text
    driver.click_at("line-points", 0.3, 0.8)
    go_on(driver)
    driver.click_at("line-points", 0.5, 0.5)
    go_on(driver)
    go_on(driver)

    page = driver.window.hand_in_page
    asked = []
    refuse = pressing(QMessageBox.StandardButton.No)
    driver.answer(lambda box: (asked.append(box.text()), refuse(box)))
    driver.click(page.hand_in)
    assert "step 5" in asked[0]
    path = tmp_path / "ada.pdf"
    hand_in(driver, path, with_open_questions=True)
    assert str(path) in page.notice.text.words

    pdf = PdfReader(path)
    words = " ".join(each.extract_text() for each in pdf.pages)
    assert all(part in words for part in ("Ada", FIRST, "How many?", "A point at (0.3, 0.8)"))
    assert "right" not in words.lower()
    handed = loads(pdf.attachments[ATTACHMENT_NAME][0])
    assert (handed.name, handed.number) == ("Ada", FIRST)
    steps = lessons.load(files / "lesson.toml").for_variant(1).steps
    pairs = zip(steps, handed.answers, strict=True)
    marks = [StepMarker(step).mark(answer_as_written(step, text)).correct for step, text in pairs]
    assert marks == [True, True, True, True, None]

    driver.click(page.back)
    driver.settle()
    retype(panel.answer.words, "Because.")
    go_on(driver)
    assert "have changed" in page.notice.text.words


def test_answers_are_stored_kept_apart_and_taken_along_to_a_corrected_number(driver, panel, files):
    player = driver.window.lesson_player
    choose(driver, "Pear")
    text = player.answer_text
    until(lambda: Progress(player.lesson, player.student).answer(1, 0).text == text, 5)
    driver.open(files / "lesson.toml")
    assert player.student.name == "Ada" and not player.progress.answer(1, 0).text
    driver.open(files / "copy.toml")
    sign_in(driver, "Bob", FIRST)
    assert not player.answer_text and "another name" in driver.window.message.text.words
    driver.click(panel.homework_row.change)
    driver.settle()
    sign_in(driver, "ada", f" {FIRST.upper()}")
    assert player.answer_text == text

    go_on(driver)
    retype(panel.answer.number, "7")
    driver.click(panel.homework_row.correct)
    driver.settle()
    sign_in(driver, "Ada", SECOND)
    assert "other questions in step 2" in driver.window.message.text.words
    choice, number, *_ = player.answer_texts
    assert (player.lesson.steps[0].choices[int(choice) - 1], number) == ("Pear", "")


def test_presenting_reveals_nothing_and_no_menu_offers_a_key(driver, panel):
    player = driver.window.lesson_player
    choose(driver, "Pear")
    actions = driver.window.findChildren(type(driver.window.menus.undo))
    offered = " ".join(each.text().replace("&", "") for each in actions if each.isVisible())
    assert "Hand in" in offered
    assert not any(each in offered for each in ("Worksheets", "Start again", "Edit this lesson"))
    driver.key(Qt.Key.Key_F5)
    assert player.presenting and not player.answer_text
    driver.key(Qt.Key.Key_PageDown)
    assert (player.index, player.revealed) == (1, False)
    assert not (panel.feedback.isVisible() or panel.give_up.isVisible())
