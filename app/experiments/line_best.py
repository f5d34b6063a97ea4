"""The fewest errors of any line that the prior allows, and of any line at all."""

import numpy as np

from app.experiments.base import Experiment, Result, Stream
from app.experiments.line_masses import POINTS_AND_PRIOR, log_masses
from app.lab import Lab
from numerics.line.histogram import fewest_errors


def compute(lab: Lab) -> Stream[Result]:
    attained = np.isfinite((yield from log_masses(lab, lab.noise)))
    allowed = anywhere = int(attained.argmax())
    if allowed > 0:
        anywhere = yield from fewest_errors(*lab.points.labelled(lab.noise))
    yield Result(lab, {"errors_prior": np.array([allowed]), "errors_any": np.array([anywhere])})


LINE_BEST = Experiment(
    "line-best", "the error count of the best line", (*POINTS_AND_PRIOR, "noise"), compute
)
