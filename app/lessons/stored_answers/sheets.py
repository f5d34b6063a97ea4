"""A student's answers, as sheets and as the entries of a journal.

A *sheet* holds the work on one wording of one step, in one variant and one *round*. Start again
begins a new round. All is kept in a journal, beside a saved lab for each sheet that has one.
Its entries are of these kinds, and a reader passes over any other kind or member:

    lesson   the format's version, and an id, a title and a file that the lesson has had
    sheet    its key, variant, round and step, and what was asked
    answer   a sheet's text, whether it was locked, a wrong first try, and the verdict
    round    the round that counts in a variant from now on
    place    the variant and the step on show
"""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from app.lessons.asked import Asked
from app.lessons.identity import digest
from app.lessons.responses.questions import LETTERS
from app.lessons.stored_answers.journal import Entry

NO_ROUND = -1  # for an answer of release 2 that may belong to another lesson

REWRITTEN = "The question has changed since."
SET_ASIDE = "Start again set it aside."
TOO_LATE = "Another window had already locked an answer."
UNSURE = "Release 2 kept it under this title, perhaps for another lesson or wording."


class Outcome(Enum):
    """How a question went, in the words of the last page."""

    OPEN = "Not answered"
    UNMARKED = "Not marked"
    RIGHT = "Right"
    SECOND_TRY = "Right at the second try"
    WRONG = "Not right"
    # Homework has no verdicts.
    TO_ANSWER = "Open"
    ANSWERED = "Answered"


class Answer(NamedTuple):
    text: str = ""  # of the latest try
    committed: bool = False  # it is final, and the right answer may be shown
    first: str = ""  # the first try, if that was wrong and a second was offered
    correct: bool | None = None  # the verdict on a committed text; on words, the student's own
    seen: bool = False  # the question had been checked before, in another round

    @property
    def counted(self) -> str:
        """The text of the first try, which is the one that counts."""
        return self.first or self.text

    @property
    def is_checked(self) -> bool:
        return self.committed or bool(self.first)

    @property
    def result(self) -> Outcome:
        if not self.committed:
            return Outcome.OPEN
        if self.correct:
            return Outcome.RIGHT if self.text == self.counted else Outcome.SECOND_TRY
        return Outcome.UNMARKED if self.correct is None and not self.first else Outcome.WRONG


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
        """A first try stays, and so does the first answer that was locked, but for its verdict."""
        before = self.answer
        if not before.committed:
            first = before.first or answer.first
            self.answer = answer._replace(first=first, seen=before.seen or answer.seen)
        elif answer.text == before.text and answer.correct is not None:
            self.answer = before._replace(correct=answer.correct)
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
    return {
        "entry": "answer",
        "sheet": key,
        "text": answer.text,
        "locked": answer.committed,
        "first": answer.first,
        "correct": answer.correct,
        "seen": answer.seen,
    }


def answer_of(entry: Entry) -> Answer:
    first = entry.get("first")
    correct = entry.get("correct")
    return Answer(
        text=entry["text"],
        committed=entry.get("locked") is True,
        first=first if isinstance(first, str) else "",
        correct=correct if isinstance(correct, bool) else None,
        seen=entry.get("seen") is True,
    )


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
