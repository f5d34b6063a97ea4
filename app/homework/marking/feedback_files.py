"""Writes each student's feedback to a file that is named after the student number."""

import hashlib
import html
import re
from collections.abc import Iterator
from pathlib import Path

from app import disk
from app.errors import LabError
from app.homework.marking.class_marking import Marking
from app.homework.marking.feedback import FEEDBACK_KIND, feedback_papers
from app.words import shortened

_LONGEST_PLAIN_NUMBER = 40
_TITLE = re.compile(rb"<dc:title><rdf:Alt><rdf:li[^<>]*>([^<]*)")  # as Typst writes it


def feedback_name(key: str) -> str:
    """`key` is a student number, normalised for case and spaces.

    A number that is not safe in a file's name is given a hash, after an underscore. No other name
    has an underscore or a capital, so no two numbers share a name, even where case is ignored.
    """
    plain = re.sub(r"[^a-z0-9-]+", "-", key)[:_LONGEST_PLAIN_NUMBER]
    if plain == key:
        return f"feedback-{plain}.pdf"
    digest = hashlib.sha256(ascii(key).encode()).hexdigest()[:16]
    return f"feedback-{plain.strip('-')}_{digest}.pdf"


def _is_earlier_feedback(path: Path, lesson_title: str) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = disk.read_bytes(path)
    found = _TITLE.search(content)
    title = html.unescape(found[1].decode(errors="replace")) if found else ""
    is_feedback = title == f"{FEEDBACK_KIND}: {shortened(lesson_title, 200)}"
    return is_feedback and b"/EmbeddedFile" not in content


def prepare_folder(marking: Marking, folder: Path) -> None:
    """Make the folder. Refuse it if anything but this lesson's feedback would be replaced."""
    with disk.writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        present = {path.name.lower(): path for path in folder.iterdir()}
    for row in marking.rows:
        path = present.get(feedback_name(row.key))
        if path and not _is_earlier_feedback(path, marking.lesson.title):
            raise LabError(
                f"No feedback was written, since {path} would be replaced, and it is not feedback "
                "on this lesson. Choose an empty folder."
            )


def write_feedback(marking: Marking, folder: Path) -> Iterator[Path]:
    """Gives each file once it is written. It uses Matplotlib, as Pages does."""
    from app.homework.printing.pages import drawn  # Matplotlib loads slowly

    prepare_folder(marking, folder)
    for row, paper in feedback_papers(marking):
        path = folder / feedback_name(row.key)
        disk.write_bytes(path, drawn(paper).pdf())
        yield path
