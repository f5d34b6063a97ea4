"""What lessons 1 to 3 claim, by the titles of their steps."""

import numpy as np

from app.topics.line_learner.own_line import handles_of, wrong_points
from app.topics.line_learner.posterior import seen_and_unseen
from app.topics.perceptron.small_perceptron import CIRCLE
from tests.app.lessons.claims.measures import bends, near


def degrees(one, other):
    return np.degrees(np.abs(np.angle((np.asarray(one) @ [1, 1j]) / (np.asarray(other) @ [1, 1j]))))


def within_a_right_angle(n, plot):
    training = CIRCLE.training(n.lab)
    return [
        n.right == 2,
        all((degrees(training.inputs, training.teacher) < 90) == (training.labels > 0)),
    ]


def error_is_the_angle(n, plot):
    training = CIRCLE.training(n.lab)
    return [near(training.error, degrees(training.path[-1], training.teacher) / 180, 1e-9)]


def every_student_that_fits_is_close(n, plot):
    training = CIRCLE.training(n.lab)
    angles = np.radians(np.arange(0, 360, 0.25))
    students = np.column_stack([np.cos(angles), np.sin(angles)])
    fits = (np.sign(students @ training.inputs.T) == training.labels).all(axis=1)
    return [4 < degrees(students[fits], training.teacher).max() < 9]


def only_the_last_is_wrong(n, plot):
    training = CIRCLE.training(n.lab)
    wrong = np.sign(training.inputs @ training.path[-1]) != training.labels
    return [training.inputs[wrong].tolist() == [[0.45, -0.5]], wrong[-1], training.labels[-1] == -1]


def turns_away(n, plot):
    training = CIRCLE.training(n.lab)
    old, new = training.path[-2:]
    x = training.inputs[-1]
    return [
        n.right == 1 and degrees(new, x) > 90 > degrees(old, x),
        near(new, old - x, 1e-12) and near(old, training.path[0], 0) and n.after < n.before,
    ]


def only_mistakes_move(n, plot):
    run = plot("circle-errors").columns
    errors = run["delta_perceptron"]
    straight = np.linspace(n.start, 0.03, len(errors))
    return [
        n.error < 0.08 and run["mistakes"][-1] >= 3,
        all((np.diff(errors) != 0) == (np.diff(run["mistakes"]) > 0)),
        np.abs(errors - straight).mean() < 0.1 < np.abs(errors - n.start).mean() / 1.5,
    ]


def room_for_many_lines(n, plot):
    slope, intercept = n.lab.get("data.true_line")
    x, y, labels = n.lab.points.labelled(0)
    return [np.min(labels * (y - slope * x - intercept)) > 0.07]


def first_cut(n, plot):
    _, _, labels = n.lab.points.labelled(0, seen_and_unseen(n.lab)[0])
    return [n.right == 3, list(labels) == [-1], 0.2 < n.left < 0.9]


def steepest_line(n, plot):
    """Of all slopes, the largest that leaves room for an intercept between the classes."""
    x, y, labels = n.lab.points.labelled(0, seen_and_unseen(n.lab)[0])
    slopes = np.linspace(-1, 1, 2001)
    cuts = y - slopes[:, None] * x
    fits = cuts[:, labels < 0].max(1, initial=0) < cuts[:, labels > 0].min(1, initial=1)
    return [near(n.steepest, slopes[fits].max(), 0.03), n.steepest < 0.9]


def sum_is_zero_on_the_line(n, plot):
    x, y = handles_of(n.lab).T
    return [near(round(n.first, 1) * x + y + round(n.third, 1), 0, 1e-9), near(n.b, -n.third, 1e-9)]


def rises_and_settles(n, plot):
    errors = plot("line-rule").columns["errors"]
    return [n.right == 1, errors[2] > 0, any(np.diff(errors[2:]) > 0), errors[-1] == 0]


def gives_up_a_corner(n, plot):
    return [n.fewest == len(n.lab.points) / 4, len(wrong_points(n.lab)) >= n.fewest]


def product_separates(n, plot):
    x, y, labels = n.lab.points.labelled(0)
    solved = ("Best student's mistakes", f"0 of {len(x)}") in plot("curved-borders").values
    return [all(np.sign((x - 0.5) * (y - 0.5)) == -labels), solved]


CLAIMS = {
    "An arrow is a rule": within_a_right_angle,
    "A student guesses": error_is_the_angle,
    "The teacher hides": every_student_that_fits_is_close,
    "Find the mistake": only_the_last_is_wrong,
    "One mistake": turns_away,
    "Example after example": only_mistakes_move,
    "Guess the line": room_for_many_lines,
    "A map of all lines": lambda n, plot: [near((n.a, n.b), n.lab.get("data.true_line"), 1e-9)],
    "The first example": first_cut,
    "Every point cuts again": steepest_line,
    "Let the survivors vote": lambda n, plot: [n.right == 2, bends(plot("line-points")) > 0.03],
    "When no line fits": lambda n, plot: [1 < n.best <= 6, not plot("line-points").notice],
    "Three weights make a line": sum_is_zero_on_the_line,
    "The line jumps": rises_and_settles,
    "Four corners": gives_up_a_corner,
    "The rule meets XOR": lambda n, plot: [n.right == 3, "never" in plot("line-rule").caption],
    "A better input": product_separates,
}
