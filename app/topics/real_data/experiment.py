"""The experiment `real-data`: every learner's errors on random splits of a table."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from app.data.selection import selection_of
from app.data.table_settings import SELECTION
from app.limits import MAX_SIMULATED_EXAMPLES
from app.model.lab import Lab, Shared
from app.model.refusal import Refusal
from app.plotting.plot import Offer
from app.running.experiment import Stream
from app.running.trials import Plan, TrialExperiment, TrialResult, provenance, repeat
from app.scenes.learners import GIBBS, Beliefs, Learner, Rule, voters
from app.scenes.run_columns import listed, mean_columns, missing, rule_notices, unreliable
from app.topics.perceptron import Curves, Penalty, errors
from app.topics.real_data.assumed_noise import assumed_noise, fixed_noise
from app.topics.real_data.baseline import baseline_of, not_beaten
from app.topics.real_data.dataset import Dataset, dataset_of
from app.topics.real_data.settings import RULES, Real
from numerics.arrays import Floats
from numerics.perceptron import failures
from numerics.perceptron.committee import overlap_of_gibbs_error
from numerics.perceptron.scoring import Errors
from numerics.perceptron.task import Setup
from numerics.perceptron.voting import bounded_errors
from numerics.steps import Steps
from numerics.tables.baseline import baseline_error, beats_baseline
from numerics.tally import Tally

_USUAL_M = 2, 5, 10, 20, 40, 80, 160, 320
SOME_NOISE = Offer("Assume a noise of 0.05", Real.assumed_noise.to(0.05))


def values_of_m(lab: Lab) -> tuple[int, ...]:
    """The user's values, or else the usual ones that leave a tenth of the rows to test on."""
    rows = selection_of(lab).size
    return lab[Real.m] or tuple(m for m in _USUAL_M if m <= 0.9 * rows) or (1,)


def has_real_labels(lab: Lab) -> bool:
    return lab[Real.teacher] == "real"


def learners_of(lab: Lab) -> tuple[Learner, ...]:
    return *voters(lab[Curves.committee]), *(RULES[key] for key in lab[Real.rules])


@dataclass(frozen=True, eq=False)
class Splits(TrialResult):
    """The errors at each m, averaged over the splits so far."""

    data: Dataset
    assumed_noise: Floats  # its mean at each m

    def _beats_baseline(self, learner: Learner, row: int) -> bool:
        baseline = self["baseline"][row]
        rows = len(self.data.rows)
        tests = (rows - self["m"][row]) * self["trials"][row]
        least = np.sqrt(baseline * (1 - baseline) / tests)  # a few splits may agree by chance
        split_error = np.fmax(self[f"test_{learner.key}_se"][row], least)
        return beats_baseline(self[f"test_{learner.key}"][row], baseline, rows, split_error)

    @property
    def baseline(self) -> float:
        """A random teacher's classes differ from split to split, so this is the mean of all."""
        return float(np.nanmean(self["baseline"]))

    @property
    def baseline_notice(self) -> str:
        """Empty if some learner beats the baseline at some m, or if some m is yet to be tried."""
        points = product(learners_of(self.lab), range(len(self["m"])))
        if not self.done or any(self._beats_baseline(*point) for point in points):
            return ""
        return not_beaten(self.data.selection if has_real_labels(self.lab) else None, self.baseline)

    @property
    def alert(self) -> str:
        if not (rows := missing(self, "test_gibbs")).any():
            return ""
        return (
            f"No plane fits the training rows in some splits at {listed('m', self['m'][rows])}, so "
            "there are no students to vote. Assume some noise, such as 0.05."
        )

    @property
    def notices(self) -> list[str]:
        found = [notice for notice in (self.baseline_notice, self.alert) if notice]
        if (rows := unreliable(self, GIBBS)).any():
            where = listed("m", self["m"][rows])
            found.append(f"Unreliable, as the sampler did not always mix: {where}.")
        for key in self.lab[Real.rules]:
            found += rule_notices(self, RULES[key], "test", "m", "splits")
        return found + self.data.remarks


def check(lab: Lab) -> None:
    rows = selection_of(lab).size
    largest = max(values_of_m(lab))
    if largest >= rows:
        message = (
            f"These classes have {rows:,} rows, so m = {largest:,} leaves none to test on. "
            f"Keep m to {min(rows - 1, MAX_SIMULATED_EXAMPLES):,} or less."
        )
        raise Refusal(message, "Let the lab choose m", Real.m.to(()))


