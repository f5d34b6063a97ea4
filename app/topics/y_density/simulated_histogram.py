"""A histogram of the volume ratio Y at finite N, beside the theory's mass in each bin."""

from dataclasses import dataclass, replace

import numpy as np

from app.limits import MAX_SIMULATED_EXAMPLES
from app.model.kinds import WholeNumber
from app.model.lab import Lab, Shared
from app.model.settings import Section, Setting
from app.plotting.marks import Area, Curve, Dots, Mark, segments, staircase
from app.plotting.plot import Axis, Plot, Value
from app.plotting.ticks import round_up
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
from app.scenes.scene import Controls
from app.scenes.view import View, with_refusal
from app.topics.perceptron import (
    THEORY_SUBTITLE,
    bins_setting,
    check_dimension,
    dimension_setting,
    overlap_at,
)
from app.topics.y_density.density_curves import (
    X_AXIS,
    Y_AXIS,
    Y_DENSITY,
    Densities,
    Density,
    floor_line,
    outline,
)
from app.words import percent, rounded
from numerics.arrays import Floats
from numerics.perceptron import failures
from numerics.perceptron.task import Setup
from numerics.perceptron.volume_ratio import bin_densities
from numerics.steps import Steps
from numerics.tally import Tally


# fmt: off
class Histogram(Section, prefix="histogram"):
    dimension = dimension_setting(14)
    examples = Setting(
        4, WholeNumber(0, MAX_SIMULATED_EXAMPLES, slider=(0, 100)),
        "Examples", "Examples seen before the new one.", flag="--examples", symbol="m")
    bins = bins_setting(20)
    trials = trials_setting(2000)
    stop_at = stop_at_setting()
# fmt: on


_TASK = Histogram.dimension, Histogram.examples, Shared.noise, Shared.weights


@dataclass(frozen=True, eq=False)
class RatioHistogram(TrialResult):
    share_at_one: float  # examples that no student gets wrong; known only on the cube

    @property
    def notices(self) -> list[str]:
        return unmixed_notices(self)


def check(lab: Lab) -> None:
    check_dimension(lab, Histogram.dimension)


def compute(lab: Lab) -> Stream[RatioHistogram]:
    check(lab)
    from numerics.perceptron.trial import ratio_trial, trial_bytes  # Numba loads slowly

    dimension = lab[Histogram.dimension]
    examples = lab[Histogram.examples]
    bins = lab[Histogram.bins]
    setup = Setup(dimension, examples, lab.noise, lab.noise, lab.weights, "sphere")
    edges = np.arange(bins + 1) / bins
    theory = bin_densities(edges, overlap_at(lab, examples / dimension).q[0], lab.noise)

    def trial(_: int, rng: np.random.Generator) -> Steps[Floats]:
        found = yield from ratio_trial(setup, rng)
        ratios = np.clip(found.values + 1e-12, 0, 1)
        density = np.histogram(ratios, edges, density=True)[0]
        share_at_one = np.mean(ratios == 1)
        return np.append(share_at_one, failures.record(density, found.mixed))

    def report(tally: Tally) -> RatioHistogram:
        columns = {
            "y_low": edges[:-1],
            "y_high": edges[1:],
            "density": tally.means[0, 1 : bins + 1],
            "density_se": tally.standard_errors[0, 1 : bins + 1],
            "theory": theory,
            **failures.judge(tally, bins).columns(bins),
            **provenance(lab, np.repeat(tally.counts, bins)),
        }
        return RatioHistogram(lab, columns, tally.sweeps, share_at_one=tally.means[0, 0])

    plan = Plan([examples], 1 + failures.record_width(bins), trial, trial_bytes(setup))
    yield from repeat(Y_HISTOGRAM, lab, plan, report)


Y_HISTOGRAM: TrialExperiment[RatioHistogram] = TrialExperiment(
    "y-histogram",
    (*_TASK, Histogram.bins, Shared.seed),
    compute,
    trials=Histogram.trials,
    stop_at=Histogram.stop_at,
    check=check,
)


def _theory_at_same_alpha(lab: Lab) -> Request[Densities]:
    alpha = lab[Histogram.examples] / lab[Histogram.dimension]
    one_curve = Density.other_q.to(()) | Density.y.to(())
    return Y_DENSITY.of(lab.put(Density.follow_alpha.to(True), Shared.alpha.to(alpha), one_curve))


class HistogramNeeds(Needs):
    theory = required(_theory_at_same_alpha)
    run = optional(Y_HISTOGRAM.if_started)


def _histogram(run: RatioHistogram) -> list[Mark]:
    edges = np.append(run["y_low"], 1)
    middles = (edges[1:] + edges[:-1]) / 2
    steps = segments(edges[:-1], run["theory"], edges[1:], run["theory"])
    error = run["density_se"]
    mean_label = "Theory's mean in each bin"
    return [
        Area("run", "sky", *staircase(edges, run["density"]), opacity=0.3),
        Dots("run", "chosen", middles, run["density"], error=error, size=0.8, label="Simulated"),
        Curve("bins", "ink", *steps, dash="dotted", weight=0.6, label=mean_label, guide=True),
    ]


def _y_axis(run: RatioHistogram | None) -> Axis:
    needed = 1.05 * max(run["density"].max(), run["theory"].max()) if run else 0
    return replace(Y_AXIS, high=round_up(needed)) if needed > Y_AXIS.high else Y_AXIS


def _caption(lab: Lab, run: RatioHistogram | None) -> str:
    if run is None:
        return "The curve is the theory, at the overlap q that m examples give to N weights."
    if lab.weights == "cube":
        cause = "With weights of ±1, few students may be left, and then Y comes in steps."
    else:
        cause = "At a small N, the overlap varies from trial to trial."
    return f"The histogram can differ from the theory, since N is finite. {cause}"


def _values(theory: Densities, run: RatioHistogram | None) -> tuple[Value, ...]:
    values = [
        Value("Overlap q", rounded(theory.q, 3)),
        Value("Examples per weight α", rounded(theory.lab.alpha, 3)),
    ]
    if run and run.lab.weights == "cube":
        values.append(Value("Examples with Y = 1", percent(run.share_at_one, 1)))
    return tuple(values)


def draw(lab: Lab, given: HistogramNeeds) -> Plot:
    theory = given.theory
    run = given.run
    label = f"Theory, q = {rounded(theory.q, 3)}"
    marks: list[Mark] = [Curve("theory", "chosen", *outline(theory, theory.q), label=label)]
    if run:
        marks += _histogram(run)
    marks += floor_line(theory.lab.noise)
    plot = Plot(
        f"Y with N = {lab[Histogram.dimension]} weights and m = {lab[Histogram.examples]}",
        X_AXIS,
        _y_axis(run),
        tuple(marks),
        caption=_caption(lab, run),
        columns=(run or theory).columns,
        notice=" ".join(run.notices) if run else "",
        subtitle=THEORY_SUBTITLE,
        hint="" if run else "Press Run to build up a histogram under it.",
        coloured_words={"histogram" if run else "curve": "chosen"},
        values=_values(theory, run),
    )
    return with_refusal(plot, Y_HISTOGRAM, lab)


VIEW = View("y-histogram", draw, HistogramNeeds, held_by=(*_TASK, Shared.seed))
CONTROLS = Controls(_TASK, more=(Histogram.trials, Histogram.bins, Shared.seed))
