"""Replica symmetry, put to the test: histograms of overlaps between students and their teacher."""

from dataclasses import dataclass

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Section
from app.plotting.marks import Area, Colour, Curve, Mark, floats, staircase
from app.plotting.plot import Axis, Plot
from app.running.experiment import Request, Stream
from app.running.trials import (
    Plan,
    TrialExperiment,
    TrialResult,
    provenance,
    repeat,
    stop_at_setting,
    trials_setting,
)
from app.scenes.needs import Needs, optional, required
from app.scenes.run_columns import unmixed_notices
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.view import View, with_refusal
from app.topics.perceptron.checks import assumed_noise, check_simulation, setup_of
from app.topics.perceptron.settings import (
    SIMULATION_HELD_BY,
    SIMULATION_READS,
    TAB,
    Curves,
    Simulation,
    bins_setting,
)
from app.topics.perceptron.theory import LearningCurves, at_alpha
from app.words import counted, rounded
from numerics.arrays import Floats
from numerics.perceptron import failures
from numerics.steps import Steps
from numerics.tally import Tally

_MOMENTS = 4  # the mean and the mean square of each of the two overlaps


class Overlaps(Section, prefix="overlaps"):
    bins = bins_setting(100)
    trials = trials_setting(200)
    stop_at = stop_at_setting()


@dataclass(frozen=True, eq=False)
class OverlapHistograms(TrialResult):
    moments: dict[str, tuple[float, float]]  # each histogram's mean and deviation, before binning

    @property
    def notices(self) -> list[str]:
        return unmixed_notices(self)


def check(lab: Lab) -> None:
    check_simulation(lab, lab.alpha)


def compute(lab: Lab) -> Stream[OverlapHistograms]:
    check(lab)
    from numerics.perceptron.trial import overlap_trial, trial_bytes  # Numba loads slowly

    bins = lab[Overlaps.bins]
    examples = round(lab.alpha * lab[Simulation.dimension])
    setup = setup_of(lab, examples)
    edges = np.arange(-bins, bins + 1, 2) / bins

    def density(overlaps: Floats) -> Floats:
        # On the cube, overlaps fall on the edges. The nudge keeps rounding from picking the bin.
        return np.histogram(np.clip(overlaps + 1e-12, -1, 1), edges, density=True)[0]

    def trial(_: int, rng: np.random.Generator) -> Steps[Floats]:
        found = yield from overlap_trial(setup, rng)
        both = found.students, found.teacher
        powers = [np.mean(overlaps**power) for power in (1, 2) for overlaps in both]
        record = failures.record(np.array(powers), found.mixed)
        return np.concatenate([*map(density, both), powers, record])

    def report(tally: Tally) -> OverlapHistograms:
        parts = np.split(tally.means[0], np.cumsum([bins, bins, 2, 2]))
        students, teacher, means, squares, _ = parts
        deviations = np.sqrt(np.maximum(squares - means**2, 0))
        moments = {"students": (means[0], deviations[0]), "teacher": (means[1], deviations[1])}
        columns = {
            "overlap_low": edges[:-1],
            "overlap_high": edges[1:],
            "density_students": students,
            "density_teacher": teacher,
            **failures.judge(tally, _MOMENTS).columns(bins),
            **provenance(lab, np.repeat(tally.counts, bins)),
        }
        return OverlapHistograms(lab, columns, tally.sweeps, moments)

    width = 2 * bins + _MOMENTS + failures.record_width(_MOMENTS)
    plan = Plan([examples], width=width, trial=trial, bytes_each=trial_bytes(setup))
    yield from repeat(OVERLAPS, lab, plan, report)


OVERLAPS: TrialExperiment[OverlapHistograms] = TrialExperiment(
    "overlaps",
    (Shared.alpha, Overlaps.bins, *SIMULATION_READS),
    compute,
    trials=Overlaps.trials,
    stop_at=Overlaps.stop_at,
    check=check,
)


_PAIRS: dict[str, tuple[str, Colour]] = {
    "students": ("Student–student", "blue"),
    "teacher": ("Teacher–student", "orange"),
}


def _theory_at_simulated_alpha(lab: Lab) -> Request[LearningCurves]:
    """The number of examples is whole, so the simulated α may differ from the Lab's."""
    dimension = lab[Simulation.dimension]
    alpha = round(lab.alpha * dimension) / dimension
    return at_alpha(lab.put(Curves.committee.to(())), alpha)


class OverlapsNeeds(Needs):
    point = required(_theory_at_simulated_alpha)
    run = optional(OVERLAPS.if_started)


def draw(lab: Lab, given: OverlapsNeeds) -> Plot:
    point = given.point
    run = given.run
    dimension = lab[Simulation.dimension]
    q = point["q"][0]
    alpha = point["alpha"][0]
    marks: list[Mark] = []
    readout = [f"at α = {alpha:.4g}, the theory gives q = {rounded(q, 3)}"]
    leftmost = -0.2
    caption = "The theory gives every pair the same overlap"
    if lab[Simulation.inputs] == "correlated":
        caption += ", but its q is for uncorrelated inputs"
    elif assumed_noise(lab) != lab.noise:
        caption += ", but its q is for a learner that assumes the true noise"
    if run is None:
        caption += ". Press Run to measure the overlaps at finite N."
    else:
        edges = np.append(run["overlap_low"], 1)
        caption += ". The histograms show the overlaps measured at finite N."
        readout.append(f"N = {dimension}, {counted(run.done, 'trial')}")
        for name, (label, colour) in _PAIRS.items():
            density = run[f"density_{name}"]
            marks.append(Area(name, colour, *staircase(edges, density), opacity=0.25))
            marks.append(Curve(name, colour, *staircase(edges, density), weight=0.8, label=label))
            mean, spread = run.moments[name]
            readout.append(f"{label.lower()} {mean:.3f} ± {spread:.3f}")
            if np.average(edges[:-1] < -0.2, weights=density) > 0.002:
                leftmost = -1
    label = "Theory, N → ∞"
    marks.append(Curve("theory", "ink", floats(q, q), floats(0, np.inf), weight=0.6, label=label))
    plot = Plot(
        "Replica symmetry, put to the test",
        Axis("Overlap", leftmost, 1.01),
        Axis("Density", 0, 5, grows=True),
        tuple(marks),
        caption=caption,
        columns=run.columns if run else None,
        notice=" ".join(run.notices) if run else "",
        readout=tuple(readout),
    )
    return with_refusal(plot, OVERLAPS, lab)


VIEW = View("overlaps", draw, OverlapsNeeds, held_by=(Shared.alpha, *SIMULATION_HELD_BY))
SCENE = Scene(
    "overlaps",
    "Replica symmetry",
    TAB,
    question="Are all trained students equally alike?",
    group="perceptron paper",
    layout=alone(VIEW),
    controls=Controls(
        (Simulation.dimension, Shared.alpha, Shared.noise, Shared.weights),
        more=(
            Overlaps.trials,
            Overlaps.bins,
            Simulation.assumed_noise,
            Simulation.inputs,
            Shared.seed,
        ),
    ),
    run=Run(OVERLAPS),
)
TOPIC = Topic(
    commands=(
        Command(OVERLAPS, "histograms of the student–student and teacher–student overlaps", VIEW),
    ),
    scenes=(SCENE,),
)
