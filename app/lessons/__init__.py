"""Lessons: TOML files whose steps set the lab, ask for a prediction, and explain the answer."""

import tomllib
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from app import RESOURCES
from app.lessons.files import toml_file
from app.lessons.files.loading import load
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
COURSES = {  # the two for beginners come first
    "first steps": "First steps",
    "beyond a line": "Beyond a line",
    "mechanics": "Statistical mechanics of learning",
}


class Cover(NamedTuple):
    """What Home says of a lesson."""

    title: str
    question: str
    course: str
    minutes: int  # 0 if the file does not say
    id: str


def _before_the_steps(built_in: Path) -> dict[str, Any]:
    """Parsing every lesson whole would hold up the window's start."""
    head, _, _ = built_in.read_text(encoding="utf-8").partition("\n[[step]]")
    return tomllib.loads(head)


def cover_of(path: Path) -> Cover:
    """This is quick, since it builds none of the steps."""
    document = _before_the_steps(path) if path in BUILT_IN else toml_file.read(path)
    course = str(document.get("course"))
    minutes = document.get("minutes")
    return Cover(
        title=str(document.get("title") or path.stem),
        question=str(document.get("question", "")),
        course=course if course in COURSES else "mechanics",
        minutes=minutes if isinstance(minutes, int) else 0,
        id=str(document.get("id", "")),
    )


def title_of(path: Path) -> str:
    return cover_of(path).title


def following(path: Path) -> Path | None:
    """The next built-in lesson. The first course for beginners leads on to the second."""
    if path not in BUILT_IN:
        return None
    is_advanced = cover_of(path).course == "mechanics"
    track = [each for each in BUILT_IN if (cover_of(each).course == "mechanics") == is_advanced]
    return dict(pairwise(track)).get(path)
