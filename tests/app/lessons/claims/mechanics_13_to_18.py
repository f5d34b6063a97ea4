"""What lessons 13 to 18 claim, by the titles of their steps."""

import math
from functools import cache

import numpy as np

from app.plotting.marks import Dots
from tests.app.lessons.claims.measures import CURVES, last, marks, near, on_the_theory, steepest_at


def height(plot, name, x):
    curve = marks(plot, name)[-1]
    return np.interp(x, curve.x, curve.y)


def power(plot, name):
    """The slope on logarithmic axes, from α = 50 to 100."""
    return math.log2(height(plot, name, 100) / height(plot, name, 50))


def cover(m, dimension):
    return sum(math.comb(round(m) - 1, k) for k in range(dimension)) / 2 ** (m - 1)


def ball(plot):
    return marks(plot, "ball", Dots)[-1].x[0]


def falls(plot):
    """The overlaps at which the free entropy goes downhill."""
    curve = marks(plot, "curve")[-1]
    return curve.x[:-1][np.diff(curve.y) < 0]


def moment(histogram, power):
    return histogram.columns["mass"] @ histogram.columns["g"] ** power


@cache
def power_of_hebb_with_queries():
    """The slope on logarithmic axes from α = 16 to 64. The teacher is the first axis."""
    rng = np.random.default_rng(0)
    students, dimension = 30, 30
    weights = rng.normal(size=(students, dimension))
    errors = []
    for alpha in (16, 48):
        for inputs in rng.normal(size=(alpha * dimension, students, dimension)):
            unit = weights / np.linalg.norm(weights, axis=1, keepdims=True)
            queries = inputs - unit * (inputs * unit).sum(axis=1, keepdims=True)
            weights += np.sign(queries[:, :1]) * queries
        errors.append(np.arccos(unit[:, 0]).mean())
    return math.log(errors[1] / errors[0], 4)


def border_of_easy(plot, noise):
    return np.interp(noise, plot.columns["noise"], plot.columns["end"])


def wedges(plot):
    return [mark for mark in plot.visible if mark.name == "wedge"]


