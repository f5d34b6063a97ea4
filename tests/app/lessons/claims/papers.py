"""What the later lessons on the two papers claim, by the titles of their steps."""

import math

import numpy as np

from app.plotting.marks import Dots
from tests.app.lessons.claims.measures import (
    CURVES,
    last,
    marks,
    near,
    steepest_at,
)


def height(plot, name, x):
    curve = marks(plot, name)[0]
    return np.interp(x, curve.x, curve.y)


def moment(histogram, power):
    return histogram.columns["mass"] @ histogram.columns["g"] ** power


CLAIMS = {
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
