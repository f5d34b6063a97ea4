"""The .plab file: a whole Lab as versioned JSON. Opening one runs nothing from it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from app import disk
from app.data.table_settings import TableData
from app.errors import LabError
from app.files import version_2
from app.files.packing import pack_table, unpack_table
from app.limits import MAX_HELD, MAX_LAB_BYTES, MAX_LAB_VALUES, MAX_POINTS
from app.model.kinds import Choice, Kind, Number, Switch, WholeNumber
from app.model.lab import DEFAULT, Held, Lab, Shared
from app.model.points import BY_HAND, Point, Points, Scale
from app.model.settings import SETTINGS, Component, by_name, find_setting
from app.model.table import Table
from app.scenes.registry import TABS

SUFFIX = ".plab"
FORMAT = "perceptron-lab"
VERSION = 3

_LABEL = WholeNumber(-1, 1, odd=True)
_POINT: tuple[Kind[Any], ...] = (
    Number(0, 1),
    Number(0, 1),
    _LABEL,
    WholeNumber(BY_HAND, MAX_POINTS - 1),
)
_AXIS_END = Number(-1e101, 1e101)
_LOG = "log10"
_LOG_AXIS_END = Number(-150, 150)


def save(lab: Lab, path: Path) -> None:
    disk.write_bytes(path, dumps(lab))


def tables_in(lab: Lab) -> dict[str, Table]:
    """The user's tables in a Lab and those that it holds, each once, by their digests."""
    tables = (each[TableData.own] for each in (lab, *(held_lab for _, held_lab in lab.held)))
    return {table.digest: table for table in tables if table}


def dumps(lab: Lab, with_tables: bool = True) -> bytes:
    """Without the tables it only names them, and `loads` must be told where they are."""
    held = [{"tab": tab, **_encode(held_lab)} for tab, held_lab in lab.held]
    document = {"format": FORMAT, "version": VERSION, **_encode(lab), "held": held}
    too_large = LabError("The lab's tables are too large for one file. Release some held curves.")
    if with_tables and (tables := tables_in(lab)):
        if sum(table.values.size for table in tables.values()) > MAX_LAB_VALUES:
            raise too_large
        document["tables"] = {key: pack_table(table) for key, table in tables.items()}
    members = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    content = ("{\n" + ",\n".join(members) + "\n}\n").encode()
    if len(content) > MAX_LAB_BYTES:
        raise too_large
    return content


def _encode(lab: Lab) -> dict[str, Any]:
    """Every setting is written, so that a later change of defaults cannot change a saved lab."""
    table = lab[TableData.own]
    stored = {path: each for path, each in SETTINGS.items() if not isinstance(each, Component)}
    return {
        "settings": {path: lab[setting] for path, setting in stored.items()},
        "points": encode_points(lab.points),
        **({"table": table.digest} if table else {}),
    }


def encode_points(points: Points) -> dict[str, Any]:
    return {
        "generated": points.generated,
        "x_axis": _encode_scale(points.x_scale),
        "y_axis": _encode_scale(points.y_scale),
        "classes": [points.positive, points.negative],
        "label": points.label_name,
        "rows": points.items,
    }


def _encode_scale(scale: Scale) -> list[str | float]:
    return [scale.name, scale.low, scale.high, *([_LOG] if scale.log else [])]


def is_lab(path: Path) -> bool:
    """By its name, or by its start, since a save dialog lets a lab have any name."""
    start = f'{{\n "format": "{FORMAT}"'.encode()
    return path.suffix.lower() == SUFFIX or read(path).startswith(start)


def read(path: Path) -> bytes:
    return disk.read_bytes(path, MAX_LAB_BYTES)


def load(path: Path) -> Lab:
    return loads(read(path), path.name)


def loads(content: bytes, name: str, elsewhere: Callable[[str], Table] | None = None) -> Lab:
    damaged = f"{name} is damaged, or is not a saved lab"
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise LabError(f"{damaged}: it is not valid JSON ({error}).") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise LabError(f'{damaged}: it lacks "format": "{FORMAT}".')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise LabError(f"{damaged}: it has no valid version.")
    if version > VERSION:
        raise LabError(
            f"{name} comes from a newer Perceptron Lab (format version {version}; this one reads "
            f"up to {VERSION}). Update the app to open it."
        )
    try:
        find = elsewhere or _decode_tables(document.get("tables", {})).__getitem__
        lab = _decode(document, find, version)
        held = decode_held(document.get("held", []), lambda part: _decode(part, find, version))
        return lab.put(Shared.held.to(held))
    except LabError as error:
        raise LabError(f"{damaged}: {error}") from None


@contextmanager
def expecting(shape: str) -> Iterator[None]:
    """Report data of the wrong shape, whichever error it causes, by saying what was expected."""
    try:
        yield
    except (ValueError, TypeError, AttributeError, KeyError):
        raise LabError(f"{shape}.") from None


def _decode_tables(parts: Any) -> dict[str, Table]:
    tables = {}
    room = MAX_LAB_VALUES
    with expecting("tables must be an object of keys and tables"):
        for key, part in parts.items():
            tables[key] = unpack_table(part, room)
            room -= tables[key].values.size
    return tables


def _decode(part: dict[str, Any], find: Callable[[str], Table], version: int) -> Lab:
    defaults = DEFAULT
    with expecting("settings must be an object of names and values"):
        settings = {**part["settings"]}
        if version < 3:
            defaults = version_2.old_defaults()
            settings = version_2.upgraded_lab(settings)
        values = {path: find_setting(path).check(value, path) for path, value in settings.items()}
    with expecting("table must be the key of one of the tables"):
        table = find(part["table"]) if "table" in part else None
    with expecting("points must have rows, x_axis, y_axis, two classes and generated"):
        points = decode_points(part["points"])
    return defaults.put(by_name(values), TableData.own.to(table), Shared.points.to(points))


def decode_held(parts: Any, decode: Callable[[dict[str, Any]], Lab]) -> tuple[Held, ...]:
    with expecting(f"held must list up to {MAX_HELD} labs for each tab ({', '.join(TABS)})"):
        if len(parts) > MAX_HELD * len(TABS):
            raise ValueError
        return tuple(Held(Choice(TABS).check(part["tab"]), decode(part)) for part in parts)


def decode_points(part: dict[str, Any]) -> Points:
    rows = part["rows"][: MAX_POINTS + 1]
    items = tuple(_decode_point(row, number) for number, row in enumerate(rows, 1))
    x_scale, y_scale = (_decode_scale(part[name], name) for name in ("x_axis", "y_axis"))
    positive, negative = map(_text, part["classes"])
    label_name = _text(part.get("label", Points.label_name))
    generated = Switch().check(part["generated"])
    return Points(items, generated, x_scale, y_scale, positive, negative, label_name)


def _decode_point(row: Any, number: int) -> Point:
    with expecting(
        f"point {number} must be [x, y, label, rank], in the unit square and labelled ±1"
    ):
        return Point(*(kind.check(value) for kind, value in zip(_POINT, row, strict=True)))


def _decode_scale(values: Any, name: str) -> Scale:
    with expecting(
        f'{name} must be [name, low, high], with low below high, and then "{_LOG}" if logarithmic'
    ):
        title, low, high, *kind = values
        end, least = (_LOG_AXIS_END, 1e-13) if kind else (_AXIS_END, 1e-101)
        if kind not in ([], [_LOG]) or not end.check(high) - end.check(low) > least:
            raise ValueError
        return Scale(_text(title), float(low), float(high), bool(kind))


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value