ONLINE = {
    "Learn, then forget": lambda n, plot: [
        len(wedges(plot("teacher"))) >= 2,
        ("Corrections", "0") in plot("teacher").values,
    ],
    "Mistakes only, or everything?": lambda n, plot: [
        n.right == 2,
        n.hebb < 0.7 * n.perceptron,
        near(power(plot("online"), "hebb"), -1 / 2, 0.03),
        near(power(plot("online"), "perceptron"), -1 / 3, 0.03),
        near(power(plot("online"), "bayes"), -1, 0.03),
    ],
    "Chasing wrong labels": lambda n, plot: [
        near(height(plot("online"), "perceptron", [60, 100]), n.perceptron, 0.005),
        power(plot("online"), "hebb") < -0.4,
        n.hebb < n.perceptron / 2,
        on_the_theory(plot("online").columns, "perceptron", 0.02),
    ],
    "The price of forgetting": lambda n, plot: [
        near(n.ratio, 2, 0.06),
        n.factor > 5,
        near(power(plot("online"), "best"), -1, 0.04),
    ],
    "Choose the next input": lambda n, plot: [
        n.queries < n.bayes / 2,
        near(power_of_hebb_with_queries(), -1 / 2, 0.08),
        near(height(plot("online"), "queries", 15) / n.queries, math.exp(-5 / math.pi), 0.01),
        plot("online").columns["delta_queries_median"][-1] < height(plot("online"), "bayes", 20),
    ],
    "Queries with wrong labels": lambda n, plot: [
        near(n.noisy / (math.exp(-((1 - 2 * n.flipped) ** 2) * 20 / math.pi) / math.pi), 1, 0.02),
        n.flipped == n.lab.noise,
        n.noisy > 2 * n.clean,
    ],
}
CAPACITY = {
    "Four clusters, one line": lambda n, plot: [n.right == 2, n.errors == len(n.lab.points) / 4],
    "Labels from a coin": lambda n, plot: [
        near(n.chance, cover(n.m, n.lab.get("simulation.dimension")), 1e-9),
        near(height(plot("capacity"), "random", [1, 2, 2.5]), [1, 0.5, n.chance], 0.003),
        near(plot("capacity").columns["separable_random"], plot("capacity").columns["cover"], 0.16),
    ],
    "The curve for many weights": lambda n, plot: [
        near([n.below, n.above], [cover(60, 40), cover(100, 40)], 1e-9),
        near(height(plot("capacity"), "cover-dashed", [1.85, 2.15]), [1, 0], 0.01),
    ],
    "Labels from a careless teacher": lambda n, plot: [
        near(n.capacity, 2.99, 0.01),
        near(height(plot("capacity"), "taught", [2.9, 3.1]), [1, 0], 0),
        near(plot("capacity").columns["separable"][[3, -1]], [1, 0], 0.35),  # α = 2 and 4
    ],
    "Capacity at every noise": lambda n, plot: [
        2 < n.capacity < 7,
        near(height(plot("capacity-noise"), "capacity", [n.lab.noise, 0.5]), [n.capacity, 2], 0.01),
        height(plot("capacity-noise"), "capacity", 0.001) > 10,
    ],
}
CUBE = {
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
        plot(CURVES).columns["delta_gibbs"][2] > marks(plot(CURVES), "held1", Dots)[0].y[2],
        last(plot(CURVES), "delta_gibbs") < marks(plot(CURVES), "held1", Dots)[0].y[-1],
        np.ptp(plot(CURVES).columns["delta_gibbs"][3:7])
        > 1.3 * np.ptp(marks(plot(CURVES), "held1", Dots)[0].y[3:7]),
        0.05
        < plot(CURVES).columns["delta_gibbs"][4]
        < plot(CURVES).columns["delta_gibbs_theory"][4] - 0.05,
    ],
    "Two peaks": lambda n, plot: [
        near(n.broad - n.teacher, 0, 0.003),
        near(n.lab.alpha, n.jump, 0.006),
        0.6 < falls(plot("free-entropy"))[0] < 0.8,
    ],
    "Past the jump": lambda n, plot: [
        n.right == 3,
        near(n.teacher, -math.log(2), 1e-9),
        n.gap > 0.03,
        near(n.end, 1.4926, 1e-3),
        len(falls(plot("free-entropy"))) > 0,
        marks(plot("free-entropy"), "peak", Dots)[0].x[0] == 1,
    ],
}
HARD = {
    "A search sets out": lambda n, plot: [
        n.right == 2,
        n.jump < n.lab.get("hard.alpha"),
        height(plot("hard-climb"), "curve", 1) == marks(plot("hard-climb"), "curve")[-1].y.max(),
        near(ball(plot("hard-climb")), falls(plot("hard-climb"))[0], 0.05),
    ],
    "Give the search more examples": lambda n, plot: [
        n.right == 1,
        1.35 < n.end < 1.7,
        not len(falls(plot("hard-climb"))),
        plot("hard-climb").columns["delta_amp"][-1] < 1e-3,
    ],
    "Two thresholds": lambda n, plot: [
        n.jump + 0.25 < n.end < 3,
        near(marks(plot("hard"), "poor")[0].x[[0, -1]], [n.jump, n.end], 0.005),
        plot("hard").columns["found_share"][0] == 0 < plot("hard").columns["found_share"][-1],
    ],
    "How much noise can it bear?": lambda n, plot: [
        n.budget == n.lab.get("hard.alpha"),
        near(border_of_easy(plot("hard-phases"), n.lab.noise), n.budget, 0.02),
        n.jump < n.budget - 0.25,
    ],
    "What “hard” claims": lambda n, plot: [
        n.jump < marks(plot("hard-phases"), "chosen", Dots)[0].x[0] < n.end
    ],
}
FORECASTS = {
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
        near(plot("line-curves").columns[f"p_beta{n.lab.get('line.beta'):g}"][10], n.ten, 1e-3),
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
}
PRIORS = {
    "What a hunch saves": lambda n, plot: [
        n.uniform < n.ten < n.peaked,
        near(
            last(plot("prior-effect"), "p_beta1"),
            marks(plot("prior-effect"), "uniform")[0].y[-1],
            0.03,
        ),
    ],
    "A hunch of your own": lambda n, plot: [
        n.broad + 0.1 < 0.85 < n.start,
        n.lab.get("prior.intercept")[1] == n.lab.get("data.true_line")[1],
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
CLAIMS = ONLINE | CAPACITY | CUBE | HARD | FORECASTS | PRIORS
