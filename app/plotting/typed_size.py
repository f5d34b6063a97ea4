"""The size of a figure, as the user types it."""

from typing import Any, NamedTuple

from app.data import typed_numbers
from app.model.kinds import Number, Numeric
from app.model.settings import Setting


class Unit(NamedTuple):
    name: str
    per_inch: float
    range: Number  # of a figure's width and height


UNITS = Unit("inches", 1, Number(2, 20)), Unit("centimetres", 2.54, Number(5, 51))
TYPE_SIZES = Number(5, 36)  # in points
DPI = 300


def _read(text: str, kind: Numeric[Any], name: str) -> float:
    """The same spellings as in any other box. A word such as "auto" gives 0."""
    setting = Setting(None, kind, name, "")
    return float(typed_numbers.read(setting, text).value or 0)


def read_width(text: str, unit: Unit) -> float:
    """In inches."""
    return _read(text, unit.range, f"The width in {unit.name}") / unit.per_inch


def read_height(text: str, unit: Unit) -> float | None:
    """In inches, or None for as tall as the plots need."""
    height = _read(text, unit.range.or_blank("auto"), f"The height in {unit.name}")
    return height / unit.per_inch or None


def read_type_size(text: str) -> float:
    return _read(text, TYPE_SIZES, "The type size in points")
