"""A student, who has a name and a folder for their answers."""

import unicodedata
from pathlib import Path
from typing import NamedTuple

from app.errors import LabError
from app.limits import MAX_STUDENT_NAME
from app.words import printable

VERSION = 3
FIRST_FOLDER = "first"  # of the student who gave no name


class Student(NamedTuple):
    name: str  # it may be empty
    folder: Path
    number: str = ""  # only one who answers a students' copy has a student number


def checked_name(text: str) -> str:
    name = " ".join(printable(text).split())
    if len(name) > MAX_STUDENT_NAME:
        raise LabError(f"A name may have {MAX_STUDENT_NAME} characters, not {len(name):,}.")
    return name


def compared_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_same_name(one: str, other: str) -> bool:
    return compared_name(one) == compared_name(other)
