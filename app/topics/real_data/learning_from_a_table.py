"""Learning curves on a table, and the test of the paper's claim that its committee lines hold."""

from dataclasses import replace

import numpy as np

from app.data.selection import problem_of
from app.data.table_settings import TableData
from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark, crossed_out, floats, legend_entry
from app.plotting.plot import Axis, Plot
from app.plotting.ticks import round_up
from app.scenes.learners import BAYES, Learner, voters
from app.scenes.needs import Needs, optional, required
from app.scenes.run_columns import unreliable
from app.scenes.scene import Command, Controls, Run, Scene, Topic, alone
from app.scenes.view import HeldBy, Trait, View, with_refusal
from app.topics.perceptron import COMMITTEE, Curves, Penalty
from app.topics.real_data.controls import CLASSES
from app.topics.real_data.experiment import (
    REAL_DATA,
    SOME_NOISE,
    Splits,
    noise_assumed_in_run,
    values_of_m,
)
from app.topics.real_data.settings import RULES, TAB, TABLE_IMPLIES, Real
from app.words import counted
from numerics.arrays import Floats

_HELD_BY: HeldBy = (
    Trait((Real.teacher,), lambda lab: f"{lab[Real.teacher]} labels"),
    Real.assumed_noise,
    Shared.noise,
    TableData.table,
    TableData.positive,
    TableData.negative,
    TableData.features,
    Penalty.penalty,
    Shared.seed,
)
_SUBTITLE = "Error bars are over splits of this one table, not over new data"


def _dots(run: Splits, learner: Learner, x: Floats, column: str, *, hollow: bool) -> list[Mark]:
    y = run[column]
    bar = run[f"{column}_se"]
    size = 1.5 if learner is BAYES else 1  # logistic regression's points often lie on these
    dots = Dots(
        learner.key, learner.colour, x, y, error=bar, shape=learner.shape, hollow=hollow, size=size
    )
    return crossed_out(dots, unreliable(run, learner))


def _with_run(plot: Plot, lab: Lab, run: Splits | None) -> Plot:
    """Add the run's numbers and notices to the plot, or say why there can be no run."""
    if run is None:
        return with_refusal(plot, REAL_DATA, lab)
    readout = (
        str(run.data.selection) if run.lab[Real.teacher] == "real" else "a random teacher's labels",
        f"{len(run.data.rows):,} rows, {counted(run.data.dimension - 1, 'varying feature')}",
        f"assumed noise {noise_assumed_in_run(run.lab):.3g}",
        counted(max(run.done, 1), "split"),
    )
    return replace(
        plot,
        columns=run.columns,
        notice=" ".join(run.notices),
        offer=SOME_NOISE if run.alert else None,
        readout=(*readout, *plot.readout),
    )


def _m_axis(lab: Lab) -> Axis:
    counts = (10, 100) if problem_of(lab) else values_of_m(lab)
    if min(counts) == 0 or max(counts) < 5 * min(counts):
        return Axis("Training examples m", 0, 1.05 * max(*counts, 1), whole=True)
    return Axis("Training examples m", min(counts) / 1.15, max(counts) * 1.15, log=True)


def _error_curve(run: Splits | None, learner: Learner, part: str, *, second: bool) -> list[Mark]:
    """The error on one part of the split. Where both parts are shown, the second is dashed."""
    column = f"{part}_{learner.key}"
    m = run["m"].astype(float) if run else floats()
    line = Curve(
        learner.key,
        learner.colour,
        m,
        run[column] if run else floats(),
        dash="dashed" if second else learner.dash,
        weight=1.3 if learner is BAYES else 0.6,
        label="" if second else learner.label,
    )
    return [line, *_dots(run, learner, m, column, hollow=second)] if run else [line]


class CurvesNeeds(Needs):
    run = optional(REAL_DATA.if_started)


