"""What the lessons 19 to 22 claim, by the titles of their steps."""

import numpy as np

from app.plotting.marks import Curve
from app.scenes import set_tables
from app.scenes.registry import COMMANDS
from numerics.line.shapes import RING_RADIUS
from tests.app.lessons.claims.measures import marks, near


def run(command, lab, changes=None):
    return COMMANDS[command].experiment.final(set_tables.apply(lab, changes or {}))


def last_values(column, command, lab, setting, values):
    """The column's last row, for each value of the setting."""
    return np.array([run(command, lab, {setting: value})[column][-1] for value in values])


def a_map_of_students(n, plot):
    start = run("downhill", n.lab, {"downhill.start": [5, -5]})
    counts = [mark.text for mark in plot("downhill").marks if mark.name == "counts"]
    return [start["mistakes"][0] > 0, not start["slope"].any(), counts.count("0") == 1]


def a_bowl(n, plot):
    path = plot("downhill").columns
    return [
        near([path["w1"][-1], path["w2"][-1]], [n.w1, n.w2], 0.1),
        max(abs(n.w1), abs(n.w2)) > 0.7,  # so a click on the origin is wrong
    ]


def one_step(n, plot):
    by_hand = n.before - n.lab.get("downhill.rate") * round(n.slope, 2)
    slips = np.array([n.uphill, n.without_rate])
    return [n.slope < 0, near(by_hand, n.after, 0.08), np.all(abs(slips - n.after) > 0.3)]


def twenty_steps(n, plot):
    losses = last_values("loss", "downhill", n.lab, "downhill.rate", [1, 8, 16, 25, 100])
    return [list(losses < n.lowest + 0.001) == [False, True, True, True, False]]


def the_rate_that_overshoots(n, plot):
    rates = [10, 0.85 * n.critical, 1.03 * n.critical]
    outcomes = last_values("outcome", "downhill", n.lab, "downhill.rate", rates)
    return [list(outcomes) == ["settled", "settled", "overshoots"], 20 < n.critical < 70]


def a_new_feature(n, plot):
    x, y, labels = n.lab.points.labelled(0)
    distances = np.hypot(x - 0.5, y - 0.5)
    nearest, second = np.sort(distances)[:2]
    line = run("curved-students", n.lab, {"curved.degree": 1})
    return [
        second - nearest > 0.07,
        np.array_equal(labels > 0, distances < RING_RADIUS),
        line["mistakes"][0] > 0,
    ]


def inputs_for_a_ring(n, plot):
    ticked = [["u2", "v2"], ["u2", "uv"], ["uv", "v2"]]
    right, *others = last_values("mistakes", "curved-students", n.lab, "curved.inputs", ticked)
    return [right == 0, min(others) > 0]


def the_lowest_degree(n, plot):
    two, three = last_values("mistakes", "curved-students", n.lab, "curved.degree", [2, 3])
    return [two > 0, three == 0]


def the_price_of_bending(n, plot):
    return [n.weights == 3 + sum(range(3, n.lab.get("curved.degree") + 2))]


def many_ways_to_fit(n, plot):
    def disagreement(students):
        share = np.mean(students.fields > 0, axis=0)
        return np.mean(share * (1 - share))

    plain, flexible = (run("curved-students", n.lab, {"curved.degree": d}) for d in (2, 8))
    x, y, labels = n.lab.points.labelled(0)
    return [
        flexible["weights"][0] == 45,
        disagreement(flexible) > 1.5 * disagreement(plain),
        *(
            np.all(each.weights[:10] @ each.family.inputs(x, y).T * labels > 0)
            for each in (plain, flexible)
        ),
    ]


def a_perfect_score(n, plot):
    mistakes = last_values("train_mistakes", "logistic-fit", n.lab, "curved.degree", [1, 2, 8])
    line, ring, flexible = mistakes
    return [line > 0, ring > 0, flexible == 0, n.flexible > n.plain + 10]


def the_other_curve(n, plot):
    errors = plot("logistic-holdout").columns
    test, train = errors["test_logistic"], errors["train_logistic"]
    return [
        test.argmin() == 1,
        test[-1] > test[1] + 0.02,
        train[-1] < train[1] - 0.04,
        np.mean(test - train) > 0.1,  # so a sketch along the test error is wrong
    ]


