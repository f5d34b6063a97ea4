"""One run of message passing, drawn round by round on the free entropy of ±1 weights."""

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.ticks import steady_end
from app.running.experiment import Request, Result
from app.scenes.learners import AMP
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import ComputedLength, Timeline
from app.scenes.view import View
from app.topics.perceptron.free_entropy import FREE_ENTROPY, FreeEntropyCurve, OverlapGrid, Terms
from app.topics.perceptron.message_passing_run import WATCHED, Hard, WatchedRun
from app.topics.perceptron.theory import learners_named
from app.words import counted
from numerics.arrays import Floats


def _free_entropy_of_cube(lab: Lab) -> Request[FreeEntropyCurve]:
    cube = Shared.weights.to("cube") | Shared.alpha.to(lab[Hard.alpha]) | OverlapGrid.q.to(())
    return FREE_ENTROPY.of(lab.put(cube))


class ClimbNeeds(Needs):
    curve = required(_free_entropy_of_cube)
    run = optional(WATCHED.of)


def _same_settings(run: Result, curve: Result) -> bool:
    return (run.lab[Hard.alpha], run.lab.noise) == (curve.lab.alpha, curve.lab.noise)


def _poor_peak(gain: Floats) -> int | None:
    """Where the first peak is, unless the climb goes all the way to the teacher."""
    falls = np.flatnonzero(np.diff(gain) < 0)
    return int(falls[0]) if len(falls) else None


def _caption(curve: FreeEntropyCurve, run: WatchedRun | None, made: int) -> str:
    if curve.lab.noise == 0.5:
        return "The ball has nothing to climb, and stays at q = 0."
    if not run:
        return "A ball will show one run of message passing, once that is computed."
    if made < run.rounds:
        return "The ball is one run of message passing, which tends to climb to the nearest peak."
    return _outcome(curve, run)


def _outcome(curve: FreeEntropyCurve, run: WatchedRun) -> str:
    """How a run has ended, and whether the theory expects that."""
    if not run.search.settled:
        return f"This run had not settled after {run.rounds} rounds, and was stopped."
    clear_path = _poor_peak(curve.gain) is None
    if run.search.found and clear_path:
        return "No lower peak is in the way, and this run has found the teacher."
    if run.search.found:
        return "This run has found the teacher, though for N → ∞ it would stop on the broad peak."
    if curve.best_q < 1:
        return "This run has not found the teacher, whose Φ is below that of the broad peak."
    if clear_path:
        return "This run has stopped short of the teacher, though for N → ∞ nothing is in its way."
    return "This run misses the teacher at q = 1, as the lower peak is in its way."


def _values(run: WatchedRun, made: int) -> tuple[Value, ...]:
    if made < run.rounds:
        state = "Searching"
    elif not run.search.settled:
        state = "Unsettled"
    else:
        state = "Found the teacher" if run.search.found else "Stuck"
    error = f"δ = {run['delta_amp'][made]:.3f}"
    return Value("This run", state), Value(f"After {counted(made, 'round')}", error)


def _gain_axis(curve: FreeEntropyCurve, *, with_terms: bool) -> Axis:
    label = "Gain in free entropy"
    if with_terms:
        return Axis(label, -0.75, 1.08 * max(curve.fit_gain.max(), 0.1))
    gain = curve.gain
    top = steady_end(max(gain.max(), 0.02))
    bottom = -steady_end(-gain.min()) if gain.min() < -0.02 * top else 0
    height = top - bottom
    return Axis(label, bottom - 0.06 * height, top + 0.12 * height)


def draw(lab: Lab, given: ClimbNeeds) -> Plot:
    curve = given.curve
    q = curve["q"]
    gain = curve.gain
    run = given.run if given.run and _same_settings(given.run, curve) else None
    made = 0  # the rounds on show
    path = floats()
    values: tuple[Value, ...] = ()
    if run:
        step = lab[Hard.round]
        made = run.rounds if step is None else min(step, run.rounds)
        path = run["q"][: made + 1]
        values = _values(run, made)
    heights = np.interp(path, q, gain)
    marks: list[Mark] = [
        Curve("curve", "chosen", q, gain, label="Φ(q) − Φ(0)"),
        Dots("teacher", "teacher", q[-1:], gain[-1:], shape="star", size=1.6, label="Teacher"),
        Dots("ball", AMP.colour, path[:-1], heights[:-1], size=0.7, opacity=0.6),
        Dots("ball", AMP.colour, path[-1:], heights[-1:], size=2.2, label="The run"),
    ]
    if (peak := _poor_peak(gain)) is not None:
        level = floats(0, 1), gain[[peak, peak]]
        marks.insert(0, Curve("curve", "guide", *level, dash="dashed", weight=0.5, guide=True))
    if lab[Terms.terms]:
        marks += curve.terms
    caption = _caption(curve, run, made)
    return Plot(
        "One run climbs the free entropy",
        Axis("Overlap q", -0.03, 1.04),
        _gain_axis(curve, with_terms=lab[Terms.terms]),
        tuple(marks),
        caption=caption,
        columns=run.columns if run else None,
        hint="Play shows each round." if run and made == run.rounds else "",
        coloured_words=learners_named(
            caption, dict.fromkeys(("ball", "This run", "this run"), AMP)
        ),
        subtitle=f"Theory for N → ∞; α = {curve.lab.alpha:.4g}",
        values=values,
    )


CLIMB = View("hard-climb", draw, ClimbNeeds, label="One run, round by round")
ROUNDS = Timeline(
    Hard.round, ComputedLength(WATCHED.of, lambda run: run.rounds), noun="round", whole_ms=12_000
)
