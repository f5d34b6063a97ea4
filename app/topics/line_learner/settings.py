"""The settings that the Line learner's topics share."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from app.limits import MAX_DEGREE, MAX_PLANAR_EXAMPLES
from app.model.kinds import Choice, Choices, Grid, Number, Numbers, Switch, WholeNumber
from app.model.lab import Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS, Data
from app.model.settings import Section, Setting, Settings, Suggestion
from app.scenes.scene import Tab
from app.scenes.view import HeldBy, Trait
from app.topics.line_learner.prior import PRIOR_CONTROLS, LinePrior, describe_prior
from app.words import counted
from numerics.line.prediction import assumed_noise, matched_beta

BETA = Number(0, 50, slider=(0, 5))
DEGREE = WholeNumber(1, MAX_DEGREE)
DRAWS = WholeNumber(0, MAX_PLANAR_EXAMPLES)

Method = Literal["exact", "monte-carlo"]
Overlay = Literal["gibbs", "vote", "bayes", "truth"]


def _describe_assumed_noise(beta: float) -> str:
    noise = assumed_noise(beta)
    digits = 3 if noise >= 0.1 else 2  # as many as the slider of λ gives
    return f"assumes λ = {noise:.{digits}g}" if noise >= 1e-4 else "assumes λ ≈ 0"


_MATCH_NOISE = Suggestion(
    "Match λ",
    "Set β to assume the lab's own noise",
    lambda lab: min(matched_beta(lab.noise), BETA.high),
)


# fmt: off
class LineLearner(Section, prefix="line"):
    beta = Setting(
        3.0, BETA, "Sensitivity", "Each error multiplies a line's probability by exp(−2β).",
        flag="--beta", symbol="β", remark=_describe_assumed_noise, suggestion=_MATCH_NOISE)
    other_betas = Setting[tuple[float, ...]](
        (0.4, 1.0), Numbers(BETA, most=20, empty="none", named=True),
        "Compare with β", "More sensitivities, each with a curve.", flag="--beta", ends_with=beta)
    m = Setting[tuple[int, ...]](
        (), Grid(DRAWS, empty="auto"), "Values of m",
        "Where to evaluate the curves. With auto, a grid fills the axis.", flag="--m")
    method = Setting[Method](
        "exact", Choice({"exact": "Exact", "monte-carlo": "Exact and Monte Carlo"}),
        "Method", "The paper's Monte Carlo method averages over random lines.", flag="--method")
    lines = Setting(
        100, WholeNumber(1, 10_000_000, slider=(10, 100_000), log=True),
        "Random lines", "Lines in the Monte Carlo estimate.", flag="--lines")
    degree = Setting(
        1, DEGREE, "Degree", "How much a border may bend. Degree 1 is a straight line.",
        flag="--degree")
    wanted = Setting(
        0.9, Number(0.5, 1), "Wanted level", "The prediction that learning should reach.",
        flag="--wanted", symbol="p", frames_plot=True)
    zoom = Setting(
        True, Switch(), "Zoom to the posterior", "Fit the map of all lines to the likely lines.")


class LineAxes(Section, prefix="axes"):
    m_max = Setting(
        40, replace(DRAWS, low=2, slider=(10, 10_000), log=True),
        "Largest m", "The end of the m axis.", flag="--m-max", frames_plot=True)


class Square(Section, prefix="view"):
    overlays = Setting[tuple[Overlay, ...]](
        ("gibbs",),
        Choices({"gibbs": "Gibbs lines", "vote": "Posterior vote", "bayes": "Bayes boundary",
                 "truth": "True line"}),
        "Over the data", "What to draw over the points.")
    hide_unseen = Setting(
        False, Switch(), "Hide unseen labels", "Draw the points not yet seen without their class.")
# fmt: on


def _describe_points(lab: Lab) -> str:
    noun = f"{lab[Data.layout]} point" if lab.points.generated else "point"
    return counted(len(lab.points), noun)


TAB = Tab("line", "Line learner", about_points=True)
DATA_CONTROLS: Settings = (*LAYOUT_SETTINGS, *PRIOR_CONTROLS, Shared.seed)
HELD_BY: HeldBy = (
    LineLearner.beta,
    Shared.noise,
    Trait((LinePrior.prior,), describe_prior),
    Trait((Shared.points,), _describe_points),
)
HELD_BY_FAMILY: HeldBy = (LineLearner.degree, *HELD_BY)  # for a plot that follows the degree


# For `Controls.only_with`.
Conditions = dict[Setting[Any], Callable[[Lab], bool]]
