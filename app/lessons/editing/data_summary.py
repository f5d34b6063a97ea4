"""A sentence that tells the author which of their data a lesson's file holds."""

from app.data.table_settings import TableData
from app.data.tables.cells import listed, quoted
from app.lessons.model import Lesson
from app.model.points import Points
from app.model.table import Table
from app.words import counted, with_and

_MOST_NAMES = 6
_MOST_PARTS = 4


def data_held(lesson: Lesson) -> str:
    """The author needs this, since the tables in the file are packed and cannot be read."""
    labs = [lab for step in lesson.steps for lab in step.labs]
    tables = dict.fromkeys(table for lab in labs if (table := lab[TableData.own]))
    points = dict.fromkeys(lab.points for lab in labs)
    drawings = {
        each for lab in labs for each in (*lab[TableData.drawn], lab[TableData.strokes]) if each
    }
    parts = [*map(_table, tables), *filter(None, map(_points, points))]
    if len(parts) > _MOST_PARTS:
        parts[_MOST_PARTS:] = [counted(len(parts) - _MOST_PARTS, "more set") + " of data"]
    if drawings:
        parts.append(counted(len(drawings), "drawing"))
    if not parts:
        return "It holds no table, points or drawings of yours."
    return f"It holds {with_and(parts)}."


def _table(table: Table) -> str:
    return (
        f"{counted(len(table.members), 'row')} of a table, with "
        f"{counted(len(table.features), 'feature')} ({listed(table.features, _MOST_NAMES)}) and "
        f"{len(table.classes)} classes ({listed(table.classes, _MOST_NAMES)})"
    )


def _points(points: Points) -> str:
    """Points that the lab generated are not the author's data, and are not counted."""
    count = len(points.by_hand if points.generated else points)
    axes = points.x_scale.name, points.y_scale.name
    if not count and axes == (Points.x_scale.name, Points.y_scale.name):
        return ""
    return f"{counted(count, 'point')} with the axes {quoted(axes[0])} and {quoted(axes[1])}"
