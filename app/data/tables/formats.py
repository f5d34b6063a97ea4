"""From a file or pasted text to a sheet. The content decides the format, not the extension."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from app.data.tables.arff import arff_rows, is_arff
from app.data.tables.cells import tidy
from app.data.tables.rows import SEPARATORS, Row, has_two_numbers, hides_a_point
from app.data.tables.sheet import HEAD_ROWS, Sheet, find_table
from app.disk import read_bytes
from app.errors import LabError
from app.limits import MAX_FILE_BYTES

WESTERN = "windows-1252"
# Spreadsheets save a plain "CSV" in one of these, by the language of the computer.
OLD_ENCODINGS = {
    WESTERN: "Western",
    "windows-1250": "Central European",
    "windows-1257": "Baltic",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac-roman": "Western, from a Mac",
}
# A table has too few letters for statistics, which take "α,β,γ" in UTF-8 for Chinese. So the
# library gets a short list and no sample to speak of, and takes the first encoding that fits.
_UNICODE = ["utf_8", "utf_16", "utf_32"]

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_LAST_EXCEL_ROW = 1_048_576
_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_BRACKETED = re.compile(r"^\(([-−+.\d][^(),]*,[^()]*)\)")  # (1.5, 2, a) or (1.5, 2), a
_LIBSVM = re.compile(r"^[-+]?[\d.]+([ \t]+(\d+|qid):[-+.\de]+)+[ \t\r]*(#.*)?$", re.MULTILINE)
_STRICT = re.compile(rb'(?<==")http://purl\.oclc\.org/ooxml/(\w+)/')
_SNIFFED_CHARACTERS = 50_000


def read_sheet(path: Path, old_encoding: str = WESTERN) -> Sheet:
    """`old_encoding` is for text that is not Unicode."""
    try:
        encodings = [*_UNICODE, codecs.lookup(old_encoding).name]
    except LookupError:
        known = ", ".join(OLD_ENCODINGS)
        raise LabError(
            f"--encoding accepts a name such as {known}, not {old_encoding!r}."
        ) from None
    data = read_bytes(path)
    if data.startswith(_ZIP):
        return _read_workbook(data)
    if data.startswith(_OLD_OFFICE):
        raise LabError(
            f"“{path.name}” is an old Excel file (.xls), or has a password. "
            "Save the table as CSV, or as .xlsx without a password."
        )

    import charset_normalizer

    text = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, steps=1, chunk_size=1, preemptive_behaviour=False
    ).best()
    if text is None:
        raise LabError(
            f"“{path.name}” is not a text file in Unicode or {old_encoding}. "
            "Save it as CSV UTF-8 or .xlsx, or name its encoding (Data → Encoding, or --encoding)."
        )
    sheet = parse_sheet(str(text))
    return sheet if text.encoding in _UNICODE else replace(sheet, old_encoding=old_encoding)


def parse_sheet(text: str) -> Sheet:
    if len(text) > MAX_FILE_BYTES:
        raise LabError(f"The text is longer than {MAX_FILE_BYTES // 10**6} MB, the limit.")
    text = text.removeprefix("\ufeff")
    if is_arff(text[:_SNIFFED_CHARACTERS]):
        return find_table(partial(arff_rows, text), ",", declared=True)
    if hint := _EXCEL_HINT.match(text):
        separator = hint[1]
        text = text[hint.end() :]
    else:
        separator = _find_separator(text.lstrip()[:_SNIFFED_CHARACTERS])
    try:
        return find_table(partial(_text_rows, text, separator), separator)
    except LabError:
        if not _LIBSVM.search(text[:_SNIFFED_CHARACTERS]):
            raise
    raise LabError(
        "This is the sparse format of LIBSVM (label index:value …), which the lab does not read. "
        "Save the points as CSV, with columns for x, y and the label."
    )


def _find_separator(text: str) -> str:
    """The first separator that finds numbers in about as many rows as any other does.

    If none finds any, cells count instead, so that the refusal shows them as the user sees them.
    """
    with_numbers = dict.fromkeys(SEPARATORS, 0)
    with_cells = dict.fromkeys(SEPARATORS, 0)
    for separator in SEPARATORS:
        with suppress(LabError):  # Reading the table will report it.
            for _, cells in islice(_text_rows(text, separator), HEAD_ROWS):
                with_numbers[separator] += has_two_numbers(map(tidy, cells))
                with_cells[separator] += len(cells) > 1
    scores = with_numbers if any(with_numbers.values()) else with_cells
    best = max(scores.values())
    return next((separator for separator in scores if 2 * scores[separator] > best), ",")


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    elif separator == "," and "(" in text:  # The pattern costs more than splitting the line does.
        lines = (_BRACKETED.sub(r"\1", line) if line[0] == "(" else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallowed_a_row(cells):
                raise LabError(f'Line {line} opens a quotation mark (") and does not close it.')
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise LabError(
            f'Line {line} has a cell that is too long, or a quotation mark (") left open.'
        ) from None


def _swallowed_a_row(cells: list[str]) -> bool:
    return any(hides_a_point([line]) for cell in cells for line in cell.split("\n")[1:])


def _read_workbook(data: bytes) -> Sheet:
    """The worksheet that was open on saving or, if it holds no table, the first that does."""
    import openpyxl

    with _reading():
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if unpacked > MAX_FILE_BYTES:
        raise LabError(
            f"The workbook unpacks to more than {MAX_FILE_BYTES // 10**6} MB, the limit. "
            "Save just the table as CSV."
        )
    with _reading():
        book = openpyxl.load_workbook(_transitional(data), read_only=True, data_only=True)
        worksheets = sorted(book.worksheets, key=lambda worksheet: worksheet is not book.active)

    problems = []
    for worksheet in worksheets:
        try:
            sheet = find_table(partial(_worksheet_rows, worksheet), separator="")
        except LabError as problem:
            problems.append(problem)
        else:
            return replace(sheet, worksheet=worksheet.title) if len(worksheets) > 1 else sheet
    raise problems[0] if problems else LabError("The workbook has no worksheet.")


def _transitional(data: bytes) -> io.BytesIO:
    """Strict Open XML has namespaces of its own, and openpyxl knows only the usual ones."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    renamed = io.BytesIO()
    if not any(_STRICT.search(archive.read(n)) for n in archive.namelist() if n.endswith(".rels")):
        return io.BytesIO(data)
    with zipfile.ZipFile(renamed, "w") as copy:
        for name in set(archive.namelist()):
            usual = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name))
            copy.writestr(name, usual)
    return renamed


def _worksheet_rows(worksheet: Any) -> Iterator[Row]:
    worksheet.reset_dimensions()  # Some programs state a wrong size.
    rows = enumerate(worksheet.iter_rows(max_row=_LAST_EXCEL_ROW, values_only=True), 1)
    while True:
        with _reading():
            batch = list(islice(rows, 100))
        if not batch:
            return
        for number, values in batch:
            cells = ["" if value is None else str(value) for value in values]
            while cells and not cells[-1]:  # Formatting alone makes a cell exist.
                cells.pop()
            yield number, cells


@contextmanager
def _reading() -> Iterator[None]:
    """A damaged workbook fails in many ways, in the zip, XML and openpyxl layers alike."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that we do not read
            yield
    except Exception as error:
        raise LabError(
            "The file is not an Excel workbook, or is damaged. Save the table as .xlsx or CSV."
        ) from error
