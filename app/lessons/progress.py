"""What one student has done in one lesson: the place, the answers, and the labs as they were left.

A *sheet* holds the work on one wording of one step, in one variant and one *round*. Start again
begins a new round. All is kept in a journal, beside a saved lab for each sheet that has one.
Its entries are of these kinds, and a reader passes over any other kind or member:

    lesson   the format's version, and an id, a title and a file that the lesson has had
    sheet    its key, variant, round and step, and what was asked
    answer   a sheet's text, and whether it was locked
    round    the round that counts in a variant from now on
    place    the variant and the step on show
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from app.errors import LabError
from app.files import labfile
from app.lessons import answers_version_2
from app.lessons.asked import Asked
from app.lessons.identity import digest, identified, ids_by_wording
from app.lessons.journal import Entry, Journal
from app.lessons.model import Lesson, Step
from app.lessons.questions import LETTERS
from app.lessons.students import VERSION, Student
from app.limits import MAX_VARIANT
from app.model.lab import Lab

_JOURNAL = "answers.jsonl"
_NO_ROUND = -1  # for an answer of release 2 that may belong to another lesson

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
class _Sheet:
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


class Progress:
    """Steps are given by their place. With no `student`, nothing is read or written.

    A change counts even if it cannot be written, which raises a LabError.
    """

    def __init__(self, lesson: Lesson, student: Student | None, file: Path | None = None) -> None:
        self._lesson = lesson = lesson.as_written or lesson
        with_ids = identified(lesson)
        self._ids = [step.id for step in with_ids.steps]
        self._ids_by_wording = ids_by_wording(lesson)
        self._asked: dict[tuple[int, int], Asked] = {}
        self._labs: dict[str, Lab] = {}
        heading = {"entry": "lesson", "version": VERSION, "id": with_ids.id, "title": lesson.title}
        heading["file"] = str(file) if file and not lesson.id else ""
        self._folder = student and _folder_of(student, with_ids, file)
        self._journal = Journal(self._folder and self._folder / _JOURNAL)
        is_new = not self._journal.entries
        if heading not in self._journal.entries:
            self._journal.add(heading)
        if is_new and student and student.old_answers:
            self._convert(answers_version_2.work_in(student.old_answers, lesson), student)
        self._replay()

    def _replay(self) -> None:
        """Work out the present state from the entries."""
        self._sheets: dict[str, _Sheet] = {}
        self._rounds: dict[int, int] = {}
        self._old_labs: dict[str, str] = {}
        self.variant = 0
        self.step = 0
        for entry in self._journal.entries:
            match entry:
                case {"entry": "answer", "sheet": str(key), "text": str(text)} if (
                    key in self._sheets
                ):
                    self._sheets[key].take(Answer(text, entry.get("locked") is True))
                case {"entry": "sheet"} if sheet := _sheet_of(entry):
                    self._sheets.setdefault(sheet.key, sheet)
                case {"entry": "round", "variant": int(variant), "round": int(number)}:
                    self._rounds[variant] = number
                case {"entry": "place", "variant": int(variant), "place": int(place)}:
                    self.variant = variant if 0 <= variant <= MAX_VARIANT else 0
                    self.step = self._place_of(entry.get("step"), place)

    def _place_of(self, step_id: object, place: int) -> int:
        if step_id in self._ids:
            return self._ids.index(str(step_id))
        return place if 0 <= place < len(self._ids) else 0

    def _write(self, *entries: Entry) -> None:
        for entry in entries:
            self._journal.add(entry)
        try:
            self._journal.write()
        finally:
            self._replay()

    def refresh(self) -> None:
        """Take in what another window has written."""
        if self._journal.read_on():
            self._replay()

    def go_to(self, variant: int, step: int) -> None:
        moved = (variant, step) != (self.variant, self.step)
        self._write(*([_place_entry(variant, step, self._ids[step])] if moved else []))

    def _asked_in(self, variant: int, step: int) -> Asked:
        if (variant, step) not in self._asked:
            self._asked[variant, step] = Asked(self._lesson.steps[step], variant)
        return self._asked[variant, step]

    def _in_this_round(self, variant: int) -> list[_Sheet]:
        now = variant, self.round(variant)
        return [sheet for sheet in self._sheets.values() if (sheet.variant, sheet.round) == now]

    def _is_of(self, sheet: _Sheet, step: int) -> bool:
        """The step may have been given its id after it was answered."""
        return sheet.step in (self._ids[step], self._ids_by_wording[step])

    def _sheet(self, variant: int, step: int) -> _Sheet | None:
        """The one that counts."""
        sheets = (sheet for sheet in self._in_this_round(variant) if self._is_of(sheet, step))
        return next((s for s in sheets if self._asked_in(variant, step).matches(s.asked)), None)

    def _key_for_writing(self, variant: int, step: int) -> str:
        if sheet := self._sheet(variant, step):
            return sheet.key
        asked = self._asked_in(variant, step)
        entry = _sheet_entry(variant, self.round(variant), self._ids[step], step, asked)
        self._journal.add(entry)
        return str(entry["sheet"])

    def answer(self, variant: int, step: int) -> Answer:
        sheet = self._sheet(variant, step)
        return sheet.answer if sheet else Answer()

    def give(self, variant: int, step: int, answer: Answer) -> None:
        """It changes no answer that is locked, here or in another window."""
        self.refresh()
        if answer != self.answer(variant, step):
            self._write(_answer_entry(self._key_for_writing(variant, step), answer))

    def _lab_path(self, key: str) -> Path | None:
        return self._folder and self._folder / f"{key}{labfile.SUFFIX}"

    def lab(self, variant: int, step: int) -> Lab | None:
        """The step's Lab as the student last changed it, if they did."""
        if not (sheet := self._sheet(variant, step)):
            return None
        if sheet.key not in self._labs and (path := self._lab_path(sheet.key)):
            with suppress(LabError):
                self._labs[sheet.key] = labfile.load(path)
        return self._labs.get(sheet.key)

    def leave_lab(self, variant: int, step: int, lab: Lab) -> None:
        if lab != self.lab(variant, step):
            self._save_lab(self._key_for_writing(variant, step), lab)

    def _save_lab(self, key: str, lab: Lab) -> None:
        self._labs[key] = lab
        self._write()
        if path := self._lab_path(key):
            labfile.save(lab, path)

    def round(self, variant: int) -> int:
        return self._rounds.get(variant, 0)

    def new_round(self, variant: int) -> int:
        """The number of a round in which nothing has been done."""
        self.refresh()
        return 1 + max(self.round(variant), 0, *(sheet.round for sheet in self._sheets.values()))

    def round_set_aside(self, variant: int) -> int | None:
        """The latest before this one that has answers, going round to the last."""
        now = self.round(variant)
        sheets = (sheet for sheet in self._sheets.values() if sheet.variant == variant)
        others = {sheet.round for sheet in sheets if sheet.answer.text} - {now, _NO_ROUND}
        return max([each for each in others if each < now] or others, default=None)

    def set_round(self, variant: int, number: int) -> None:
        self._write({"entry": "round", "variant": variant, "round": number})

    def rewritten(self, variant: int, step: int) -> list[Earlier]:
        """The answers to earlier wordings of this step. One with no id is known by its place."""

        def is_of_step(sheet: _Sheet) -> bool:
            by_place = not self._lesson.steps[step].id and sheet.step not in self._ids
            return self._is_of(sheet, step) or (by_place and sheet.place == step)

        counting = self._sheet(variant, step)
        return [
            sheet.as_earlier(sheet.answer.text, REWRITTEN)
            for sheet in self._in_this_round(variant)
            if sheet is not counting and sheet.answer.text and is_of_step(sheet)
        ]

    def earlier(self, variant: int) -> list[Earlier]:
        """Every answer in this variant that does not count, the latest round first."""
        counting = [self._sheet(variant, step) for step in range(len(self._ids))]
        causes = {self.round(variant): REWRITTEN, _NO_ROUND: UNSURE}
        sheets = (sheet for sheet in self._sheets.values() if sheet.variant == variant)
        found = []
        for sheet in sorted(sheets, key=lambda each: (-each.round, each.place)):
            if sheet.answer.text and sheet not in counting:
                found.append(
                    sheet.as_earlier(sheet.answer.text, causes.get(sheet.round, SET_ASIDE))
                )
            if sheet.too_late:
                found.append(sheet.as_earlier(sheet.too_late, TOO_LATE))
        return found

    def _convert(self, work: answers_version_2.OldWork, student: Student) -> None:
        """An answer that fits two lessons counts in the one that is opened first."""
        others = (entry for _, entries in _journals_of(student) for entry in entries)
        taken = {str(each.get("origin")) for each in others if each.get("round") != _NO_ROUND}
        labs = {}
        fits = False
        for old in work.answers:
            is_taken = old.origin in taken
            if is_taken and old.step is None:
                continue
            counts = old.step is not None and not is_taken
            fits |= counts
            step = old.step or Step(id=old.origin)
            asked = Asked(step, old.variant)
            entry = _sheet_entry(old.variant, 0 if counts else _NO_ROUND, step.id, old.place, asked)
            self._journal.add({**entry, "origin": old.origin})
            self._journal.add(_answer_entry(entry["sheet"], Answer(old.text, old.locked)))
            if counts and old.lab:
                labs[entry["sheet"]] = old.lab
        if work.variant or fits:
            self._journal.add(_place_entry(work.variant, work.place if fits else 0, ""))
        for key, path in labs.items():
            with suppress(LabError):
                self._save_lab(key, labfile.load(path))


