"""A lesson's text: $mathematics$, *emphasis*, **bold**, and [[terms]] of the glossary.

There is nothing else, so a text can neither run, nor load a file, nor reach outside its paragraph.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from app.lessons.text.recipes import fill
from app.model.lab import Lab
from app.plotting.typed_text import MATHEMATICS

_TOKEN = re.compile(
    r"\\(?P<escaped>[\\$*\[])"
    rf"|{MATHEMATICS}"
    r"|\[\[(?P<term>[^\[\]]+)\]\]"
    r"|\*\*(?=[^\s*])(?P<bold>(?:\\.|[^*\\])+)(?<!\s)\*\*"
    r"|\*(?=[^\s*])(?P<italic>(?:\\.|[^*\\])+)(?<!\s)\*"
)

Style = Literal["", "bold", "italic"]


class Span(NamedTuple):
    text: str
    kind: Literal["text", "math", "term"] = "text"
    style: Style = ""


def escaped(plain: str) -> str:
    """Markup that shows this text as it stands."""
    return re.sub(r"([\\$*]|\[(?=\[))", r"\\\1", plain)


def _pieces(text: str, style: Style) -> Iterator[Span]:
    end = 0
    for match in _TOKEN.finditer(text):
        yield Span(text[end : match.start()], "text", style)
        end = match.end()
        kind = match.lastgroup or ""
        if kind in ("bold", "italic"):
            yield from _pieces(match[kind], "bold" if kind == "bold" else "italic")
        elif kind == "escaped":
            yield Span(match[kind], "text", style)
        else:
            yield Span(match[kind], "math" if kind == "math" else "term", style)
    yield Span(text[end:], "text", style)


def spans(text: str) -> list[Span]:
    """Neighbouring pieces of plain text are joined."""
    found = []
    for (kind, style), run in groupby(_pieces(text, ""), lambda span: (span.kind, span.style)):
        if kind == "text":
            found.append(Span("".join(span.text for span in run), kind, style))
        else:
            found += run
    return [span for span in found if span.text]


def filled(text: str, values: Mapping[str, float], lab: Lab) -> list[Span]:
    """With its numbers put in. Braces within mathematics belong to TeX."""
    return [
        span._replace(text=fill(span.text, values, lab)) if span.kind == "text" else span
        for span in spans(text)
    ]


def with_numbers(text: str, values: Mapping[str, float], lab: Lab) -> str:
    """Markup that shows what `filled` does, but needs no values."""

    def replaced(match: re.Match[str]) -> str:
        kind = match.lastgroup or ""
        if kind in ("bold", "italic"):
            stars = "**" if kind == "bold" else "*"
            return stars + with_numbers(match[kind], values, lab) + stars
        if kind != "placeholder":
            return match[0]
        gap = " " if text.endswith("$", 0, match.start()) else ""  # no digit may follow mathematics
        return gap + escaped(fill(match[0], values, lab))

    return re.sub(rf"{_TOKEN.pattern}|(?P<placeholder>\{{[\w.:+,%]+\}})", replaced, text)


def plain(parts: list[Span]) -> str:
    return "".join(span.text for span in parts)
