"""The ids by which stored answers know a lesson and its steps, or the content in their place."""

import hashlib
import json
import secrets
from collections import Counter
from dataclasses import replace
from typing import Any

from app.lessons import markup
from app.lessons.model import Lesson

_NO_PART_OF_A_QUESTION = ("title", "explain", "formula", "try")


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:16]


def new_id() -> str:
    return secrets.token_hex(8)


def words_of(text: str) -> str:
    """A lesson's text without its markup and its line breaks."""
    return " ".join(markup.plain(markup.spans(text)).split())


def content_id(document: dict[str, Any]) -> str:
    """Of a file as it is written, so that no later release gives it another."""
    steps = [
        sorted(pair for pair in step.items() if pair[0] not in _NO_PART_OF_A_QUESTION)
        for step in document["step"]
    ]
    return digest(steps, *(document.get(key) for key in ("vary", "points", "tables")))


def ids_by_wording(lesson: Lesson) -> list[str]:
    """One for each step. A question that is asked twice is told apart by how often it came."""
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
    """With every id filled in, such that answers to the file that lacked them are still found."""
    pairs = zip(lesson.steps, ids_by_wording(lesson), strict=True)
    steps = tuple(step if step.id else replace(step, id=found) for step, found in pairs)
    return replace(lesson, steps=steps, id=lesson.id or lesson.content_id or new_id())