def _place_entry(variant: int, place: int, step_id: str) -> Entry:
    return {"entry": "place", "variant": variant, "step": step_id, "place": place}


def _answer_entry(key: str, answer: Answer) -> Entry:
    return {"entry": "answer", "sheet": key, "text": answer.text, "locked": answer.committed}


def _sheet_entry(variant: int, number: int, step_id: str, place: int, asked: Asked) -> Entry:
    """Two windows that begin the same sheet give it the same key."""
    return {
        "entry": "sheet",
        "sheet": digest(variant, number, step_id, asked.stored),
        "variant": variant,
        "round": number,
        "step": step_id,
        "place": place,
        "asked": asked.stored,
        "shown": asked.shown,
    }


def _sheet_of(entry: Entry) -> _Sheet | None:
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
            return _Sheet(key, variant, number, step_id, place, asked, list(map(str, shown)))
    return None


def _journals_of(student: Student) -> list[tuple[Path, list[Entry]]]:
    """Each with its folder."""
    with suppress(OSError):
        paths = sorted(student.folder.glob(f"*/{_JOURNAL}"))
        return [(path.parent, Journal(path).entries) for path in paths]
    return []


def _folder_of(student: Student, lesson: Lesson, file: Path | None) -> Path:
    """A lesson has one folder, under the first of the ids that it has had."""
    own = student.folder / digest(lesson.id)
    if os.path.isdir(own):  # noqa: PTH112 (Path.is_dir can raise)
        return own
    journals = _journals_of(student)
    by_id = (folder for folder, entries in journals if lesson.id in _all("id", entries))
    by_file = (folder for folder, entries in journals if _was_mended(lesson, file, entries))
    return next(by_id, None) or next(by_file, own)


def _was_mended(lesson: Lesson, file: Path | None, entries: list[Entry]) -> bool:
    """Whether the entries are of a similar lesson, with no id, that lay in this file."""
    steps = _all("step", entries)
    shares_a_step = any(each in steps for each in ids_by_wording(lesson))
    is_alike = shares_a_step or lesson.title in _all("title", entries)
    return is_alike and str(file) in _all("file", entries)


def _all(key: str, entries: list[Entry]) -> list[Any]:
    return [entry[key] for entry in entries if key in entry]
