"""The rows of a workbook: .xlsx, .xls or .ods."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

from app.data.tables.rows import Row
from app.data.tables.sheet import OneNumberPerRow, Sheet, find_table
from app.errors import LabError
from app.limits import MAX_FILE_BYTES

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ACTIVE_TAB = re.compile(rb'activeTab="(\d{1,4})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')
_MOST_CELLS = 10_000_000
_FEWEST_ROWS_OF_WORDS = 20  # Fewer may be notes on a table that another sheet holds.


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes) -> Sheet:
    """The worksheet that was open on saving or, if it holds no table, the first that does."""
    with _reading():
        active = 0
        if data.startswith(_ZIP):
            archive = zipfile.ZipFile(io.BytesIO(data))
            _check_size(archive)
            active = _active_tab(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = sorted(enumerate(book.sheets_metadata), key=lambda tab: tab[0] != active)
    names = [tab.name for _, tab in tabs if tab.typ == SheetTypeEnum.WorkSheet]

    problems = []
    for name in names:
        with _reading():
            values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        shown = name if len(names) > 1 else ""
        try:
            return replace(find_table(partial(_rows, values), separator=""), worksheet=shown)
        except LabError as problem:
            if isinstance(problem, OneNumberPerRow) and problem.sheet:
                problem.sheet = replace(problem.sheet, worksheet=shown)
                if len(problem.sheet.head) >= _FEWEST_ROWS_OF_WORDS:
                    raise
            problems.append(problem)
    raise problems[0] if problems else LabError("The workbook has no worksheet.")


def _check_size(archive: zipfile.ZipFile) -> None:
    """The library holds every cell up to the last filled one, so a stray cell can fill memory."""
    if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
        raise LabError(
            f"The workbook unpacks to more than {MAX_FILE_BYTES // 10**6} MB, the limit. "
            "Save just the table as CSV."
        )
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        if cells := _FILLED_CELL.findall(archive.read(name)):
            row = max(int(row) for _, row in cells)
            column = max({letters.decode() for letters, _ in cells}, key=_column_number)
            if row * _column_number(column) > _MOST_CELLS:
                raise LabError(
                    f"A sheet of the workbook reaches to row {row:,} and column {column}. "
                    "Clear the cells outside the table, or save just the table as CSV."
                )


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _active_tab(archive: zipfile.ZipFile) -> int:
    """The place of the sheet that was open when an .xlsx was saved, which the library omits."""
    if "xl/workbook.xml" not in archive.namelist():
        return 0
    found = _ACTIVE_TAB.search(archive.read("xl/workbook.xml"))
    return int(found[1]) if found else 0


def _rows(values: Sequence[Sequence[object]]) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        cells = [_text(value) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


@contextmanager
def _reading() -> Iterator[None]:
    """A damaged workbook fails in many ways, in the zip and the workbook layers alike."""
    try:
        yield
    except LabError:
        raise
    except PasswordError:
        raise LabError("The workbook has a password. Save it without one, or as CSV.") from None
    except Exception as error:
        raise LabError(
            "The file is not a workbook, or is damaged. Save the table as .xlsx or CSV."
        ) from error
