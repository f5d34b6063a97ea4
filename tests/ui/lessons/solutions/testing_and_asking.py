"""The goals of lessons 4, 5, 6 and 23, reached from what the plots show."""

import numpy as np

from tests.ui.lessons.solutions import misses, solves

SQUARE = "line-points"


def shading(plot):
    """x, y and the vote for the positive class, at each pixel away from the square's edge."""
    (votes,) = (mark.values for mark in plot.marks if mark.name == "vote")
    centres = (np.arange(len(votes)) + 0.5) / len(votes)
    return [each[2:-2, 2:-2].ravel() for each in (*np.meshgrid(centres, centres), votes)]


def room_to_surprise(lab, plot):
    """For each pixel, how far it is from the teacher's line and from the vote's being right."""
    x, y, votes = shading(plot)
    slope, intercept = lab.get("data.true_line")
    above = y - slope * x - intercept
    wrong = np.where(above > 0, 0.5 - votes, votes - 0.5)
    return x, y, np.minimum(np.abs(above), wrong)


def click_at_largest(driver, x, y, score):
    best = score.argmax()
    driver.click_at(SQUARE, x[best], y[best])


@solves("training-and-test", "surprise-the-vote")
def click_between_the_borders(driver, step):
    click_at_largest(driver, *room_to_surprise(driver.lab, driver.plot(SQUARE)))


@misses("training-and-test", "surprise-the-vote")
def click_where_the_vote_is_right(driver, step):
    x, y, room = room_to_surprise(driver.lab, driver.plot(SQUARE))
    click_at_largest(driver, x, y, -room)


@solves("asking-questions", "five-questions")
def halve_five_times(driver, step):
    low, high = 0, 1
    for x in (0.1, 0.3, 0.5, 0.7, 0.9):
        middle = (low + high) / 2
        driver.click_at(SQUARE, x, middle)
        low, high = (low, middle) if driver.lab.points.items[-1].label > 0 else (middle, high)


@solves("asking-questions", "one-label-to-spend")
def ask_where_the_vote_is_tied(driver, step):
    x, y, votes = shading(driver.plot(SQUARE))
    click_at_largest(driver, x, y, -np.abs(votes - 0.5))


@misses("asking-questions", "one-label-to-spend")
def ask_where_the_vote_is_sure(driver, step):
    click_at_largest(driver, *shading(driver.plot(SQUARE)))


@misses("handwriting", "teach-by-its-mistakes")
def teach_the_worst_mistake(driver, step):
    left, bottom, right, top = driver.plot("real-wrong").spots[0].box
    driver.click_at("real-wrong", (left + right) / 2, (bottom + top) / 2)
    driver.settle()


@solves("handwriting", "teach-by-its-mistakes")
def teach_until_few_are_left(driver, step):
    for _ in range(20):
        if len(driver.plot("real-wrong").columns["example"]) > step.response.at_most:
            teach_the_worst_mistake(driver, step)


@solves("judging-a-classifier", "a-trade")
def move_up_the_curve(driver, step):
    curve = driver.mark("real-roc", "bayes")
    corner = np.abs(curve.y - 0.8).argmin()
    driver.click_at("real-roc", curve.x[corner], curve.y[corner])
