"""The experiment `families`: the evidence for each degree, from independent runs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from app.data.point_limit import check_point_count
from app.model.kinds import WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Section, Setting
from app.model.streams import stream
from app.running.experiment import Experiment, Result, Stream
from app.topics.beyond_a_line.settings import Curved, beta_of
from app.words import percent, with_and
from numerics.curved.estimates import RUNS, Evidence, clear_winner, combine_evidence
from numerics.curved.family import Family
from numerics.curved.sampler import FULL, QUICK, Effort, Posterior, sample_posterior
from numerics.curved.shares import evidence_shares
from numerics.curved.vote import gibbs_error, vote_error
from numerics.learners.examples import Examples
from numerics.line.prediction import assumed_noise
from numerics.steps import Steps

MOST_RUNS = 100
# Students that err by this much more than β assumes suggest that the labels are noisier.
UNEXPECTED_ERROR = 0.08


# fmt: off
class Families(Section, prefix="curved"):
    runs = Setting(
        RUNS, WholeNumber(1, MOST_RUNS, slider=(1, 32)), "Runs for each degree",
        "Independent estimates of the evidence. Their scatter gives its error.", flag="--runs")
# fmt: on


class _Row(NamedTuple):
    """What is known of one degree."""

    evidence: Evidence
    runs: int
    train_gibbs: float
    train_bayes: float


@dataclass(frozen=True, eq=False)
class Comparison(Result):
    winner: int | None  # the degree that the errors set apart, once every run has ended

    @property
    def runs_done(self) -> int:
        return int(self["runs"].min())

    @property
    def is_finished(self) -> bool:
        return self.runs_done == self.lab[Families.runs]

    @property
    def notices(self) -> list[str]:
        notices = (self._doubt(), self._noise_advice()) if self.is_finished else ()
        return [notice for notice in notices if notice]

    def _doubt(self) -> str:
        doubtful = [str(degree) for degree in self["degree"][self["trusted"] == 0]]
        if not doubtful:
            return ""
        degrees = "degrees" if len(doubtful) > 1 else "degree"
        return (
            f"The evidence for {degrees} {with_and(doubtful)} cannot be trusted. The runs are "
            "too few, or β is too high for them to agree on the best fit."
        )

    def _noise_advice(self) -> str:
        error = self["train_gibbs"][np.argmax(self["ln_z"])]
        assumed = assumed_noise(beta_of(self.lab))
        has_choice = len(self["degree"]) > 1 and self["degree"].max() > 2
        if not (has_choice and error > assumed + UNEXPECTED_ERROR):
            return ""
        return (
            f"Even the likeliest degree errs on {percent(error)} of the points, more than β "
            "expects. If the labels are noisy, lower β, or high degrees are favoured unduly."
        )


def _row(runs: list[Posterior], examples: Examples) -> _Row:
    """The training errors are those of the run that found the most evidence."""
    students = max(runs, key=lambda run: run.ln_z).students
    errors = gibbs_error(students, examples), vote_error(students, examples)
    return _Row(combine_evidence(runs), len(runs), *errors)


def _comparison(lab: Lab, rows: dict[int, _Row]) -> Comparison:
    degrees = list(rows)
    evidences = [row.evidence for row in rows.values()]
    runs = np.array([row.runs for row in rows.values()])
    shares, share_errors = evidence_shares(evidences)
    columns = {
        "degree": np.array(degrees),
        "weights": np.array([Family(degree).size for degree in degrees]),
        "ln_z": np.array([each.ln_z for each in evidences]),
        "ln_z_se": np.array([each.se for each in evidences]),
        "train_bayes": np.array([row.train_bayes for row in rows.values()]),
        "train_gibbs": np.array([row.train_gibbs for row in rows.values()]),
        "share": shares,
        "share_se": share_errors,
        "trusted": np.array([int(each.trusted) for each in evidences]),
        "runs": runs,
        "seed": np.full(len(degrees), lab.seed),
    }
    # To look for a winner after every run would give chance many tries at making one.
    place = clear_winner(evidences) if runs.min() == lab[Families.runs] else None
    return Comparison(lab, columns, None if place is None else degrees[place])


def compute(lab: Lab) -> Stream[Comparison]:
    """A rough value for every degree comes first. Then the runs go round the degrees."""
    check_point_count(lab)
    labelled = lab.points.labelled(lab.noise)
    degrees = sorted(set(lab[Curved.degrees]))
    examples = {degree: Family(degree).examples(*labelled) for degree in degrees}

    def sample(degree: int, number: int, effort: Effort) -> Steps[Posterior]:
        rng = stream(lab.seed, "families", degree, number)
        return sample_posterior(examples[degree], beta_of(lab), rng, effort=effort)

    rows = {}
    for degree in degrees:
        rough = yield from sample(degree, 0, QUICK)
        rows[degree] = _row([rough], examples[degree])._replace(runs=0)
    yield _comparison(lab, rows)
    runs: dict[int, list[Posterior]] = {degree: [] for degree in degrees}
    for number in range(1, lab[Families.runs] + 1):
        for degree in degrees:
            runs[degree].append((yield from sample(degree, number, FULL)))
            rows[degree] = _row(runs[degree], examples[degree])
        yield _comparison(lab, rows)


FAMILIES = Experiment(
    "families",
    (Curved.degrees, Curved.beta, Families.runs, Shared.points, Shared.noise, Shared.seed),
    compute,
    is_slow_step=lambda _shown, _wanted: True,
)