def choose_a_degree(n, plot):
    errors = plot("logistic-holdout").columns
    lowest, second = np.sort(errors["test_logistic"])[:2]
    return [
        errors["test_logistic"].argmin() == 2,
        second - lowest > 0.015,
        errors["train_logistic"].argmin() > 2,
    ]


def a_price_on_weights(n, plot):
    def errors(column, penalties):
        return last_values(column, "logistic-fit", n.lab, "fitting.penalty", penalties)

    unchecked, tamed = errors("train_mistakes", [1e-6, 1])
    return [
        n.before >= n.target + 10,
        np.all(errors("test_mistakes", [0.1, 0.3]) <= n.target),
        tamed > unchecked,
    ]


def an_honest_score(n, plot):
    """Of many borders, the winner on some test points is scored again on the others."""
    fits = [
        run("logistic-fit", n.lab, {"curved.degree": degree, "fitting.penalty": penalty})
        for degree in (3, 5, 8)
        for penalty in (1e-4, 1e-2, 1)
    ]
    tested = n.lab.points.feeding_order(n.lab.seed)[n.lab.get("fitting.m") :]
    errors = np.array([fit.errors[tested] for fit in fits])
    rng = np.random.default_rng(1)
    rises = []
    for _ in range(400):
        choosing, fresh = np.split(rng.permutation(errors, axis=1), 2, axis=1)
        winner = choosing.mean(axis=1).argmin()
        rises.append(fresh[winner].mean() - choosing[winner].mean())
    return [np.mean(rises) > 0.005]


def perceptrons_in_layers(n, plot):
    wires = len(plot("hidden-diagram").columns["weight"])
    return [n.weights == wires == 4 * n.lab.get("network.units") + 1]


def a_fence_of_lines(n, plot):
    one, two, three = last_values("train", "hidden-layer", n.lab, "network.units", [1, 2, 3])
    return [one > 0, two > 0, three == 0]


def stuck(n, plot):
    errors = last_values("train", "hidden-layer", n.lab, "network.start", [1, 5])
    longer = run("hidden-layer", n.lab, {"network.start": 1, "network.steps": 10_000})
    return [errors[0] > 0, errors[1] == 0, longer["train"][-1] > 0]


def what_the_output_sees(n, plot):
    """One class gathers in one corner of the plane, and the other in two."""
    points = plot("two-units-plane").columns
    corners = 2 * (points["unit_1"] > 0) + (points["unit_2"] > 0)
    taken = [len(set(corners[points["label"] == label])) for label in (1, -1)]
    return [sorted(taken) == [1, 2], run("hidden-layer", n.lab)["train"][-1] == 0]


def stop_in_time(n, plot):
    training = run("hidden-layer", n.lab, {"network.steps": 5000})
    close = np.flatnonzero(training["test"] <= n.lowest + 0.035)
    (test,) = marks(plot("hidden-layer"), "test", Curve)
    return [
        n.last > n.lowest + 0.08,
        training["test"][n.lab.get("network.steps")] == n.lowest,
        close[-1] > 2 * close[0],  # so the dip is wide enough to find on the plot
        training["train"][-1] < training["train"][close[-1]],
        test.dash == "dashed",
    ]


CLAIMS = {
    "A map of students": a_map_of_students,
    "A bowl": a_bowl,
    "One step": one_step,
    "Twenty steps": twenty_steps,
    "The rate that overshoots": the_rate_that_overshoots,
    "A new feature": a_new_feature,
    "Inputs for a ring": inputs_for_a_ring,
    "The lowest degree": the_lowest_degree,
    "The price of bending": the_price_of_bending,
    "Many ways to fit": many_ways_to_fit,
    "A perfect score": a_perfect_score,
    "The other curve": the_other_curve,
    "Choose a degree": choose_a_degree,
    "A price on weights": a_price_on_weights,
    "An honest score": an_honest_score,
    "Perceptrons in layers": perceptrons_in_layers,
    "A fence of lines": a_fence_of_lines,
    "Stuck": stuck,
    "What the output sees": what_the_output_sees,
    "Stop in time": stop_in_time,
}
