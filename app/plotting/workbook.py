"""Excel workbooks: a plot's numbers with the settings behind them, or one table alone."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any

from app.running.experiment import Columns
from app.words import shortened

Row = Sequence[str | float]

_LONGEST_CELL = 32_000  # Excel holds 32,767 characters
_SETTINGS_WIDTHS = {"A": 26, "B": 24, "C": 24}  # in characters
_WIDEST = 60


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


def _rows_of(columns: Columns) -> list[Row]:
    return [list(columns), *zip(*(values.tolist() for values in columns.values()), strict=True)]


def _bytes_of(book: Any) -> bytes:
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def table_bytes(title: str, columns: Columns) -> bytes:
    """One sheet, whose columns are wide enough to read."""
    from openpyxl import Workbook  # it loads slowly
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    rows = _rows_of(columns)
    for number, column in enumerate(zip(*rows, strict=True), 1):
        longest = max(len(str(value)) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 3, _WIDEST)
    _fill(sheet, rows)
    return _bytes_of(book)


def xlsx_bytes(columns: Columns, settings: Iterable[Row]) -> bytes:
    from openpyxl import Workbook  # it loads slowly

    book = Workbook(write_only=True)
    _fill(book.create_sheet("Numbers"), _rows_of(columns))
    sheet = book.create_sheet("Settings")
    for letter, width in _SETTINGS_WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    _fill(sheet, settings)
    return _bytes_of(book)
