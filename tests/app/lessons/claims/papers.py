"""What the lessons on the two papers claim, by the titles of their steps."""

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
    steepest_at,
    straight,
)


def angle(one, other):
    return abs(math.atan2(one[1], one[0]) - math.atan2(other[1], other[0]))


def words(plot, name):
    return marks(plot, name, Note)[0].text


def height(plot, name, x):
    curve = marks(plot, name)[0]
    return np.interp(x, curve.x, curve.y)


def directions(plot, name):
    """Of the arrows with this name."""
    return [math.atan2(shaft.y[1], shaft.x[1]) for shaft in marks(plot, name)]


def middle_of_the_arc(plot):
    bands = [each for each in marks(plot, "ring", Region) if each.colour == "gibbs"]
    angles = np.concatenate([np.arctan2(band.y, band.x) for band in bands])
    return (angles.min() + angles.max()) / 2


def usual_mistakes(plot):
    """Of one line and of the majority, over many training sets."""
    return [float(value.text.split()[0]) for value in plot.values]


def moment(histogram, power):
    return histogram.columns["mass"] @ histogram.columns["g"] ** power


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
        n.after > 1.6 * n.before,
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
        n.after < n.before - 0.05,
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
        near(n.area, 0.2 + 0.6 * math.acos(math.sqrt(0.7)) / math.pi, 1e-9),
        marks(plot("y-density"), "chosen")[0].x.min() == 0.25,
    ],
    "Count the students": lambda n, plot: [
        n.last > 1.5 * n.theory,
        np.abs(plot("y-histogram").columns["density"] - plot("y-histogram").columns["theory"])[
            :-1
        ].max()
        < (n.last - n.theory) / 2,
    ],
    "Weights of ±1": lambda n, plot: [
        near(n.jump, 1.245, 1e-3),
        n.before > 0.15,
        height(plot("weights-effect"), "now", 1.3) == 0,
    ],
    "The cube with wrong labels": lambda n, plot: [
        n.clean + 0.12 < n.jump < 3.8,
        height(plot("weights-effect"), "now", n.jump - 0.05) > 0.1,
        height(plot("weights-effect"), "now", n.jump + 0.05) == 0,
    ],
    "A cube of few weights": lambda n, plot: [
        n.large < n.small,
        np.ptp(plot(CURVES).columns["delta_gibbs"][3:7])
        > 1.3 * np.ptp(marks(plot(CURVES), "held1", Dots)[0].y[3:7]),
        0.05
        < plot(CURVES).columns["delta_gibbs"][4]
        < plot(CURVES).columns["delta_gibbs_theory"][4] - 0.05,
    ],
    "Two peaks": lambda n, plot: [
        1.1 < n.jump < 1.35 < n.end,
        marks(plot("free-entropy"), "peak", Dots)[0].x[0] == 1,
    ],
    "How able is a line?": lambda n, plot: [
        near(n.ceiling, 1 / (1 + math.exp(-2 * n.lab.get("line.beta"))), 1e-12),
        near(
            marks(plot("line-histogram"), "posterior")[0].x[
                marks(plot("line-histogram"), "posterior")[0].y.argmax()
            ],
            n.ceiling,
            0.05,
        ),
    ],
    "A forecast from a histogram": lambda n, plot: [
        near(n.start, moment(plot("line-histogram"), 1), 1e-9),
        near(n.ten, moment(plot("line-histogram"), 11) / moment(plot("line-histogram"), 10), 1e-9),
        near(height(plot("line-curves"), "chosen", 10), n.ten, 1e-3),
    ],
    "Wide and narrow classes": lambda n, plot: [
        0.3 < n.perfect < 0.5,
        n.start < 0.53,
        n.narrow < n.wide - 0.15,
        steepest_at(plot("line-curves")) > 10,
    ],
    "Is the forecast right?": lambda n, plot: [
        0 < n.trained - n.forecast < 0.05,
        np.mean(plot("line-trained").columns["p_trained"] - plot("line-trained").columns["p"]) > 0,
    ],
    "What a hunch saves": lambda n, plot: [
        n.uniform < n.ten < n.peaked,
        near(
            last(plot("prior-effect"), "p_beta1"),
            marks(plot("prior-effect"), "uniform")[0].y[-1],
            0.03,
        ),
    ],
    "A misleading prior": lambda n, plot: [
        near(height(plot("prior-effect"), "now", 15), n.skewed, 1e-3),
        0 < n.peaked_end - n.skewed_end < (n.peaked - n.skewed) / 3,
    ],
    "Only steep lines": lambda n, plot: [
        n.errors > 1,
        n.stuck < n.open - 0.03,
        "leaves out" in plot("line-points").notice,
    ],
}
