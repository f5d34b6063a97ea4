"""The scene Rolling downhill: gradient descent over the plane of two weights."""

import math
from dataclasses import replace

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Changes, defaults_of
from app.plotting.marks import Colour, Curve, Dots, Mark, floats
from app.plotting.plot import Axis, Offer, Plot, Value
from app.plotting.shapes import ORIGIN, handle
from app.scenes.needs import required
from app.scenes.scene import Action, Command, Controls, Layout, Scene, Timeline, Topic
from app.scenes.tool import Hover, Pointer, Tool
from app.scenes.view import View
from app.topics.perceptron import downhill_disc
from app.topics.perceptron.downhill_path import (
    DOWNHILL,
    LARGEST_REACH,
    LOSS_NAMES,
    Downhill,
    DownhillPath,
    PathNeeds,
    has_slope,
    is_logistic,
    is_one_at_a_time,
    loss_of,
)
from app.topics.perceptron.loss_map import LOSS_MAP
from app.topics.perceptron.settings import TAB
from app.topics.perceptron.small_perceptron import CIRCLE
from app.words import counted, with_minus
from numerics.perceptron.descent import Outcome
from numerics.perceptron.losses import bottom_of

_OUTCOMES: dict[Outcome, str] = {
    "settled": "Settles",
    "flat": "Cannot move",
    "slow": "Needs more steps",
    "endless": "Never ends",
    "overshoots": "Overshoots",
    "jitters": "Jitters",
    "diverged": "Diverges",
}
_CAPTIONS: dict[Outcome, str] = {
    "settled": "The path steps down the slope, and settles at the bottom.",
    "flat": "There is no slope at the start, so the path goes nowhere.",
    "slow": "The path steps down the slope, but has not settled yet.",
    "endless": "With no penalty, longer weights always do better, so the path finds no bottom.",
    "overshoots": "The steps are too long, so the path overshoots.",
    "jitters": "Each example in turn pulls its own way, so the path jitters.",
    "diverged": "Each step overshoots by more than the last, so the path flies off.",
}
_COLOURS: dict[str, Colour] = {"path": "rule", "the bottom": "wine", "start": "rule"}


class MapNeeds(PathNeeds):
    loss_map = required(LOSS_MAP.of)


def _caption(run: DownhillPath) -> str:
    outcome = run.descent.outcome
    if not run.loss.count:
        return "With no examples there is no loss, and no slope. Click in the disc to add one."
    if run.loss.name == "mistakes":
        return (
            "Each place on the map is a student. Its count of mistakes is level across each "
            "wedge, so there is no slope to follow."
        )
    ending = _CAPTIONS[outcome]
    if run.loss.name == "perceptron" and outcome == "settled":
        ending = "The path stops as soon as the student makes no mistake."
    return f"Each place on the map is a student, greyer where its loss is higher. {ending}"


def _path_marks(run: DownhillPath, step: int) -> list[Mark]:
    x, y = run.descent.path.T
    taken = x[: step + 1], y[: step + 1]
    now = x[step : step + 1], y[step : step + 1]
    arrow = floats(0, x[step]), floats(0, y[step])
    marks: list[Mark] = [
        Curve("student", "rule", *arrow, dash="dashed", weight=0.45, guide=True),
        Dots("origin", "ink", floats(0), floats(0), shape="plus", guide=True),
        Dots("path", "rule", *taken, size=0.7, label="Steps"),
    ]
    if step:
        marks.append(Curve("path", "rule", *taken, weight=0.6))
    if bottom := run.descent.bottom:
        place = bottom.weights[:1], bottom.weights[1:]
        marks.append(Dots("bottom", "wine", *place, shape="cross", size=2.6, label="Bottom"))
    return [
        *marks,
        *handle("start", "rule", x[0], y[0]),
        Dots("student", "rule", *now, size=1.6, shape="diamond", label="Student w"),
    ]


def _values(run: DownhillPath, step: int) -> tuple[Value, ...]:
    values = [Value("The path", _OUTCOMES[run.descent.outcome])]
    if run.loss.name != "mistakes":
        values.insert(0, Value("Loss", f"{run['loss'][step]:.4g}"))
    if (bottom := run.descent.bottom) and not is_one_at_a_time(run.lab):
        values.append(Value("Critical rate", f"{bottom.critical_rate:.3g}"))
    return tuple(values)


