"""The two files in which the marking of one homework is kept.

decisions.json has what the lecturer did by hand. It is small, and is written at every change.
hand-ins.json has the hand-ins, the files with problems, and verdicts that can be computed again.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from app import __version__, disk
from app.errors import LabError
from app.homework import hand_in
from app.homework.marking.class_rows import HandMark
from app.homework.marking.class_verdicts import AnswerToMark, Verdicts
from app.homework.marking.collecting import Problem, Received
from app.lessons import Lesson
from app.lessons.answer_marking import Verdict
from app.lessons.files import saving
from app.lessons.fingerprints import fingerprints_of
from app.lessons.identity import digest

VERSION = 1
_DECISIONS = "decisions.json"
_HAND_INS = "hand-ins.json"
_MOST_BYTES = 2_000_000_000
_OF_PROBLEM = ("path", "cause", "name", "number")


class ChosenHandIn(NamedTuple):
    """Which of a student's hand-ins counts. Each is known by its digest."""

    chosen: str
    among: list[str]


@dataclass(frozen=True)
class Decisions:
    # By the student's key and the step's place, and then by the digest of the answer.
    marks: dict[tuple[str, int], dict[str, HandMark]] = field(default_factory=dict)
    choices: dict[str, ChosenHandIn] = field(default_factory=dict)


@dataclass(frozen=True)
class Gathered:
    received: tuple[Received, ...] = ()
    problems: dict[Problem, str] = field(default_factory=dict)  # each with its folder or zip
    verdicts: Verdicts = field(default_factory=dict)
    source: str = ""  # the folder or zip that was read last


def _user_data() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")


def folder_for(lesson: Lesson) -> Path:
    """It depends on the questions, and not on their answers or on where any file lies."""
    usual = _user_data() / "perceptron-lab" / "perceptron-lab" / "marking"  # beside the window's
    home = Path(os.environ.get("PERCEPTRON_LAB_MARKING") or usual)
    return home / fingerprints_of(lesson).lesson


def put_aside(folder: Path) -> Path:
    """Rename a saved marking, so that a new one can begin. Gives its new name."""
    aside = folder.with_name(f"{folder.name} until {datetime.now():%Y-%m-%d %H.%M.%S.%f}")
    if folder.exists():
        with disk.writing_to(aside):
            folder.rename(aside)
    return aside


def _write(path: Path, document: dict[str, Any]) -> None:
    with disk.writing_to(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    disk.write_bytes(path, json.dumps({"version": VERSION, **document}).encode())


@contextmanager
def _reading(path: Path) -> Iterator[dict[str, Any]]:
    content = disk.read_bytes(path, _MOST_BYTES)
    try:
        document = json.loads(content)
        if document["version"] > VERSION:
            raise LabError(f"A newer Perceptron Lab saved the marking in {path}. Update this one.")
        yield document
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise LabError(
            f"The saved marking in {path} is damaged. "
            "Restore that file, or move it away to go on without it."
        ) from None


def write_decisions(folder: Path, decisions: Decisions) -> None:
    marks = [
        {"student": key, "step": place + 1, "answer": answer, **mark._asdict()}
        for (key, place), by_answer in decisions.marks.items()
        for answer, mark in by_answer.items()
    ]
    choices = {key: choice._asdict() for key, choice in decisions.choices.items()}
    _write(folder / _DECISIONS, {"marks": marks, "choices": choices})


def read_decisions(folder: Path) -> Decisions:
    decisions = Decisions()
    if not (folder / _DECISIONS).exists():
        return decisions
    with _reading(folder / _DECISIONS) as document:
        for each in document["marks"]:
            by_answer = decisions.marks.setdefault((each["student"], each["step"] - 1), {})
            by_answer[each["answer"]] = HandMark(float(each["points"]), float(each["out_of"]))
        for key, each in document["choices"].items():
            decisions.choices[key] = ChosenHandIn(each["chosen"], list(each["among"]))
    return decisions


def _computed_with(lesson: Lesson) -> str:
    """Saved verdicts hold only for this very lesson, and for this release."""
    return digest(__version__, saving.dumps(lesson).decode())


def write_gathered(folder: Path, gathered: Gathered, lesson: Lesson) -> None:
    """A verdict that failed is left out, so that it is tried again."""
    document = {
        "title": lesson.title,
        "source": gathered.source,
        "hand_ins": [
            {"path": each.path, "data": json.loads(hand_in.dumps(each.hand_in))}
            for each in gathered.received
        ],
        "problems": [
            {"source": source, **{name: getattr(each, name) for name in _OF_PROBLEM}}
            for each, source in gathered.problems.items()
        ],
        "computed_with": _computed_with(lesson),
        "verdicts": [
            [*answer, asdict(verdict)]
            for answer, verdict in gathered.verdicts.items()
            if not verdict.failure
        ],
    }
    _write(folder / _HAND_INS, document)


def read_gathered(folder: Path, lesson: Lesson) -> Gathered:
    if not (folder / _HAND_INS).exists():
        return Gathered()
    with _reading(folder / _HAND_INS) as document:
        received = tuple(
            Received(each["path"], hand_in.loads(json.dumps(each["data"])))
            for each in document["hand_ins"]
        )
        problems = {
            Problem(**{name: each[name] for name in _OF_PROBLEM}): each["source"]
            for each in document["problems"]
        }
        saved = document["verdicts"] if document["computed_with"] == _computed_with(lesson) else []
        verdicts = {AnswerToMark(*answer): Verdict(**verdict) for *answer, verdict in saved}
        return Gathered(received, problems, verdicts, document["source"])
