"""Mends two common slips in a formula: backslashes lost in double quotes, and dollar signs."""

import re
from collections.abc import Callable

# In double quotes, TOML takes the start of \beta, \frac, \theta, \rho or \nu for an escape.
_ESCAPES = {"\b": r"\b", "\f": r"\f", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_SWALLOWED = re.compile(
    r"[\x08\f]|(?:\t(?=(?:heta|au|imes|op?|ext\w*|ilde|anh?|frac)(?![a-z]))"
    r"|\r(?=(?:ho|ight\w*|angle|m|floor|ceil)(?![a-z]))|\n(?=(?:u|eq|abla|otin)(?![a-z])))"
)
_IN_DOLLARS = re.compile(r"(\$\$?)([^$]+)\1")


def mended(formula: str, notify: Callable[[str], None]) -> str:
    formula, swallowed = _SWALLOWED.subn(lambda match: _ESCAPES[match[0]], formula)
    if swallowed:
        notify("Put the formula in single quotes, since double quotes swallow its backslashes.")
    formula = re.sub(r"\s*\n\s*", " ", formula.strip())
    if inner := _IN_DOLLARS.fullmatch(formula):
        notify("Leave out the dollar signs around the formula.")
        return inner[2].strip()
    return formula
