"""The glossary's order and search."""

import pytest

from app.plotting.terms import glossary, search, terms_in


def test_the_words_come_first_in_the_order_of_the_alphabet():
    names = [term.name.casefold() for term in glossary()]
    words = names[: names.index("a, b")]
    assert words == sorted(words)
    assert {"adatron", "student", "xor"} < set(words)


def test_a_spelling_has_one_definition_in_each_section():
    spelt = [(term.section, each) for term in glossary() for each in term.name.split(", ")]
    assert len(spelt) == len(set(spelt))


@pytest.mark.parametrize(("word", "symbol"), [("noise", "λ"), ("weights", "w"), ("ability", "g")])
def test_a_word_shares_its_definition_with_its_symbol(word, symbol):
    assert terms_in(word, about_lines=False) == terms_in(symbol, about_lines=True) != []


def test_a_search_finds_names_before_meanings():
    found = [term.name for term in search("  MARGIN ")]
    assert found[:3] == ["Margin", "Maximum margin", "Novikoff's bound"]
    assert search("") == glossary()
    assert search("<b>(") == []
