"""Labs inside a lesson's file. Each lists only what differs from its version's defaults.

Sets of points and tables stand once, at the end of the file, and a lab names them by number.
"""

from collections.abc import Callable
from typing import Any

from app.data.table_settings import TableData
from app.errors import LabError
from app.files import labfile
from app.files.packing import pack_table, unpack_table
from app.limits import MAX_LAB_VALUES
from app.model.lab import DEFAULT, Lab, Shared
from app.model.points import Points
from app.model.settings import SETTINGS, Setting, by_name, find_setting
from app.model.table import Table
from app.scenes.set_tables import flattened


def written(setting: Setting[Any], value: Any) -> Any:
    """Lists, and the None that TOML lacks, are written as the command line takes them."""
    return value if isinstance(value, int | float) else setting.kind.format(value)


def read(setting: Setting[Any], value: Any) -> Any:
    return (setting.parse if isinstance(value, str) else setting.check)(value, setting.path)


class Packer:
    """Turns Labs into TOML values, and collects the points and tables that they name."""

    def __init__(self) -> None:
        self._points: dict[Points, int] = {}
        self._tables: dict[Table, int] = {}

    def lab(self, lab: Lab) -> dict[str, Any]:
        changed = set(lab.changed)
        part = {
            path: written(each, lab[each]) for path, each in SETTINGS.items() if each in changed
        }
        if lab.points != DEFAULT.points:
            part["points"] = self._points.setdefault(lab.points, len(self._points) + 1)
        if table := lab[TableData.own]:
            part["table"] = self._tables.setdefault(table, len(self._tables) + 1)
        if lab.held:
            part["held"] = [{"tab": tab, **self.lab(held_lab)} for tab, held_lab in lab.held]
        return part

    @property
    def tables(self) -> dict[str, Table]:
        return {table.digest: table for table in self._tables}

    def data(self, *, with_tables: bool = True) -> dict[str, Any]:
        """Without the tables, it lists their digests."""
        if sum(table.values.size for table in self._tables) > MAX_LAB_VALUES:
            raise LabError("The lesson's tables are too large for one file.")
        points = [labfile.encode_points(each) for each in self._points]
        for part in points:
            part["rows"] = "\n".join(" ".join(map(repr, row)) for row in part["rows"])
        tables = [
            pack_table(table) if with_tables else {"digest": table.digest} for table in self._tables
        ]
        return {key: parts for key, parts in (("points", points), ("tables", tables)) if parts}


class Unpacker:
    """The reverse of a Packer. `elsewhere` finds a table that the file names only by its digest."""

    def __init__(
        self,
        document: dict[str, Any],
        defaults: Lab,
        elsewhere: Callable[[str], Table] | None = None,
    ) -> None:
        self._defaults = defaults
        with labfile.expecting(
            "Each [[points]] must have rows, x_axis, y_axis, classes and generated"
        ):
            self._points = dict(enumerate(map(_points, document.get("points", [])), 1))
        with labfile.expecting("tables must be a list, each headed [[tables]]"):
            self._tables: dict[int, Table] = {}
            for number, part in enumerate(document.get("tables", []), 1):
                room = MAX_LAB_VALUES - sum(table.values.size for table in self._tables.values())
                self._tables[number] = (
                    elsewhere(part["digest"]) if elsewhere else unpack_table(part, room)
                )

    def lab(self, part: dict[str, Any]) -> Lab:
        held = labfile.decode_held(
            part.get("held", []), lambda each: self._without_held(each, skip="tab")
        )
        return self._without_held(part, skip="held").put(Shared.held.to(held))

    def _without_held(self, part: dict[str, Any], *, skip: str) -> Lab:
        """A Lab without its held ones, from every key but `skip`."""
        given = dict(flattened({key: value for key, value in part.items() if key != skip}))
        lab = self._defaults
        with labfile.expecting("A lab's points must be the number of one in the file, from 1"):
            if "points" in given:
                lab = lab.put(Shared.points.to(self._points[given.pop("points")]))
        with labfile.expecting("A lab's table must be the number of one in the file, from 1"):
            if "table" in given:
                lab = lab.put(TableData.own.to(self._tables[given.pop("table")]))
        values = {path: read(find_setting(path), value) for path, value in given.items()}
        return lab.put(by_name(values))


def _points(part: dict[str, Any]) -> Points:
    rows = [[*map(float, line.split())] for line in part["rows"].splitlines() if line.strip()]
    return labfile.decode_points({**part, "rows": rows})
