"""Signs in to a students' copy and hands it in, by real clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.ui.driver import CTRL, naming, pressing


def retype(box, text):
    QTest.keyClick(box, Qt.Key.Key_A, CTRL)
    QTest.keyClicks(box, text)


def sign_in(driver, name, number):
    form = driver.window.lesson_panel.homework_form
    retype(form.name, name)
    retype(form.number, number)
    driver.click(form.start)
    driver.settle()


def hand_in(driver, path, *, with_open_questions=False):
    page = driver.window.hand_in_page
    while not page.isVisible():
        driver.click(driver.window.lesson_panel.forward)
        driver.settle()
    confirming = [pressing(QMessageBox.StandardButton.Yes)] if with_open_questions else []
    driver.answer(*confirming, naming(path))
    driver.click(page.hand_in)
    driver.settle()
