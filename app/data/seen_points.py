"""How many of the points a learner has seen so far, and how a new point gets its label."""

from app.limits import MAX_POINTS
from app.model.kinds import Switch, WholeNumber
from app.model.lab import Lab, Shared
from app.model.layouts import Data, PointLayout
from app.model.points import Point, Points
from app.model.settings import Changes, Section, Setting


# fmt: off
class SeenPoints(Section, prefix="line"):
    seen = Setting(
        None, WholeNumber(0, MAX_POINTS).or_blank("all"),
        "Points seen", "How many of the points have been fed in.",
        flag="--seen", reset_by=("points",))
    teacher_labels = Setting(
        False, Switch(), "A click asks the teacher",
        "A new point gets its class from the true line, and no point can be changed.",
        applies=lambda lab: lab.has_true_line, reset_by=("points",))
# fmt: on


def asks_the_teacher(lab: Lab) -> bool:
    return lab[SeenPoints.teacher_labels] and lab.has_true_line


def true_label(lab: Lab, x: float, y: float) -> int:
    slope, intercept = lab[Data.true_line]
    return 1 if y > slope * x + intercept else -1


def new_point(lab: Lab, x: float, y: float, label: int) -> Point:
    """A point placed by hand. Where a click asks the teacher, `label` is ignored."""
    return Point(x, y, true_label(lab, x, y) if asks_the_teacher(lab) else label)


def edited_points(lab: Lab, points: Points) -> Changes:
    """The change to these points. While only some points have been seen, a new one joins those."""
    seen = lab[SeenPoints.seen]
    added = len(points) - len(lab.points)
    if seen is not None and added > 0:
        seen = min(max(seen + added, len(points.by_hand)), len(points))
    return Shared.points.to(points) | SeenPoints.seen.to(seen)


def fresh_layout(layout: PointLayout) -> Changes:
    """The edit that replaces every point, those placed by hand too, with a layout's."""
    return Shared.points.to(Points()) | SeenPoints.seen.to(None) | Data.layout.to(layout)
