"""What the lessons of the first course claim, by the titles of their steps."""

import numpy as np

from app.data.selection import selection_of
from app.plotting.marks import Dots
from tests.app.lessons.claims.measures import last, marks, near


def places(plot, *names, hollow=None):
    dots = [d for name in names for d in marks(plot, name, Dots) if hollow in (None, d.hollow)]
    return {(x, y) for d in dots for x, y in zip(d.x, d.y, strict=True)}


def seen(plot):
    return places(plot, "positive", "negative", hollow=False)


def from_the_truth(lab, points):
    (a, b), (x, y) = lab.get("data.true_line"), np.transpose(list(points))
    return np.abs(y - a * x - b)


def wrong_between_the_borders(n, plot):
    x, y, labels = n.lab.points.labelled(0)
    votes = next(mark.values for mark in plot("line-points").marks if mark.name == "vote")
    at_points = votes[(y * len(votes)).astype(int), (x * len(votes)).astype(int)]
    return [0.04 < n.before < 0.5, np.mean((at_points > 0.5) == (labels > 0)) > 0.7]


def fits_but_errs(n, plot):
    known, wrong = seen(plot("line-split")), places(plot("line-split"), "wrong")
    return [n.right == 1, len(known) == 6, not known & wrong]


def falls_from_a_half(n, plot):
    run = plot("line-holdout").columns
    return [
        near(run["test_bayes"][0], 0.5, 0.1),
        n.late < n.five < 0.3,
        near(run["train_bayes"][1:], 0, 0.005),
    ]


def draw_together(n, plot):
    run = plot("line-holdout").columns
    gap = run["test_bayes"] - run["train_bayes"]
    return [
        n.late > n.early + 0.08,
        near(n.late, n.lab.noise, 0.07),  # the hint's estimate is accepted
        run["test_bayes"][-1] > 0.1,
        abs(gap[-1]) < gap[2] / 2,
    ]


def is_hidden_at_first(n, plot):
    slope, height = n.lab.get("data.true_line")
    return [slope == 0, abs(height - 0.5) > 0.1]


def harms_only_at_first(n, plot):
    run = plot("line-holdout").columns
    worse = run["test_bayes"] > run["random_test_bayes"]
    return [n.asking > n.chance + 0.02, list(run["m"][worse]) == [1]]


def takes_the_hard_points(n, plot):
    everywhere = zip(n.lab.points.x, n.lab.points.y, strict=True)
    asked = from_the_truth(n.lab, seen(plot("line-questions")))
    return [np.median(asked) < np.median(from_the_truth(n.lab, everywhere)) / 2]


def asking_wins(n, plot):
    return [n.gap > 0.025, abs(n.gap - n.chance) > 0.01 or n.asking < 0.01]


def orange_on_the_left(n, plot):
    table, weights = selection_of(n.lab).table, plot("real-students").columns
    left = [8 * row + column for row in (2, 3, 4, 5) for column in (2, 3)]
    ink = {c: table.values[table.members == table.classes.index(c)][:, left].mean() for c in "38"}
    there = np.isin(weights["feature"], np.array(table.features)[left])
    mean = weights["standardised"]
    return [ink["8"] > 2 * ink["3"], mean[there].mean() < -0.3, there[mean[:-1].argmin()]]


def no_better_than_guessing(n, plot):
    table = selection_of(n.lab).table
    sizes = dict(zip(table.classes, table.class_sizes, strict=True))
    return [
        (sizes["Adelie"], sizes["Chinstrap"]) == (152, 68),
        near(n.baseline, 68 / 220, 1e-9),
        near(n.test, n.baseline, 0.06),
    ]


def bill_length_decides(n, plot):
    weights = plot("real-students").columns
    first, *others = weights["standardised"][:-1]
    return [
        weights["feature"][0] == "bill_length_mm",
        first > 2 * np.abs(others).max(),
        n.error < 0.1,
    ]


CLAIMS = {
    "Surprise the vote": wrong_between_the_borders,
    "Seen and unseen": fits_but_errs,
    "A learning curve": falls_from_a_half,
    "Training on wrong labels": draw_together,
    "The best of a hundred": lambda n, plot: [
        places(plot("line-split"), "wrong") - seen(plot("line-split"))
    ],
    "Five questions": is_hidden_at_first,
    "One label to spend": lambda n, plot: [len(seen(plot("line-points"))) >= 6],
    "A bad start": harms_only_at_first,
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
        0 <= last(plot("real-wrong"), "share_right") <= 0.5
    ],
    "Teach it by its mistakes": lambda n, plot: [n.mistakes > 6],
    "How many digits does it take?": lambda n, plot: [n.bayes < 0.7 * n.gibbs],
    "Your own hand": lambda n, plot: [
        n.right == 2,
        set(plot("real-network").columns["vote"]) <= {1, -1},
    ],
    "Rows held out": lambda n, plot: [n.test > n.train + 0.1],
    "Better than what?": no_better_than_guessing,
    "Which mistakes?": lambda n, plot: [
        n.missed not in (n.alarms, n.found),
    ],
    "One mistake for another": lambda n, plot: [n.rate < 0.7],
    "What the weights say": bill_length_decides,
}
