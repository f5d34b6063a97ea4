"""The students who have signed in on this account, and the record that is kept of each."""

import json
import time
from contextlib import suppress
from pathlib import Path

from app import disk
from app.errors import LabError
from app.lessons.identity import digest
from app.lessons.stored_answers import answers_version_2
from app.lessons.stored_answers.students import (
    FIRST_FOLDER,
    VERSION,
    Student,
    checked_name,
    compared_name,
    is_same_name,
)

_RECORD = "student.json"
_LEAST_LETTERS = 3


class Students:
    def __init__(self, home: Path, old_name: str = "") -> None:
        """`old_name` is given to the first student, if their answers came without a record."""
        self._folder = home / "students"
        self._old_name = old_name

    def known(self) -> list[Student]:
        """All students, beginning with the one who signed in last."""
        found = []
        with suppress(OSError):
            found = [_read_record(each) for each in self._folder.iterdir() if each.is_dir()]
        first = Student(self._old_name, self._folder / FIRST_FOLDER)
        students = [student for _, student in sorted(found, reverse=True)]
        if all(each.folder != first.folder for each in students) and answers_version_2.exist(first):
            students.append(first)
        return [each for each in students if each.name or each.folder == first.folder]

    def suggested(self, typed: str) -> list[Student]:
        """The students to offer: those whose names have the typed letters, or else the last one."""
        known = self.known() or [Student("", self._folder / FIRST_FOLDER)]
        if len(part := compared_name(typed)) >= _LEAST_LETTERS:
            return [each for each in known if part in compared_name(each.name)][:2]
        return [known[0], *(each for each in known[1:] if not each.name)]

    def named(self, text: str) -> Student:
        """The student of this name, in whatever case it is typed, or a new one."""
        if not (name := checked_name(text)):
            raise LabError("Type your name first.")
        new = Student(name, self._folder / digest(compared_name(name)))
        return next((each for each in self.known() if is_same_name(each.name, name)), new)

    def remember(self, student: Student) -> None:
        """Store the student's name, and that they are the last to have signed in."""
        with disk.writing_to(student.folder):
            student.folder.mkdir(parents=True, exist_ok=True)
        record = {"version": VERSION, "name": student.name, "came": time.time()}
        disk.write_bytes(student.folder / _RECORD, json.dumps(record).encode())


def _read_record(folder: Path) -> tuple[float, Student]:
    """When the student last came, and who it is. Typing the name mends a damaged record."""
    with suppress(LabError, ValueError, RecursionError):
        match json.loads(disk.read_bytes(folder / _RECORD)):
            case {"name": str(name), "came": float(came)}:
                return came, Student(name, folder)
    return 0.0, Student("", folder)
