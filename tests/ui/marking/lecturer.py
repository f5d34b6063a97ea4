"""What a lecturer does on the marking pages, by real clicks and keys."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from PySide6.QtTest import QTest

from app import lessons
from app.homework.printing.hand_in_paper import hand_in_of
from app.lessons.stored_answers.student_numbers import variant_of
from tests.app.homework.hand_ins import quick_pdf
from tests.ui.driver import LEFT, NONE, naming
from ui.marking.marks_model import FIRST_QUESTION

LESSON = Path(__file__).with_name("homework.toml")


def write_hand_in(path, name, number, *, choice=2, words="", hours_later=0):
    """`choice` is its number as written. The number and the goal are left open."""
    lesson = lessons.load(LESSON)
    step = lesson.steps[0].for_variant(variant_of(number, lesson.variant_count))
    shown = [written for written, _ in step.shown_choices].index(choice) + 1
    hand_in = hand_in_of(lesson, name, number, (str(shown), "", "", words))
    path.write_bytes(quick_pdf(replace(hand_in, time=hand_in.time + timedelta(hours=hours_later))))


def choose_files(driver, source, lesson=LESSON):
    driver.menu("Teach", "Mark homework")
    start = driver.window.marking.start
    driver.answer(naming(lesson))
    driver.click(start.lesson_file)
    driver.answer(naming(source))
    driver.click(start.folder if source.is_dir() else start.zip)
    return start


def mark(driver, source):
    driver.click(choose_files(driver, source).mark)
    return driver.window.marking.results


def click_cell(results, student, question):
    view = results.table.view
    index = results.table.model.index(student, FIRST_QUESTION + question)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, NONE, view.visualRect(index).center())


def table_of(results):
    model = results.table.model
    columns = range(model.columnCount())
    return [[model.index(n, each).data() for each in columns] for n in range(model.rowCount())]
