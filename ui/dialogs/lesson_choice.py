"""Choosing a lesson: one that is built in, or a file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app import lessons
from ui.dialogs import file_choice


def built_in_titles() -> list[str]:
    """Each with its number, in the order of `lessons.BUILT_IN`."""
    numbered = enumerate(lessons.BUILT_IN, 1)
    return [f"{number}. {lessons.title_of(path)}" for number, path in numbered]


def lesson_to_open(parent: QWidget, title: str = "Choose a lesson") -> Path | None:
    return file_choice.file_to_open(parent, title, f"Lessons (*{lessons.SUFFIX})")
