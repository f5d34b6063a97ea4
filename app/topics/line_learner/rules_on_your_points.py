"""The scene Rules on your points: a rule's line after each mistake, and its w on the globe."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from app.data.seen_points import SeenPoints
from app.model.kinds import Choice, WholeNumber
from app.model.lab import Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS
from app.model.settings import Field, Section, Setting
from app.plotting.marks import Curve, Dots, Mark, floats
from app.plotting.plot import Plot, Value
from app.plotting.points import across, boxed, crossed, point_marks, sides, square_axes
from app.running.experiment import Experiment, Request, Result, Stream
from app.scenes.learners import LOGISTIC, PERCEPTRON, POCKET, Learner
from app.scenes.needs import Needs, optional, required
from app.scenes.scene import Command, ComputedLength, Controls, Layout, Scene, Timeline, Topic
from app.scenes.view import View
from app.topics.line_learner.globe_of_lines import POSTERIOR_GLOBE, PosteriorGlobe, globe_plot
from app.topics.line_learner.other_learners import (
    BEST_LINE,
    FITS,
    LINE_RULES,
    NO_MARGIN,
    Fits,
    RuleOnPoints,
    examples_of,
    fit,
    largest_margin,
    walk_of,
)
from app.topics.line_learner.prior import LinePrior
from app.topics.line_learner.settings import TAB, LineLearner
from app.topics.line_learner.the_data import BOUNDARY, bayes_curve
from app.topics.line_learner.tools import LinePicker, LinePointEditor
from app.topics.line_learner.units import in_words, line_columns
from app.topics.perceptron import MARGIN
from app.words import counted
from numerics.arrays import Floats
from numerics.learners.rosenblatt import MOST_MISTAKES, Walk, pocketed
from numerics.line.lines import unit
from numerics.line.mistakes import is_mistake, lines_and_errors

_RULES = {key: each for key, each in LINE_RULES.items() if each is not BEST_LINE}
_TITLES = {
    PERCEPTRON.key: "Each mistake moves the line",
    POCKET.key: "The best line so far",
    LOGISTIC.key: "The line of logistic regression",
    MARGIN.key: "The line with the widest margin",
}
STEPS_ON_GLOBE = 12  # only the latest are drawn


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
    weights: Floats  # a line for each row of the columns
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
        passes = counted(self.walk.passes, "pass", "passes")
        if np.isinf(self.bound):
            return f"No line fits, so the rule never settles, and was stopped after {passes}."
        if len(self.walk.mistaken) >= MOST_MISTAKES:
            return (
                f"The rule would settle in the end, but was stopped at {MOST_MISTAKES:,} mistakes."
            )
        return f"The rule was stopped after {passes}, but with more passes it would settle."

    @property
    def notices(self) -> list[str]:
        if self.walk is None:
            return [NO_MARGIN] if self.lab.points and not len(self.weights) else []
        return [] if self.walk.settled else [self.verdict]


def compute(lab: Lab) -> Stream[Learning]:
    rule = LINE_RULES[lab[SteppedRule.name]]
    examples = examples_of(lab)
    walk = None
    _, bound = yield from largest_margin(examples)
    if rule in (PERCEPTRON, POCKET):
        walk = yield from walk_of(lab, examples)
        if rule is PERCEPTRON and lab.draft:  # only an export needs the errors of every step
            steps = {"step": np.arange(len(walk.weights)) + 1}
            yield Learning(lab, steps, unit(walk.weights), walk, bound)
            return
        found: Floats | None = walk.weights
    else:
        found = yield from fit(rule, lab, examples)
    weights, errors = yield from lines_and_errors(np.empty(0) if found is None else found, examples)
    rows = pocketed(errors) if rule is POCKET else np.arange(len(errors))
    columns = {"step": rows + 1, "errors": errors[rows], **line_columns(lab.points, weights[rows])}
    yield Learning(lab, columns, weights[rows], walk, bound)


def _unused(lab: Lab) -> dict[Field[Any], str]:
    rule = LINE_RULES[lab[SteppedRule.name]]
    unused: dict[Field[Any], str] = {}
    if rule is not LOGISTIC:
        unused[RuleOnPoints.penalty] = "--rule logistic"
    if rule not in (PERCEPTRON, POCKET):
        unused |= {RuleOnPoints.passes: "--rule perceptron or pocket", Shared.draft: ""}
    return unused


LINE_RULE = Experiment(
    "line-rule",
    (
        SteppedRule.name,
        RuleOnPoints.passes,
        RuleOnPoints.penalty,
        Shared.points,
        Shared.noise,
        Shared.draft,
    ),
    compute,
    _unused,
)


def _has_steps(lab: Lab) -> bool:
    return lab[SteppedRule.name] in (PERCEPTRON.key, POCKET.key)


def _is_stepping(lab: Lab) -> bool:
    return _has_steps(lab) and lab[SteppedRule.step] is not None


def _so_far(lab: Lab, learning: Learning) -> tuple[int, Floats]:
    """The mistakes made, and the lines held up to then."""
    total = learning.mistakes
    step = lab[SteppedRule.step]
    made = total if step is None else min(step, total)
    return made, learning.weights[learning["step"] <= made] if learning.walk else learning.weights


def _for_comparison(lab: Lab) -> Lab:
    """The posterior that a rule is compared with allows any line, and has seen every point."""
    return lab.put(LinePrior.prior.to("any"), SeenPoints.seen.to(None))


def _ask_for_fits(lab: Lab) -> Request[Fits] | None:
    return FITS.of(_for_comparison(lab)) if lab[RuleOnPoints.shown] else None


class SquareNeeds(Needs):
    learning = required(LINE_RULE.of)
    boundary = optional(lambda lab: BOUNDARY.of(_for_comparison(lab)))
    fits = optional(_ask_for_fits)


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


def _hint(learning: Learning, made: int) -> str:
    if learning.walk is None or not learning.lab.points:
        return "Click in the square to add a point, or drag one."
    return "Press Play to watch each step." if made == learning.mistakes else ""


def _novikoffs_bound(learning: Learning) -> Value:
    bound = f"{int(learning.bound + 1e-6):,}" if np.isfinite(learning.bound) else "none"
    return Value("Novikoff's bound", bound)


def draw_square(lab: Lab, given: SquareNeeds) -> Plot:
    learning = given.learning
    boundary = given.boundary
    fits = given.fits
    rule = LINE_RULES[learning.lab[SteppedRule.name]]
    made, lines = _so_far(lab, learning)
    x, y = (boundary["x"], boundary["y"]) if boundary else (floats(), floats())
    marks = [bayes_curve(x, y), *(fits.curves if fits else ()), *point_marks(lab)]
    values = []
    equation = "no line"
    if learning.walk and lab.points:
        values += [Value("Mistakes made", f"{made:,}"), _novikoffs_bound(learning)]
    if len(lines):
        examples = examples_of(lab)
        wrong = np.flatnonzero(is_mistake(examples.inputs @ lines[-1], examples.labels))
        marks += [
            *sides("rule", lines[-1]),
            Curve("rule", rule.colour, *across(lines[-2:-1]), dash="dotted", weight=0.5),
            Curve(
                "rule",
                rule.colour,
                *across(lines[-1]),
                dash=rule.dash,
                weight=1.3,
                label=rule.label,
            ),
            crossed(lab, wrong, label="Wrong"),
        ]
        values.insert(0, Value("Points wrong now", f"{len(wrong):,} of {len(lab.points):,}"))
        equation = in_words(lab.points, lines[-1])
    if learning.walk and made and len(learning.lab.points) == len(lab.points):
        marks.append(boxed(lab, learning.walk.mistaken[made - 1 : made], "last"))
    if fits:  # there is room for four values, and the bound matters least
        values = [*values[:2], *fits.values, *values[2:]][:4]
    caption = _caption(lab, learning, made)
    return Plot(
        _TITLES[rule.key],
        *square_axes(lab),
        tuple(marks),
        caption=caption,
        columns=learning.columns,
        square=True,
        hint=_hint(learning, made),
        coloured_words={words: rule.colour for words in ("rule", "pocket") if words in caption},
        subtitle=equation,
        values=tuple(values),
    )


def _ask_for_globe(lab: Lab) -> Request[PosteriorGlobe]:
    """The early steps lie all over the globe, so only the end is framed."""
    zoom = lab[LineLearner.zoom] and not _is_stepping(lab)
    return POSTERIOR_GLOBE.of(_for_comparison(lab).put(LineLearner.zoom.to(zoom)))


class GlobeNeeds(Needs):
    learning = required(LINE_RULE.of)
    globe = required(_ask_for_globe)


def draw_globe(lab: Lab, given: GlobeNeeds) -> Plot:
    learning = given.learning
    globe = given.globe
    rule = LINE_RULES[learning.lab[SteppedRule.name]]
    colour = rule.colour
    _, lines = _so_far(lab, learning)
    lines = lines[-STEPS_ON_GLOBE:]
    shares = np.linspace(0, 1, 9 if globe.lab.draft else 65)[:, None]
    arcs = unit(lines[:-1, None] * (1 - shares) + lines[1:, None] * shares)
    now = globe.places(lines[-1:])
    marks: list[Mark] = [
        Curve("walk", colour, *globe.places(arcs), weight=0.9, opacity=0.5, guide=True),
        Dots("walk", colour, *globe.places(lines[:-1]), shape=rule.shape, size=0.6),
        Dots("walk", colour, *now, shape=rule.shape, size=1.5, label="The rule's w"),
    ]
    caption = "Each line is a place on the globe, and those with the fewest errors are green."
    if not globe.lab[LineLearner.beta]:
        caption = "Each line is a place on the globe. At β = 0 all are equally probable, and green."
    plot = globe_plot(globe, "Map of all lines", marks)
    return replace(
        plot,
        caption=caption,
        coloured_words={"green": "gibbs"},
        columns=learning.columns,
        subtitle="w is out of sight" if np.isnan(now[0]).any() else plot.subtitle,
    )


def _while_using(*rules: Learner) -> Callable[[Lab], bool]:
    """A condition for a control: one of these rules is the chosen one, or is laid over it."""
    keys = {rule.key for rule in rules}
    return lambda lab: not keys.isdisjoint([lab[SteppedRule.name], *lab[RuleOnPoints.shown]])


VIEW = View("line-rule", draw_square, SquareNeeds, tool=LinePointEditor())
GLOBE_VIEW = View("line-walk", draw_globe, GlobeNeeds, tool=LinePicker(seen_only=False))
SCENE = Scene(
    "line-rule",
    "Rules on your points",
    TAB,
    question="How does a learning rule find a line?",
    layout=Layout(((VIEW, GLOBE_VIEW),), captions=(VIEW,)),
    controls=Controls(
        (SteppedRule.name, SteppedRule.step, Shared.noise, RuleOnPoints.shown, LineLearner.zoom),
        more=(
            RuleOnPoints.passes,
            RuleOnPoints.penalty,
            LineLearner.beta,
            *LAYOUT_SETTINGS,
            Shared.seed,
        ),
        only_with={
            SteppedRule.step: _has_steps,
            LineLearner.zoom: lambda lab: not _is_stepping(lab),
            RuleOnPoints.passes: _while_using(PERCEPTRON, POCKET),
            RuleOnPoints.penalty: _while_using(LOGISTIC),
        },
    ),
    timeline=Timeline(
        SteppedRule.step,
        ComputedLength(LINE_RULE.of, lambda learning: learning.mistakes),
        noun="mistake",
    ),
)
TOPIC = Topic(
    commands=(Command(LINE_RULE, "the lines that a learning rule goes through", VIEW),),
    scenes=(SCENE,),
)
