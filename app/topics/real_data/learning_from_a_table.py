"""Learning from a table: its learning curves, and whether the paper's committee lines hold."""

from dataclasses import replace
from itertools import product

import numpy as np

from app.data.selection import problem_of, selection_of
from app.data.table_settings import TableData
from app.data.tables.cells import is_number
from app.model.lab import Lab, Shared
from app.plotting.marks import Dots, Mark, crossed_out, floats
from app.plotting.plot import Axis, Plot, Value
from app.plotting.ticks import round_up
from app.scenes.learners import BAYES, GIBBS, Learner, voters
from app.scenes.navigation import visible_views, while_showing
from app.scenes.needs import Needs, optional, required
from app.scenes.run_columns import unreliable
from app.scenes.scene import Command, Controls, Layout, Run, Scene, Topic
from app.scenes.view import HeldBy, Trait, View, with_refusal
from app.topics.perceptron import COMMITTEE, Curves, Penalty
from app.topics.real_data.assumed_noise import fixed_noise, is_estimated, tells_of_noise
from app.topics.real_data.baseline import baseline_line, baseline_of, baseline_value
from app.topics.real_data.controls import CLASSES
from app.topics.real_data.experiment import (
    REAL_DATA,
    SOME_NOISE,
    Splits,
    has_real_labels,
    learners_of,
    values_of_m,
)
from app.topics.real_data.settings import RULES, TAB, TABLE_IMPLIES, Real
from app.words import counted, shortened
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
_ABOUT_BARS = "Bars are over splits of this table, not over new data"


def _dots(run: Splits, learner: Learner, x: Floats, part: str) -> list[Mark]:
    """The error on one part of the split, "train" or "test"."""
    column = f"{part}_{learner.key}"
    dots = Dots(
        learner.key,
        learner.colour,
        x,
        run[column],
        error=run[f"{column}_se"],
        shape=learner.shape,
        hollow=part == "test",
        size=2 if learner is BAYES else 1.4,  # logistic regression's points often lie on Bayes's
    )
    return crossed_out(dots, unreliable(run, learner))


def _with_baseline(plot: Plot, lab: Lab, run: Splits | None) -> Plot:
    """That of the table's own labels is known before the run."""
    if run:
        baseline = run.baseline
    elif has_real_labels(lab) and not problem_of(lab):
        baseline = baseline_of(selection_of(lab))
    else:
        return plot
    marks = *plot.marks, baseline_line(baseline, plot.x)
    return replace(plot, marks=marks, values=(baseline_value(baseline), *plot.values))


def _with_run(plot: Plot, lab: Lab, run: Splits | None) -> Plot:
    """Add the baseline and the run's numbers and notices, or say why there can be no run."""
    plot = _with_baseline(plot, lab, run)
    if run is None:
        return with_refusal(plot, REAL_DATA, lab)
    gap_remarks = run.data.gap_remarks
    caption = " ".join([run.baseline_notice or plot.caption, *gap_remarks])
    notices = [notice for notice in run.notices if notice not in gap_remarks]
    # A notice takes the caption's place in the window, so it must then speak of the baseline too.
    notice = "" if notices == [run.baseline_notice] else " ".join(notices)
    offer = SOME_NOISE if run.alert else None
    return replace(plot, columns=run.columns, caption=caption, notice=notice, offer=offer)


def _task(lab: Lab) -> str:
    """What is being learnt, for a title."""
    if lab[Real.teacher] == "random":
        return "a random teacher's labels"
    if problem_of(lab):
        return "a table"
    selection = selection_of(lab)
    if all(map(is_number, selection.table.classes)):
        return f"{shortened(selection.table.label, 20)} = {selection}"
    return str(selection)


def _assumption(run: Splits) -> str:
    """The assumed noise at the largest m so far."""
    real_labels = has_real_labels(run.lab)
    last = np.argmax(np.where(run["trials"] > 0, run["m"], -1))
    m = int(run["m"][last])
    if is_estimated(run.lab, m, real_labels=real_labels):
        return f"noise estimated as {run.assumed_noise[last]:.2g} at m = {m:,}"
    return f"assumed noise {fixed_noise(run.lab, real_labels=real_labels):.3g}"


def _subtitle(lab: Lab, run: Splits | None) -> str:
    if not tells_of_noise(lab):
        return ""
    if run is None:
        return _ABOUT_BARS
    inputs = counted(run.data.dimension - 1, "input")
    return f"{len(run.data.rows):,} rows, {inputs}, {_assumption(run)}. {_ABOUT_BARS}."


def _m_axis(lab: Lab) -> Axis:
    counts = (10, 100) if problem_of(lab) else values_of_m(lab)
    if min(counts) == 0 or max(counts) < 5 * min(counts):
        return Axis("Training examples m", 0, 1.05 * max(*counts, 1), whole=True)
    return Axis("Training examples m", min(counts) / 1.15, max(counts) * 1.15, log=True)


def _legend_dot(learner: Learner, part: str) -> Dots:
    """It has no points, so that the legend is there before the run."""
    return Dots(
        learner.key,
        learner.colour,
        floats(),
        floats(),
        shape=learner.shape,
        hollow=part == "test",
        label=learner.label,
        stands_for_others=True,
    )


