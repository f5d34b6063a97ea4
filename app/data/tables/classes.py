"""Which labels are one class, and which of two classes is the positive one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from app.data.tables.cells import as_typed, fold, is_missing, quoted, readings, tidy
from app.errors import LabError

# From a label to what all spellings of its class share. That is empty where the label is missing.
ClassKey = Callable[[str], str]

SIGNS = {
    **dict.fromkeys(["1", "+", "true", "positive"], 1),
    **dict.fromkeys(["-1", "0", "-", "false", "negative"], -1),
}
_ANSWERS = {"yes": 1, "y": 1, "pass": 1, "no": -1, "n": -1, "fail": -1}
# In a genotype, such as Aa or AABb, letter case is all that tells the classes apart.
_GENOTYPE = re.compile(r"(([a-z])\2)+")


def class_name(cell: str) -> str:
    """The name to show: as typed, but 1.000e+00 is 1."""
    name = as_typed(cell)
    values = readings(name)
    if values and "$" not in name and "%" not in name:
        return f"{min(values.values(), key=abs) + 0.0:.15g}"
    return name


def class_key(cell: str) -> str:
    """The `ClassKey` that looks at one label alone. `key_for` makes one that suits a column."""
    name = class_name(cell)
    key = fold(name)
    if key in ("-", "−", "–"):
        return "-"
    if _GENOTYPE.fullmatch(key):
        return name.removesuffix(".")
    # Among numbers "none" is a gap, but among labels it is a fine name for a class.
    return "" if is_missing(key) and key != "none" and name != "Na" else key


def is_word(label: str) -> bool:
    return as_typed(label)[:1].isalpha()


def _spelled_key(cell: str) -> str:
    """The `ClassKey` that takes every word as it is spelled, even NA."""
    return class_name(cell) if is_word(cell) else class_key(cell)


def key_for(
    labels: Iterable[str], *, named: Sequence[str] = (), declared: bool = False
) -> ClassKey:
    """How to tell the classes in a column with these labels, of which the user `named` some.

    As a rule, Red and red are one class, and NA is a gap. But a word stands as it is spelled if the
    file has `declared` its classes, if the user's choice needs it, or if one class would be left.
    """
    if declared:
        return lru_cache(1000)(_spelled_key)
    apart = _merged_or_missing(_spellings_by_key(filter(None, named)))
    found = _spellings_by_key(labels, enough=2)
    classes = [key for key in found if key]
    if len(classes) == 1 and is_word(classes[0]) and classes[0] not in SIGNS:
        apart |= _merged_or_missing(found)

    @lru_cache(1000)
    def key_of(cell: str) -> str:
        key = class_key(cell)
        return _spelled_key(cell) if key in apart else key

    return key_of


def _merged_or_missing(spellings: dict[str, set[str]]) -> set[str]:
    """The keys that stand for several spellings, or for a missing label."""
    return {key for key, ways in spellings.items() if not key or len(ways) > 1}


def _spellings_by_key(labels: Iterable[str], enough: int | None = None) -> dict[str, set[str]]:
    """The spellings of each class. This stops once it has found `enough` classes."""
    found: dict[str, set[str]] = {}
    for label in labels:
        found.setdefault(class_key(label), set()).add(_spelled_key(label))
        if len(found.keys() - {""}) == enough:
            break
    return found


def merged_spellings(labels: Iterable[str], key_of: ClassKey) -> list[list[str]]:
    """For each class that is spelled in several ways, those ways."""
    spellings: dict[str, dict[str, None]] = {}
    for label in labels:
        spellings.setdefault(key_of(label), {})[as_typed(label)] = None
    return [list(ways) for key, ways in spellings.items() if key and len(ways) > 1]


def sign_of(name: str) -> int:
    """+1 for a class like 1, true or pass, −1 for its opposite, and otherwise 0."""
    return (SIGNS | _ANSWERS).get(class_key(name), 0)


def positive_first(heights: Mapping[str, float]) -> list[str]:
    """Two classes in order: by the signs of their names, or else by the mean y given for each."""
    if {sign_of(name) for name in heights} == {1, -1}:
        return sorted(heights, key=lambda name: -sign_of(name))
    return sorted(heights, key=lambda name: -heights[name])


def parse_label(text: str, positive: str, negative: str) -> int:
    """+1 or −1, for one of the two class names or a label that carries its own sign."""
    key_of = key_for((), named=(positive, negative))
    signs = SIGNS | {key_of(negative): -1, key_of(positive): 1}
    # Where the class named 1 is the negative one, the sign tells +1 from it.
    if tidy(text) == "+1" != negative:
        return 1
    key = key_of(text)
    if not key or key not in signs:
        raise LabError(
            f"{quoted(tidy(text))} is not a class here. "
            f"Use {quoted(positive)} or {quoted(negative)}."
        )
    return signs[key]
