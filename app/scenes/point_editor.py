"""The tool that adds, drags, relabels and deletes the Lab's points in the data square."""

from collections.abc import Sequence

from app.data.seen_points import asks_the_teacher, edited_points, new_point
from app.model.points import Point
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Dots, floats
from app.plotting.stacked_points import describe_stack
from app.scenes.tool import Hover, Key, MenuItem, Pointer, Tool
from app.words import shortened


def index_under(pointer: Pointer) -> int | None:
    """The index of the point that the pointer is on, if any."""
    points = pointer.lab.points
    return pointer.nearest(points.x, points.y)


def add_point(pointer: Pointer) -> Changes:
    """A new point at the pointer. The right button, or Shift, gives it the other class."""
    label = -pointer.pen if pointer.secondary else pointer.pen
    points = pointer.lab.points.added(new_point(pointer.lab, pointer.x, pointer.y, label))
    return edited_points(pointer.lab, points)


def _relabel(pointer: Pointer, index: int) -> Changes:
    return edited_points(pointer.lab, pointer.lab.points.relabelled(index))


def _delete(pointer: Pointer, index: int) -> Changes:
    return edited_points(pointer.lab, pointer.lab.points.without([index]))


class PointEditor(Tool):
    """A click adds a point, a drag moves one, and a double click relabels one.

    Where a click asks the teacher, points can only be added.

    A subclass can show more by overriding `hover_on_point` and `hover_between_points`.
    """

    edits_points = True

    def hover(self, pointer: Pointer) -> Hover:
        if asks_the_teacher(pointer.lab):
            return Hover("Click to ask the teacher", cursor="cross")
        index = index_under(pointer)
        if index is None:
            return self.hover_between_points(pointer)
        return self.hover_on_point(pointer, pointer.lab.points.items[index])

    def hover_between_points(self, pointer: Pointer) -> Hover:
        return Hover(cursor="cross")

    def hover_on_point(self, pointer: Pointer, point: Point) -> Hover:
        """A ring round the point, and its place in the user's units."""
        points = pointer.lab.points
        lines = [
            f"{shortened(points.x_scale.name)} = {points.x_scale.text(point.x, 4)}",
            f"{shortened(points.y_scale.name)} = {points.y_scale.text(point.y, 4)}",
            *describe_stack(pointer.plot, points, point.x, point.y),
        ]
        ring = Dots("hover", "ink", floats(point.x), floats(point.y), hollow=True, size=2.4)
        return Hover("\n".join(lines), [ring], cursor="grab")

    def menu(self, pointer: Pointer) -> Sequence[MenuItem]:
        index = index_under(pointer)
        if index is None or asks_the_teacher(pointer.lab):
            return ()
        return (
            MenuItem("Relabel", _relabel(pointer, index), key="l"),
            MenuItem("Delete", _delete(pointer, index), key="delete"),
        )

    def press(self, pointer: Pointer) -> Changes:
        index = index_under(pointer)
        if asks_the_teacher(pointer.lab):  # a question may lie very near to an earlier one
            return NO_CHANGES if pointer.double else add_point(pointer)
        if index is None:
            return add_point(pointer)
        return _relabel(pointer, index) if pointer.double else NO_CHANGES

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        if asks_the_teacher(start.lab):
            return None
        index = index_under(start)
        if index is None:
            index = len(start.lab.points)  # the point that the press has added
        elif start.double:
            return None
        if index >= len(now.lab.points):  # it was refused, or has been deleted since
            return None
        return edited_points(now.lab, now.lab.points.moved(index, now.x, now.y))

    def key(self, pointer: Pointer, key: Key) -> Changes | None:
        if key not in ("l", "delete"):
            return None
        index = index_under(pointer)
        if index is None or asks_the_teacher(pointer.lab):
            return NO_CHANGES
        return _relabel(pointer, index) if key == "l" else _delete(pointer, index)

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        """The points, from left to right."""
        points = pointer.lab.points
        return sorted(set(zip(points.x.tolist(), points.y.tolist(), strict=True)))
