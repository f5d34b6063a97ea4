"""A lesson's words as the data from which Typst sets a paragraph."""

import re
import unicodedata
from typing import Any

from app.homework.printing.paper import Words
from app.lessons.text.markup import Span
from app.plotting.formula import SVG_MARGIN, extent_of, formula_svg
from app.words import printable, unbroken

Data = dict[str, Any]

# The room for a formula, in ems. A larger one shrinks, down to the share at which it can be read.
_WIDEST = 38
_TALLEST = 11
_SMALLEST = 0.5


def words_data(words: Words) -> Data:
    text = "".join(span.text for span in words if span.kind != "math")
    return {
        "spans": [_span_data(span) for span in words if span.text],
        "right_to_left": _runs_right_to_left(text),
    }


def _runs_right_to_left(text: str) -> bool:
    """The first letter decides, as in the window."""
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def _span_data(span: Span) -> Data:
    lines = re.sub(r"\n\s*\n", "\n\n", unbroken(span.text)).split("\n")
    data = {"text": "\n".join(map(printable, lines)), "style": span.style}
    return data | _outline(span.text) if span.kind == "math" else data


def _outline(tex: str) -> Data:
    """Empty if the formula cannot be typeset or is too large, so that its TeX is printed."""
    try:
        width, ascent, descent = extent_of(tex)
    except ValueError:
        return {}
    height = ascent + descent
    if min(width, height) <= 0:
        return {}
    scale = min(1, _WIDEST / width, _TALLEST / height)
    if scale < _SMALLEST:
        return {}
    box = [scale * length for length in (width, height, descent, SVG_MARGIN)]
    return {"svg": formula_svg(tex), "box": box}
