"""A student's answers, as sheets and as the entries of a journal.

A *sheet* holds the work on one wording of one step, in one variant and one *round*. Start again
begins a new round. All is kept in a journal, beside a saved lab for each sheet that has one.
Its entries are of these kinds, and a reader passes over any other kind or member:

    lesson   the format's version, and an id, a title and a file that the lesson has had
    sheet    its key, variant, round and step, and what was asked
    answer   a sheet's text, and whether it was locked
    round    the round that counts in a variant from now on
    place    the variant and the step on show
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.lessons.asked import Asked
from app.lessons.identity import digest
from app.lessons.journal import Entry
from app.lessons.questions import LETTERS

NO_ROUND = -1  # for an answer of release 2 that may belong to another lesson

REWRITTEN = "The question has changed since."
SET_ASIDE = "Start again set it aside."
TOO_LATE = "Another window had already locked an answer."
UNSURE = "Release 2 kept it under this title, perhaps for another lesson or wording."


class Answer(NamedTuple):
    text: str = ""
    committed: bool = False  # at Reveal, after which it cannot be changed


class Earlier(NamedTuple):
    """An answer that is kept, but does not count. All three are plain text."""

    question: str
    answer: str
    cause: str


@dataclass
class Sheet:
    key: str
    variant: int
    round: int
    step: str  # its id
    place: int
    asked: dict[str, Any]
    shown: list[str]  # the question, and its choices
    answer: Answer = field(default_factory=Answer)
    too_late: str = ""  # what was typed in one window after another had locked the answer

    def take(self, answer: Answer) -> None:
        """The first answer that was locked stays."""
        if not self.answer.committed:
            self.answer = answer
        elif answer.text and answer.text != self.answer.text:
            self.too_late = answer.text

    def as_earlier(self, text: str, cause: str) -> Earlier:
        question, *choices = self.shown or ["(The question was not stored.)"]
        lettered = enumerate(zip(LETTERS, choices, strict=False), 1)
        named = {str(number): f"{letter}. {choice}" for number, (letter, choice) in lettered}
        unit = "%" if self.asked.get("kind") == "per cent" and "%" not in text else ""
        return Earlier(question, named.get(text, text) + unit, cause)


def place_entry(variant: int, place: int, step_id: str) -> Entry:
    return {"entry": "place", "variant": variant, "step": step_id, "place": place}


def answer_entry(key: str, answer: Answer) -> Entry:
    return {"entry": "answer", "sheet": key, "text": answer.text, "locked": answer.committed}


def sheet_entry(variant: int, round_number: int, step_id: str, place: int, asked: Asked) -> Entry:
    """Two windows that begin the same sheet give it the same key."""
    return {
        "entry": "sheet",
        "sheet": digest(variant, round_number, step_id, asked.stored),
        "variant": variant,
        "round": round_number,
        "step": step_id,
        "place": place,
        "asked": asked.stored,
        "shown": asked.shown,
    }


def sheet_of(entry: Entry) -> Sheet | None:
    match entry:
        case {
            "sheet": str(key),
            "variant": int(variant),
            "round": int(number),
            "step": str(step_id),
            "place": int(place),
            "asked": dict(asked),
            "shown": list(shown),
        } if key.isalnum():
            return Sheet(key, variant, number, step_id, place, asked, list(map(str, shown)))
    return None