def draw_curves(lab: Lab, given: CurvesNeeds) -> Plot:
    shown = lab[Real.shown]
    parts = ("test", "train") if shown == "both" else (shown,)
    rules = [RULES[key] for key in lab[Real.rules]]
    marks: list[Mark] = []
    for learner in (*voters(lab[Curves.committee]), *rules):
        for part in parts:
            marks += _error_curve(given.run, learner, part, second=part != parts[0])
    if shown == "both":
        marks.append(legend_entry("training", "grey", "dashed", 0.6, "Training"))
    caption = "The lines join measured points. "
    if lab[Real.teacher] == "real":
        caption += "On real labels Bayes is no bound, and another rule may beat it."
    else:
        caption += "For a random teacher, no rule beats Bayes on average if the noise is matched."
    name = {"test": "Test error", "train": "Training error", "both": "Error"}[shown]
    y = Axis(name, 0, 0.52, grows=True)
    plot = Plot(
        "Learning curves", _m_axis(lab), y, tuple(marks), caption=caption, subtitle=_SUBTITLE
    )
    return _with_run(plot, lab, given.run)


def _claim_caption(lab: Lab) -> str:
    if lab[Real.teacher] == "real":
        return (
            "Real labels are no draw from the prior, so the lines need not hold, and Bayes is no "
            "bound. A point under its line is a vote that gains more than the paper predicts."
        )
    if noise_assumed_in_run(lab) != lab.noise:
        return "The students assume the wrong noise, so the lines need not hold for this teacher."
    return (
        "The teacher comes from the prior and the noise is matched, so the lines are expected to "
        "hold, though these inputs are real. With very few features they hold only roughly."
    )


class ClaimNeeds(Needs):
    theory = required(COMMITTEE.of)
    run = optional(REAL_DATA.if_started)


def draw_claim(lab: Lab, given: ClaimNeeds) -> Plot:
    run = given.run
    marks = given.theory.curves(given.theory["delta_gibbs"])
    readout = []
    end = 0.5
    if run:
        gibbs = run["test_gibbs"]
        for learner in voters(run.lab[Curves.committee])[1:]:
            marks += _dots(run, learner, gibbs, f"test_{learner.key}", hollow=False)
        gaps = run["test_bayes"] - run["universal_bayes"]
        if np.isfinite(gaps).any():
            gap = np.nanmean(gaps)
            side = "above" if gap > 0 else "below"
            readout.append(f"on average Bayes lies {abs(gap):.3f} {side} its line")
            end = round_up(max(np.nanmax(gibbs), end), (5, 6, 8, 10))
    plot = Plot(
        "Do the paper's lines hold?",
        Axis("Test error of one student", 0, end),
        Axis("Test error of the vote", 0, 0.5, grows=True),
        tuple(marks),
        caption=_claim_caption(lab),
        subtitle=_SUBTITLE,
        readout=tuple(readout),
    )
    return _with_run(plot, lab, run)


CURVES = View("real-data", draw_curves, CurvesNeeds, held_by=_HELD_BY)
CLAIM = View("real-claim", draw_claim, ClaimNeeds, held_by=_HELD_BY)
_RUN_SETTINGS = Real.m, Real.trials, TableData.features, Shared.seed
TOPIC = Topic(
    commands=(Command(REAL_DATA, "students, votes and rules on a table of real data", CURVES),),
    scenes=(
        Scene(
            "real-data",
            "Learning curves",
            TAB,
            question="How many real examples does it take?",
            group="real data",
            layout=alone(CURVES),
            controls=Controls(
                (Real.assumed_noise, Real.shown, TableData.table, *CLASSES),
                more=(
                    Real.rules,
                    Penalty.penalty,
                    Shared.noise,
                    Real.teacher,
                    Curves.committee,
                    *_RUN_SETTINGS,
                ),
                implies=TABLE_IMPLIES,
            ),
            run=Run(REAL_DATA, starts_itself=True, is_main=True),
            leads_to=("real-claim",),
        ),
        Scene(
            "real-claim",
            "The paper's claim",
            TAB,
            question="Does a vote help as much in practice as in theory?",
            group="real data",
            layout=alone(CLAIM),
            controls=Controls(
                (Real.teacher, Real.assumed_noise, TableData.table, *CLASSES),
                more=(Shared.noise, Curves.committee, *_RUN_SETTINGS, Real.rules, Penalty.penalty),
                implies=TABLE_IMPLIES,
            ),
            run=Run(REAL_DATA, theory_first=True, starts_itself=True),
        ),
    ),
)
