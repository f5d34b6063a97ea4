"""An Excel workbook, with a sheet of a plot's numbers and a sheet of the settings behind them."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any

from app.running.experiment import Columns
from app.words import shortened

Row = Sequence[str | float]

_LONGEST_CELL = 32_000  # Excel holds 32,767 characters
_SETTINGS_WIDTHS = {"A": 26, "B": 24, "C": 24}  # in characters


def _cell(sheet: Any, value: str | float) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return value if math.isfinite(value) else None
    text = WriteOnlyCell(sheet, shortened(value, most=_LONGEST_CELL))
    text.data_type = "s"  # or a name that starts with = would be a formula
    return text


def _fill(sheet: Any, rows: Iterable[Row]) -> None:
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])


def xlsx_bytes(columns: Columns, settings: Iterable[Row]) -> bytes:
    from openpyxl import Workbook  # it loads slowly

    book = Workbook(write_only=True)
    numbers = zip(*(values.tolist() for values in columns.values()), strict=True)
    _fill(book.create_sheet("Numbers"), [list(columns), *numbers])
    sheet = book.create_sheet("Settings")
    for letter, width in _SETTINGS_WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    _fill(sheet, settings)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
