"""What lessons 7 to 12 claim, by the titles of their steps."""

import math
import re

import numpy as np
from scipy.stats import binom

from app.plotting.marks import Dots, Note, Region
from tests.app.lessons.claims.measures import (
    CURVES,
    collapse,
    last,
    marks,
    near,
    on_the_theory,
    on_the_universal_line,
    spread,
    straight,
)


def angle(one, other):
    return abs(math.atan2(one[1], one[0]) - math.atan2(other[1], other[0]))


def words(plot, name):
    return marks(plot, name, Note)[0].text


def height(plot, name, x):
    curve = marks(plot, name)[0]
    order = np.argsort(curve.x)
    return np.interp(x, curve.x[order], curve.y[order])


def directions(plot, name):
    """Of the arrows with this name."""
    return [math.atan2(shaft.y[1], shaft.x[1]) for shaft in marks(plot, name)]


def middle_of_the_arc(plot):
    bands = [each for each in marks(plot, "ring", Region) if each.colour == "gibbs"]
    angles = np.concatenate([np.arctan2(band.y, band.x) for band in bands])
    return (angles.min() + angles.max()) / 2


def narrowing(plot):
    """The height of the histogram over that of the held one."""
    return marks(plot, "students")[0].y.max() / marks(plot, "held1")[0].y.max()


def last_bin_stands_out(columns):
    gaps = np.abs(columns["density"] - columns["theory"])
    return [
        near(columns["density"][-1] / columns["theory"][-1], 2, 0.5),
        gaps[:-1].max() < gaps[-1] / 2,
    ]


def is_stretched(n, plot):
    """The factor lies between its two limits, and a sketch that uses the quoted one is accepted."""
    alpha = np.linspace(0.5, 6, 12)
    noisy = height(plot, "now", alpha)
    earliest = height(plot, "other", alpha * (1 - 2 * n.lab.noise) ** 2)
    latest = height(plot, "other", alpha / n.price)
    return [np.all((earliest < noisy) & (noisy < latest)), np.mean(latest - noisy) < 0.025]


def usual_mistakes(plot):
    """Of one line and of the majority, over many training sets."""
    return [float(value.text.split()[0]) for value in plot.values]


def above_bayes(plot, name):
    curve = marks(plot, name)[-1]
    return np.all(curve.y >= height(plot, "bayes", curve.x) - 1e-4)


def peak(plot, name):
    """Where the curve is highest, once it has left its start."""
    curve = marks(plot, name)[-1]
    return curve.x[np.argmax(curve.y * (curve.x > 0.5))]


def two_lines_fit(n, plot):
    lines = [marks(plot, name)[0] for name in ("pocket", "margin")]
    slopes = [(line.y[1] - line.y[0]) / (line.x[1] - line.x[0]) for line in lines]
    errorless = [(line.label, "0 mistakes") in plot.values for line in lines]
    return [*errorless, abs(slopes[0] - slopes[1]) > 0.1, n.right == 1]


