"""Which of a student's folders holds the answers to a lesson."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from app.lessons.identity import digest, ids_by_wording
from app.lessons.model import Lesson
from app.lessons.stored_answers.journal import Entry, Journal
from app.lessons.stored_answers.students import Student

JOURNAL_NAME = "answers.jsonl"


def journals_of(student: Student) -> list[tuple[Path, list[Entry]]]:
    """The folder and the entries of each lesson that the student has opened."""
    with suppress(OSError):
        paths = sorted(student.folder.glob(f"*/{JOURNAL_NAME}"))
        return [(path.parent, Journal(path).entries) for path in paths]
    return []


def folder_of(student: Student, lesson: Lesson, file: Path | None) -> Path:
    """A lesson has one folder, under the first of the ids that it has had."""
    own = student.folder / digest(lesson.id)
    if os.path.isdir(own):  # noqa: PTH112 (Path.is_dir can raise)
        return own
    journals = journals_of(student)
    by_id = (folder for folder, entries in journals if lesson.id in _values_of("id", entries))
    by_file = (folder for folder, entries in journals if _was_mended(lesson, file, entries))
    return next(by_id, None) or next(by_file, own)


def _was_mended(lesson: Lesson, file: Path | None, entries: list[Entry]) -> bool:
    """Whether the entries are of a similar lesson, with no id, that lay in this file."""
    steps = _values_of("step", entries)
    shares_a_step = any(each in steps for each in ids_by_wording(lesson))
    is_alike = shares_a_step or lesson.title in _values_of("title", entries)
    return is_alike and str(file) in _values_of("file", entries)


def _values_of(key: str, entries: list[Entry]) -> list[Any]:
    return [entry[key] for entry in entries if key in entry]
