"""p(m) on the same points, with more and more of their labels flipped."""

from app.experiments.base import Experiment, Result, Stream, named
from app.experiments.line_masses import POINTS_AND_PRIOR, example_counts, masses
from app.lab import Lab
from numerics.line.prediction import prediction_probability


def compute(lab: Lab) -> Stream[Result]:
    columns = {"m": example_counts(lab)}
    for noise in lab.line.noises:
        mass = yield from masses(lab, noise)
        columns[named("p_noise", noise)] = prediction_probability(mass, lab.line.beta, columns["m"])
    yield Result(lab, columns)


LINE_NOISE = Experiment(
    "line-noise",
    "p(m) at several noise levels",
    ("line.noises", "line.beta", "line.m", "axes.m_max", *POINTS_AND_PRIOR),
    compute,
)
