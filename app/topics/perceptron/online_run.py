"""The online rules' settings, theory and simulation."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from app.limits import MAX_ONLINE_ALPHA, MAX_ONLINE_NUMBERS, MAX_ONLINE_TRIALS
from app.model.kinds import Choices, Number, Numbers, Switch, WholeNumber
from app.model.lab import Lab, Shared
from app.model.refusal import Refusal
from app.model.settings import Section, Setting
from app.running.experiment import Experiment, Result, Stream
from app.running.trials import (
    Plan,
    TrialExperiment,
    TrialResult,
    provenance,
    repeat,
    stop_at_setting,
)
from app.scenes.learners import PERCEPTRON, Learner
from app.topics.perceptron.batch_rules import HEBB
from app.topics.perceptron.settings import Simulation
from app.topics.perceptron.theory import smallest_log_alpha
from numerics.arrays import Floats
from numerics.online.theory import large_alpha_law, online_error
from numerics.perceptron.inputs import draw_vectors
from numerics.steps import Steps
from numerics.tally import Tally

ADATRON = Learner("adatron", "AdaTron", "orange", dash="short", shape="wedge")
BEST = Learner("best", "Best online rule", "sky", dash="chained", shape="square")
QUERIES = Learner("queries", "Queries", "blue", dash="beaded", shape="triangle")
LEARNERS = {each.key: each for each in (HEBB, PERCEPTRON, ADATRON, BEST, QUERIES)}

STUDENTS_DRAWN = 10
_TRACE_POINTS = 40


# fmt: off
class Online(Section, prefix="online"):
    rules = Setting[tuple[str, ...]](
        tuple(LEARNERS), Choices(LEARNERS),
        "Rules", "Each of these sees an example once, and then forgets it.", flag="--rules")
    rate = Setting(
        1.0, Number(0.05, 2),
        "Learning rate", "How far the perceptron rule and AdaTron move after a mistake.",
        flag="--rate", symbol="η")
    alpha = Setting(
        (0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0),
        Numbers(Number(0, MAX_ONLINE_ALPHA), most=200),
        "Measure at α", "The values of α at which the students are scored.", flag="--alpha")
    laws = Setting(False, Switch(), "Large-α laws", "The closed forms that the curves approach.")
    students = Setting(
        True, Switch(),
        "Single students", f"Draws the first {STUDENTS_DRAWN} students of each rule faintly.")
    log = Setting(
        True, Switch(), "Logarithmic axes", "Shows power laws as lines.", frames_plot=True)
    trials = Setting(
        20, WholeNumber(1, MAX_ONLINE_TRIALS, log=True),
        "Trials", "Independent students of each rule.", flag="--trials")
    stop_at = stop_at_setting()
# fmt: on


def largest_alpha(lab: Lab) -> float:
    """Where the axis ends, a little beyond the last point."""
    return (1.2 if lab[Online.log] else 1.03) * max(*lab[Online.alpha], 1)


@dataclass(frozen=True, eq=False)
class OnlineTheory(Result):
    powers: dict[str, tuple[float, float]]  # C and p in δ → C/α^p, for the rules that have them


def _theory(lab: Lab) -> Stream[OnlineTheory]:
    end = largest_alpha(lab)
    rate = lab[Online.rate]
    count = 100 if lab.draft else 240
    alpha = np.append(0, np.geomspace(smallest_log_alpha(end) / 100, end, count))
    columns = {"alpha": alpha}
    powers = {}
    for rule in lab[Online.rules]:
        columns[f"delta_{rule}"] = online_error(rule, alpha, lab.noise, rate, draft=lab.draft)
        if law := large_alpha_law(rule, lab.noise, rate):
            powers[rule] = law
    yield OnlineTheory(lab, columns, powers)


ONLINE_THEORY = Experiment(
    "online-theory",
    (Online.rules, Online.rate, Online.alpha, Online.log, Shared.noise, Shared.draft),
    _theory,
)


@dataclass(frozen=True, eq=False)
class OnlineRun(TrialResult):
    trace_alpha: Floats
    traces: Floats  # δ[student, rule, α], for the first few students


def _check(lab: Lab) -> None:
    dimension = lab[Simulation.dimension]
    alpha = max(lab[Online.alpha])
    if not lab[Online.rules]:
        raise Refusal("No rule is chosen.", "Use every rule", Online.rules.to(tuple(LEARNERS)))
    if dimension < 2:
        reason = "With one weight, a student has no angle to turn through."
        raise Refusal(reason, "Use N = 100", Simulation.dimension.to(100))
    if alpha * dimension**2 > MAX_ONLINE_NUMBERS:
        most = math.isqrt(int(MAX_ONLINE_NUMBERS / alpha))
        reason = f"To reach α = {alpha:g} in good time, N may be {most} at most."
        raise Refusal(reason, f"Use N = {most}", Simulation.dimension.to(most), (Online.alpha,))


def _simulate(lab: Lab) -> Stream[OnlineRun]:
    _check(lab)
    from numerics.online.students import online_trial  # Numba loads slowly

    rules = lab[Online.rules]
    dimension = lab[Simulation.dimension]
    weights = lab.weights
    noise = lab.noise
    rate = lab[Online.rate]
    m = np.array([round(alpha * dimension) for alpha in lab[Online.alpha]])
    # Students are scored at the asked m, and between them for the curves of single students.
    reach = max(m.max() / dimension, 1)
    between = dimension * np.geomspace(smallest_log_alpha(reach), reach, _TRACE_POINTS)
    counts = np.union1d([0, *m], np.minimum(between.round().astype(int), m.max()))
    asked = np.searchsorted(counts, m)

    @cache
    def theory() -> Floats:
        """Computed at the first report, so that a run which a drag cancels spends nothing on it."""
        return np.array([online_error(rule, m / dimension, noise, rate) for rule in rules])

    def trial(_: int, rng: np.random.Generator) -> Steps[Floats]:
        teacher = draw_vectors(weights, 1, dimension, rng)[0]
        return (yield from online_trial(rules, teacher, counts, noise, rate, rng)).ravel()

    def report(tally: Tally) -> OnlineRun:
        shape = len(rules), len(counts)
        students = np.reshape(tally.rows, (-1, *shape))
        parts = {
            "": tally.means.reshape(shape)[:, asked],
            "_se": tally.standard_errors.reshape(shape)[:, asked],
            "_theory": theory(),
            "_median": np.median(students[:, :, asked], axis=0),
        }
        columns = {"alpha": np.array(lab[Online.alpha]), "m": m}
        for row, rule in enumerate(rules):
            columns |= {f"delta_{rule}{part}": values[row] for part, values in parts.items()}
        columns |= provenance(lab, tally.counts.repeat(len(m)))
        traces = students[:STUDENTS_DRAWN].copy()
        return OnlineRun(lab, columns, tally.sweeps, counts / dimension, traces)

    plan = Plan([0], width=len(rules) * len(counts), trial=trial, keeps_rows=True)
    yield from repeat(ONLINE, lab, plan, report)


ONLINE: TrialExperiment[OnlineRun] = TrialExperiment(
    "online",
    (
        Online.alpha,
        Online.rules,
        Online.rate,
        Simulation.dimension,
        Shared.noise,
        Shared.weights,
        Shared.seed,
    ),
    _simulate,
    trials=Online.trials,
    stop_at=Online.stop_at,
    check=_check,
)
