"""The fewest errors that a line can make, and a word of warning where the prior misses them."""

import numpy as np

from app.model.lab import Lab, Shared
from app.running.experiment import Columns, Experiment, Result, Stream
from app.topics.line_learner.masses import POINTS_AND_PRIOR, log_masses, quick_cut
from app.topics.line_learner.prior import (
    allows_any_line,
)
from app.topics.line_learner.units import line_columns
from app.words import counted
from numerics.line.best import best_line, draft_fewest_errors, fewest_errors
from numerics.steps import Steps


class Fewest(Result):
    @property
    def warning(self) -> str:
        allowed, anywhere = self["errors_prior"][0], self["errors_any"][0]
        if allowed - anywhere < (max(2, 0.05 * len(self.lab.points)) if anywhere else 1):
            return ""
        better = f"makes only {anywhere}" if anywhere else "would separate the data"
        return (
            f"This prior's best line makes {counted(allowed, 'error')}, but it leaves out a line "
            f"that {better}."
        )

    @property
    def notices(self) -> list[str]:
        return [f"{self.warning} Use --prior any to allow every line."] if self.warning else []


def _counts(lab: Lab) -> Steps[Columns]:
    """The fewest errors of the prior's lines, of any line, and of the prior's lines flipped."""
    attained = np.isfinite((yield from log_masses(lab, lab.noise)))
    allowed, swapped = int(attained.argmax()), int(attained[::-1].argmax())
    anywhere = min(allowed, swapped)
    if anywhere and not allows_any_line(lab):  # a line outside the prior may do better
        if lab.draft:
            anywhere = draft_fewest_errors((yield from quick_cut(lab, lab.noise)))
        else:
            anywhere = yield from fewest_errors(*lab.points.labelled(lab.noise))
    errors = {"prior": allowed, "any": anywhere, "swapped": swapped}
    return {f"errors_{name}": np.array([count]) for name, count in errors.items()}


def _fewest(lab: Lab) -> Stream[Fewest]:
    yield Fewest(lab, (yield from _counts(lab)))


def _best(lab: Lab) -> Stream[Fewest]:
    counts = yield from _counts(lab)
    weights = yield from best_line(*lab.points.labelled(lab.noise))
    yield Fewest(lab, {**counts, **line_columns(lab.points, weights)})


def _advice(lab: Lab) -> Stream[Result]:
    """A draft is quick on many points, and the exact counts follow only if it finds cause."""
    rough = Fewest(lab, (yield from _counts(lab.put(Shared.draft.to(True)))))
    yield Fewest(lab, (yield from _counts(lab))) if rough.warning else rough


_READS = (*POINTS_AND_PRIOR, Shared.noise)
FEWEST = Experiment("fewest-errors", _READS, _fewest)
LINE_BEST = Experiment("line-best", _READS, _best)
PRIOR_ADVICE = Experiment("prior-advice", _READS, _advice)
