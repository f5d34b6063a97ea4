"""A Table as plain JSON values, exactly and compressed, and back."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.data.tables.cells import LARGEST
from app.errors import LabError
from app.limits import MAX_CLASSES, MAX_FEATURES, MAX_ROWS
from app.model.table import Table
from numerics.arrays import Floats


def pack_table(table: Table) -> dict[str, Any]:
    return {
        "name": table.name,
        "features": list(table.features),
        "label": table.label,
        "classes": list(table.classes),
        "rows": len(table.members),
        "values": _packed(table.values, "<f8"),
        "members": _packed(table.members, "u1"),
        **({"words": [list(words) for words in table.words]} if any(table.words) else {}),
    }


def _packed(array: NDArray[Any], kind: str) -> str:
    return base64.b64encode(zlib.compress(np.ascontiguousarray(array, kind).data, 1)).decode()


def unpack_table(part: Any, room: int = MAX_ROWS * MAX_FEATURES) -> Table:
    """Anything but what `pack_table` makes raises a LabError, as do more than `room` values."""
    members = "name", "features", "label", "classes", "rows", "values", "members"
    if not isinstance(part, dict) or not part.keys() >= set(members):
        raise LabError(f"a table must have {', '.join(members)}.")
    if not (_is_name(part["name"]) and _is_name(part["label"])):
        raise LabError("a table's name and label must be printable text.")
    features = _names(part["features"], "features", 1, MAX_FEATURES)
    classes = _names(part["classes"], "classes", 2, MAX_CLASSES)
    rows = part["rows"]
    if type(rows) is not int or not 2 <= rows <= MAX_ROWS:
        raise LabError(f"a table must have from 2 to {MAX_ROWS:,} rows.")
    if rows * len(features) > room:
        raise LabError("its tables together are too large.")
    places = _unpacked(part, "members", "u1", rows).astype(np.int64)
    if set(places.tolist()) != set(range(len(classes))):
        raise LabError("each row of a table must have one of its classes, and each class a row.")
    values = _unpacked(part, "values", "<f8", rows * len(features)).reshape(rows, -1)
    if np.fmin.reduce(values, axis=None) < -LARGEST or np.fmax.reduce(values, axis=None) > LARGEST:
        raise LabError("a table holds a value that is infinite or too large.")
    words = _words(part.get("words", [[]] * len(features)), values)
    return Table(part["name"], features, part["label"], classes, values, places, words)


def _words(lists: Any, values: Floats) -> tuple[tuple[str, ...], ...]:
    """The words of each feature, which must account for all of its values."""
    if not isinstance(lists, list) or len(lists) != values.shape[1]:
        raise LabError("a table's words must have a list for each feature.")
    found = tuple(_names(each, "words", 0, MAX_ROWS) for each in lists)
    for words, cells in zip(found, values.T, strict=True):
        if words and not np.all(np.isnan(cells) | np.isin(cells, np.arange(len(words)))):
            raise LabError("a table holds a value that stands for none of its feature's words.")
    return found


def _is_name(name: Any) -> bool:
    return isinstance(name, str) and name.isprintable() and name == name.strip() != ""


def _names(names: Any, member: str, least: int, most: int) -> tuple[str, ...]:
    fits = isinstance(names, list) and least <= len(names) <= most and all(map(_is_name, names))
    if not fits or len(set(names)) < len(names):
        raise LabError(f"a table's {member} must be from {least} to {most} different names.")
    return tuple(names)


def _unpacked(part: dict[str, Any], member: str, kind: str, count: int) -> NDArray[Any]:
    """No more is ever unpacked than the stated size needs."""
    size = count * np.dtype(kind).itemsize
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.b64decode(part[member], validate=True), size + 1)
    except (ValueError, TypeError, zlib.error):
        raise LabError(f"a table's {member} cannot be unpacked.") from None
    if len(data) != size or not stream.eof:
        raise LabError(f"a table's {member} do not unpack to the {count:,} numbers that it states.")
    return np.frombuffer(data, kind)
