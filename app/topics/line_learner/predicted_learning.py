"""The plot Predicted learning: p(m), the average prediction after m examples, at several β."""

from functools import lru_cache
from typing import Any

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Field, Settings
from app.model.streams import stream
from app.plotting.marks import Colour, Curve, Dash, Mark, floats, legend_entry
from app.plotting.palette import series_look
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Request, Result, Stream, named
from app.scenes.navigation import while_showing
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Command
from app.scenes.view import View
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.masses import POINTS_AND_PRIOR, log_masses
from app.topics.line_learner.prior import prior_of
from app.topics.line_learner.settings import HELD_BY, Conditions, LineAxes, LineLearner
from app.words import probability
from numerics.arrays import Floats
from numerics.line.histogram import sampled_log_masses
from numerics.line.prediction import ceiling, prediction_probability

MOST_LINES_IN_DRAFT = 5000


def example_counts(lab: Lab) -> Floats:
    """The values of m to report: every one on a short axis, and more at the start of a long one."""
    if lab[LineLearner.m]:
        return np.array(lab[LineLearner.m], dtype=float)
    return _whole_axis(lab[LineAxes.m_max])


@lru_cache(maxsize=4)
def _whole_axis(largest: int) -> Floats:
    return np.union1d(np.linspace(0, largest, 161).round(), np.geomspace(1, largest, 60).round())


def compute(lab: Lab) -> Stream[Result]:
    if lab[LineLearner.method] == "exact":
        log_mass = yield from log_masses(lab, lab.noise)
    else:
        lines = lab[LineLearner.lines]
        if lab.draft:
            lines = min(lines, MOST_LINES_IN_DRAFT)
        given = *lab.points.labelled(lab.noise), prior_of(lab), lines
        log_mass = yield from sampled_log_masses(*given, stream(lab.seed, "monte-carlo"))
    columns = {"m": example_counts(lab)}
    for beta in (*lab[LineLearner.other_betas], lab[LineLearner.beta]):
        columns[named("p_beta", beta)] = prediction_probability(log_mass, beta, columns["m"])
        yield None
    yield Result(lab, columns)


def _unused(lab: Lab) -> dict[Field[Any], str]:
    exact = lab[LineLearner.method] == "exact"
    return {LineLearner.lines: "--method monte-carlo", Shared.seed: ""} if exact else {}


LINE_CURVES = Experiment(
    "line-curves",
    (
        LineLearner.other_betas,
        LineLearner.beta,
        LineLearner.m,
        LineAxes.m_max,
        LineLearner.method,
        LineLearner.lines,
        *POINTS_AND_PRIOR,
        Shared.noise,
        Shared.seed,
    ),
    compute,
    _unused,
)


def one_curve(lab: Lab) -> Request[Result]:
    """The exact p(m) at the Lab's own β alone, along the whole axis."""
    plain = LineLearner.other_betas.to(()) | LineLearner.method.to("exact") | LineLearner.m.to(())
    return LINE_CURVES.of(lab.put(plain))


def own_curve(result: Result) -> Floats:
    """p(m) at the Lab's own β, rather than at one that it is compared with."""
    return result[named("p_beta", result.lab[LineLearner.beta])]


P_AXIS = Axis("Prediction p(m)", 0.5, 1.01, grows=True)


GOOD_PREDICTION = 0.9


def last_p(m: Floats, p: Floats) -> Value:
    return Value(f"p({m[-1]:.0f})", probability(p[-1]))


def examples_needed(m: Floats, p: Floats, beta: float) -> Value:
    """The first of these m at which the prediction is good. They may skip some whole numbers."""
    if p.max() >= GOOD_PREDICTION:
        first = int(np.argmax(p >= GOOD_PREDICTION))
        is_exact = first == 0 or m[first] - m[first - 1] == 1
        text = f"{m[first]:,.0f}" if is_exact else f"{m[first - 1] + 1:,.0f} to {m[first]:,.0f}"
    elif ceiling(beta) < GOOD_PREDICTION:
        text = "never, at this β"
    else:
        text = f"over {m.max():,.0f}"
    return Value(f"Examples for p = {GOOD_PREDICTION}", text)


def m_axis(m: Floats) -> Axis:
    return Axis("Examples drawn m", 0, max(float(m.max()), 1), whole=True)


def ceiling_line(name: str, colour: Colour, beta: float, m: Floats) -> Curve:
    level = floats(ceiling(beta), ceiling(beta))
    return Curve(
        name, colour, floats(0, m_axis(m).high), level, dash="dotted", weight=0.55, guide=True
    )


def _styles(result: Result) -> dict[float, tuple[str, Colour, Dash]]:
    """The name, colour and dash of each β's curve."""
    styles = {
        beta: (f"other{index + 1}", *series_look(index))
        for index, beta in enumerate(result.lab[LineLearner.other_betas])
    }
    styles[result.lab[LineLearner.beta]] = "chosen", "chosen", "solid"
    return styles


def _ask_for_estimate(lab: Lab) -> Request[Result] | None:
    return LINE_CURVES.of(lab) if lab[LineLearner.method] == "monte-carlo" else None


class CurvesNeeds(Needs):
    exact = required(lambda lab: LINE_CURVES.of(lab.put(LineLearner.method.to("exact"))))
    estimate = optional(_ask_for_estimate)


def draw(lab: Lab, given: CurvesNeeds) -> Plot:
    exact = given.exact
    estimate = given.estimate
    m = exact["m"]
    marks: list[Mark] = []
    for value, (name, colour, dash) in sorted(_styles(exact).items()):
        p = exact[named("p_beta", value)]
        marks += [
            Curve(name, colour, m, p, dash=dash, label=f"β = {value:.4g}"),
            ceiling_line(name, colour, value, m),
        ]
    if estimate:
        label = f"{estimate.lab[LineLearner.lines]:,} random lines"
        marks.append(legend_entry("estimate", "grey", "dashed", 0.7, label))
        for value, (_, colour, _) in _styles(estimate).items():
            p = estimate[named("p_beta", value)]
            marks.append(Curve("estimate", colour, estimate["m"], p, dash="dashed", weight=0.7))
    return Plot(
        "Predicted learning",
        m_axis(m),
        P_AXIS,
        tuple(marks),
        caption="The blue curve is the probability given to a new label after m examples.",
        coloured_words={"blue curve": "chosen"},
        columns=(estimate or exact).columns,
        subtitle="each β has a dotted ceiling",
        values=(last_p(m, own_curve(exact)),),
    )


CURVES_VIEW = View("line-curves", draw, CurvesNeeds, label="Predicted learning", held_by=HELD_BY)
CURVES_CONTROLS: Settings = (LineLearner.other_betas, LineLearner.method, LineLearner.lines)
M_CONTROLS: Settings = (LineAxes.m_max, LineLearner.m)


def curves_conditions(*others_along_m: View) -> Conditions:
    """When those controls do something. The other views have the same values of m."""
    shown = while_showing(CURVES_VIEW)
    has_m_axis = while_showing(CURVES_VIEW, *others_along_m)
    return {
        LineLearner.other_betas: shown,
        LineLearner.method: shown,
        LineLearner.lines: lambda lab: shown(lab) and lab[LineLearner.method] == "monte-carlo",
        LineAxes.m_max: lambda lab: has_m_axis(lab) and not lab[LineLearner.m],
        LineLearner.m: has_m_axis,
    }


CURVES_COMMAND = Command(
    LINE_CURVES,
    "the prediction probability p(m) at several sensitivities",
    CURVES_VIEW,
    PRIOR_ADVICE,
)
