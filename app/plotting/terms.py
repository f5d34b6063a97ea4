"""The meanings of the terms in a text, as the glossary gives them."""

import re
from functools import cache
from typing import NamedTuple

from app import RESOURCES

LINE = "The line"  # the heading of the symbols that mean something else where lines are learnt


class Term(NamedTuple):
    section: str
    name: str  # one or more spellings, with commas between
    meaning: str


def _is_word(spelling: str) -> bool:
    return re.search("[A-Za-z]{3}", spelling) is not None


@cache
def glossary() -> list[Term]:
    """In the order of the alphabet: first the words, and then the symbols."""
    terms = []
    text = (RESOURCES / "help" / "glossary.md").read_text(encoding="utf-8")
    for part in text.split("## ")[1:]:
        rows = re.findall(r"^\| (.+?) \| (.+) \|$", part, re.MULTILINE)[1:]
        terms += [Term(part.splitlines()[0], name, meaning) for name, meaning in rows]
    return sorted(terms, key=lambda term: (not _is_word(term.name), term.name.casefold()))


def search(typed: str) -> list[Term]:
    """The terms that are spelt so, then those whose names hold the text, then whose meanings do."""
    wanted = " ".join(typed.casefold().split())
    spelt = [term for term in glossary() if wanted in term.name.casefold().split(", ")]
    named = [term for term in glossary() if wanted in term.name.casefold()]
    meant = [term for term in glossary() if wanted in term.meaning.casefold()]
    return list(dict.fromkeys(spelt + named + meant))


def _pattern(spelling: str) -> str:
    """A word may be plural or capitalised. A symbol stands alone, and is no article."""
    if _is_word(spelling):
        return rf"(?i:\b{re.escape(spelling.removesuffix('s'))}s?\b)"
    article = r"(?! (?!and )[\w±])" if spelling == "a" else ""
    return rf"(?<![A-Za-z']){re.escape(spelling)}(?![A-Za-z]){article}"


@cache
def _finder(about_lines: bool) -> tuple[re.Pattern[str], list[Term]]:
    """One group for each spelling, the longest first, and the term of each group."""
    spelt = {}
    for term in sorted(glossary(), key=lambda term: term.section == LINE):
        for spelling in term.name.split(", "):
            if about_lines or term.section != LINE or _is_word(spelling):
                spelt[spelling] = term
    order = sorted(spelt, key=len, reverse=True)
    groups = (f"({_pattern(each)})" for each in order)
    could_start = r"(?<![A-Za-z])(?! )"  # saves trying every spelling at most places
    return re.compile(f"{could_start}(?:{'|'.join(groups)})"), [spelt[each] for each in order]


def terms_in(text: str, about_lines: bool) -> list[Term]:
    """In the text's own order. Where the subject is lines, their symbols take precedence."""
    return list(dict.fromkeys(term for _, term in term_places(text, about_lines)))


def term_places(text: str, about_lines: bool) -> list[tuple[range, Term]]:
    """Every occurrence of a term, with the places of its characters."""
    pattern, terms = _finder(about_lines)
    matches = pattern.finditer(text)
    return [(range(*match.span()), terms[(match.lastindex or 1) - 1]) for match in matches]
