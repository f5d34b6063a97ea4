"""The settings behind a plot, as the rows of a sheet."""

from typing import Any

from app import __version__
from app.data.selection import problem_of, selection_of
from app.data.table_settings import TableData
from app.model.lab import Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS
from app.model.settings import Component, Field, Setting
from app.plotting.workbook import Row
from app.scenes.hold import held_labs_for
from app.scenes.navigation import scene_of
from app.scenes.view import View
from app.words import counted


def _fields_behind(view: View, lab: Lab) -> list[Field[Any]]:
    """The scene's controls, and whatever else the view's experiments read."""
    scene = scene_of(lab)
    fields: list[Field[Any]] = [*scene.settings, *scene.controls.by_hand, *scene.cursors]
    if scene.timeline:
        fields.append(scene.timeline.position)
    for request in view.requests(lab).values():
        fields += request.experiment.reads
    if scene.tab.about_points:
        fields.append(Shared.points)
    if Shared.points in fields and lab.points.generated:
        fields += [*LAYOUT_SETTINGS, Shared.seed]
    wholes = (each.whole if isinstance(each, Component) else each for each in fields)
    return list(dict.fromkeys(wholes))


def _value(setting: Setting[Any], lab: Lab) -> str | float:
    """A number stays a number. Anything else is written as `--set` takes it."""
    value = lab[setting]
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value if is_number else setting.kind.format(value)


def _points(lab: Lab) -> str:
    points = lab.points
    origin = "generated" if points.generated and points == lab.generated_points() else "your own"
    return f"{counted(len(points), 'point')}, {origin}"


def _own_table(lab: Lab) -> str:
    table = lab[TableData.own]
    return table.name if table and lab[TableData.table] == "own" else ""


def _classes(lab: Lab) -> str:
    """The settings leave them blank where the lab has chosen them."""
    return "" if problem_of(lab) else str(selection_of(lab))


def settings_sheet(view: View, lab: Lab) -> list[Row]:
    """A header and a row for each setting. Each held Lab has a further column of values."""
    held = held_labs_for(view, lab)
    labs = [lab, *held]
    fields = _fields_behind(view, lab)
    rows: list[Row] = [
        ("Setting", "Name", "Value", *(f"Held {number}" for number in range(1, len(labs)))),
        ("Perceptron Lab", "", __version__),
        ("Scene", "", scene_of(lab).title),
        ("Plot", "", view.name),
    ]
    if Shared.points in fields:
        rows.append(("Points", "", *map(_points, labs)))
    if TableData.own in fields and any(map(_own_table, labs)):
        rows.append(("Your own table", "", *map(_own_table, labs)))
    if TableData.positive in fields:
        rows.append(("Classes", "", *map(_classes, labs)))
    for field in fields:
        if isinstance(field, Setting):
            rows.append((field.title, field.path, *(_value(field, each) for each in labs)))
    return rows
