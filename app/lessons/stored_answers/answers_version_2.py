"""The answers that release 2 stored, which are read and never changed.

It had a folder for each title of a lesson, and a key for each variant and wording of a step. Its
own lessons may have been rewritten since, so their questions are kept in `resources/lessons-2`.
"""

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from app import RESOURCES, disk
from app.errors import LabError
from app.files import labfile
from app.lessons.asked import Asked
from app.lessons.files import loading, toml_file
from app.lessons.identity import digest, identified
from app.lessons.model import Lesson, Step
from app.lessons.stored_answers.answer_folders import journals_of
from app.lessons.stored_answers.journal import Entry
from app.lessons.stored_answers.sheets import (
    NO_ROUND,
    Answer,
    answer_entry,
    place_entry,
    sheet_entry,
)
from app.lessons.stored_answers.students import FIRST_FOLDER, Student
from app.limits import MAX_VARIANT

_ANSWERS = "answers.json"
_KEY = re.compile(r"([0-9]{1,4})-([0-9a-f]{16})")
# Built-in steps that ask what they did, but in other words, or of marks that now look different.
_REWORDED = {
    ("perceptron-lab/training-and-test", "a-learning-curve"),
    ("perceptron-lab/asking-questions", "asking-against-chance"),
    ("perceptron-lab/handwriting", "how-many-digits-does-it-take"),
    ("perceptron-lab/overlap", "a-ring-of-possible-students"),
    ("perceptron-lab/overlap", "how-alike-are-two-students"),
    ("perceptron-lab/overlap", "where-q-comes-from"),
    ("perceptron-lab/gibbs-and-bayes", "the-vote-of-the-whole-arc"),
    ("perceptron-lab/noise", "very-high-noise"),
    ("perceptron-lab/online", "choose-the-next-input"),
    ("perceptron-lab/possible-but-hard", "what-hard-claims"),
}


class OldAnswer(NamedTuple):
    origin: str  # its folder and key
    variant: int
    place: int
    step: Step | None  # as written, with its id; None if no step has that wording now
    text: str
    locked: bool
    lab: Path | None


class OldWork(NamedTuple):
    answers: list[OldAnswer]
    variant: int = 0
    place: int = 0


def exist(student: Student) -> bool:
    home = _home_of(student)
    with suppress(OSError):
        return home is not None and any(home.glob(f"*/{_ANSWERS}"))
    return False


def converted(lesson: Lesson, student: Student) -> tuple[list[Entry], dict[str, Path]]:
    """The entries with which the student's journal begins, and the file of each sheet's lab."""
    home = _home_of(student)
    if home is None:
        return [], {}
    stored = [entry for _, entries in journals_of(student) for entry in entries]
    return _entries_and_labs(_work_in(home, lesson), stored)


def _home_of(student: Student) -> Path | None:
    """Where the answers lie. Release 2 knew no students, so they all belong to the first one."""
    return student.folder.parents[1] if student.folder.name == FIRST_FOLDER else None


def _work_in(home: Path, lesson: Lesson) -> OldWork:
    """What was stored under this lesson's title. Another lesson may have had the same."""
    reworded = {step.id: step.ask for step in lesson.steps if (lesson.id, step.id) in _REWORDED}
    lesson = identified(_as_release_2_had(lesson))
    folder = home / digest(lesson.title)
    stored = _read(folder / _ANSWERS)
    wordings = [(step.title, step.ask, step.choices) for step in lesson.steps]
    places = {digest(each, wordings[:n].count(each)): n for n, each in enumerate(wordings)}
    steps = [replace(step, ask=reworded.get(step.id, step.ask)) for step in lesson.steps]
    labs = {path.stem: path for path in folder.glob(f"*{labfile.SUFFIX}")} if stored else {}
    answers = []
    for key in dict.fromkeys((*stored, *labs)):
        match _KEY.fullmatch(key), stored.get(key, ["", False]):
            case re.Match() as parts, [str(text), bool(locked)] if text or locked or key in labs:
                place = places.get(parts[2], -1)
                step = steps[place] if place >= 0 else None
                origin = f"{folder.name}/{key}"
                answers.append(
                    OldAnswer(origin, int(parts[1]), place, step, text, locked, labs.get(key))
                )
    variant = _number(stored.get("variant"), MAX_VARIANT + 1)
    return OldWork(answers, variant, _number(stored.get("step"), len(lesson.steps)))


def _entries_and_labs(work: OldWork, stored: list[Entry]) -> tuple[list[Entry], dict[str, Path]]:
    """An answer that fits two lessons counts in the one that is opened first.

    `stored` has the entries of the student's other lessons.
    """
    taken = {str(entry.get("origin")) for entry in stored if entry.get("round") != NO_ROUND}
    entries: list[Entry] = []
    labs: dict[str, Path] = {}
    any_counts = False
    for old in work.answers:
        is_taken = old.origin in taken
        if is_taken and old.step is None:
            continue
        counts = old.step is not None and not is_taken
        any_counts |= counts
        step = old.step or Step(id=old.origin)
        asked = Asked(step, old.variant)
        sheet = sheet_entry(old.variant, 0 if counts else NO_ROUND, step.id, old.place, asked)
        entries.append({**sheet, "origin": old.origin})
        entries.append(answer_entry(sheet["sheet"], Answer(old.text, old.locked)))
        if counts and old.lab:
            labs[sheet["sheet"]] = old.lab
    if work.variant or any_counts:
        entries.append(place_entry(work.variant, work.place if any_counts else 0, ""))
    return entries, labs


def _number(value: Any, count: int) -> int:
    """The value if it is a whole number below `count`, and otherwise 0."""
    return value if type(value) is int and 0 <= value < count else 0


def _read(path: Path) -> dict[str, Any]:
    """A file that is missing or damaged counts as empty."""
    with suppress(LabError, ValueError, RecursionError):
        if isinstance(stored := json.loads(disk.read_bytes(path)), dict):
            return stored
    return {}


def _as_release_2_had(lesson: Lesson) -> Lesson:
    """A built-in lesson as it was then, with today's ids. Any other is taken to be unchanged."""
    name = re.fullmatch(r"perceptron-lab/([\w-]+)", lesson.id)
    path = name and RESOURCES / "lessons-2" / f"{name[1]}.toml"
    if not path or not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return lesson
    old = loading.load(path)
    pairs = zip(old.steps, toml_file.read(path)["step_ids"], strict=True)
    return replace(old, steps=tuple(replace(step, id=step_id) for step, step_id in pairs))
