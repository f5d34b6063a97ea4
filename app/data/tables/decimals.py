"""Whether a table's 1,234 is about one or about a thousand: finding its decimal mark."""

from collections import Counter
from typing import NamedTuple

from app.data.tables.cells import DATE_FAULT, is_date, quoted
from app.data.tables.sheet import Sheet
from app.errors import LabError

# The decimal mark by which to read a cell like 1.234 (at the key ".") or 1,234 (at the key ",").
DecimalMarks = dict[str, str | None]  # None where it is in doubt


class NumberCell(NamedTuple):
    """A cell that should hold a number."""

    line: int
    column: int
    text: str
    values: dict[str, float]  # by decimal mark; none if the text is not a number

    @property
    def is_ambiguous(self) -> bool:
        """Whether the value depends on the decimal mark, as that of 1,234 does."""
        return len(set(self.values.values())) > 1

    def error(self, sheet: Sheet, fault: str = "") -> LabError:
        fault = fault or (DATE_FAULT if is_date(self.text) else "is not a number")
        name = quoted(sheet.header[self.column]) if sheet.header[self.column] else self.column + 1
        return LabError(f"{sheet.place(self.line)}, column {name}: {quoted(self.text)} {fault}.")

    def ambiguity(self, sheet: Sheet) -> LabError:
        low, high = sorted(self.values.values(), key=abs)
        cure = "Leave out thousands separators, or add a 0 to the decimals"
        return self.error(sheet, f"could be {low:g} or {high:g}. {cure}")


def doubtful_number(cells: list[NumberCell], separator: str) -> str:
    """A cell like 2.400, if nothing shows the decimal mark and semicolons suggest a comma."""
    if separator != ";" or any(len(cell.values) == 1 for cell in cells):
        return ""
    return next((cell.text for cell in cells if "." in cell.text and cell.is_ambiguous), "")


def decimal_marks(cells: list[NumberCell], separator: str) -> DecimalMarks:
    return {mark: _decimal_mark(cells, mark, separator) for mark in ".,"}


def mark_for(text: str, marks: DecimalMarks) -> str | None:
    """The decimal mark of a cell that can be read in two ways."""
    return marks["," if "," in text else "."]


def _decimal_mark(cells: list[NumberCell], own_mark: str, separator: str) -> str | None:
    """The mark by which to read cells like 1,234, which contain `own_mark`. None if in doubt.

    The cells that can be read in only one way, like 0,5 or 1,234.5, vote for their mark.
    """
    other_mark = "," if own_mark == "." else "."
    votes = Counter(mark for cell in cells if len(cell.values) == 1 for mark in cell.values)
    ambiguous = [cell for cell in cells if cell.is_ambiguous]
    if votes[own_mark]:
        return own_mark
    if votes[other_mark]:
        # A few votes against many cells may be slips of the finger.
        return None if 4 * votes[other_mark] < len(ambiguous) else other_mark
    # Beside 850, 1.200 may be 1200, unless commas part the cells or the table is a workbook.
    if separator not in (",", "") and _is_beside_hundreds(ambiguous, cells):
        return None
    return own_mark if own_mark == "." or separator == ";" else None


def _is_beside_hundreds(ambiguous: list[NumberCell], cells: list[NumberCell]) -> bool:
    """Whether an ambiguous cell shares its column with a plain number from 100 to 999."""
    plain = [cell for cell in cells if not cell.is_ambiguous]
    with_hundreds = {cell.column for cell in plain if 100 <= abs(cell.values["."]) < 1000}
    return any(cell.column in with_hundreds for cell in ambiguous)
