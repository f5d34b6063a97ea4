"""What one cell says: a name, a missing value or a number."""

import re
import unicodedata
from collections.abc import Sequence

from app.errors import LabError

# Sums and differences of coordinates must not overflow.
LARGEST = 1e150

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\u200b\u200e\u200f\ufeff]")
# NA and na are missing values, but Na is sodium.
_MISSING = re.compile(
    r"[-–—−.?]*|(?-i:(?!Na$))n[./]?a\.?|<na>|-?nan|null|none|missing|#(n/a|nv|[\w/]+[!?])",
    re.IGNORECASE,
)
_PLAIN_SIGNS = str.maketrans("−–‐‑－＋．，٫’", "-----+.,.'", "$€£¥₹")
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>[.,]?\d[\d.,' ]{0,400}?)(?P<power>e[-+]?\d+)?(?P<percent> ?%)?"
)
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/])\d\d?\3\d{2,4}|\d\d?\.\d\d?\.\d{4}|\d{4}-\d\d"
    r"|(\d\d?[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ][\d, ]+)([t ]\d.*)?"
    r"|\d\d?:\d\d(:[\d.]+)?( ?[ap]m)?",
    re.IGNORECASE,
)
DATE_FAULT = "is a date or a time. Turn such values into numbers, such as days since the first"
TOO_LARGE_FAULT = "is infinite or too large"
_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)")
_DIGITS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}' ]\d{{3}})+)({fraction})?")
    for mark, group, fraction in [(".", ",", r"\.\d*"), (",", ".", r",\d+")]
}
# The apostrophe that keeps a spreadsheet from taking a name for a formula.
_TEXT_MARK = re.compile(r"^'(?=[-=+@])")
_LABEL_NAMES = {"label", "labels", "class", "target", "category", "group", "species"}


def tidy(cell: str) -> str:
    """The text as it looks: on one line, without padding or invisible characters."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", cell).split()))


def as_typed(cell: str) -> str:
    """A name as it looks, without the apostrophe that an export puts before one like =a."""
    return _TEXT_MARK.sub("", tidy(cell))


def fold(cell: str) -> str:
    """What two spellings of one name have in common."""
    name = unicodedata.normalize("NFKC", tidy(cell)).casefold()
    return name.replace("_", " ").removesuffix(".")


def is_missing(cell: str) -> bool:
    """Whether a tidy cell is blank, a mark for "no value", or a spreadsheet error like #N/A."""
    return _MISSING.fullmatch(cell) is not None


def quoted(cell: str) -> str:
    return f"“{cell}”" if len(cell) <= 40 else f"“{cell[:39]}…”"


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(map(quoted, names[:most])) + (", …" if len(names) > most else "")


def without_unit(name: str) -> str:
    return re.split(r"[(\[]", fold(name))[0].strip()


def is_label_name(name: str) -> bool:
    return fold(name) in _LABEL_NAMES


def is_known_name(name: str) -> bool:
    return is_label_name(name) or without_unit(name) in ("x", "y")


def readings(cell: str) -> dict[str, float]:
    """A tidy cell's value under each decimal mark, "." and ",", that makes it a number."""
    text = cell.translate(_PLAIN_SIGNS).strip().lower()
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    match = _NUMBER.fullmatch(text)
    if match is None:
        return dict.fromkeys(".,", float("inf")) if _INFINITY.fullmatch(text) else {}
    sign, digits, power, percent = match.groups("")
    values = {}
    for mark, pattern in _DIGITS.items():
        if pattern.fullmatch(digits):
            plain = re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".")
            values[mark] = float(sign + plain + power) / (100 if percent else 1)
    return values


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def parse_number(text: str) -> float:
    """One typed number. A lone point or comma is its decimal mark."""
    cell = tidy(text)
    values = readings(cell)
    if not values:
        raise LabError(f"{quoted(cell)} is not a number." if cell else "A number is needed.")
    value = min(values.values(), key=abs)
    if abs(value) > LARGEST:
        raise LabError(f"{quoted(cell)} {TOO_LARGE_FAULT}.")
    return value
