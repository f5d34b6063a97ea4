"""The perceptron rule on the user's points: a line that jumps, and its w on the globe."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.kinds import Choice, WholeNumber
from app.model.lab import Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS
from app.model.settings import Field, Section, Setting
from app.plotting.globe import projected
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Plot
from app.plotting.points import across, boxed, crossed, point_marks, sides, square_axes
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import LOGISTIC, PERCEPTRON, POCKET
from app.scenes.needs import Needs
from app.scenes.scene import Command, Controls, Layout, Scene, Timeline, Topic
from app.scenes.view import View
from app.topics.line_learner.data_square import BOUNDARY, bayes_curve
from app.topics.line_learner.fits import (
    FEWEST_ERRORS,
    FITS,
    LINE_RULES,
    NO_MARGIN,
    Fits,
    LineRules,
    examples_of,
    fit,
    scored,
    walk_of,
    widest,
)
from app.topics.line_learner.globe import POSTERIOR_GLOBE, PosteriorGlobe, globe_plot
from app.topics.line_learner.prior import (
    LinePrior,
)
from app.topics.line_learner.settings import TAB, LineLearner
from app.topics.line_learner.units import in_words, line_columns
from app.words import counted
from numerics.arrays import Floats
from numerics.learners.rosenblatt import MOST_MISTAKES, Walk, pocketed
from numerics.line.lines import unit

_RULES = {key: each for key, each in LINE_RULES.items() if each is not FEWEST_ERRORS}
TRAIL = 12  # steps drawn behind w


# fmt: off
class SteppedRule(Section, prefix="rule"):
    name = Setting(
        PERCEPTRON.key, Choice(_RULES),
        "Rule", "The rule that learns the line.", flag="--rule")
    step = Setting[int | None](
        None, WholeNumber(0, 2 * MOST_MISTAKES).or_blank("all"),
        "Mistakes made", "How many of its mistakes the rule has made so far.")
# fmt: on


@dataclass(frozen=True, eq=False)
class Learning(Result):
    weights: Floats  # for each row
    walk: Walk | None  # for the rules that go from mistake to mistake
    bound: float  # Novikoff's; infinite if no line fits

    @property
    def mistakes(self) -> int:
        return len(self.walk.mistaken) if self.walk else 0

    @property
    def verdict(self) -> str:
        if self.walk is None or not self.lab.points:
            return ""
        if self.walk.settled:
            return "The rule has settled on a line that fits every point."
        stop = f"stopped after {counted(self.walk.passes, 'pass', 'passes')}"
        if np.isinf(self.bound):
            return f"No line fits these points, so the rule never settles. It was {stop}."
        if len(self.walk.mistaken) >= MOST_MISTAKES:
            return (
                "A line fits, so the rule would settle in the end. It was stopped at the limit of "
                f"{MOST_MISTAKES:,} mistakes."
            )
        return f"A line fits, so with more passes the rule will settle. It was {stop}."

    @property
    def notices(self) -> list[str]:
        if self.walk is None:
            return [NO_MARGIN] if self.lab.points and not len(self.weights) else []
        return [] if self.walk.settled else [self.verdict]


def compute(lab: Lab) -> Stream[Learning]:
    rule, examples, walk = LINE_RULES[lab[SteppedRule.name]], examples_of(lab), None
    _, bound = yield from widest(examples)
    if rule in (PERCEPTRON, POCKET):
        walk = yield from walk_of(lab, examples)
        found: Floats | None = walk.weights
    else:
        found = yield from fit(rule, lab, examples)
    weights, errors = yield from scored(np.empty(0) if found is None else found, examples)
    rows = pocketed(errors) if rule is POCKET else np.arange(len(errors))
    columns = {"step": rows + 1, "errors": errors[rows], **line_columns(lab.points, weights[rows])}
    yield Learning(lab, columns, weights[rows], walk, bound)


def _unused(lab: Lab) -> dict[Field[Any], str]:
    rule = LINE_RULES[lab[SteppedRule.name]]
    unused: dict[Field[Any], str] = {}
    if rule is not LOGISTIC:
        unused[LineRules.penalty] = "--rule logistic"
    if rule not in (PERCEPTRON, POCKET):
        unused |= {LineRules.passes: "--rule perceptron or pocket", Shared.draft: ""}
    return unused


LINE_RULE = Experiment(
    "line-rule",
    (
        SteppedRule.name,
        LineRules.passes,
        LineRules.penalty,
        Shared.points,
        Shared.noise,
        Shared.draft,
    ),
    compute,
    _unused,
)


def _so_far(lab: Lab, learning: Learning) -> tuple[int, Floats]:
    """The mistakes made, and the lines held up to then."""
    total, step = learning.mistakes, lab[SteppedRule.step]
    made = total if step is None else min(step, total)
    return made, learning.weights[learning["step"] <= made] if learning.walk else learning.weights


def _all_points(lab: Lab) -> Lab:
    """The posterior that a rule is compared with allows any line, and has seen every point."""
    return lab.put(LinePrior.prior.to("any"), SeenPoints.seen.to(None), LineLearner.zoom.to(False))


def square_needs(lab: Lab) -> Needs:
    return {
        "learning": LINE_RULE.of(lab),
        "boundary": BOUNDARY.of(_all_points(lab), optional=True),
        "fits": FITS.of(_all_points(lab), optional=True) if lab[LineRules.shown] else None,
    }


def _caption(lab: Lab, learning: Learning, made: int) -> str:
    if not lab.points:
        return "There are no points yet."
    if learning.walk is None:
        return "This rule finds its line in one go." if len(learning.weights) else NO_MARGIN
    if made == learning.mistakes:
        return learning.verdict
    if made == 0:
        return "The rule starts with w = 0, which is no line at all."
    if learning.lab[SteppedRule.name] == POCKET.key:
        return "The pocket keeps the best line that the perceptron rule has found so far."
    if made == 1:
        return "With no line yet, the boxed point counted as a mistake, and gave the first w."
    return "The line got the boxed point wrong, so the rule corrected w by that point."


def draw_square(lab: Lab, learning: Learning, boundary: Result | None, fits: Fits | None) -> Plot:
    rule, (made, lines) = LINE_RULES[learning.lab[SteppedRule.name]], _so_far(lab, learning)
    x, y = (boundary["x"], boundary["y"]) if boundary else (floats(), floats())
    marks = [bayes_curve(x, y), *(fits.curves if fits else ()), *point_marks(lab)]
    readout = []
    if learning.walk and lab.points:
        bound = "no bound"
        if np.isfinite(learning.bound):
            bound = f"at most {int(learning.bound + 1e-6):,}"
        readout.append(f"{counted(made, 'mistake')} (Novikoff: {bound})")
    if len(lines):
        examples = examples_of(lab)
        wrong = np.flatnonzero((examples.inputs @ lines[-1] > 0) != (examples.labels > 0))
        marks += [
            *sides("rule", lines[-1]),
            Curve("rule", rule.colour, *across(lines[-2:-1]), dash="dashed", weight=0.5),
            Curve("rule", rule.colour, *across(lines[-1]), weight=1.3, label=rule.label),
            crossed(lab, wrong, "Error"),
        ]
        readout += [in_words(lab.points, lines[-1]), counted(len(wrong), "error")]
    if learning.walk and made and len(learning.lab.points) == len(lab.points):
        marks.append(boxed(lab, learning.walk.mistaken[made - 1 : made], "last", ""))
    return Plot(
        "Each mistake moves the line",
        *square_axes(lab),
        tuple(marks),
        caption=_caption(lab, learning, made),
        columns=learning.columns,
        square=True,
        hint="Play shows each step." if made == learning.mistakes > 0 else "",
        readout=(*readout, *(fits.phrases if fits else ())),
    )


def globe_needs(lab: Lab) -> Needs:
    return {"learning": LINE_RULE.of(lab), "globe": POSTERIOR_GLOBE.of(_all_points(lab))}


def draw_globe(lab: Lab, learning: Learning, globe: PosteriorGlobe) -> Plot:
    colour, lines = (
        LINE_RULES[learning.lab[SteppedRule.name]].colour,
        _so_far(lab, learning)[1][-TRAIL:],
    )
    shares = np.linspace(0, 1, 9)[:, None]
    way = unit(lines[:-1, None] * (1 - shares) + lines[1:, None] * shares)
    now = projected(globe.frame, lines[-1:])
    marks: list[Mark] = [
        Curve("walk", colour, *projected(globe.frame, way), weight=0.6, opacity=0.7, guide=True),
        Dots("walk", colour, *projected(globe.frame, lines[:-1]), size=0.6),
        Dots("walk", colour, *now, hollow=True, size=1.7, label="The rule's w"),
    ]
    caption = "Each line is a place on the globe, and those with the fewest errors are green."
    if not globe.lab[LineLearner.beta]:
        caption = "Each line is a place on the globe. At β = 0 all are equally probable, and green."
    plot = globe_plot(globe, "The same steps, among all lines", marks, caption)
    far = ("w is on the far side",) if np.isnan(now[0]).any() else ()
    return replace(plot, columns=learning.columns, readout=far)


VIEW = View("line-rule", draw_square, square_needs, pointer="points")
GLOBE_VIEW = View("line-walk", draw_globe, globe_needs, pointer="lines")
SCENE = Scene(
    "line-rule",
    "Rules on your points",
    TAB,
    question="How does the perceptron rule find a line?",
    group="first steps",
    layout=Layout(((VIEW, GLOBE_VIEW),), captions=(VIEW,)),
    controls=Controls(
        (SteppedRule.step, SteppedRule.name, Shared.noise, LineRules.shown),
        more=(LineRules.passes, LineRules.penalty, LineLearner.beta, *LAYOUT_SETTINGS, Shared.seed),
    ),
    leads_to=("line-vote",),
    summary=lambda _: "any line",
    timeline=Timeline(
        SteppedRule.step,
        lambda _, learning: learning.mistakes,
        lambda lab: {"learning": LINE_RULE.of(lab)},
        "mistake",
    ),
)
TOPIC = Topic(
    commands=(Command(LINE_RULE, "the lines that a learning rule goes through", VIEW),),
    scenes=(SCENE,),
)
