"""What the lessons of the first course claim, by the titles of their steps."""

import numpy as np

from app.data.selection import selection_of
from app.plotting.marks import Dots
from app.topics.line_learner.posterior import seen_and_unseen
from app.topics.perceptron.small_perceptron import CIRCLE
from tests.app.lessons.claims.measures import bends, last, marks, near


def places(plot, *names, hollow=None):
    dots = [d for name in names for d in marks(plot, name, Dots) if hollow in (None, d.hollow)]
    return {(x, y) for d in dots for x, y in zip(d.x, d.y, strict=True)}


def seen(plot):
    return places(plot, "positive", "negative", hollow=False)


def from_the_truth(lab, points):
    (a, b), (x, y) = lab.get("data.true_line"), np.transpose(list(points))
    return np.abs(y - a * x - b)


def degrees(one, other):
    return np.degrees(np.abs(np.angle((np.asarray(one) @ [1, 1j]) / (np.asarray(other) @ [1, 1j]))))


def within_a_right_angle(n, plot):
    training = CIRCLE.training(n.lab)
    return [
        n.right == 2,
        all((degrees(training.inputs, training.teacher) < 90) == (training.labels > 0)),
    ]


def wedges(n, plot):
    training = CIRCLE.training(n.lab)
    return [near(n.error, degrees(training.path[-1], training.teacher) / 180, 1e-9)]


def one_mistake(n, plot):
    training = CIRCLE.training(n.lab)
    (w, new), (x,) = training.path, training.inputs
    return [
        n.right == 3 and training.labels[0] == -1 and w @ x > 0 and near(new, w - x, 1e-12),
        n.after < n.before and degrees(w + x, training.teacher) > degrees(w, training.teacher),
    ]


def only_mistakes_move(n, plot):
    run = plot("circle-errors").columns
    moved, erred = np.diff(run["delta_perceptron"]) != 0, np.diff(run["mistakes"]) > 0
    return [0.02 < n.error < n.start - 0.05, all(moved == erred)]


def steepest_line(n, plot):
    """Of all slopes, the largest that leaves room for an intercept between the classes."""
    x, y, labels = n.lab.points.labelled(0, seen_and_unseen(n.lab)[0])
    slopes = np.linspace(-1, 1, 2001)
    cuts = y - slopes[:, None] * x
    fits = cuts[:, labels < 0].max(1, initial=0) < cuts[:, labels > 0].min(1, initial=1)
    return [near(n.steepest, slopes[fits].max(), 0.03), n.steepest < 0.9, 0 < n.left < 0.02]


def third_weight(n, plot):
    line = marks(plot("line-rule"), "rule")[-1]
    return [near(np.polyfit(line.x[:2], line.y[:2], 1)[1], -n.third, 1e-6), 0.1 < n.b < 0.9]


def rises_and_settles(n, plot):
    errors = plot("line-rule").columns["errors"]
    return [n.right == 2, errors[2] > 0, any(np.diff(errors[2:]) > 0), errors[-1] == 0]


def product_separates(n, plot):
    x, y, labels = n.lab.points.labelled(0)
    return [all(np.sign((x - 0.5) * (y - 0.5)) == -labels)]


def fits_but_errs(n, plot):
    known, wrong = seen(plot("line-split")), places(plot("line-split"), "wrong")
    return [n.right == 2, len(known) == 5, not known & wrong, 0 < len(wrong) < 18]


def draw_together(n, plot):
    run = plot("line-holdout").columns
    gap = run["test_bayes"] - run["train_bayes"]
    return [
        n.right == 3 and n.late > n.early + 0.03,
        0.1 < run["test_bayes"][-1] < run["test_bayes"][2] - 0.03,
        abs(gap[-1]) < gap[2] / 2,
    ]


