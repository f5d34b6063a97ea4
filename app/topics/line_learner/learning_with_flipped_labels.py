"""The plot Learning with flipped labels: p(m) on the same points, at several noise levels."""

from app.model.kinds import Numbers
from app.model.lab import NOISE, Lab
from app.model.settings import Section, Setting
from app.plotting.marks import Curve
from app.plotting.palette import series_look
from app.plotting.plot import Plot, Value
from app.running.experiment import Experiment, Result, Stream, named
from app.scenes.needs import Needs, required
from app.scenes.scene import Command
from app.scenes.view import View
from app.topics.line_learner.fewest_errors import PRIOR_ADVICE
from app.topics.line_learner.masses import POINTS_AND_PRIOR, log_masses
from app.topics.line_learner.predicted_learning import (
    P_AXIS,
    ceiling_line,
    example_counts,
    m_axis,
)
from app.topics.line_learner.settings import HELD_BY, LineAxes, LineLearner
from app.words import probability, rounded
from numerics.line.prediction import assumed_noise, prediction_probability


# fmt: off
class NoiseLevels(Section, prefix="line"):
    noises = Setting[tuple[float, ...]](
        (0.0, 0.1, 0.2, 0.3), Numbers(NOISE, most=20, named=True),
        "Noise levels", "Shares of labels to flip, each with a curve.", flag="--noise")
# fmt: on


def compute(lab: Lab) -> Stream[Result]:
    m = example_counts(lab)
    beta = lab[LineLearner.beta]
    columns = {"m": m}
    for noise in lab[NoiseLevels.noises]:
        log_mass = yield from log_masses(lab, noise)
        columns[named("p_noise", noise)] = prediction_probability(log_mass, beta, m)
    yield Result(lab, columns)


LINE_NOISE = Experiment(
    "line-noise",
    (NoiseLevels.noises, LineLearner.beta, LineLearner.m, LineAxes.m_max, *POINTS_AND_PRIOR),
    compute,
)


class NoiseNeeds(Needs):
    result = required(LINE_NOISE.of)


def draw(lab: Lab, given: NoiseNeeds) -> Plot:
    result = given.result
    m = result["m"]
    beta = result.lab[LineLearner.beta]
    noises = result.lab[NoiseLevels.noises]
    curves = {noise: result[named("p_noise", noise)] for noise in noises}
    marks = []
    for index, (noise, p) in enumerate(curves.items()):
        colour, dash = series_look(index - 1) if index else ("chosen", "solid")
        marks.append(
            Curve(f"noise{index + 1}", colour, m, p, dash=dash, label=f"λ = {rounded(noise)}")
        )
    ends = sorted({min(noises), max(noises)})
    return Plot(
        "Learning with flipped labels",
        m_axis(m),
        P_AXIS,
        (*marks, ceiling_line("ceiling", "guide", beta, m)),
        caption="Each curve is for the same points, with another share of their labels flipped.",
        columns=result.columns,
        subtitle=f"β = {beta:.4g} assumes a noise of {rounded(assumed_noise(beta), 2)}",
        values=tuple(
            Value(f"p({m[-1]:.0f}) at λ = {rounded(each, 6)}", probability(curves[each][-1]))
            for each in ends
        ),
    )


NOISE_VIEW = View(
    "line-noise", draw, NoiseNeeds, label="Learning with flipped labels", held_by=HELD_BY
)
NOISE_COMMAND = Command(LINE_NOISE, "p(m) at several noise levels", NOISE_VIEW, PRIOR_ADVICE)