def _last_errors(run: Splits | None, part: str) -> tuple[Value, ...]:
    if run is None:
        return ()
    where = f"{'Test' if part == 'test' else 'Training'} error at m = {run['m'][-1]:,.0f}"
    errors = {learner: run[f"{part}_{learner.key}"][-1] for learner in (GIBBS, BAYES)}
    values = [Value(f"{where}, {each}", f"{e:.1%}") for each, e in errors.items() if np.isfinite(e)]
    return *values, Value("Splits", f"{max(run.done, 1):,}")


class CurvesNeeds(Needs):
    run = optional(REAL_DATA.if_started)


def draw_curves(lab: Lab, given: CurvesNeeds) -> Plot:
    run = given.run
    shown = lab[Real.shown]
    parts = ("test", "train") if shown == "both" else (shown,)
    learners = learners_of(lab)
    marks: list[Mark] = [_legend_dot(learner, parts[0]) for learner in learners]
    if run:
        for learner, part in product(learners, parts):
            marks += _dots(run, learner, run["m"].astype(float), part)
    caption = "Compare one Gibbs student with the vote of Bayes, which "
    if has_real_labels(lab):
        caption += "on real labels another rule may beat."
    else:
        caption += "no rule beats on average if the noise is matched."
    name = {
        "test": "Test error",
        "train": "Training error",
        "both": "Error: test (hollow), training (filled)",
    }[shown]
    plot = Plot(
        f"Learning {_task(lab)}",
        _m_axis(lab),
        Axis(name, 0, 0.52, grows=True),
        tuple(marks),
        caption=caption,
        hint="" if CLAIM in visible_views(lab) else "Try another table, or other classes.",
        coloured_words={"Gibbs student": "gibbs", "vote of Bayes": "bayes"},
        subtitle=_subtitle(lab, run),
        values=_last_errors(run, parts[0]),
    )
    return _with_run(plot, lab, run)


def _claim_caption(lab: Lab) -> str:
    if has_real_labels(lab):
        return "On real labels the lines need not hold, and a vote may gain more or less."
    if fixed_noise(lab, real_labels=False) != lab.noise:
        return "The students assume the wrong noise, so the lines need not hold for this teacher."
    return "For a random teacher the lines should hold, though with very few features only roughly."


class ClaimNeeds(Needs):
    theory = required(COMMITTEE.of)
    run = optional(REAL_DATA.if_started)


def draw_claim(lab: Lab, given: ClaimNeeds) -> Plot:
    run = given.run
    marks = given.theory.curves(given.theory["delta_gibbs"])
    values = []
    end = 0.5
    if run:
        gibbs = run["test_gibbs"]
        for learner in voters(run.lab[Curves.committee])[1:]:
            marks += _dots(run, learner, gibbs, "test")
        gaps = run["test_bayes"] - run["universal_bayes"]
        if np.isfinite(gaps).any():
            gap = np.nanmean(gaps)
            side = "above" if gap > 0 else "below"
            values.append(Value("Bayes against its line, on average", f"{abs(gap):.3f} {side}"))
            end = round_up(max(np.nanmax(gibbs), end), (5, 6, 8, 10))
    plot = Plot(
        "Do the paper's lines hold?",
        Axis("Test error of one student", 0, end),
        Axis("Test error of the vote", 0, 0.5, grows=True),
        tuple(marks),
        caption=_claim_caption(lab),
        subtitle=f"Learning {_task(lab)}. {_subtitle(lab, run)}".strip(),
        values=tuple(values),
    )
    return _with_run(plot, lab, run)


CURVES = View("real-data", draw_curves, CurvesNeeds, label="Learning curves", held_by=_HELD_BY)
CLAIM = View("real-claim", draw_claim, ClaimNeeds, label="The paper's claim", held_by=_HELD_BY)
_shows_curves = while_showing(CURVES)


def _shows_penalised_rule(lab: Lab) -> bool:
    return _shows_curves(lab) and any(RULES[key].penalised for key in lab[Real.rules])


SCENE = Scene(
    "real-data",
    "Learning from a table",
    TAB,
    question="How many real examples does it take?",
    layout=Layout(((CURVES,),), captions=(CURVES, CLAIM), more=(CLAIM,)),
    controls=Controls(
        (TableData.table, *CLASSES, Real.teacher, Real.shown),
        more=(
            Real.assumed_noise,
            Shared.noise,
            Real.rules,
            Penalty.penalty,
            Curves.committee,
            Real.m,
            Real.trials,
            TableData.features,
            TableData.categories,
            Shared.seed,
        ),
        implies=TABLE_IMPLIES,
        only_with={
            Real.shown: _shows_curves,
            Real.rules: _shows_curves,
            Penalty.penalty: _shows_penalised_rule,
        },
    ),
    run=Run(REAL_DATA, starts_itself=True),
)
COMMAND = Command(REAL_DATA, "students, votes and rules on a table of real data", CURVES)
TOPIC = Topic(commands=(COMMAND,), scenes=(SCENE,))
