"""The fewest errors that a line can make, and a warning if the prior leaves that line out."""

import numpy as np

from app.model.lab import Lab, Shared
from app.running.experiment import Columns, Experiment, Result, Stream
from app.topics.line_learner.masses import POINTS_AND_PRIOR, cached_draft_cut, log_masses
from app.topics.line_learner.prior import allows_any_line
from app.topics.line_learner.units import line_columns
from app.words import counted
from numerics.line.best import best_line, draft_fewest_errors, fewest_errors
from numerics.steps import Steps


class FewestErrors(Result):
    @property
    def warning(self) -> str:
        allowed = self["errors_prior"][0]
        anywhere = self["errors_any"][0]
        gap_that_matters = max(2, 0.05 * len(self.lab.points)) if anywhere else 1
        if allowed - anywhere < gap_that_matters:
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
    allowed = int(attained.argmax())
    swapped = int(attained[::-1].argmax())
    anywhere = min(allowed, swapped)
    if anywhere and not allows_any_line(lab):  # a line outside the prior may do better
        if lab.draft:
            anywhere = draft_fewest_errors((yield from cached_draft_cut(lab, lab.noise)))
        else:
            anywhere = yield from fewest_errors(*lab.points.labelled(lab.noise))
    errors = {"prior": allowed, "any": anywhere, "swapped": swapped}
    return {f"errors_{name}": np.array([count]) for name, count in errors.items()}


def _fewest(lab: Lab) -> Stream[FewestErrors]:
    yield FewestErrors(lab, (yield from _counts(lab)))


def _best(lab: Lab) -> Stream[FewestErrors]:
    counts = yield from _counts(lab)
    weights = yield from best_line(*lab.points.labelled(lab.noise))
    yield FewestErrors(lab, {**counts, **line_columns(lab.points, weights)})


def _advice(lab: Lab) -> Stream[Result]:
    """Exact counts are slow on many points, so they are made only if the draft's give a warning."""
    rough = FewestErrors(lab, (yield from _counts(lab.put(Shared.draft.to(True)))))
    if rough.warning:
        yield FewestErrors(lab, (yield from _counts(lab)))
    else:
        yield rough


_READS = (*POINTS_AND_PRIOR, Shared.noise)
FEWEST_ERRORS = Experiment("fewest-errors", _READS, _fewest)
LINE_BEST = Experiment("line-best", _READS, _best)
PRIOR_ADVICE = Experiment("prior-advice", _READS, _advice)