CLAIMS = {
    "A teacher, a student and an angle": lambda n, plot: [
        near(
            n.error,
            angle(n.lab.get("circle.teacher"), n.lab.get("circle.student")[0][1:]) / math.pi,
            1e-9,
        ),
        f"{n.error:.0%}" in words(plot("teacher"), "wedge"),
    ],
    "A ring of possible students": lambda n, plot: [
        n.right == 3,
        np.ptp(directions(plot("students"), "gibbs")) < 0.6,
    ],
    "How alike are two students?": lambda n, plot: [
        0.3 < n.q < 0.9,
        spread(plot("overlaps"), "density_students")[1] < 0.2,
        near(spread(plot("overlaps"), "density_students")[0], n.q, 0.03),
        near(
            spread(plot("overlaps"), "density_teacher"),
            spread(plot("overlaps"), "density_students"),
            0.025,
        ),
    ],
    "More weights": lambda n, plot: [
        1.5 < narrowing(plot("overlaps")) < 2.5,
        near(
            spread(plot("overlaps"), "density_students")[0],
            marks(plot("overlaps"), "theory")[0].x[0],
            0.03,
        ),
    ],
    "Where q comes from": lambda n, plot: [
        n.before < n.after,
        near(marks(plot("free-entropy"), "peak", Dots)[0].x, n.after, 1e-9),
    ],
    "Is a vote better?": lambda n, plot: [
        last(plot("line-vote"), "errors_majority") < last(plot("line-vote"), "errors_line_1"),
        usual_mistakes(plot("line-vote"))[1] < usual_mistakes(plot("line-vote"))[0],
    ],
    "The vote of the whole arc": lambda n, plot: [
        near(directions(plot("students"), "mean")[0], middle_of_the_arc(plot("students")), 1e-6)
    ],
    "Two learning curves": lambda n, plot: [
        n.bayes < n.gibbs - 0.03,
        near(height(plot(CURVES), "bayes", n.lab.alpha), n.bayes, 0.002),
        near(math.cos(math.pi * n.bayes) ** 2, math.cos(math.pi * n.gibbs), 1e-9),
    ],
    "Does the lead last?": lambda n, plot: [
        near(n.ratio, math.sqrt(2), 1e-4),
        near(1000 * last(plot(CURVES), "delta_gibbs"), 300 * n.gibbs, 1e-4),
    ],
    "Do real learners agree?": lambda n, plot: [
        on_the_theory(plot(CURVES).columns, "gibbs", 0.006),
        on_the_theory(plot(CURVES).columns, "bayes", 0.006),
        n.hebb > last(plot(CURVES), "delta_gibbs"),
        near(plot(CURVES).columns["delta_hebb"][0], plot(CURVES).columns["delta_bayes"][0], 0.025),
    ],
    "A committee is a network": lambda n, plot: [
        near(binom.sf(1, 3, 0.2), 0.104, 1e-12),
        n.bayes < n.three < n.gibbs,
        len(marks(plot("network"), "students", Dots)[0].x) == 3,
    ],
    "What three voters gain": lambda n, plot: [
        0.3 < n.share < 0.5,
        near(height(plot(CURVES), "n3", n.lab.alpha), n.three, 0.002),
        min(n.gibbs - n.three, n.three - n.bayes) > 0.015,
    ],
    "Nine tenths of the gain": lambda n, plot: [
        near(n.many, 0.9, 0.01),
        near((1 - n.seven) / (1 - n.many), 21 / 7, 0.4),
    ],
    "Votes on other inputs": lambda n, plot: [
        np.all(
            plot("committee").columns["delta_gibbs"]
            < marks(plot("committee"), "held1", Dots)[0].x - 0.05
        ),
        on_the_universal_line(plot("committee").columns),
    ],
    "Two kinds of error": lambda n, plot: [
        n.delta < 0.05,
        len(marks(plot("noise-picture"), "flipped", Dots)[0].x) == round(100 * n.lab.noise),
        near(height(plot("noise-effect"), "now", 40), n.delta, 1e-9),
    ],
    "The error that you can measure": lambda n, plot: [
        near(height(plot("noise-effect"), "now", 4), n.delta, 0.002),
        near(n.epsilon, n.delta * (1 - n.lab.noise) + (1 - n.delta) * n.lab.noise, 1e-12),
        n.sum - n.epsilon > 0.03,  # δ + λ is well outside the tolerance
    ],
    "The price in examples": lambda n, plot: [
        near(n.price, 2, 0.1),
        n.price * 0.8**2 < 1 / 0.8**2,
        near(plot("coefficient").columns["c_scaled"][[0, -1]], [n.clean, 1], 1e-9),
    ],
    "Very high noise": lambda n, plot: [
        collapse(plot("high-noise")) < 0.005,
        near(n.limit, n.law, 0.003),
    ],
    "Assuming the wrong noise": lambda n, plot: [
        0 < n.bayes - n.bayes_before < (n.gibbs - n.gibbs_before) / 3,
        near(n.gibbs, last(plot(CURVES), "delta_gibbs_theory"), 0.02),
        not near(n.gibbs_before, last(plot(CURVES), "delta_gibbs_theory"), 0.1),
    ],
    "The share that survives": lambda n, plot: [
        near(int(re.search(r"(\d+)%", words(plot("globe"), "kept"))[1]), 67, 5)
    ],
    "How often each share occurs": lambda n, plot: [
        near(n.area, math.acos(math.sqrt(n.lab.get("density.q"))) / math.pi, 1e-9),
        marks(plot("y-density"), "chosen")[0].y.max() < plot("y-density").y.high,
    ],
    "Late in learning": lambda n, plot: [
        straight(plot("y-density")),
        last(plot("y-density"), "density_q0.8") == np.inf,
        n.dull > 0.5,
    ],
    "Surprise with wrong labels": lambda n, plot: [
        near(n.k, n.lab.noise / (1 - n.lab.noise), 1e-12),
        near(marks(plot("y-density"), "chosen")[0].x.min(), n.k, 1e-9),
        n.k - n.flips > 0.045,
    ],
    "Count the students": lambda n, plot: last_bin_stands_out(plot("y-histogram").columns),
    "Two rules, two lines": lambda n, plot: two_lines_fit(n, plot("line-points")),
    "The simplest rule": lambda n, plot: [
        near(height(plot("rules"), "hebb", n.lab.alpha), n.hebb, 0.001),
        n.hebb - n.bayes > 0.03,  # a reading of the wrong curve is well outside the tolerance
        near(height(plot("rules"), "hebb", 0.25), height(plot("rules"), "bayes", 0.25), 0.007),
        height(plot("rules"), "hebb", 4) > height(plot("rules"), "bayes", 4) + 0.005,
        above_bayes(plot("rules"), "hebb"),
        on_the_theory(plot("rules").columns, "hebb", 0.01),
    ],
    "Fit every label exactly": lambda n, plot: [
        n.right == 2,
        near(peak(plot("rules"), "pinv"), 1, 0.001),
        near(height(plot("rules"), "pinv", 1), 0.5, 0.001),
        n.late < n.early < 0.4,
        on_the_theory(plot("rules").columns, "pinv", 0.04),
    ],
    "A price on long weights": lambda n, plot: [
        near(peak(plot("rules"), "ridge"), 1, 0.05),
        n.bayes < n.strong < n.bayes + 0.01,
        n.weak > n.strong + 0.1,
    ],
    "A rule made for labels": lambda n, plot: [
        n.right == 1,
        0 < n.logistic - n.bayes < (n.gibbs - n.bayes) / 5,
        above_bayes(plot("rules"), "logistic"),
        on_the_theory(plot("rules").columns, "logistic", 0.015),
    ],
    "Turn to an overlap": lambda n, plot: [
        near(math.acos(round(n.q, 1)) / math.pi, n.error, 0.003),
        not near((1 - n.q) / 2, n.error, 0.025),
    ],
    "Sketch the vote's curve": lambda n, plot: [
        near(math.acos(n.q) / math.pi, n.gibbs, 1e-9),
        near(math.acos(math.sqrt(n.q)) / math.pi, n.bayes, 1e-9),
        height(plot(CURVES), "bayes", 0.2) < height(plot(CURVES), "gibbs", 0.2) - 0.04,
    ],
    "From three students to all": lambda n, plot: [
        near(height(plot("committee"), "n3", n.gibbs), n.three, 0.002),
        near(height(plot("committee"), "bayes", n.gibbs), n.bayes, 0.002),
        n.gibbs - n.three > 0.025,
    ],
    "Sketch the price": lambda n, plot: is_stretched(n, plot("noise-effect")),
    "Too high a price": lambda n, plot: [
        near(n.ridge, n.hebb, 0.005),
        n.middling < n.ridge - 0.02,
    ],
}
