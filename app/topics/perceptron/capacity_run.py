"""The run that draws training sets, and counts those that some perceptron fits."""

import numpy as np
from numpy.typing import NDArray

from app.model.kinds import Numbers, WholeNumber
from app.model.lab import ALPHA, Lab, Shared
from app.model.settings import Section, Setting
from app.running.experiment import Stream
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
from app.topics.perceptron.checks import check_examples
from app.topics.perceptron.settings import Simulation
from numerics.arrays import Floats
from numerics.perceptron.capacity import cover_chance, critical_alpha
from numerics.perceptron.task import Setup
from numerics.steps import Steps
from numerics.tally import Tally


# fmt: off
class Capacity(Section, prefix="capacity"):
    alpha = Setting(
        tuple(step / 4 for step in range(2, 21)), Numbers(ALPHA, most=200),
        "Simulate at α", "The values of α at which training sets are drawn.", flag="--alpha")
    other_dimensions = Setting[tuple[int, ...]](
        (5, 20), Numbers(WholeNumber(1, 1_000_000), most=4, empty="none"),
        "Compare with N", "More dimensions, each with Cover's curve for random labels.")
    trials = trials_setting(100)
    stop_at = stop_at_setting()
# fmt: on


class CapacityRun(TrialResult):
    @property
    def undecided(self) -> NDArray[np.bool_]:
        return self["undecided_share"] > 0

    @property
    def notices(self) -> list[str]:
        notices = []
        if self.lab.weights == "cube":
            notices.append(
                "Only the teacher has weights of ±1 here. A student may have any weights, so the "
                "theory is the same as on the sphere."
            )
        if self.undecided.any():
            notices.append(
                f"The solver left some training sets undecided, first at α = "
                f"{self['alpha'][self.undecided].min():g}. They count as not fitted."
            )
        return notices


def check(lab: Lab) -> None:
    check_examples(lab, max(lab[Capacity.alpha]), Capacity.alpha)


def compute(lab: Lab) -> Stream[CapacityRun]:
    check(lab)
    from numerics.perceptron.separability import capacity_trial, trial_bytes  # Numba loads slowly

    dimension = lab[Simulation.dimension]
    noise = lab.noise
    weights = lab.weights
    examples = [round(alpha * dimension) for alpha in lab[Capacity.alpha]]
    theory = {
        "cover": cover_chance(np.array(examples, dtype=float), dimension),
        "capacity": np.full(len(examples), critical_alpha(noise)),
    }

    def setup(m: int) -> Setup:
        return Setup(dimension, m, noise, noise, weights, "sphere")

    def trial(m: int, rng: np.random.Generator) -> Steps[Floats]:
        return capacity_trial(setup(m), rng)

    def report(tally: Tally) -> CapacityRun:
        # The rows are: fitted with the teacher's labels, fitted with random labels, undecided.
        shares = tally.means.T
        errors = tally.standard_errors.T
        columns = {
            "alpha": np.array(lab[Capacity.alpha]),
            "m": np.array(examples),
            **mean_columns(["separable"], shares, errors),
            **theory,
            **mean_columns(["separable_random"], shares[1:], errors[1:]),
            "undecided_share": shares[2],
            **provenance(lab, tally.counts),
        }
        return CapacityRun(lab, columns, tally.sweeps)

    plan = Plan(examples, width=3, trial=trial, bytes_each=trial_bytes(setup(max(examples))))
    yield from repeat(CAPACITY, lab, plan, report)


CAPACITY: TrialExperiment[CapacityRun] = TrialExperiment(
    "capacity",
    (Capacity.alpha, Simulation.dimension, Shared.noise, Shared.weights, Shared.seed),
    compute,
    trials=Capacity.trials,
    stop_at=Capacity.stop_at,
    check=check,
)
