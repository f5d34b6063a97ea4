"""Worksheet and Export my answers, by clicks and keys."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMessageBox

from app import lessons
from tests.ui.driver import CTRL, naming, pressing
from ui.controls.variant_box import VariantBox
from ui.dialogs.progress import ProgressDialog

LESSON = """
version = 2
title = "Homework"
[[step]]
plots = ["learning-curves"]
vary.noise = [0.1, 0.2]
ask = "How large is the error at the noise {noise}?"
right = 0.25
explain = "SECRET"
"""
ENDLESS = 'numbers.slow = "test_gibbs of line-holdout with holdout.trials=10000"'


def open_lesson(driver, folder, more=""):
    (folder / "lesson.toml").write_text(LESSON + more)
    driver.open(folder / "lesson.toml")


def typing(kind, text):
    def fill_in(dialog):
        box = dialog.findChild(kind)
        if text:
            QTest.keyClick(box, Qt.Key.Key_A, CTRL)
            QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)

    return fill_in


def text_of(path):
    return " ".join(page.extract_text() for page in PdfReader(path).pages)


def test_a_sheet_and_its_key_are_written_and_neither_is_replaced_unasked(driver, tmp_path):
    open_lesson(driver, tmp_path)
    sheet, key = tmp_path / "week.pdf", tmp_path / "week-key.pdf"
    key.write_text("mine")
    for button in (QMessageBox.StandardButton.No, QMessageBox.StandardButton.Yes):
        assert key.read_text() == "mine" and not sheet.exists()
        driver.answer(typing(VariantBox, "2"), naming(sheet), pressing(button))
        driver.menu("Teach", "Worksheet")
    assert "noise 0.2?" in text_of(sheet) and "SECRET" not in text_of(sheet)
    assert "SECRET" in text_of(key)


def test_an_answer_just_typed_is_exported_under_the_students_name(driver, tmp_path):
    open_lesson(driver, tmp_path)
    driver.work_as("Ada & Co")
    QTest.keyClicks(driver.window.lesson_panel.answer.number, "0.251")
    driver.answer(typing(QLineEdit, ""), naming(tmp_path / "a.pdf"))
    driver.menu("This lesson", "Export my answers")
    assert "0.251" in text_of(tmp_path / "a.pdf") and "✓" not in text_of(tmp_path / "a.pdf")
    driver.click(driver.window.lesson_panel.forward)
    driver.answer(typing(QLineEdit, ""), naming(tmp_path / "b.pdf"))
    driver.menu("This lesson", "Export my answers")
    assert "Ada & Co" in text_of(tmp_path / "b.pdf") and "✓" in text_of(tmp_path / "b.pdf")


@pytest.mark.parametrize("phase", ["Computing", "Worksheet: drawing"])
def test_cancel_writes_nothing(driver, tmp_path, phase):
    path = tmp_path / "lesson.toml"
    path.write_text(LESSON + ENDLESS * (phase == "Computing"))

    def choose_a_file(dialog):
        QTest.keyClick(dialog.findChild(QComboBox), Qt.Key.Key_End)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    def cancel():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, ProgressDialog) and dialog.label.text().startswith(phase):
            QTest.keyClick(dialog, Qt.Key.Key_Escape)

    timer = QTimer(interval=0)
    timer.timeout.connect(cancel)
    timer.start()
    driver.answer(choose_a_file, naming(path), naming(tmp_path / "a.pdf"))
    driver.menu("Teach", "Worksheet")
    timer.stop()
    assert not list(tmp_path.glob("*.pdf")) and not QApplication.activeModalWidget()


def test_the_worksheet_is_of_the_draft_while_the_editor_is_open(driver, tmp_path):
    open_lesson(driver, tmp_path, "same_answer = true")
    driver.menu("Teach", "Edit this lesson")
    QTest.keyClicks(driver.window.editor_panel.form.ask, "Think first. ")
    driver.answer(typing(VariantBox, "0"), naming(tmp_path / "draft.pdf"))
    driver.menu("Teach", "Worksheet")
    assert "Think first. How large" in text_of(tmp_path / "draft.pdf")
    assert "off by 5% of its size" in text_of(tmp_path / "draft.pdf")


def test_a_draft_is_handed_out_with_the_points_and_variants_just_typed(driver, tmp_path):
    open_lesson(driver, tmp_path, "same_answer = true")
    driver.menu("Teach", "Edit this lesson")
    form = driver.window.editor_panel.form
    driver.click(form.more)
    QTest.keyClicks(form.homework.points, "2.5")
    form.homework.variant_count.selectAll()
    QTest.keyClicks(form.homework.variant_count, "3")
    path = tmp_path / "for-students.toml"
    driver.answer(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return), naming(path))
    driver.menu("Teach", "Hand out")
    copy = lessons.load(path)
    assert (copy.steps[0].points, copy.variant_count) == (2.5, 3)
    assert "SECRET" not in path.read_text()
