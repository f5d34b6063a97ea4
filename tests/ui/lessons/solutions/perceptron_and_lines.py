"""How the goals of lessons 1 to 3 are reached."""

from PySide6.QtWidgets import QCheckBox

from app.topics.line_learner.own_line import handles_of
from app.topics.perceptron.disc import tips_of
from app.topics.perceptron.small_perceptron import CIRCLE
from tests.ui.lessons.solutions import solves


@solves("how-a-perceptron-learns", "a-student-guesses")
@solves("how-a-perceptron-learns", "the-teacher-hides")
def turn_the_student(driver, step):
    tips = tips_of(CIRCLE.training(driver.lab))
    driver.drag("teacher", tips.student, 0.8 * tips.teacher)


def drag_the_handles(driver, *places):
    for handle, place in zip(handles_of(driver.lab), places, strict=True):
        driver.drag("own-line", handle, place)


@solves("elimination", "guess-the-line")
def follow_the_gap(driver, step):
    slope, intercept = driver.lab.get("data.true_line")
    drag_the_handles(driver, *((x, slope * x + intercept) for x in (0.15, 0.85)))


@solves("a-line-is-a-perceptron", "four-corners")
def cut_off_a_corner(driver, step):
    drag_the_handles(driver, (0.1, 0.4), (0.6, 0.9))


@solves("a-line-is-a-perceptron", "a-better-input")
def tick_the_product(driver, step):
    boxes = driver.control("curved.inputs").findChildren(QCheckBox)
    driver.click(next(box for box in boxes if "product" in box.text()))
