"""Which columns are x, y and the label."""

from collections.abc import Sequence
from itertools import takewhile

from app.data.tables.cells import (
    fold,
    is_known_name,
    is_label_name,
    is_missing,
    is_number,
    listed,
    quoted,
    without_unit,
)
from app.data.tables.classes import SIGNS, class_key
from app.data.tables.sheet import Sheet
from app.errors import LabError

# The positions of x, y and the label, counted from 0.
Columns = tuple[int, int, int]

_FLAG = "--columns X,Y,LABEL"
ROW_NUMBER_NAMES = {"", "#", "id", "index", "no", "nr", "row", "point", "unnamed: 0"}


class NeedsChoice(LabError):
    """The columns or the classes are not evident. `cause` says so without naming any flag."""

    def __init__(self, cause: str, flag: str) -> None:
        super().__init__(f"{cause} Choose with {flag}.")
        self.cause = cause


def choose_columns(sheet: Sheet, wanted: Sequence[str] | None = None) -> Columns:
    """The columns that the user asked for, by name or by number, or else the evident ones."""
    if wanted is not None:
        if len(wanted) != 3:
            raise LabError(f"Three columns are needed, X,Y,LABEL, but {len(wanted)} were given.")
        x, y, label = (find_column(sheet, name) for name in wanted)
        return x, y, label
    columns, evident = guess_columns(sheet)
    if not evident:
        cause = f"It is not evident which columns are x, y and the label: {listed(sheet.names)}."
        raise NeedsChoice(cause, _FLAG)
    return columns


def guess_columns(sheet: Sheet) -> tuple[Columns, bool]:
    """The likeliest columns, and whether they are the only reasonable choice."""
    usable = _usable_columns(sheet)
    numeric = numeric_columns(sheet)
    if len(usable) < 3:
        raise _too_few_columns(sheet, usable, numeric)
    xs, ys = ([i for i in usable if without_unit(sheet.header[i]) == axis] for axis in "xy")
    axes = xs + ys if len(xs) == len(ys) == 1 else []

    label, label_evident = _guess_label(sheet, [i for i in usable if i not in axes], numeric)
    if axes:
        return (axes[0], axes[1], label), label_evident
    rest = [i for i in usable if i != label]
    numbers = [i for i in rest if i in numeric]
    x, y = (numbers if len(numbers) >= 2 else rest)[:2]
    if x in ys or y in xs:
        x, y = y, x
    return (x, y, label), label_evident and 2 in (len(rest), len(numbers))


def numeric_columns(sheet: Sheet) -> list[int]:
    return [i for i in _usable_columns(sheet) if _is_numeric(sheet.column(i))]


def _too_few_columns(sheet: Sheet, usable: list[int], numeric: list[int]) -> LabError:
    has_label = any(is_label_name(sheet.header[i]) or i not in numeric for i in usable)
    if has_label and usable[0] > 0 and any(sheet.column(0)):
        first = quoted(sheet.names[0])
        return NeedsChoice(
            f"Column {first} looks like row numbers, which leaves one coordinate.", _FLAG
        )
    missing = "second coordinate" if has_label else "label column"
    found = listed([sheet.names[i] for i in usable])
    return LabError(f"There is no {missing}, only {found}. A point needs x, y and a class label.")


def _guess_label(sheet: Sheet, candidates: list[int], numeric: list[int]) -> tuple[int, bool]:
    classes = {i: {class_key(cell) for cell in sheet.column(i)} - {""} for i in candidates}
    named = [i for i in candidates if is_label_name(sheet.header[i])]
    text = [i for i in candidates if i not in numeric]
    signed = [i for i in candidates if classes[i] <= SIGNS.keys()]
    two_valued = [i for i in candidates if len(classes[i]) == 2 < len(sheet.head)]
    last = candidates[-1]
    few_whole = len(classes[last]) <= max(2, min(10, len(sheet.head) / 3)) and all(
        key.lstrip("-").isdecimal() for key in classes[last]
    )

    if len(named) == 1 or len(candidates) == 1:
        return (named or candidates)[0], True
    if len(candidates) == 3 and not named and not text and few_whole:
        # By custom the label comes last, unless only another column looks like signs.
        if last in signed or not signed or len(classes[last]) > 2:
            return last, True
        return signed[0], False
    if len(text) == 1 and len(candidates) == 3:
        return text[0], True
    likely = named or two_valued or text or signed
    if not likely:
        return last, len(candidates) == 3 and not all(map(is_number, classes[last]))
    # A column of names with three classes is a rival to any column with two.
    rivals = [i for i in text if i not in likely and 1 < len(classes[i]) <= len(sheet.head) / 3]
    return likely[-1], len(likely) == 1 and not rivals


def _usable_columns(sheet: Sheet) -> list[int]:
    """All but the blank columns and a first column of row numbers."""
    used = [i for i, name in enumerate(sheet.header) if name or any(sheet.column(i))]
    name = fold(sheet.header[used[0]])
    cells = sheet.column(used[0])
    if not any(sheet.header):
        counts = ([str(start + n) for n in range(len(cells))] for start in (0, 1))
        numbered = len(used) > 3 and cells in counts
    elif not name and len(used) > 3:
        numbered = all(map(str.isdecimal, cells))
    else:
        numbers = list(takewhile(str.isdecimal, cells))  # a footer may follow them
        complete = len(set(numbers)) == len(numbers) > len(cells) / 2
        has_more = any(map(is_number, cells[len(numbers) :]))
        numbered = name in ROW_NUMBER_NAMES and complete and not has_more
    used = used[1:] if numbered else used
    filled = [i for i in used if any(sheet.column(i)) or is_known_name(sheet.header[i])]
    return filled if len(filled) >= 3 else used


def _is_numeric(cells: list[str]) -> bool:
    values = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, values)) >= max(len(values), 1)


def find_column(sheet: Sheet, wanted: str) -> int:
    names = sheet.names
    matches = [i for i, name in enumerate(names) if name == wanted]
    matches = matches or [i for i, name in enumerate(names) if fold(name) == fold(wanted)]
    if len(matches) > 1:
        numbers = " or ".join(str(i + 1) for i in matches)
        raise LabError(f"Several columns are named {quoted(wanted)}. Give its number: {numbers}.")
    matches = matches or [i for i in range(len(names)) if str(i + 1) == wanted.strip()]
    if not matches:
        raise LabError(
            f"There is no column {quoted(wanted)}. "
            f"The columns are {listed(names)}, or 1 to {len(names)} by number."
        )
    return matches[0]
