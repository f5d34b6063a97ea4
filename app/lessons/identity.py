"""The ids that tie stored answers to a lesson and its steps.

A file need not give them. They are then computed from its content.
"""

import hashlib
import json
import secrets
from collections import Counter
from dataclasses import replace
from typing import Any

from app.lessons.model import Lesson
from app.lessons.text import markup

_NO_PART_OF_A_QUESTION = (
    *("title", "explain", "formula", "try"),
    *("hint", "hints", "model_answer", "read_more", "points"),
)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:16]


def new_id() -> str:
    return secrets.token_hex(8)


def words_of(text: str) -> str:
    """A lesson's text without its markup and its line breaks."""
    return " ".join(markup.plain(markup.spans(text)).split())


def content_id(document: dict[str, Any]) -> str:
    """An id from the file as it is written, before any conversion, so that it never changes."""
    steps = [
        sorted(pair for pair in step.items() if pair[0] not in _NO_PART_OF_A_QUESTION)
        for step in document["step"]
    ]
    return digest(steps, *(document.get(key) for key in ("vary", "points", "tables")))


def ids_by_wording(lesson: Lesson) -> list[str]:
    """An id for each step, from its question and the number of times that this was asked before."""
    seen: Counter[str] = Counter()
    given = {step.id: step for step in lesson.steps}
    ids = []
    for step in lesson.steps:
        wording = digest(*map(words_of, (step.ask, *step.choices)))
        while given.get(found := digest(wording, seen[wording]), step) is not step:
            seen[wording] += 1  # another step has been given this id
        seen[wording] += 1
        ids.append(found)
    return ids


def identified(lesson: Lesson) -> Lesson:
    """The lesson with every missing id filled in. Answers that are stored are still found."""
    pairs = zip(lesson.steps, ids_by_wording(lesson), strict=True)
    steps = tuple(step if step.id else replace(step, id=found) for step, found in pairs)
    return replace(lesson, steps=steps, id=lesson.id or lesson.content_id or new_id())
