"""What the lessons beyond the two papers claim, by the titles of their steps."""

import math

import numpy as np

from app.plotting.marks import Dots
from tests.app.lessons.claims.measures import marks, near, on_the_theory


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


ONLINE = {
    "Learn, then forget": lambda n, plot: [
        n.right == 3,
        n.after < n.before / 2,
        ("Corrections", "1") in plot("teacher").values,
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
        near(height(plot("online"), "queries", 15) / n.queries, math.exp(-5 / math.pi), 0.01),
        plot("online").columns["delta_queries_median"][-1] < height(plot("online"), "bayes", 20),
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
        n.right == 3,
        near([n.below, n.above], [cover(60, 40), cover(100, 40)], 1e-9),
        near(height(plot("capacity"), "cover-dashed", [1.85, 2.15]), [1, 0], 0.01),
    ],
    "Labels from a careless teacher": lambda n, plot: [
        near(n.capacity, 2.99, 0.01),
        near(height(plot("capacity"), "taught", [2.9, 3.1]), [1, 0], 0),
        near(plot("capacity").columns["separable"][[3, -1]], [1, 0], 0.35),  # α = 2 and 4
    ],
    "Capacity at every noise": lambda n, plot: [
        2.5 < n.capacity < 7,
        near(height(plot("capacity-noise"), "capacity", [n.lab.noise, 0.5]), [n.capacity, 2], 0.01),
        height(plot("capacity-noise"), "capacity", 0.001) > 10,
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
        n.right == 3,
        1.35 < n.end < 1.7,
        not len(falls(plot("hard-climb"))),
        plot("hard-climb").columns["delta_amp"][-1] < 1e-3,
    ],
    "Two thresholds": lambda n, plot: [
        n.jump + 0.25 < n.end < 3,
        near(marks(plot("hard"), "poor")[0].x[[0, -1]], [n.jump, n.end], 0.005),
        plot("hard").columns["found_share"][0] == 0 < plot("hard").columns["found_share"][-1],
    ],
    "What “hard” claims": lambda n, plot: [
        n.jump < marks(plot("hard-phases"), "chosen", Dots)[0].x[0] < n.end
    ],
}
CLAIMS = ONLINE | CAPACITY | HARD
