"""The plot Predicted learning: p(m), the average prediction after m examples, at several β."""

from dataclasses import dataclass, replace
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
from app.topics.line_learner.sampled_curves import (
    DISAGREEMENT,
    RUNS,
    is_curved,
    sampled_prediction,
    straight,
    unused_if_curved,
    with_sample_offer,
    within_point_limit,
)
from app.topics.line_learner.settings import HELD_BY_FAMILY, Conditions, LineAxes, LineLearner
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


@dataclass(frozen=True, eq=False)
class Curves(Result):
    runs: int = 0  # of the sampler so far. Degree 1 needs none.
    trusted: bool = True

    @property
    def notices(self) -> list[str]:
        return [DISAGREEMENT] if self.runs == RUNS and not self.trusted else []


def _betas(lab: Lab) -> tuple[float, ...]:
    return *lab[LineLearner.other_betas], lab[LineLearner.beta]


def _straight_curves(lab: Lab) -> Stream[Curves]:
    if lab[LineLearner.method] == "exact":
        log_mass = yield from log_masses(lab, lab.noise)
    else:
        lines = lab[LineLearner.lines]
        if lab.draft:
            lines = min(lines, MOST_LINES_IN_DRAFT)
        given = *lab.points.labelled(lab.noise), prior_of(lab), lines
        log_mass = yield from sampled_log_masses(*given, stream(lab.seed, "monte-carlo"))
    columns = {"m": example_counts(lab)}
    for beta in _betas(lab):
        columns[named("p_beta", beta)] = prediction_probability(log_mass, beta, columns["m"])
        yield None
    yield Curves(lab, columns)


def _sampled_curves(lab: Lab) -> Stream[Curves]:
    m = example_counts(lab)
    for runs in range(1, RUNS + 1):
        columns = {"m": m}
        trusted = True
        for beta in _betas(lab):
            prediction = yield from sampled_prediction(lab, beta, m, runs=runs)
            name = named("p_beta", beta)
            columns |= {name: prediction.p, f"{name}_se": prediction.se}
            trusted &= prediction.trusted
        yield Curves(lab, columns, runs, trusted)


def compute(lab: Lab) -> Stream[Curves]:
    return _sampled_curves(lab) if is_curved(lab) else _straight_curves(lab)


def _unused(lab: Lab) -> dict[Field[Any], str]:
    if is_curved(lab):
        cure = "--degree 1"
        return {**unused_if_curved(lab), LineLearner.method: cure, LineLearner.lines: cure}
    exact = lab[LineLearner.method] == "exact"
    return {LineLearner.lines: "--method monte-carlo", Shared.seed: ""} if exact else {}


LINE_CURVES = Experiment(
    "line-curves",
    (
        LineLearner.other_betas,
        LineLearner.beta,
        LineLearner.degree,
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
    is_slow_step=lambda _shown, wanted: is_curved(wanted),  # the sampler has no draft
)


def family_curve(lab: Lab, m: tuple[int, ...] = ()) -> Request[Curves]:
    """p(m) at the Lab's degree and its own β alone: at these m, or else along the whole axis."""
    plain = LineLearner.other_betas.to(()) | LineLearner.method.to("exact") | LineLearner.m.to(m)
    return LINE_CURVES.of(within_point_limit(lab).put(plain))


def one_curve(lab: Lab) -> Request[Curves]:
    """The exact p(m) of straight lines, along the whole axis."""
    return family_curve(straight(lab))


def own_curve(result: Result) -> Floats:
    """p(m) at the Lab's own β, rather than at one that it is compared with."""
    return result[named("p_beta", result.lab[LineLearner.beta])]


def own_error(result: Curves) -> Floats:
    """The standard error of `own_curve`, which is 0 where that is exact."""
    name = named("p_beta", result.lab[LineLearner.beta])
    return result[f"{name}_se"] if result.runs else np.zeros(len(result["m"]))


def with_sampling(plot: Plot, curves: Curves, lab: Lab) -> Plot:
    """Name a curved family, and say how far its sampled curve can be trusted."""
    if curves.runs:
        error = own_error(curves).max()
        accuracy = f"sampled to ± {error:.3f}" if curves.trusted else "sampled roughly"
        plot = replace(
            plot,
            title=f"{plot.title}, degree {curves.lab[LineLearner.degree]}",
            subtitle=", ".join(filter(None, [accuracy, plot.subtitle])),
            notice=plot.notice or " ".join(curves.notices),
        )
    if is_curved(lab):
        return with_sample_offer(plot, lab, consequence="Degree 1 is drawn in place of yours.")
    return plot


P_AXIS = Axis("Prediction p(m)", 0.5, 1.01, grows=True)


def last_p(m: Floats, p: Floats) -> Value:
    return Value(f"p({m[-1]:.0f})", probability(p[-1]))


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


def _ask_for_curves(lab: Lab) -> Request[Curves]:
    return LINE_CURVES.of(within_point_limit(lab).put(LineLearner.method.to("exact")))


def _has_estimate(lab: Lab) -> bool:
    return lab[LineLearner.method] == "monte-carlo" and not is_curved(lab)


def _ask_for_estimate(lab: Lab) -> Request[Curves] | None:
    return LINE_CURVES.of(lab) if _has_estimate(lab) else None


class CurvesNeeds(Needs):
    curves = required(_ask_for_curves)
    estimate = optional(_ask_for_estimate)


def draw(lab: Lab, given: CurvesNeeds) -> Plot:
    curves = given.curves
    estimate = given.estimate
    m = curves["m"]
    marks: list[Mark] = []
    for value, (name, colour, dash) in sorted(_styles(curves).items()):
        p = curves[named("p_beta", value)]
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
    plot = Plot(
        "Predicted learning",
        m_axis(m),
        P_AXIS,
        tuple(marks),
        caption="The blue curve is the probability given to a new label after m examples.",
        coloured_words={"blue curve": "chosen"},
        columns=(estimate or curves).columns,
        subtitle="each β has a dotted ceiling",
        values=(last_p(m, own_curve(curves)),),
    )
    return with_sampling(plot, curves, lab)


CURVES_VIEW = View(
    "line-curves", draw, CurvesNeeds, label="Predicted learning", held_by=HELD_BY_FAMILY
)
CURVES_CONTROLS: Settings = (LineLearner.other_betas, LineLearner.method, LineLearner.lines)
M_CONTROLS: Settings = (LineAxes.m_max, LineLearner.m)


def curves_conditions(*others_along_m: View) -> Conditions:
    """When those controls do something. The other views have the same values of m."""
    shown = while_showing(CURVES_VIEW)
    has_m_axis = while_showing(CURVES_VIEW, *others_along_m)
    return {
        LineLearner.other_betas: shown,
        LineLearner.method: lambda lab: shown(lab) and not is_curved(lab),
        LineLearner.lines: lambda lab: shown(lab) and _has_estimate(lab),
        LineAxes.m_max: lambda lab: has_m_axis(lab) and not lab[LineLearner.m],
        LineLearner.m: has_m_axis,
    }


CURVES_COMMAND = Command(
    LINE_CURVES,
    "the prediction probability p(m) at several sensitivities",
    CURVES_VIEW,
    PRIOR_ADVICE,
)
