"""Lessons: TOML files whose steps set the lab, ask for a prediction, and explain the answer."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from app import RESOURCES
from app.lessons import toml_file
from app.lessons.loading import load
from app.lessons.model import Lesson, Step

__all__ = [
    "BUILT_IN",
    "COURSES",
    "SUFFIX",
    "Cover",
    "Lesson",
    "Step",
    "cover_of",
    "following",
    "load",
    "title_of",
]

SUFFIX = ".toml"
BUILT_IN = sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))
COURSES = {"first steps": "First steps", "mechanics": "Statistical mechanics of learning"}


class Cover(NamedTuple):
    """What the Contents page says of a lesson."""

    title: str
    question: str
    course: str


def cover_of(path: Path) -> Cover:
    """This is quick, since it builds none of the steps."""
    document = toml_file.read(path)
    title, question, course = (str(document.get(key, "")) for key in Cover._fields)
    return Cover(title or path.stem, question, course if course in COURSES else "mechanics")


def title_of(path: Path) -> str:
    return cover_of(path).title


def following(path: Path) -> Path | None:
    """The next built-in lesson, if it is of the same course."""
    after = dict(pairwise(BUILT_IN)).get(path)
    return after if after and cover_of(after).course == cover_of(path).course else None
