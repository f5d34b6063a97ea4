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
    xs = _columns_named(sheet, usable, "x")
    ys = _columns_named(sheet, usable, "y")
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


def _columns_named(sheet: Sheet, columns: list[int], name: str) -> list[int]:
    return [i for i in columns if without_unit(sheet.header[i]) == name]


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
    """The likeliest label column, and whether it is the only reasonable choice."""
    named = [i for i in candidates if is_label_name(sheet.header[i])]
    text = [i for i in candidates if i not in numeric]
    if len(named) == 1:
        return named[0], True
    if len(candidates) == 1:
        return candidates[0], True
    if len(candidates) == 3 and len(text) == 1:
        return text[0], True
    if len(candidates) == 3 and not (named or text) and _has_few_integers(sheet, candidates[-1]):
        return _label_among_numbers(sheet, candidates)
    return _label_by_values(sheet, candidates, named, text)


def _classes_of(sheet: Sheet, column: int) -> set[str]:
    """The classes that the column would have as the label, judged by its first rows."""
    return {class_key(cell) for cell in sheet.column(column)} - {""}


def _has_few_integers(sheet: Sheet, column: int) -> bool:
    classes = _classes_of(sheet, column)
    few = max(2, min(10, len(sheet.head) / 3))
    return len(classes) <= few and all(key.lstrip("-").isdecimal() for key in classes)


def _columns_of_signs(sheet: Sheet, candidates: list[int]) -> list[int]:
    """Those that hold nothing but values such as 1, −1, 0, true and false."""
    return [i for i in candidates if _classes_of(sheet, i) <= SIGNS.keys()]


def _label_among_numbers(sheet: Sheet, candidates: list[int]) -> tuple[int, bool]:
    """By custom the label comes last, unless only another column looks like signs."""
    last = candidates[-1]
    signed = _columns_of_signs(sheet, candidates)
    if last in signed or not signed or len(_classes_of(sheet, last)) > 2:
        return last, True
    return signed[0], False


def _label_by_values(
    sheet: Sheet, candidates: list[int], named: list[int], text: list[int]
) -> tuple[int, bool]:
    """Prefer a column that is named like a label, then one of two values, of text, or of signs."""
    rows = len(sheet.head)
    two_valued = [i for i in candidates if len(_classes_of(sheet, i)) == 2 < rows]
    likely = named or two_valued or text or _columns_of_signs(sheet, candidates)
    if not likely:
        last = candidates[-1]
        return last, len(candidates) == 3 and not all(map(is_number, _classes_of(sheet, last)))
    # A column of names with three classes is a rival to any column with two.
    has_rival = any(1 < len(_classes_of(sheet, i)) <= rows / 3 for i in set(text) - set(likely))
    return likely[-1], len(likely) == 1 and not has_rival


def _usable_columns(sheet: Sheet) -> list[int]:
    """All but the blank columns and a first column of row numbers."""
    used = [i for i, name in enumerate(sheet.header) if name or any(sheet.column(i))]
    if _starts_with_row_numbers(sheet, used):
        used = used[1:]
    filled = [i for i in used if any(sheet.column(i)) or is_known_name(sheet.header[i])]
    return filled if len(filled) >= 3 else used


def _starts_with_row_numbers(sheet: Sheet, used: list[int]) -> bool:
    name = fold(sheet.header[used[0]])
    cells = sheet.column(used[0])
    if not any(sheet.header):
        counts = ([str(start + n) for n in range(len(cells))] for start in (0, 1))
        return len(used) > 3 and cells in counts
    if not name and len(used) > 3:
        return all(map(str.isdecimal, cells))
    numbers = list(takewhile(str.isdecimal, cells))  # a footer may follow them
    complete = len(set(numbers)) == len(numbers) > len(cells) / 2
    has_more = any(map(is_number, cells[len(numbers) :]))
    return name in ROW_NUMBER_NAMES and complete and not has_more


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
