"""What the claims about lessons measure in a Plot."""

import math

import numpy as np

from app.plotting.marks import Curve


def near(value, target, within):
    return bool(np.all(np.abs(np.asarray(value) - target) <= within))


def marks(plot, name, kind=Curve):
    return [m for m in plot.marks if m.name == name and isinstance(m, kind) and len(m.x)]


def bends(plot):
    boundary = marks(plot, "bayes")[0]
    return np.abs(boundary.y - np.polyval(np.polyfit(boundary.x, boundary.y, 1), boundary.x)).max()


def spread(plot, name):
    middles = (plot.columns["overlap_low"] + plot.columns["overlap_high"]) / 2
    mean = np.average(middles, weights=plot.columns[name])
    return mean, math.sqrt(np.average((middles - mean) ** 2, weights=plot.columns[name]))


def on_the_theory(columns, learner, slack):
    name = f"delta_{learner}"
    return near(columns[name], columns[f"{name}_theory"], 3 * columns[f"{name}_se"] + slack)


def on_the_universal_line(columns):
    bayes = np.arccos(np.sqrt(np.cos(np.pi * columns["delta_gibbs"]))) / np.pi
    return near(columns["delta_bayes"], bayes, 0.015)


def collapse(plot):
    limit, now = marks(plot, "gibbs")[0], marks(plot, "now")[0]
    return np.abs(limit.y - now.y).max()


def straight(plot):
    line = marks(plot, "other2")[0]
    return near(line.y, 2 * line.x, 1e-9)


def steepest_at(plot):
    return np.argmax(np.diff(plot.columns["p_beta0.8"]))


def last(plot, column):
    return plot.columns[column][-1]


CURVES = "learning-curves"
