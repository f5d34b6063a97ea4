"""The meanings of the terms in a text, as the glossary gives them."""

import re
from functools import cache
from typing import NamedTuple

from app import RESOURCES

# Headings in the glossary.
LINE = "The line"
WORDS = "Words"


class Term(NamedTuple):
    section: str
    name: str  # one or more spellings, with commas between
    meaning: str


@cache
def glossary() -> list[Term]:
    terms = []
    text = (RESOURCES / "help" / "glossary.md").read_text(encoding="utf-8")
    for part in text.split("## ")[1:]:
        rows = re.findall(r"^\| (.+?) \| (.+) \|$", part, re.MULTILINE)[1:]
        terms += [Term(part.splitlines()[0], name, meaning) for name, meaning in rows]
    return terms


def _pattern(spelling: str, is_word: bool) -> str:
    """A word may be plural or capitalised. A symbol stands alone, and is no article."""
    if is_word:
        return rf"(?i:\b{re.escape(spelling.removesuffix('s'))}s?\b)"
    article = r"(?! (?!and )[\w±])" if spelling == "a" else ""
    return rf"(?<![A-Za-z']){re.escape(spelling)}(?![A-Za-z]){article}"


@cache
def _finder(about_lines: bool) -> tuple[re.Pattern[str], list[Term]]:
    """One group for each spelling, the longest first, and the term of each group."""
    terms = [term for term in glossary() if term.section != LINE]
    terms += [term for term in glossary() if term.section == LINE and about_lines]
    spelt = {spelling: term for term in terms for spelling in term.name.split(", ")}
    order = sorted(spelt, key=len, reverse=True)
    groups = (f"({_pattern(each, spelt[each].section == WORDS)})" for each in order)
    return re.compile("|".join(groups)), [spelt[each] for each in order]


def terms_in(text: str, about_lines: bool) -> list[Term]:
    """In the text's own order. Where the subject is lines, their symbols take precedence."""
    pattern, terms = _finder(about_lines)
    found = (terms[(match.lastindex or 1) - 1] for match in pattern.finditer(text))
    return list(dict.fromkeys(found))
