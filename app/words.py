"""Shaping text for captions, labels and messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def with_and(words: Sequence[str]) -> str:
    """Such as "1, 2 and 3"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def with_minus(text: str) -> str:
    """Numbers with a true minus sign."""
    return re.sub(r"(?<![^\s(=])-(?=\d)", "−", text)


def probability(value: float) -> str:
    """To three decimals, for a probability that is never quite 1."""
    return f"{value:.3f}".replace("1.000", "over 0.999")


def stated(name: str, value: str, verb: str = "is") -> str:
    """Such as "Y = 40%", or "Y is over 99%"."""
    return " ".join(filter(None, [name, verb if value[0].isalpha() else "=", value]))


def unbroken(text: str) -> str:
    """Keep a line from breaking inside "α = 2"."""
    for sign in "=±→":
        text = text.replace(f" {sign} ", f"\u00a0{sign}\u00a0")
    return text


def printable(text: str) -> str:
    """With a space in place of each control character, and of each that Unicode does not define."""
    if text.isprintable():  # as nearly all are, and this is asked in every frame
        return text
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)


def shortened(text: str, most: int = 64) -> str:
    """A label on one line, without control characters, and cut where it would swamp the plot."""
    line = printable(text)
    return line if len(line) <= most else line[: most - 1] + "…"


def isolated(name: str) -> str:
    """A name for use in a sentence. One written from right to left must not turn the rest round."""
    if not any(
        unicodedata.bidirectional(c) in ("R", "AL", "AN", "RLE", "RLO", "RLI") for c in name
    ):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after any that is taken: "size", "size (2)"."""
    found: dict[str, None] = {}
    for name in names:
        unique = name
        count = 1
        while unique in found:
            count += 1
            unique = f"{name} ({count})"
        found[unique] = None
    return tuple(found)


def rounded(value: float, digits: int = 4) -> str:
    """With more digits where fewer would read as exactly ½ or 1, at which behaviour changes."""
    texts = (f"{value:.{count}g}" for count in range(digits, 18))
    return next(text for text in texts if float(text) == value or text not in ("0.5", "1"))


def percent(share: float, decimals: int = 0) -> str:
    """Never 0% or 100% for a share that is not."""
    text = f"{share:.{decimals}%}"
    least = 0.01 / 10**decimals
    if 0 < share < 1 and float(text[:-1]) in (0, 100):
        return f"under {least:.{decimals}%}" if share < 0.5 else f"over {1 - least:.{decimals}%}"
    return text


def figure_label(name: str) -> str:
    """How a figure is named on screen: line-3 is "Line paper, figure 3"."""
    paper, _, number = name.partition("-")
    return f"{paper.capitalize()} paper, figure {number}"
