"""How the goals of lessons 7 to 12 are reached."""

import math

from app.lessons.text.recipes import computed
from app.running.experiment import Computed
from tests.ui.lessons.solutions import solves


@solves("overlap", "turn-to-an-overlap")
def turn_the_student(driver, step):
    overlap = round(computed(step.numbers, Computed())["q"], 1)
    x, y = driver.lab.get("circle.teacher")
    angle = math.atan2(y, x) - math.acos(overlap)
    handle = driver.lab.get("circle.student")[0][1:]
    driver.drag("teacher", handle, (0.7 * math.cos(angle), 0.7 * math.sin(angle)))
