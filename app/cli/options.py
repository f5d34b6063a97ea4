"""Flags, derived from the settings that an experiment reads, and the Lab that they describe."""

import argparse
import csv
from collections.abc import Callable, Iterable
from itertools import compress
from pathlib import Path
from typing import Any

from app.cli import own_table
from app.cli.arguments import Arguments, was_given
from app.data import table_points, tables
from app.data.table_settings import TableData
from app.errors import LabError
from app.files import labfile, version_2
from app.limits import MAX_CURVED_POINTS, MAX_POINTS, MAX_ROWS
from app.model.kinds import Numeric, WholeNumber
from app.model.lab import DEFAULT, Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS, SHAPES, Data
from app.model.points import Points
from app.model.settings import (
    NO_CHANGES,
    Changes,
    Component,
    Field,
    Setting,
    components_of,
    find_setting,
)
from app.running.experiment import Experiment
from app.running.trials import TrialExperiment
from app.scenes.navigation import Navigation
from app.scenes.scene import Scene

THREADS = Setting(0, WholeNumber(1, 1024), "Threads", "By default, one for each core.")

Flags = dict[str, Setting[Any]]


def flags_of(experiment: Experiment[Any] | None) -> Flags:
    """Each flag, and its setting. Of two settings with one flag, the first has it."""
    reads = experiment.reads if experiment else ()
    fields = [each for field in reads for each in (field, *components_of(field))]
    if Shared.points in fields:
        fields += [*LAYOUT_SETTINGS, Shared.seed]
    if isinstance(experiment, TrialExperiment):
        fields.append(experiment.trials)
    flags: Flags = {}
    for setting in fields:
        if isinstance(setting, Setting) and setting.flag:
            flags.setdefault(setting.flag, setting)
    return flags


def flag_value(lab: Lab, setting: Setting[Any]) -> str:
    """What the setting's flag must be given to arrive at this Lab's value."""
    value = lab[setting]
    return setting.kind.format((*value, lab[setting.ends_with]) if setting.ends_with else value)


def add_options(parser: argparse.ArgumentParser, experiment: Experiment[Any] | None) -> None:
    def add(flag: str, metavar: str, text: str, **more: Any) -> None:
        parser.add_argument(flag, metavar=metavar, help=text.replace("%", "%%"), **more)

    reads = experiment.reads if experiment else ()
    flags = flags_of(experiment) if experiment else own_table.FLAGS
    for flag, setting in flags.items():
        text = f"{setting.title}: {setting.kind.accepts}"
        if not isinstance(setting, Component) and (default := flag_value(DEFAULT, setting)):
            text += f" (default {default})"
        if setting is TableData.table:
            text = (
                "The table: digits (the default), cancer, iris, penguins, a file, or own (--lab's)"
            )
        elif setting is TableData.features:
            text = "The features, by name or column number (default: all that are of use)"
        add(flag, "VALUE", text, dest=setting.path)
    if Shared.points in reads:
        add("--points", "FILE", "A table of points, in place of a layout", type=Path)
        add("--columns", "X,Y,LABEL", "The table's columns, by name or number")
        add("--classes", "POSITIVE,NEGATIVE", "The table's two classes")
        add("--encoding", "NAME", f"For a table that is not Unicode (default {tables.WESTERN})")
        add("--log-scale", "AXES", "The table's logarithmic axes: x, y or x,y")
        text = (
            f"Draw {MAX_POINTS:,} points from a table that has more, by --seed; "
            f"{MAX_CURVED_POINTS:,} for curved borders and networks"
        )
        parser.add_argument("--sample", action="store_true", help=text)
    if TableData.table in flags.values():
        add("--label", "COLUMN", "The file's column of classes, by name or number")
        add("--encoding", "NAME", f"For a file that is not Unicode (default {tables.WESTERN})")
        text = f"Draw {MAX_ROWS:,} rows from a file that has more, by --seed"
        parser.add_argument("--sample", action="store_true", help=text)
    if isinstance(experiment, TrialExperiment):
        add("--threads", "N", f"Threads to use. {THREADS.help}")
    add("--lab", "FILE.plab", "Start from a saved lab; other options override it", type=Path)
    add("--set", "NAME=VALUE", "Any setting; see `perceptron-lab settings`", action="append")


def _parse(setting: Setting[Any], text: str, name: str) -> Any:
    """Here a comma means a list, and never a decimal comma as it may in the window."""
    if isinstance(setting.kind, Numeric) and "," in text:
        raise LabError(f"{name} accepts just one value here, {setting.kind.accepts}, not {text!r}.")
    return setting.parse(text, name)


