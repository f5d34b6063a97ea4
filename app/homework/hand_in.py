"""What a student hands in, as a value and as the JSON file that is attached to the PDF.

The file comes from another person. It holds no mark and no variant, and any member that is not
named here is passed over.
"""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from app.errors import LabError
from app.lessons.stored_answers.students import checked_name
from app.limits import MAX_ANSWER_TEXT, MAX_LESSON_STEPS, MAX_STUDENT_NAME
from app.words import printable

VERSION = 1
ATTACHMENT_NAME = "hand-in.json"

# A PDF's title begins with its kind, which tells the two apart even where no data is attached.
HAND_IN_KIND = "Hand-in"
PRACTICE_KIND = "My answers"

_FORMAT = "perceptron-lab hand-in"
_LONGEST_LABEL = 5_000  # an id, a title or a fingerprint


@dataclass(frozen=True)
class HandIn:
    lesson_id: str
    title: str
    fingerprint: str  # of all the questions
    step_fingerprints: tuple[str, ...]
    name: str
    number: str  # as it was typed
    time: datetime  # by the student's own clock, with its time zone
    answers: tuple[str, ...]  # a text for each step, which is empty where there is no answer

    @property
    def written_time(self) -> str:
        """As the student's clock showed it. The seconds tell two quick hand-ins apart."""
        return f"{self.time:%Y-%m-%d %H:%M:%S}"


def dumps(hand_in: HandIn) -> str:
    steps = zip(hand_in.step_fingerprints, hand_in.answers, strict=True)
    document = {
        "format": _FORMAT,
        "version": VERSION,
        "lesson": hand_in.lesson_id,
        "title": hand_in.title,
        "fingerprint": hand_in.fingerprint,
        "name": hand_in.name,
        "number": hand_in.number,
        "time": hand_in.time.isoformat(),
        "steps": [{"fingerprint": fingerprint, "answer": text} for fingerprint, text in steps],
    }
    return json.dumps(document, indent=1)


def loads(content: bytes | str) -> HandIn:
    """Anything but a whole hand-in raises a LabError."""
    document = _document_in(content)
    steps = document.get("steps")
    if not isinstance(steps, list) or not 1 <= len(steps) <= MAX_LESSON_STEPS:
        raise _damaged(f"it must list from 1 to {MAX_LESSON_STEPS} steps")
    number = " ".join(printable(_text(document, "number", MAX_STUDENT_NAME)).split())
    if not number:
        raise _damaged("it has no student number")
    return HandIn(
        lesson_id=_text(document, "lesson"),
        title=printable(_text(document, "title")),
        fingerprint=_text(document, "fingerprint"),
        step_fingerprints=tuple(_text(step, "fingerprint") for step in steps),
        name=checked_name(_text(document, "name", MAX_STUDENT_NAME)),
        number=number,
        time=_time(_text(document, "time")),
        answers=tuple(_text(step, "answer", MAX_ANSWER_TEXT) for step in steps),
    )


def _damaged(cause: str) -> LabError:
    return LabError(f"The data in this hand-in is damaged: {cause}.")


def _document_in(content: bytes | str) -> dict[str, Any]:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise _damaged("it is not valid JSON") from None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise _damaged("it does not say that it is a hand-in")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _damaged("it has no version")
    if version > VERSION:
        raise LabError("This hand-in was written by a newer release. Update the lab to read it.")
    return document


def _text(table: object, key: str, longest: int = _LONGEST_LABEL) -> str:
    text = table.get(key) if isinstance(table, dict) else None
    if not isinstance(text, str):
        raise _damaged(f"its {key} is missing, or is not a text")
    if len(text) > longest:
        raise _damaged(f"its {key} has over {longest:,} characters")
    return text.encode(errors="replace").decode()  # JSON can hold half a character


def _time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
        if time.tzinfo is not None and 1970 < time.astimezone(UTC).year < 3000:
            return time
    except (ValueError, OverflowError):
        pass
    raise _damaged("its time cannot be read")
