"""From a file or pasted text to a sheet. The content decides the format, not the extension."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from app.data.tables.arff import arff_rows, is_arff
from app.data.tables.cells import tidy
from app.data.tables.rows import SEPARATORS, Row, has_two_numbers, hides_a_point
from app.data.tables.sheet import HEAD_ROWS, Sheet, find_table
from app.data.tables.workbooks import is_workbook, read_workbook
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

# For each program, how its files begin, and their extensions, which tell a compressed one.
_STATISTICS_FILES = {
    "an SPSS": (rb"\$FL[23]", (".sav", ".zsav")),
    "a Stata": (rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00", (".dta",)),
    "an R": (rb"RD[XAB][23]\n|X\n\x00\x00\x00", (".rds", ".rda", ".rdata")),
}
_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_BRACKETED = re.compile(r"^\(([-−+.\d][^(),]*,[^()]*)\)")  # (1.5, 2, a) or (1.5, 2), a
_LIBSVM = re.compile(r"^[-+]?[\d.]+([ \t]+(\d+|qid):[-+.\de]+)+[ \t\r]*(#.*)?$", re.MULTILINE)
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
    if is_workbook(data):
        return read_workbook(data)
    _refuse_statistics_file(path, data)

    import charset_normalizer

    text = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, steps=1, chunk_size=1, preemptive_behaviour=False
    ).best()
    if text is None:
        raise LabError(
            f"“{path.name}” is not a text file in Unicode or {old_encoding}. "
            "Save it as CSV UTF-8 or .xlsx, or name its encoding "
            "(Data → Open a table, or --encoding)."
        )
    sheet = parse_sheet(str(text))
    return sheet if text.encoding in _UNICODE else replace(sheet, old_encoding=old_encoding)


def _refuse_statistics_file(path: Path, data: bytes) -> None:
    for program, (start, extensions) in _STATISTICS_FILES.items():
        if re.match(start, data) or (path.suffix.lower() in extensions and b"\0" in data):
            raise LabError(
                f"“{path.name}” is {program} file, which the lab does not read. "
                "Export the table from that program as CSV."
            )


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

    If hardly any row has two numbers, as in a table of words, cells count instead.
    """
    with_numbers = dict.fromkeys(SEPARATORS, 0)
    with_cells = dict.fromkeys(SEPARATORS, 0)
    for separator in SEPARATORS:
        with suppress(LabError):  # Reading the table will report it.
            for _, cells in islice(_text_rows(text, separator), HEAD_ROWS):
                with_numbers[separator] += has_two_numbers(map(tidy, cells))
                with_cells[separator] += len(cells) > 1
    split_rows = max(count for separator, count in with_cells.items() if separator != " ")
    scores = with_numbers if 5 * max(with_numbers.values()) > split_rows else with_cells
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
