"""One run of message passing, as a ball on the free entropy of ±1 weights."""

import numpy as np

from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Plot
from app.plotting.ticks import steady_end
from app.running.experiment import Result
from app.scenes.learners import AMP
from app.scenes.needs import Needs
from app.scenes.scene import Timeline
from app.scenes.view import View
from app.topics.perceptron.free_entropy import FREE_ENTROPY, Landscape, OverlapGrid, Terms
from app.topics.perceptron.message_passing_run import WATCHED, Hard, WatchedRun
from app.words import counted
from numerics.arrays import Floats


def needs(lab: Lab) -> Needs:
    cube = Shared.weights.to("cube") | Shared.alpha.to(lab[Hard.alpha]) | OverlapGrid.q.to(())
    return {"landscape": FREE_ENTROPY.of(lab.put(cube)), "run": WATCHED.of(lab, optional=True)}


def _same_settings(run: Result, landscape: Result) -> bool:
    return (run.lab[Hard.alpha], run.lab.noise) == (landscape.lab.alpha, landscape.lab.noise)


def _poor_peak(gain: Floats) -> int | None:
    """Where the first peak is, unless the climb goes all the way to the teacher."""
    falls = np.flatnonzero(np.diff(gain) < 0)
    return int(falls[0]) if len(falls) else None


def _caption(landscape: Landscape, run: WatchedRun | None, made: int) -> str:
    if landscape.lab.noise == 0.5:
        return "The ball has nothing to climb, and stays at q = 0."
    if not run:
        return "A ball will show one run of message passing, once that is computed."
    if made < run.rounds:
        return "The ball is one run of message passing, which tends to climb to the nearest peak."
    if not run.search.settled:
        return f"This run had not settled after {run.rounds} rounds, and was stopped."
    if run.search.found and _poor_peak(landscape.gain) is None:
        return "No lower peak is in the way, and this run has found the teacher."
    if run.search.found:
        return "This run has found the teacher, though for N → ∞ it would stop on the broad peak."
    if landscape.best_q < 1:
        return "This run has not found the teacher, whose Φ is below that of the poor students."
    if _poor_peak(landscape.gain) is None:
        return "This run has stopped short of the teacher, though for N → ∞ nothing is in its way."
    return "This run misses the teacher at q = 1, as the lower peak is in its way."


def draw(lab: Lab, landscape: Landscape, run: WatchedRun | None) -> Plot:
    q, gain = landscape["q"], landscape.gain
    run = run if run and _same_settings(run, landscape) else None
    made, path, readout = 0, floats(), []
    if run:
        step = lab[Hard.round]
        made = run.rounds if step is None else min(step, run.rounds)
        path = run["q"][: made + 1]
        readout = [f"after {counted(made, 'round')}, δ = {run['delta_amp'][made]:.3f}"]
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
    top = steady_end(max(gain.max(), 0.02))
    bottom = -steady_end(-gain.min()) if gain.min() < -0.02 * top else 0
    low, high = bottom - 0.06 * (top - bottom), top + 0.12 * (top - bottom)
    if lab[Terms.terms]:
        marks += landscape.terms
        low, high = -0.75, 1.08 * max(landscape.fit_gain.max(), 0.1)
    return Plot(
        "One run climbs the free entropy",
        Axis("Overlap q", -0.03, 1.04),
        Axis("Gain in free entropy", low, high),
        tuple(marks),
        caption=_caption(landscape, run, made),
        columns=run.columns if run else None,
        hint="Play shows each round." if run and made == run.rounds else "",
        readout=tuple(readout),
    )


CLIMB = View("hard-climb", draw, needs)
ROUNDS = Timeline(
    Hard.round,
    lambda _, run: run.rounds,
    lambda lab: {"run": WATCHED.of(lab)},
    "round",
    whole_ms=12_000,
)