def asks_at_the_border(n, plot):
    ((x, y),), border = (
        places(plot("line-questions"), "next"),
        marks(plot("line-questions"), "bayes"),
    )
    return [n.right == 1, np.nanmin(np.hypot(border[0].x - x, border[0].y - y)) < 0.05]


def takes_the_hard_points(n, plot):
    everywhere = zip(n.lab.points.x, n.lab.points.y, strict=True)
    asked = from_the_truth(n.lab, seen(plot("line-questions")))
    return [np.median(asked) < np.median(from_the_truth(n.lab, everywhere)) / 2]


def asking_wins(n, plot):
    run = plot("line-holdout").columns
    row = run["m"] == n.lab.get("holdout.seen")
    return [
        n.asking < n.chance - 0.02,
        near(run["random_test_bayes"][row], n.chance, 1e-9),
        run["test_bayes"][0] >= run["random_test_bayes"][0],
    ]


def orange_on_the_left(n, plot):
    table, weights = selection_of(n.lab).table, plot("real-students").columns
    left = [8 * row + column for row in (2, 3, 4, 5) for column in (2, 3)]
    ink = {c: table.values[table.members == table.classes.index(c)][:, left].mean() for c in "38"}
    there = np.isin(weights["feature"], np.array(table.features)[left])
    return [n.right == 3, ink["8"] > 2 * ink["3"], weights["standardised"][there].mean() < -0.3]


CLAIMS = {
    "An arrow is a rule": within_a_right_angle,
    "A student guesses": wedges,
    "One mistake": one_mistake,
    "Example after example": only_mistakes_move,
    "All students at once": lambda n, plot: [n.after < n.before - 0.02],
    "Before any data": lambda n, plot: [
        n.right == 1 and 0.2 < n.left < 0.9,
        list(n.lab.points.labelled(0, seen_and_unseen(n.lab)[0])[2]) == [-1],
        len(marks(plot("line-plane"), "cuts")) == 1,
        len(places(plot("line-points"), "positive", "negative")) == 1,
    ],
    "Every point cuts again": steepest_line,
    "Let the survivors vote": lambda n, plot: [n.right == 3, bends(plot("line-points")) > 0.01],
    "When no line fits": lambda n, plot: [1 < n.best <= 6, not plot("line-points").notice],
    "A third weight": third_weight,
    "The line jumps": rises_and_settles,
    "A globe of lines": lambda n, plot: [
        n.right == 3,
        plot("line-plane").globe is not None,
        len(marks(plot("line-plane"), "cuts")) == 3,
    ],
    "Four corners": lambda n, plot: [
        near(n.fewest, len(n.lab.points) / 4, 2),
        plot("line-rule").columns["errors"].min() >= n.fewest,
    ],
    "A better input": product_separates,
    "Seen and unseen": fits_but_errs,
    "A learning curve": lambda n, plot: [
        n.late < n.test - 0.02,
        near(plot("line-holdout").columns["train_bayes"], 0, 1e-9),
    ],
    "Training on wrong labels": draw_together,
    "The best of a hundred": lambda n, plot: [
        places(plot("line-split"), "wrong") - seen(plot("line-split"))
    ],
    "One label to spend": asks_at_the_border,
    "Halve and halve again": takes_the_hard_points,
    "Asking against chance": asking_wins,
    "A fair test": lambda n, plot: [
        *takes_the_hard_points(n, plot),
        len(aside := places(plot("line-questions"), "positive", "negative", hollow=True))
        == len(n.lab.points) / 2,
        not aside & seen(plot("line-questions")),
    ],
    "Weights as a picture": orange_on_the_left,
    "Digits that fool the vote": lambda n, plot: [
        0 <= last(plot("real-wrong"), "share_right") < 0.5
    ],
    "How many digits does it take?": lambda n, plot: [n.bayes < 0.7 * n.gibbs],
    "Your own hand": lambda n, plot: [
        n.right == 2,
        set(plot("real-network").columns["vote"]) <= {1, -1},
    ],
}