def _with_notice(plot: Plot, run: DownhillPath) -> Plot:
    """Say what is not on the map, and offer the cure."""
    bottom = run.descent.bottom
    if run.notices:
        safe = float(f"{bottom.critical_rate / 4:.1g}") if bottom else 0
        cure = Offer("Lower the rate", Downhill.rate.to(safe)) if 0.001 <= safe <= 1000 else None
        return replace(plot, notice=run.notices[0], offer=cure)
    places = {"start": run.descent.path[0], "bottom": bottom.weights if bottom else ORIGIN}
    for name, place in places.items():
        furthest = float(np.abs(place).max())
        if furthest > plot.x.high:
            wider = Downhill.reach.to(min(math.ceil(1.3 * furthest), LARGEST_REACH))
            cure = Offer("Widen the map", wider) if furthest <= LARGEST_REACH else None
            return replace(plot, notice=f"The {name} lies beyond the edge of the map.", offer=cure)
    return plot


def draw(lab: Lab, given: MapNeeds) -> Plot:
    run = given.run
    step = run.step_shown(lab)
    reach = given.loss_map.lab[Downhill.reach]
    caption = _caption(run)
    if np.abs(run.descent.path[: step + 1]).max() > reach:
        caption += " The path has gone beyond the edge of the map."
    hint = "Drag the start."
    plot = Plot(
        f"{LOSS_NAMES[run.loss.name]}, after {counted(step, 'step')}",
        Axis("Weight w₁", -reach, reach),
        Axis("Weight w₂", -reach, reach),
        (*given.loss_map.marks, *_path_marks(run, step)),
        caption=caption,
        columns=run.columns,
        square=True,
        hint=hint,
        coloured_words={word: _COLOURS[word] for word in _COLOURS if word in caption + hint},
        values=_values(run, step),
    )
    return _with_notice(plot, run)


def _start_at(pointer: Pointer) -> Changes:
    reach = pointer.lab[Downhill.reach]
    place = floats(pointer.x, pointer.y).clip(-reach, reach)
    return Downhill.start.to(tuple(place.round(2).tolist()))


def _is_on_start(pointer: Pointer) -> bool:
    return pointer.nearest(*pointer.lab[Downhill.start]) is not None


class MoveStart(Tool):
    """A click or a drag puts the start under the pointer. Hovering reads the loss."""

    def hover(self, pointer: Pointer) -> Hover:
        if _is_on_start(pointer):
            return Hover("The start of the path", cursor="grab")
        loss = loss_of(pointer.lab)
        place = floats(pointer.x, pointer.y)
        words = counted(int(loss.mistakes(place)), "mistake")
        if has_slope(pointer.lab):
            words += f", and a loss of {loss.height(place):.4g}"
        weights = with_minus(f"w = ({pointer.x:.1f}, {pointer.y:.1f})")
        return Hover(f"{weights}: {words}", cursor="cross")

    def click(self, pointer: Pointer) -> Changes:
        return _start_at(pointer)

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        return _start_at(now)

    def stops(self, pointer: Pointer) -> list[tuple[float, float]]:
        x, y = pointer.lab[Downhill.start]
        return [(x, y)]


def _example(lab: Lab) -> Changes | None:
    """A rate a little above the critical one, for 30 of this teacher's examples."""
    changes = (
        defaults_of(Downhill.loss, Downhill.penalty, Downhill.batch)
        | defaults_of(Downhill.steps, Downhill.step, Downhill.reach)
        | CIRCLE.seen.to(30)
        | Shared.noise.to(0.1)
        | Downhill.start.to((6.0, 0.0))
    )
    if bottom := bottom_of(loss_of(lab.put(changes))):
        changes |= Downhill.rate.to(round(1.2 * bottom.critical_rate))
    return None if all(lab[field] == changes[field] for field in changes) else changes


VIEW = View("downhill", draw, MapNeeds, label="The loss", tool=MoveStart())
CONTROLS = Controls(
    (Downhill.step, Downhill.loss, Downhill.rate, Downhill.penalty, Downhill.batch),
    more=(CIRCLE.seen, Shared.noise, Downhill.steps, Downhill.reach, Shared.seed),
    actions=(
        Action(
            lambda _: "Show an example",
            _example,
            "Take 30 examples with some wrong labels, and a rate at which the path overshoots.",
        ),
    ),
    by_hand=(Downhill.start, CIRCLE.teacher, CIRCLE.placed),
    resets=CIRCLE.placed.to(()),
    only_with={
        Downhill.rate: has_slope,
        Downhill.batch: has_slope,
        Downhill.penalty: is_logistic,
        Shared.seed: CIRCLE.has_random_examples,
    },
)
SCENE = Scene(
    "downhill",
    "Rolling downhill",
    TAB,
    question="How can a student find good weights by following a slope?",
    layout=Layout(((downhill_disc.VIEW, VIEW),), captions=(VIEW,)),
    controls=CONTROLS,
    timeline=Timeline(
        Downhill.step, lambda lab: lab[Downhill.steps], noun="step", slowest_ms=250, whole_ms=15_000
    ),
)
TOPIC = Topic(
    commands=(Command(DOWNHILL, "the path of gradient descent with two weights", VIEW),),
    scenes=(SCENE,),
)
