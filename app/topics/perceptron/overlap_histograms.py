"""Replica symmetry, put to the test: histograms of overlaps between students and their teacher."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Section
from app.plotting.marks import Area, Colour, Curve, Dash, Mark, floats, staircase
from app.plotting.plot import Axis, Plot, Value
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
from app.scenes.view import View, with_refusal
from app.topics.perceptron.checks import check_simulation, setup_of
from app.topics.perceptron.settings import (
    SIMULATION_HELD_BY,
    SIMULATION_READS,
    Curves,
    Simulation,
    bins_setting,
)
from app.topics.perceptron.theory import LearningCurves, at_alpha
from app.topics.perceptron.wrong_noise import assumes_wrong_noise
from app.words import counted, rounded, with_minus
from numerics.arrays import Floats
from numerics.perceptron import failures
from numerics.steps import Steps
from numerics.tally import Tally

_MOMENTS = 4  # the mean and the mean square of each of the two overlaps
_USUAL_LEFTMOST = -0.2  # of the axis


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


class _Pair(NamedTuple):
    """How the histogram of one kind of pair is named and drawn."""

    label: str
    words: str  # in the caption
    colour: Colour
    dash: Dash


_PAIRS = {
    "students": _Pair("Student–student", "two students", "gibbs", "solid"),
    "teacher": _Pair("Teacher–student", "a student and the teacher", "orange", "dashed"),
}


def _theory_at_simulated_alpha(lab: Lab) -> Request[LearningCurves]:
    """The number of examples is whole, so the simulated α may differ from the Lab's."""
    dimension = lab[Simulation.dimension]
    alpha = round(lab.alpha * dimension) / dimension
    return at_alpha(lab.put(Curves.committee.to(())), alpha)


class OverlapsNeeds(Needs):
    point = required(_theory_at_simulated_alpha)
    run = optional(OVERLAPS.if_started)


def _histogram(run: OverlapHistograms, name: str) -> list[Mark]:
    pair = _PAIRS[name]
    outline = staircase(np.append(run["overlap_low"], 1), run[f"density_{name}"])
    return [
        Area(name, pair.colour, *outline, opacity=0.25),
        Curve(name, pair.colour, *outline, dash=pair.dash, weight=0.8, label=pair.label),
    ]


def _leftmost(run: OverlapHistograms) -> float:
    """Where the axis starts. It goes down to −1 only if some overlaps need that."""
    far_left = run["overlap_low"] < _USUAL_LEFTMOST
    shares = (np.average(far_left, weights=run[f"density_{name}"]) for name in _PAIRS)
    return -1 if max(shares) > 0.002 else _USUAL_LEFTMOST


def _theory_line(name: str, symbol: str, overlap: float, dash: Dash) -> Mark:
    line = floats(overlap, overlap), floats(0, np.inf)
    label = f"Theory, {symbol} = {rounded(overlap, 3)}"
    return Curve(name, "ink", *line, dash=dash, weight=0.6, label=label)


def _theory_lines(point: LearningCurves) -> list[Mark]:
    q = point["q"][0]
    if np.isnan(q):
        return []
    lines = [_theory_line("theory", "q", q, "long")]
    if assumes_wrong_noise(point.lab):
        lines.append(_theory_line("theory-r", "R", point["r"][0], "dotted"))
    return lines


def _caption(lab: Lab, point: LearningCurves) -> str:
    if lab[Simulation.inputs] == "correlated":
        return "The theory's q is for uncorrelated inputs, unlike these simulated overlaps."
    if point["stability"][0] > 1:
        return "With so little noise assumed, the theory is unstable, and only an approximation."
    if point.notices:
        return point.notices[0]
    if assumes_wrong_noise(point.lab):
        return (
            "With the wrong noise assumed, two students have the overlap q, but a student and the "
            "teacher have another, R."
        )
    return "Raise N to narrow the overlaps of two students, and of a student and the teacher."


def draw(lab: Lab, given: OverlapsNeeds) -> Plot:
    point = given.point
    run = given.run
    marks: list[Mark] = []
    values = []
    subtitle = f"α = {point['alpha'][0]:.4g}, N = {lab[Simulation.dimension]}"
    if run:
        subtitle += f", {counted(max(run.done, 1), 'trial')}"
        for name, pair in _PAIRS.items():
            marks += _histogram(run, name)
            mean, spread = run.moments[name]
            values.append(Value(pair.label, with_minus(f"{mean:.3f} ± {spread:.3f}")))
    marks += _theory_lines(point)
    if np.isnan(point["q"][0]):
        subtitle += "; no theory for this assumed noise"
    plot = Plot(
        "Replica symmetry, put to the test",
        Axis("Overlap", _leftmost(run) if run else _USUAL_LEFTMOST, 1.01),
        Axis("Density", 0, 5, grows=True),
        tuple(marks),
        caption=_caption(lab, point),
        coloured_words={pair.words: pair.colour for pair in _PAIRS.values()},
        columns=run.columns if run else None,
        notice=" ".join(run.notices) if run else "",
        subtitle=subtitle,
        values=tuple(values),
    )
    return with_refusal(plot, OVERLAPS, lab)


HISTOGRAMS = View("overlaps", draw, OverlapsNeeds, held_by=(Shared.alpha, *SIMULATION_HELD_BY))
