"""The manual's list of lessons, and the names of goals, against the lessons' files."""

import tomllib
from pathlib import Path

import pytest

from app import lessons

TEACHING = Path(__file__).parents[3] / "docs" / "teaching.md"


@pytest.mark.parametrize("path", lessons.BUILT_IN, ids=lambda path: path.name[:2])
def test_the_manual_gives_the_title_and_minutes_and_every_goal_has_a_name(path):
    lesson = tomllib.loads(path.read_text(encoding="utf-8"))
    start = f"| {int(path.name[:2])}. {lesson['title']} |"
    lines = TEACHING.read_text(encoding="utf-8").splitlines()
    (row,) = (line for line in lines if line.startswith(start))
    assert int(row.split("|")[3]) == lesson["minutes"]
    assert all(step["goal_name"] for step in lesson["step"] if "goal" in step)
