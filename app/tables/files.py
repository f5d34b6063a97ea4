"""From a path to a sheet. The content decides how a file is read, not its extension."""

from pathlib import Path

from app.errors import LabError
from app.files import read_bytes
from app.tables.delimited import parse_sheet
from app.tables.sheet import Sheet
from app.tables.workbook import read_workbook

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"

# A table has too few letters for statistics, which take "α,β,γ" in UTF-8 for Chinese. So the
# library gets a short list and no sample to speak of, and takes the first encoding that fits.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_sheet(path: Path) -> Sheet:
    data = read_bytes(path)
    if data.startswith(_ZIP):
        return read_workbook(data)
    if data.startswith(_OLD_OFFICE):
        raise LabError(
            f"“{path.name}” is an old Excel file (.xls), or has a password. "
            "Save the table as CSV, or as .xlsx without a password."
        )

    import charset_normalizer

    text = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, preemptive_behaviour=False
    ).best()
    if text is None:
        raise LabError(
            f"“{path.name}” is not a text file, or its encoding is unknown. "
            "Save the table as CSV UTF-8 or .xlsx."
        )
    return parse_sheet(str(text))
