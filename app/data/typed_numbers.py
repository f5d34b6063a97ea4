"""Numbers as they are typed in the window: one rule for every box, and for the table's cells.

A point or a comma is a decimal mark, except that it sets off thousands in a count, and that a comma
separates values where there may be several. A single number such as 1,200 is refused if both of
its meanings are possible. Other text that can mean two things comes with a note.
Flags and files are read by `Kind.parse`, which never guesses.
"""

import re
from contextlib import suppress
from typing import Any, NamedTuple
from unicodedata import normalize

from app.data.tables.cells import parse_number, quoted, readings, tidy
from app.errors import LabError
from app.model.kinds import Line, Number, Numbers, Numeric
from app.model.settings import Setting
from app.words import with_and, with_minus

_PADDED = re.compile(r"\d[, ]0\d")  # 0,05 and 1 000 are hardly two values
_VULGAR = re.compile("[¼-¾⅐-⅞]")
# In 1 200/3, the space sets off thousands, and no whole part.
_FRACTION = re.compile(
    r"([-−–+]?) ?(?:(\d{1,15}) (?=\d\d? ?[/⁄]))?([\d.,][\d., ]*?) ?[/⁄] ?([\d.,][\d., ]*)"
)


class Typed(NamedTuple):
    value: Any
    note: str = ""  # how the text was read, if it could have meant something else


def _number(text: str, kind: Numeric[Any] | None) -> tuple[float, bool]:
    """The value, and whether it is open to doubt, as "1,234" and the negative "(5)" are."""
    text = tidy(text)
    values = sorted(set(readings(text).values()), key=abs)
    if not values:
        raise ValueError
    if kind and kind.whole:
        return values[-1], len(values) > 1
    could_be_thousands = len(values) > 1 and (
        kind is None or "," in text or kind.low <= values[1] <= kind.high
    )
    return values[0], could_be_thousands or text.endswith((")", "-"))


def _refuse_doubtful_comma(text: str, kind: Numeric[Any] | None) -> None:
    """The comma of 1,200 is a decimal mark to some, and sets off thousands to others."""
    values = sorted(set(readings(tidy(text)).values()), key=abs)
    if "," not in text or len(values) < 2:
        return
    if kind is None or (not kind.whole and all(kind.low <= each <= kind.high for each in values)):
        small, large = (with_minus(f"{each * (100 if '%' in text else 1):.13g}") for each in values)
        raise LabError(f"{quoted(tidy(text))} could mean {small} or {large}. Type one of these.")


def _note(text: str, *values: float) -> str:
    written = with_and([with_minus(f"{value:.13g}") for value in values])
    if len(values) == 1:
        return f"{quoted(tidy(text))} was read as {written}."
    return (
        f"{quoted(tidy(text))} was read as {len(values)} values, {written}. "
        "To leave no doubt, write decimals with a point, and thousands with no mark."
    )


def coordinate(text: str) -> Typed:
    """A number with no range of its own."""
    value = parse_number(text)
    _refuse_doubtful_comma(text, None)
    _, doubt = _number(text, None)
    return Typed(value, _note(text, value) if doubt else "")


def fraction(text: str) -> float | None:
    """The value of text such as 1/4, −1 1/2 or ¾, or None if it is no fraction."""
    spaced = _VULGAR.sub(lambda match: " " + normalize("NFKC", match[0]), text)
    if not (match := _FRACTION.fullmatch(tidy(spaced))):
        return None
    sign, whole, *terms = match.groups("")
    above, below = (coordinate(term).value for term in terms)
    if not below:
        raise LabError(f"{quoted(tidy(text))} divides by zero.")
    size: float = int(whole or 0) + above / below
    return size if sign in ("", "+") else -size


def _ways_to_split(text: str) -> list[list[str]]:
    """The ways to cut a list into its values, the likeliest first."""
    if ";" in text:
        return [[part for part in text.split(";") if part.strip()], text.replace(";", " ").split()]
    at_commas = text.replace(",", " ").split()
    at_spaces = re.split(r",? ", text.strip(", "))
    if _PADDED.search(text):
        return [[text], at_spaces, at_commas]
    if " " in text and not re.search(r"\.|, ", text):
        return [at_spaces, at_commas, [text]]
    return [at_commas, at_spaces, [text]]


def _read_list(text: str, kind: Numbers[Any] | Line) -> Typed:
    """Take the likeliest way to cut it that the kind accepts, with a note if there is any doubt."""
    item = kind.item if isinstance(kind, Numbers) else Number(-100, 100)
    splits = _ways_to_split(text)
    meanings: list[tuple[Any, list[float], bool]] = []
    for parts in splits:
        with suppress(ValueError):
            read = [_number(part, item) for part in parts]
            numbers = [number for number, _ in read]
            doubt = parts != splits[0] or any(doubt for _, doubt in read)
            doubt |= len(parts) > 1 and bool(_PADDED.search(text))
            meanings.append((kind.check(numbers), numbers, doubt))
    if not meanings:
        raise ValueError
    value, numbers, doubt = meanings[0]
    doubt |= any(other != value for other, _, _ in meanings)
    return Typed(value, _note(text, *numbers) if doubt and numbers else "")


def _read_range(text: str, kind: Numbers[Any]) -> Typed:
    """Text of the form start:stop:count."""
    parts = [_number(part, kind.item) for part in text.split(":")]
    spelt = ":".join(f"{number!r}".removesuffix(".0") for number, _ in parts)
    doubt = any(doubt for _, doubt in parts)
    return Typed(kind.parse(spelt), f"{quoted(text)} was read as {spelt}." if doubt else "")


def read(setting: Setting[Any], text: str) -> Typed:
    """The value of the text in a setting's box."""
    text = tidy(text)
    kind = setting.kind
    if not re.search(r"\d", text):  # a word, such as "all" or "none"
        return Typed(setting.parse(text))
    try:
        if isinstance(kind, Numeric):
            _refuse_doubtful_comma(text, kind)
            number, doubt = _number(text, kind)
            return Typed(kind.check(number), _note(text, number) if doubt else "")
        if isinstance(kind, Numbers) and text.count(":") == 2:
            return _read_range(text, kind)
        if isinstance(kind, Numbers | Line):
            return _read_list(text, kind)
        return Typed(kind.parse(text))
    except ValueError:
        raise setting.refusal(text) from None