def lab_from(given: Arguments, flags: Flags, notify: Callable[[str], None]) -> Lab:
    """Flags override the saved lab, which overrides the defaults."""
    changes = Changes(dict(_changes(given, flags)))
    layout = [setting for setting in LAYOUT_SETTINGS if setting in changes]
    if given.get("points") and layout:
        raise LabError(f"--points and {layout[0].flag} cannot be used together.")
    _check_components(changes)
    _note_unused_true_line(changes, notify)
    if TableData.table in flags.values():
        lab = own_table.edited(_starting_lab(given), changes, given, notify)
    else:
        _check_table_flags(given)
        lab = _starting_lab(given).edit(changes)
    if given.get("points"):
        return lab.put(Shared.points.to(_table_points(given, lab.seed, notify)))
    return lab if given["lab"] else lab.regenerated()


def _note_unused_true_line(changes: Changes, notify: Callable[[str], None]) -> None:
    if Data.true_line in changes and Data.layout in changes and changes[Data.layout] in SHAPES:
        notify(f"The layout {changes[Data.layout]} has no true line, so yours was not used.")


def _check_components(changes: Changes) -> None:
    """Refuse a component that is given together with a whole value that has no such part."""
    for component in changes:
        if isinstance(component, Component) and component.applies and component.whole in changes:
            whole = component.whole.to(changes[component.whole])
            if not component.applies(DEFAULT.put(whole)):
                raise LabError(f"{component.flag} cannot be used with {component.absent_from}.")


def implied(scene: Scene, given: Arguments, flags: Flags) -> Changes:
    """A flag turns on the switch that it needs, as its control does. Of two, the first wins."""
    by_flags = dict(_changes(given | {"set": None}, flags))
    switches = NO_CHANGES
    for cause, effects in scene.controls.implies.items():
        if cause not in by_flags:
            continue
        for setting, value in effects.items():
            if isinstance(value, bool) and not was_given(given, setting):
                switches = setting.to(value) | switches
    return switches


def _starting_lab(given: Arguments) -> Lab:
    return labfile.load(given["lab"]) if given["lab"] else DEFAULT


def _check_table_flags(given: Arguments) -> None:
    if given.get("points"):
        return
    if any(map(given.get, ("columns", "classes", "encoding"))):
        raise LabError("--columns, --classes and --encoding need a table, given with --points.")
    if given.get("log_scale") is not None or given.get("sample"):
        raise LabError("--log-scale and --sample need a table, given with --points.")


def _table_points(given: Arguments, seed: int, notify: Callable[[str], None]) -> Points:
    columns = _names(given, "columns", 3)
    classes = _names(given, "classes", 2)
    logs = _log_axes(given["log_scale"])
    sheet = tables.read_sheet(given["points"], given["encoding"] or tables.WESTERN)
    try:
        sample = tables.extract(sheet, columns, classes, seed if given["sample"] else None)
    except tables.TooManyPoints as error:
        raise LabError(f"{error} Add --sample to draw that many at random.") from None
    points = table_points.imported(sample, seed, logs)
    message = sample.summary("--encoding") + table_points.scale_remark(sample, logs)
    if not any(logs) and (axes := ",".join(compress("xy", table_points.piled_up(sample)))):
        message += f" Add --log-scale {axes} to spread them."
    notify(message)
    return points


def _log_axes(text: str | None) -> table_points.Logs:
    axes = set() if text is None else {name.strip().lower() for name in text.split(",")}
    if not axes <= {"x", "y"}:
        raise LabError(f"--log-scale accepts x, y or x,y, not {text!r}.")
    return "x" in axes, "y" in axes


def _changes(given: Arguments, flags: Flags) -> Iterable[tuple[Field[Any], Any]]:
    for assignment in given["set"] or ():
        path, equals, text = assignment.partition("=")
        if not equals:
            raise LabError(f"--set accepts NAME=VALUE, not {assignment!r}.")
        if path == Navigation.scene.path:
            version_2.refuse_old_scene(text.strip().lower())
        yield find_setting(path), _parse(find_setting(path), text, f"--set {path}")
    for flag, setting in flags.items():
        if given[setting.path] is None or (setting is TableData.table and own_table.file_in(given)):
            continue
        value = _parse(setting, given[setting.path], flag)
        if setting.ends_with:
            if not value:
                raise LabError(f"{flag} needs at least one value.")
            yield setting.ends_with, value[-1]
            value = value[:-1]
        yield setting, value


def _names(given: Arguments, option: str, count: int) -> list[str] | None:
    if given[option] is None:
        return None
    names = next(csv.reader([given[option]], skipinitialspace=True), [])
    if len(names) != count:
        raise LabError(
            f"--{option} accepts {count} names with commas between, not {given[option]!r}."
        )
    return names
