"""The scene Your own line: a line that the user drags, and the mistakes that it makes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app.model.kinds import TwoPlaces
from app.model.lab import Lab, Shared
from app.model.layouts import Data
from app.model.settings import NO_CHANGES, Changes, Section, Setting
from app.plotting.marks import Curve, floats
from app.plotting.plot import Plot, Value
from app.plotting.points import across, crossed, point_marks, sides, square_axes
from app.plotting.shapes import handle
from app.running.experiment import Columns, Experiment, Result, Stream
from app.scenes.needs import Needs, optional
from app.scenes.point_editor import PointEditor, add_point, index_under
from app.scenes.scene import Action, Command, Controls, Scene, Topic, alone
from app.scenes.tool import REACH, Hover, Pointer
from app.scenes.view import View, hidden_in
from app.topics.line_learner.fewest_errors import FEWEST_ERRORS
from app.topics.line_learner.prior import LinePrior
from app.topics.line_learner.settings import TAB
from app.topics.line_learner.units import line_columns
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.line.lines import inputs_of
from numerics.line.mistakes import is_mistake

SMALLEST_GAP = 0.03  # between the handles, so that each can still be taken


# fmt: off
class OwnLine(Section, prefix="line"):
    own = Setting[tuple[float, ...]](
        (0.2, 0.5, 0.8, 0.5), TwoPlaces(), "Your line",
        "Its two handles, in the unit square. Seen from the first towards the second, the "
        "positive class is on the left.", flag="--through")
# fmt: on


def handles_of(lab: Lab) -> Floats:
    """A row for each handle, with its x and y."""
    return np.reshape(lab[OwnLine.own], (2, 2))


def _with_handles(handles: Floats) -> Changes:
    return OwnLine.own.to(tuple(handles.round(4).ravel().tolist()))


def weights_of(lab: Lab) -> Floats:
    """The weights are at right angles to the inputs of both handles, which thus lie on the line."""
    first, second = inputs_of(*handles_of(lab).T)
    return np.asarray(np.cross(first, second), dtype=float)


def wrong_points(lab: Lab) -> Integers:
    x, y, labels = lab.points.labelled(lab.noise)
    fields = inputs_of(x, y) @ weights_of(lab)
    # Rounding must not decide the class of a point that lies on the line.
    return np.flatnonzero(is_mistake(fields.round(12), labels))


def _columns(lab: Lab) -> Columns:
    mistakes = np.array([len(wrong_points(lab))])
    return {"mistakes": mistakes, **line_columns(lab.points, weights_of(lab))}


def compute(lab: Lab) -> Stream[Result]:
    yield Result(lab, _columns(lab))


OWN_LINE = Experiment("own-line", (OwnLine.own, Shared.points, Shared.noise), compute)


class OwnLineNeeds(Needs):
    best = optional(lambda lab: FEWEST_ERRORS.of(lab.put(LinePrior.prior.to("any"))))


def draw(lab: Lab, given: OwnLineNeeds) -> Plot:
    weights = weights_of(lab)
    wrong = wrong_points(lab)
    crosses = crossed(lab, wrong)
    is_yours = "handles" not in hidden_in("own-line", lab)  # a lesson may show a fixed line
    label = "Your line" if is_yours else "The perceptron's line"
    handles = handle("own", "rule", *handles_of(lab).T, screen_only=True) if is_yours else []
    marks = (
        *sides("own", weights),
        Curve("own", "rule", *across(weights), weight=1.3, label=label),
        replace(crosses, size=2 * crosses.size),  # its arms show round the point
        *point_marks(lab),
        *handles,
    )
    values = [Value("Your line's mistakes", f"{len(wrong):,} of {len(lab.points):,}")]
    if given.best and lab.points:
        values.append(Value("Best of all lines", counted(given.best["errors_any"][0], "mistake")))
    return Plot(
        "Your own line" if is_yours else "A perceptron",
        *square_axes(lab),
        marks,
        caption="Your line gives each side one class, and its mistakes are crossed.",
        columns=_columns(lab),
        square=True,
        hint="Drag the line, or one of its handles.",
        coloured_words={"Your line": "rule"},
        values=tuple(values),
    )


def _can_move_line(pointer: Pointer) -> bool:
    return pointer.plot.hidden.isdisjoint(("own", "handles"))


def _handle_under(pointer: Pointer) -> int | None:
    return pointer.nearest(*handles_of(pointer.lab).T) if _can_move_line(pointer) else None


def _is_on_line(pointer: Pointer) -> bool:
    """Whether the pointer is near the line on the screen, and on no point."""
    if not _can_move_line(pointer) or index_under(pointer) is not None:
        return False
    first, second = handles_of(pointer.lab)
    along = second - first
    foot = first + along * ((floats(pointer.x, pointer.y) - first) @ along) / (along @ along)
    return bool(pointer.distance_to(*foot) < REACH)


def _takes_line(pointer: Pointer) -> bool:
    """Whether a press here takes hold of a handle, or of the whole line."""
    return not pointer.secondary and (_handle_under(pointer) is not None or _is_on_line(pointer))


def _move_line(start: Pointer, now: Pointer) -> Changes:
    """A handle turns the line about the other one. Held elsewhere, the line slides."""
    handles = handles_of(start.lab)
    index = _handle_under(start)
    if index is None:
        handles += floats(now.x - start.x, now.y - start.y)
    else:
        handles[index] = now.x, now.y
    handles = handles.clip(0, 1)
    if np.hypot(*(handles[1] - handles[0])) < SMALLEST_GAP:
        return NO_CHANGES
    return _with_handles(handles)


class OwnLineEditor(PointEditor):
    """It drags the user's line, and edits the points elsewhere."""

    def hover(self, pointer: Pointer) -> Hover:
        if _handle_under(pointer) is not None:
            return Hover("Drag to turn your line", cursor="grab")
        if _is_on_line(pointer):
            return Hover("Drag to slide your line", cursor="grab")
        return super().hover(pointer)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        handles = handles_of(pointer.lab).tolist() if _can_move_line(pointer) else []
        return [*((x, y) for x, y in handles), *super().stops(pointer)]

    def press(self, pointer: Pointer) -> Changes:
        return NO_CHANGES if _takes_line(pointer) else super().press(pointer)

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        return _move_line(start, now) if _takes_line(start) else super().drag(start, now)

    def click(self, pointer: Pointer) -> Changes:
        """On the line, a point is added only once it is clear that no drag was meant."""
        if _takes_line(pointer) and _handle_under(pointer) is None:
            return add_point(pointer)
        return NO_CHANGES


SWAP_SIDES = Action(
    lambda _: "Swap the sides",
    lambda lab: _with_handles(handles_of(lab)[::-1]),
    "Keep your line where it is, and give each side the other class",
)
VIEW = View("own-line", draw, OwnLineNeeds, tool=OwnLineEditor())
SCENE = Scene(
    "own-line",
    "Your own line",
    TAB,
    question="How few mistakes can my own line make?",
    layout=alone(VIEW),
    controls=Controls(
        (Data.layout, Shared.noise),
        more=(Data.count, Data.true_line),
        actions=(SWAP_SIDES,),
        by_hand=(OwnLine.own,),
    ),
)
TOPIC = Topic(
    commands=(Command(OWN_LINE, "the mistakes of a line through two places", VIEW),),
    scenes=(SCENE,),
)
