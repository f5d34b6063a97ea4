"""The `set` tables of figures and lessons: settings by path, and a few actions."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from app.data import table_points, typed_numbers
from app.errors import LabError
from app.model.lab import Lab, Shared
from app.model.layouts import Data, PointLayout, forty_xor_points
from app.model.points import Points
from app.model.settings import Setting, by_name, find_setting
from app.scenes import runs
from app.scenes.hold import holding
from app.scenes.navigation import Navigation


def _with_points(make: Callable[[int], Points], lab: Lab) -> Lab:
    return lab.put(Shared.points.to(make(lab.seed)))


def _with_layout(layout: PointLayout, lab: Lab) -> Lab:
    return lab.edit(Shared.points.to(Points()), Data.layout.to(layout))


# What `points` accepts. XOR is always the same forty points, whatever `data.count` is.
DATA_SETS: dict[str, Callable[[Lab], Lab]] = {
    "iris": partial(_with_points, table_points.iris),
    "xor": partial(_with_points, forty_xor_points),
    "ring": partial(_with_layout, "ring"),
    "wave": partial(_with_layout, "wave"),
    "moons": partial(_with_layout, "moons"),
    "spirals": partial(_with_layout, "spirals"),
    "none": partial(_with_points, lambda seed: Points()),
}


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _one_of(options: Mapping[str, Any], key: str, name: Any) -> Any:
    if not isinstance(name, str) or name not in options:
        raise LabError(f"{key} accepts one of {', '.join(options)}, not {name!r}.")
    return options[name]


def _switch(key: str, value: Any, notify: Callable[[str], None]) -> bool:
    on = bool(value) and str(value).strip().lower() not in ("false", "no", "off", "0")
    if not isinstance(value, bool):
        word = str(on).lower()
        notify(f"{key} was taken to be {word}. Write {key} = {word}, with no quotes.")
    return on


def _parsed(setting: Setting[Any], text: str, notify: Callable[[str], None]) -> Any:
    value = setting.parse(text, setting.path)
    with suppress(LabError):
        if typed_numbers.read(setting, text).value != value:
            notify(
                f"{setting.path} = {text!r} was read as {setting.kind.format(value)}. Write "
                "decimals with a point, and thousands with no mark."
            )
    return value


def apply(
    lab: Lab, table: Mapping[str, Any], notify: Callable[[str], None] = lambda _: None
) -> Lab:
    """`hold` comes first, then the settings and `points`, and `run` last.

    A scene that is named without a mode opens in its first.
    """
    changes: dict[str, Any] = dict(flattened(table))
    hold, run = (_switch(key, changes.pop(key, False), notify) for key in ("hold", "run"))
    points = changes.pop("points", None)
    # TOML has no null, so text is read as the command line reads it: "all", "matched", "1:5:9".
    for key, value in changes.items():
        setting = find_setting(key)
        if isinstance(value, str):
            changes[key] = _parsed(setting, value, notify)
        else:
            changes[key] = setting.check(value, setting.path)
    if Navigation.scene.path in changes:
        changes.setdefault(Navigation.mode.path, Navigation.mode.default)
    lab = (holding(lab) if hold else lab).edit(by_name(changes))
    if points is not None:
        lab = _one_of(DATA_SETS, "points", points)(lab)
    if run and (experiment := runs.run_of(lab)):
        lab = runs.started(lab, experiment)
    elif run:
        notify("This scene has nothing to run. Leave out run, or set view.scene to one that has.")
    return lab
