"""The columns of a run of trials, and what a reader should be told about them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from app.model.lab import Lab
from app.running.experiment import Result
from app.running.trials import TrialResult, provenance
from app.scenes.learners import Learner, Rule
from numerics.arrays import Floats
from numerics.tally import Tally


def mean_columns(names: Sequence[str], means: Floats, errors: Floats) -> dict[str, Floats]:
    """NAME and its standard error NAME_se, from one row of `means` and `errors` for each name."""
    columns: dict[str, Floats] = {}
    for row, name in enumerate(names):
        columns |= {name: means[row], f"{name}_se": errors[row]}
    return columns


def unreliable(run: Result, learner: Learner) -> NDArray[np.bool_]:
    """The rows in which a rule's fit did not always converge, or the sampler did not mix."""
    if not isinstance(learner, Rule):
        return run["mixed"] == 0
    if learner.iterative:
        return run[f"unconverged_{learner.key}"] > 0
    return np.zeros(len(run["trials"]), dtype=bool)


def missing(run: Result, column: str) -> NDArray[np.bool_]:
    """The rows that have had trials, and yet have no value in this column."""
    return np.isnan(run[column]) & (run["trials"] > 0)


def listed(symbol: str, values: Floats) -> str:
    """Such as "α = 1, 2, 3, 4…"."""
    first = ", ".join(f"{value:g}" for value in values[:4])
    return f"{symbol} = {first}…" if len(values) > 4 else f"{symbol} = {first}"


def rule_notices(run: Result, rule: Rule, error: str, symbol: str, trials: str) -> list[str]:
    """Where a rule has no result, and where it did not converge.

    `error` is how its column begins, `symbol` is α or m, and `trials` is the run's word for them.
    """
    places = run["alpha" if symbol == "α" else symbol]
    notices = []
    if (rows := missing(run, f"{error}_{rule.key}")).any():
        where = listed(symbol, places[rows])
        notices.append(f"{rule} has no result at {where}: in some {trials} {rule.no_answer}.")
    if (rows := unreliable(run, rule)).any():
        notices.append(f"{rule} did not always converge at {listed(symbol, places[rows])}.")
    return notices


def unmixed_notices(histogram: Result) -> list[str]:
    """All rows of a histogram come from the same trials, so the first speaks for them."""
    if histogram["mixed"][0]:
        return []
    share = f"{100 * histogram['failed_share'][0]:.3g}%"
    return [f"The sampler did not mix in {share} of the trials, so the result is unreliable."]


def rows_from_one_case(
    lab: Lab, key: str, rows: Sequence[int], names: Sequence[str], tally: Tally
) -> TrialResult:
    """The report of a run whose trials each give the values of `names` for every row in turn."""
    shape = len(rows), len(names)
    means = tally.means.reshape(shape).T
    errors = tally.standard_errors.reshape(shape).T
    columns = {key: np.array(rows), **mean_columns(names, means, errors)}
    counts = provenance(lab, tally.counts.repeat(len(rows)))
    return TrialResult(lab, {**columns, **counts}, tally.sweeps)
