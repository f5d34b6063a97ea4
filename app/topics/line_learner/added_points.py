"""The experiment `line-added`: what each point that was placed by hand has taught the vote."""

import numpy as np

from app.model.lab import Lab
from app.model.layouts import Data
from app.model.points import BY_HAND
from app.running.experiment import Experiment, Result, Stream
from app.topics.line_learner.posterior import POSTERIOR_READS, lines_after, seen_and_unseen
from numerics.line.lines import Lines
from numerics.line.vote import vote_for_labels, vote_map

_PIXELS = 400  # along each side of the square


def _error(lab: Lab, lines: Lines) -> float:
    """The share of the square in which the vote differs from the true line. A tie counts half."""
    if not lab.has_true_line:
        return np.nan
    slope, intercept = lab[Data.true_line]
    centres = (np.arange(_PIXELS) + 0.5) / _PIXELS
    truly_positive = centres[:, None] > slope * centres + intercept
    positive = vote_map(lines, _PIXELS)
    right = np.where(truly_positive, positive, 1 - positive)
    return float(np.heaviside(0.5 - right, 0.5).mean())


def compute(lab: Lab) -> Stream[Result]:
    seen, _ = seen_and_unseen(lab)
    added = [index for index in seen if lab.points.items[index].rank == BY_HAND]
    known = np.setdiff1d(seen, added).astype(np.int64)
    lines = yield from lines_after(lab, known)
    votes = [np.nan]
    errors = [_error(lab, lines)]
    for index in added:
        point = lab.points.labelled(lab.noise, np.array([index]))
        votes.append(vote_for_labels(lines, *point)[0])
        known = np.sort(np.append(known, index))
        lines = yield from lines_after(lab, known)
        errors.append(_error(lab, lines))
    columns = {"added": np.arange(len(votes)), "vote": np.array(votes), "error": np.array(errors)}
    yield Result(lab, columns)


LINE_ADDED = Experiment("line-added", (*POSTERIOR_READS, Data.layout, Data.true_line), compute)