def _error_rates(found: Errors | None, sizes: tuple[int, ...], rules: list[Rule]) -> list[float]:
    """The error of each voter and then of each rule, with NaN for one that has none."""
    planes, votes = found or ({}, None)
    voted = [np.nan] * (len(sizes) + 2)
    if votes:
        voted = [votes.gibbs_error(), *map(votes.committee_error, sizes), votes.bayes_error()]
    return voted + [planes.get(rule.key, np.nan) for rule in rules]


def _predicted_columns(gibbs: Floats, sizes: tuple[int, ...]) -> dict[str, Floats]:
    """What the paper predicts of each vote, from the Gibbs error that was measured."""
    known = gibbs <= 0.5
    predicted = errors(overlap_of_gibbs_error(np.where(known, gibbs, 0)), sizes)
    return {
        f"universal_{learner.key}": np.where(known, error, np.nan)
        for learner, error in predicted.items()
        if learner is not GIBBS
    }


def compute(lab: Lab) -> Stream[Splits]:
    check(lab)
    from numerics.perceptron.trial import trial_bytes  # Numba loads slowly
    from numerics.tables.splits import draw_split, score_split

    data, inputs = yield from dataset_of(selection_of(lab))
    counts = values_of_m(lab)
    sizes = tuple(dict.fromkeys(lab[Curves.committee]))
    real_labels = has_real_labels(lab)
    labels = data.labels if real_labels else None
    fixed = fixed_noise(lab, real_labels=real_labels)
    rules = [RULES[key] for key in lab[Real.rules]]
    fits = {rule.key: rule.fit(Beliefs(fixed, "sphere", lab[Penalty.penalty])) for rule in rules}
    learners = (*voters(sizes), *rules)
    iterative = [rule.key for rule in rules if rule.iterative]
    names = [f"{part}_{learner.key}" for learner in learners for part in ("train", "test")]
    voter_count = len(voters(sizes))

    def trial(m: int, rng: np.random.Generator) -> Steps[Floats]:
        split = draw_split(inputs, labels, m, lab.noise, rng)
        assumed = yield from assumed_noise(lab, split.train, real_labels=real_labels)
        scores = yield from score_split(inputs, split, assumed, fits, rng)
        train = _error_rates(scores.train, sizes, rules)
        test = _error_rates(scores.test, sizes, rules)
        unconverged = [key in scores.unconverged for key in iterative]
        record = failures.record(np.array(test[:voter_count]), scores.mixed)
        rates = np.column_stack([train, test]).ravel()
        return np.array([*rates, *unconverged, baseline_error(split.labels), assumed, *record])

    def report(tally: Tally) -> Splits:
        means, bars = bounded_errors(tally.means.T, tally.standard_errors.T)
        columns = {"m": np.array(counts), **mean_columns(names, means, bars)}
        baseline, assumed = tally.means.T[len(names) + len(iterative) :][:2]
        if real_labels:
            baseline = np.full(len(counts), baseline_of(data.selection))
        columns |= _predicted_columns(columns["test_gibbs"], sizes)
        columns |= {f"unconverged_{key}": means[len(names) + n] for n, key in enumerate(iterative)}
        columns["baseline"] = baseline
        columns |= {**failures.judge(tally, voter_count).columns(), **provenance(lab, tally.counts)}
        return Splits(lab, columns, tally.sweeps, data, assumed)

    largest = Setup(data.dimension, max(counts), 0, fixed, "sphere", "sphere")
    width = len(names) + len(iterative) + 2 + failures.record_width(voter_count)
    yield from repeat(REAL_DATA, lab, Plan(counts, width, trial, trial_bytes(largest)), report)


REAL_DATA: TrialExperiment[Splits] = TrialExperiment(
    "real-data",
    (
        *SELECTION,
        Real.teacher,
        Real.m,
        Real.assumed_noise,
        Curves.committee,
        Real.rules,
        Penalty.penalty,
        Shared.noise,
        Shared.seed,
    ),
    compute,
    trials=Real.trials,
    stop_at=Real.stop_at,
    check=check,
)
