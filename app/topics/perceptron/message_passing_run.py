"""Message passing on ±1 weights: many trials against α, and one run round by round."""

from dataclasses import dataclass

import numpy as np

from app.limits import MAX_PASSING_ALPHA
from app.model.kinds import Grid, Number, WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Section, Setting
from app.model.streams import stream
from app.running.experiment import Experiment, Result, Stream
from app.running.trials import (
    Plan,
    TrialExperiment,
    TrialResult,
    provenance,
    repeat,
    stop_at_setting,
    trials_setting,
)
from app.scenes.run_columns import mean_columns
from app.topics.perceptron.settings import dimension_setting
from app.words import counted
from numerics.arrays import Floats
from numerics.learners.message_passing import MOST_ROUNDS
from numerics.perceptron.search import Search, search, search_bytes
from numerics.steps import Steps
from numerics.tally import Tally

_ALPHA = Number(0, MAX_PASSING_ALPHA, slider=(0, 6))
# The automatic values of α, as shares of the largest. They crowd where the hard band lies.
_SHARES = 0.125, 0.25, 0.375, 0.5, 0.575, 0.65, 0.7, 0.75, 0.8, 0.875, 1.0


# fmt: off
class Hard(Section, prefix="hard"):
    alpha = Setting(
        1.35, _ALPHA, "Examples per weight", "The α of the one run that is watched.", symbol="α")
    round = Setting[int | None](
        None, WholeNumber(0, MOST_ROUNDS).or_blank("all"),
        "Rounds made", "How many of its rounds the watched run has made so far.")
    alphas = Setting[tuple[float, ...]](
        (), Grid(_ALPHA, most=200, empty="auto"),
        "Simulate at α", "Where message passing is tried. With auto, they spread out with noise.",
        flag="--alpha")
    dimension = dimension_setting(1000)
    trials = trials_setting(20)
    stop_at = stop_at_setting()
# fmt: on


def values_of_alpha(lab: Lab) -> tuple[float, ...]:
    """Those that the user gave, or else a range that widens with the noise."""
    largest = 2 / max((1 - 2 * lab.noise) ** 3, 2 / MAX_PASSING_ALPHA)
    return lab[Hard.alphas] or tuple(round(share * largest, 2) for share in _SHARES)


class Searches(TrialResult):
    @property
    def notices(self) -> list[str]:
        if not (count := int(self["unsettled"].sum())):
            return []
        return [
            f"{counted(count, 'trial')} did not settle in {MOST_ROUNDS} rounds. "
            "The means include each as it stood then."
        ]


def _searches(lab: Lab) -> Stream[Searches]:
    dimension = lab[Hard.dimension]
    alphas = values_of_alpha(lab)
    examples = [round(alpha * dimension) for alpha in alphas]

    def trial(m: int, rng: np.random.Generator) -> Steps[Floats]:
        errors, settled, found = yield from search(dimension, m, lab.noise, rng)
        error = errors[-1]
        error_if_unsettled = 0 if settled else error
        return np.array([error, not settled, error_if_unsettled, found])

    def report(tally: Tally) -> Searches:
        _, unsettled_share, from_unsettled, found_share = tally.means.T
        unsettled = np.round(np.nan_to_num(unsettled_share) * tally.counts).astype(int)
        columns = {
            "alpha": np.array(alphas),
            "m": np.array(examples),
            **mean_columns(["delta_amp"], tally.means.T, tally.standard_errors.T),
            "unsettled": unsettled,
            "delta_unsettled": from_unsettled / np.where(unsettled > 0, unsettled_share, np.nan),
            "found_share": found_share,
        }
        return Searches(lab, {**columns, **provenance(lab, tally.counts)}, tally.sweeps)

    plan = Plan(examples, width=4, trial=trial, bytes_each=search_bytes(dimension, max(examples)))
    yield from repeat(SEARCHES, lab, plan, report)


SEARCHES: TrialExperiment[Searches] = TrialExperiment(
    "message-passing",
    (Hard.alphas, Hard.dimension, Shared.noise, Shared.seed),
    _searches,
    trials=Hard.trials,
    stop_at=Hard.stop_at,
    check=lambda _: None,  # the settings' own ranges are the limits
)


@dataclass(frozen=True, eq=False)
class WatchedRun(Result):
    search: Search

    @property
    def rounds(self) -> int:
        return len(self.search.errors) - 1


def _watched(lab: Lab) -> Stream[WatchedRun]:
    dimension = lab[Hard.dimension]
    rng = stream(lab.seed, WATCHED.name)
    run = yield from search(dimension, round(lab[Hard.alpha] * dimension), lab.noise, rng)
    columns = {"round": np.arange(len(run.errors)), "q": run.overlaps, "delta_amp": run.errors}
    yield WatchedRun(lab, columns, run)


WATCHED: Experiment[WatchedRun] = Experiment(
    "watched-search",
    (Hard.alpha, Hard.dimension, Shared.noise, Shared.seed),
    _watched,
    is_slow_step=lambda _shown, _wanted: True,
)
