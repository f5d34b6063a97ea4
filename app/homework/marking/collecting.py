"""Read a class's files one at a time, each into a hand-in for this lesson or into a problem."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from app.errors import LabError
from app.homework.hand_in import HandIn, dumps, loads
from app.homework.marking.submitted_files import (
    SubmittedFile,
    files_in_zip,
    is_zip,
    submitted_files,
)
from app.lessons.fingerprints import fingerprints_of
from app.lessons.model import Lesson
from app.limits import (
    MAX_FILE_BYTES,
    MAX_FILES_IN_STUDENTS_ZIP,
    MAX_SUBMITTED_BYTES,
    MAX_SUBMITTED_FILES,
)
from app.words import counted, shortened, with_and


@dataclass(frozen=True)
class Received:
    """A hand-in for this lesson, in its present wording."""

    path: str  # within the folder or zip; it is to show, and never to open
    hand_in: HandIn


@dataclass(frozen=True)
class Problem:
    """A file that cannot be marked. The student is named where the file says who it is."""

    path: str
    cause: str
    name: str = ""
    number: str = ""
    hand_in: HandIn | None = None  # only if it is for another wording of this lesson


Record = Received | Problem


class Collection:
    """The files of a folder or a zip, or a single file. Making one only lists and counts them."""

    def __init__(self, source: Path, lesson: Lesson) -> None:
        self._source = source
        self._fingerprints = fingerprints_of(lesson)
        self._steps = tuple(self._fingerprints.steps.values())
        steps = zip(lesson.steps, self._steps, strict=True)
        self._questions = {fingerprint for step, fingerprint in steps if step.ask}
        self._count = self._count_within_limits()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[list[Record]]:
        """One list for each file, since a zip can hold several. Identical copies are left out."""
        seen: set[bytes] = set()
        for file in self._files():
            records = self._records(file, in_students_zip=False)
            yield [record for record in records if _is_new(record, seen)]

    def _files(self) -> Iterator[SubmittedFile]:
        try:
            yield from submitted_files(self._source)
        except LabError as error:
            raise self._refusal(str(error)) from None

    def _refusal(self, cause: str) -> LabError:
        return LabError(f"Cannot read hand-ins from {shortened(str(self._source), 300)}. {cause}")

    def _count_within_limits(self) -> int:
        count = 0
        size = 0
        for file in self._files():
            count += 1
            size += file.size
            if count > MAX_SUBMITTED_FILES:
                raise self._refusal(f"It holds more than {MAX_SUBMITTED_FILES:,} files, the limit.")
            if size > MAX_SUBMITTED_BYTES:
                most = MAX_SUBMITTED_BYTES // 10**9
                raise self._refusal(f"Its files come to more than {most} GB, the limit.")
        if not count:
            raise self._refusal("It holds no files.")
        return count

    def _records(self, file: SubmittedFile, *, in_students_zip: bool) -> list[Record]:
        from app.homework.marking.attachment import attached_data  # pypdf is slow to import

        try:
            content = file.read()
            if not is_zip(content):
                return [self._checked(file.path, loads(attached_data(content)))]
            members = _files_in_students_zip(content, file.path)
            if in_students_zip:
                raise LabError("It is a zip within a student's zip. Unpack it first.")
        except LabError as error:
            return [Problem(file.path, str(error))]
        return [record for each in members for record in self._records(each, in_students_zip=True)]

    def _checked(self, path: str, hand_in: HandIn) -> Record:
        steps = hand_in.step_fingerprints
        if hand_in.fingerprint == self._fingerprints.lesson and steps == self._steps:
            return Received(path, hand_in)
        # A lesson whose file states no id gets a new one with every change.
        if hand_in.lesson_id != self._fingerprints.lesson_id and self._questions.isdisjoint(steps):
            cause = f"It is a hand-in for another lesson, “{shortened(hand_in.title)}”."
            return Problem(path, cause, hand_in.name, hand_in.number)
        cause = (
            "It answers an earlier wording of this lesson. "
            f"{_difference(steps, self._steps)} "
            "Mark it with the lesson as it was handed out, or ask for a new hand-in."
        )
        return Problem(path, cause, hand_in.name, hand_in.number, hand_in)


def _files_in_students_zip(content: bytes, path: str) -> list[SubmittedFile]:
    files = files_in_zip(content, path)
    if len(files) > MAX_FILES_IN_STUDENTS_ZIP or sum(file.size for file in files) > MAX_FILE_BYTES:
        raise LabError(
            f"A student's zip may hold {MAX_FILES_IN_STUDENTS_ZIP} files and "
            f"{MAX_FILE_BYTES // 10**6} MB, and this one holds more. Unpack it first."
        )
    return files


def _is_new(record: Record, seen: set[bytes]) -> bool:
    """Notes the record's hand-in as seen."""
    if record.hand_in is None:
        return True
    digest = hashlib.sha256(dumps(record.hand_in).encode()).digest()
    is_new = digest not in seen
    seen.add(digest)
    return is_new


def _difference(then: tuple[str, ...], now: tuple[str, ...]) -> str:
    """Steps are numbered as they are now. One that has only moved is not called changed."""
    changed = [str(number) for number, step in enumerate(now, 1) if step not in then]
    sentences = []
    if len(then) != len(now):
        sentences.append(f"It has {counted(len(then), 'step')}, and the lesson has {len(now)}.")
    if len(changed) == 1:
        sentences.append(f"Step {changed[0]} differs.")
    elif changed:
        sentences.append(f"Steps {with_and(changed)} differ.")
    if not sentences and then != now:
        sentences.append("The steps are in another order.")
    return " ".join(sentences) or "The number of variants, or the id of a step, differs."
