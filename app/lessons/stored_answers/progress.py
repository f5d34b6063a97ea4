"""What one student has done in one lesson: the place, the answers, and the labs as they were left.

`sheets.py` says what sheets and rounds are, and how they are stored.
"""

from contextlib import suppress
from pathlib import Path

from app.errors import LabError
from app.files import labfile
from app.lessons.asked import Asked
from app.lessons.identity import identified, ids_by_wording
from app.lessons.model import Lesson
from app.lessons.stored_answers import answers_version_2
from app.lessons.stored_answers.answer_folders import JOURNAL_NAME, folder_of
from app.lessons.stored_answers.journal import Entry, Journal
from app.lessons.stored_answers.sheets import (
    NO_ROUND,
    REWRITTEN,
    SET_ASIDE,
    TOO_LATE,
    UNSURE,
    Answer,
    Earlier,
    Sheet,
    answer_entry,
    answer_of,
    place_entry,
    sheet_entry,
    sheet_of,
)
from app.lessons.stored_answers.students import VERSION, Student
from app.limits import MAX_VARIANT
from app.model.lab import Lab


class Progress:
    """Steps are given by their place. With no `student`, nothing is read or written.

    A change counts even if it cannot be written, which raises a LabError.
    """

    def __init__(self, lesson: Lesson, student: Student | None, file: Path | None = None) -> None:
        lesson = lesson.as_written or lesson
        self._lesson = lesson
        with_ids = identified(lesson)
        self._ids = [step.id for step in with_ids.steps]
        self._ids_by_wording = ids_by_wording(lesson)
        self._asked: dict[tuple[int, int], Asked] = {}
        self._labs: dict[str, Lab] = {}
        heading = {"entry": "lesson", "version": VERSION, "id": with_ids.id, "title": lesson.title}
        heading["file"] = str(file) if file and not lesson.id else ""
        self._folder = student and folder_of(student, with_ids, file)
        self._journal = Journal(self._folder and self._folder / JOURNAL_NAME)
        is_new = not self._journal.entries
        if heading not in self._journal.entries:
            self._journal.add(heading)
        if is_new and student:
            self._begin_with(*answers_version_2.converted(lesson, student))
        self._replay()

    def _replay(self) -> None:
        """Work out the present state from the entries."""
        self._sheets: dict[str, Sheet] = {}
        self._rounds: dict[int, int] = {}
        self.variant = 0
        self.step = 0
        for entry in self._journal.entries:
            match entry:
                case {"entry": "answer", "sheet": str(key), "text": str()} if key in self._sheets:
                    self._sheets[key].take(answer_of(entry))
                case {"entry": "sheet"} if sheet := sheet_of(entry):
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
        entries = [place_entry(variant, step, self._ids[step])] if moved else []
        self._write(*entries)

    def _asked_in(self, variant: int, step: int) -> Asked:
        if (variant, step) not in self._asked:
            self._asked[variant, step] = Asked(self._lesson.steps[step], variant)
        return self._asked[variant, step]

    def _in_this_round(self, variant: int) -> list[Sheet]:
        now = variant, self.round(variant)
        return [sheet for sheet in self._sheets.values() if (sheet.variant, sheet.round) == now]

    def _is_of(self, sheet: Sheet, step: int) -> bool:
        """The step may have been given its id after it was answered."""
        return sheet.step in (self._ids[step], self._ids_by_wording[step])

    def _sheet(self, variant: int, step: int) -> Sheet | None:
        """The sheet whose answer counts: it is of this round, and of the question as it is now."""
        sheets = (sheet for sheet in self._in_this_round(variant) if self._is_of(sheet, step))
        return next((s for s in sheets if self._asked_in(variant, step).matches(s.asked)), None)

    def _key_for_writing(self, variant: int, step: int) -> str:
        if sheet := self._sheet(variant, step):
            return sheet.key
        asked = self._asked_in(variant, step)
        entry = sheet_entry(variant, self.round(variant), self._ids[step], step, asked)
        self._journal.add(entry)
        return str(entry["sheet"])

    def answer(self, variant: int, step: int) -> Answer:
        sheet = self._sheet(variant, step)
        return sheet.answer if sheet else Answer()

    def give(self, variant: int, step: int, answer: Answer) -> None:
        """It changes no first try and no text that is locked, here or in another window."""
        self.refresh()
        before = self.answer(variant, step)
        if answer.is_checked and not before.is_checked:
            answer = answer._replace(seen=self.was_seen(variant, step))
        if answer != before:
            self._write(answer_entry(self._key_for_writing(variant, step), answer))

    def was_seen(self, variant: int, step: int) -> bool:
        """Whether this question was checked in another round, before it was in this one."""
        if (answer := self.answer(variant, step)).is_checked:
            return answer.seen
        return any(
            self._is_of(sheet, step) and self._asked_in(variant, step).matches(sheet.asked)
            for sheet in self._sheets.values()
            if sheet.variant == variant and sheet.round != NO_ROUND and sheet.answer.is_checked
        )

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
        """The latest earlier round that has answers. If there is none, the latest later one."""
        now = self.round(variant)
        sheets = (sheet for sheet in self._sheets.values() if sheet.variant == variant)
        others = {sheet.round for sheet in sheets if sheet.answer.counted} - {now, NO_ROUND}
        return max([each for each in others if each < now] or others, default=None)

    def set_round(self, variant: int, number: int) -> None:
        self._write({"entry": "round", "variant": variant, "round": number})

    def rewritten(self, variant: int, step: int) -> list[Earlier]:
        """The answers to earlier wordings of this step. One with no id is known by its place."""

        def is_of_step(sheet: Sheet) -> bool:
            by_place = not self._lesson.steps[step].id and sheet.step not in self._ids
            return self._is_of(sheet, step) or (by_place and sheet.place == step)

        counting = self._sheet(variant, step)
        return [
            sheet.as_earlier(sheet.answer.counted, REWRITTEN)
            for sheet in self._in_this_round(variant)
            if sheet is not counting and sheet.answer.counted and is_of_step(sheet)
        ]

    def earlier(self, variant: int) -> list[Earlier]:
        """Every answer in this variant that does not count, the latest round first."""
        counting = [self._sheet(variant, step) for step in range(len(self._ids))]
        causes = {self.round(variant): REWRITTEN, NO_ROUND: UNSURE}
        sheets = (sheet for sheet in self._sheets.values() if sheet.variant == variant)
        found = []
        for sheet in sorted(sheets, key=lambda each: (-each.round, each.place)):
            if sheet.answer.counted and sheet not in counting:
                cause = causes.get(sheet.round, SET_ASIDE)
                tries = dict.fromkeys(filter(None, (sheet.answer.first, sheet.answer.text)))
                found += [sheet.as_earlier(text, cause) for text in tries]
            if sheet.too_late:
                found.append(sheet.as_earlier(sheet.too_late, TOO_LATE))
        return found

    def _begin_with(self, entries: list[Entry], labs: dict[str, Path]) -> None:
        """Fill a new journal. `labs` has the file of each sheet's lab."""
        for entry in entries:
            self._journal.add(entry)
        for key, path in labs.items():
            with suppress(LabError):
                self._save_lab(key, labfile.load(path))
