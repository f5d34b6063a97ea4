"""Text that the user has typed for a figure, which may hold mathematics between dollar signs.

Any other text is drawn as it stands, so the dollar signs in a table's names are only dollar signs.
"""

import re
from typing import NamedTuple

# Lessons use the same rule. It leaves prices alone, as in "from $1 to $2".
MATHEMATICS = r"\$(?=[^\s$])(?P<math>[^$]*[^\s$])\$(?!\d)"
_TOKEN = re.compile(rf"\\(?P<dollar>\$)|{MATHEMATICS}|(?P<letter>.)", re.DOTALL)


class TypedText(str):
    r"""A title or label in which $…$ is a formula, and \$ is a dollar sign."""


class Piece(NamedTuple):
    text: str
    is_formula: bool = False


def letters_and_formulas(typed: str) -> list[Piece]:
    return [
        Piece(match["math"], is_formula=True)
        if match["math"]
        else Piece(match["dollar"] or match["letter"])
        for match in _TOKEN.finditer(typed)
    ]


def formulas_in(typed: str) -> list[str]:
    return [piece.text for piece in letters_and_formulas(typed) if piece.is_formula]


def as_typed(plain: str) -> str:
    """What to type to get this text as it stands."""
    return plain.replace("$", r"\$")
