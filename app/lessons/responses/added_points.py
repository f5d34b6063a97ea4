"""The points that a student adds to reach a goal: in the data square, the circle or the globe."""

from collections.abc import Sequence
from typing import Any

from app.data.seen_points import SeenPoints, asks_the_teacher, edited_points, true_label
from app.model.kinds import Number
from app.model.lab import Lab, Shared
from app.model.points import Point
from app.model.settings import SETTINGS, Fields, Setting
from app.scenes.navigation import PEN, Navigation, scene_of

# In the square: x, y and the label. In the circle or the globe: the input.
Row = Sequence[float]

_IN_SQUARE = Number(0, 1)
_IN_BALL = Number(-2, 2)  # the plots reach a little beyond the unit circle


def _example_settings(lab: Lab) -> tuple[Setting[Any], Setting[int]] | None:
    """For the circle or the globe: the examples placed by hand, and the number seen."""
    for field in scene_of(lab).controls.by_hand:
        section, _, name = field.path.rpartition(".")
        if name == "placed":
            return SETTINGS[field.path], SETTINGS[f"{section}.seen"]
    return None


def fields_of(lab: Lab) -> Fields:
    """What changes when a point is added. It is nothing if the scene takes no points."""
    if scene_of(lab).edits_points:
        return Shared.points, SeenPoints.seen
    return _example_settings(lab) or ()


def teacher_labels(lab: Lab) -> bool:
    """Whether an added point gets its class from the teacher, and not from the student."""
    if _example_settings(lab) or asks_the_teacher(lab):
        return True
    return lab.has_true_line and PEN not in lab[Navigation.controls]


def added_to(start: Lab, lab: Lab) -> list[Row]:
    """The points that `lab` has beyond those of `start`, in the order in which they came."""
    if settings := _example_settings(start):
        placed, seen = settings
        return [place for index, *place in lab[placed] if start[seen] <= index < lab[seen]]
    own = set(start.points.items)
    return [(point.x, point.y, point.label) for point in lab.points.by_hand if point not in own]


def with_added(lab: Lab, rows: Sequence[Row]) -> Lab:
    """Rows of the wrong shape raise a ValueError, a TypeError or a LabError."""
    if not rows:
        return lab
    if settings := _example_settings(lab):
        placed, seen = settings
        earlier = [row for row in lab[placed] if row[0] < lab[seen]]
        new = [(index, *map(_IN_BALL.check, row)) for index, row in enumerate(rows, lab[seen])]
        return lab.edit(placed.to((*earlier, *new)), seen.to(lab[seen] + len(rows)))
    points = lab.points.added(*(_point(lab, row) for row in rows))
    return lab.put(edited_points(lab, points))


def _point(lab: Lab, row: Row) -> Point:
    x, y, label = row
    x = _IN_SQUARE.check(x)
    y = _IN_SQUARE.check(y)
    if teacher_labels(lab):
        return Point(x, y, true_label(lab, x, y))
    if label not in (1, -1):
        raise ValueError
    return Point(x, y, int(label))
