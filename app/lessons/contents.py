"""What the Contents page lists: every scene and built-in lesson, under its heading."""

from pathlib import Path
from typing import NamedTuple

from app import RESOURCES, lessons
from app.scenes.registry import SCENES
from app.scenes.scene import Group, Scene

PICTURES = RESOURCES / "contents"
_GROUPS: dict[Group, str] = {
    "first steps": "First pictures",
    "perceptron paper": "The perceptron paper: learning from noisy examples",
    "line paper": "The line paper: predicting how learning will go",
    "real data": "Real data",
    "further": "Further",
}
_FIRST, _SECOND = (f"Course: {title}" for title in lessons.COURSES.values())
HEADINGS = (_FIRST, *_GROUPS.values(), _SECOND)


class Entry(NamedTuple):
    target: Scene | Path  # a lesson is known by its file
    question: str
    title: str
    heading: str

    @property
    def picture(self) -> Path:
        """Where its picture is, if it has one."""
        if isinstance(self.target, Scene):
            return PICTURES / f"scene-{self.target.name}.png"
        return PICTURES / f"lesson-{self.target.stem}.png"


def _of_scene(scene: Scene) -> Entry:
    title = f"{scene.tab.title} · {scene.title}" if scene.question else scene.tab.title
    return Entry(scene, scene.question or scene.title, title, _GROUPS[scene.group])


def _of_lesson(number: int, path: Path) -> Entry:
    title, question, course, *_ = lessons.cover_of(path)
    label = f"Lesson {number} · {title}" if question else f"Lesson {number}"
    return Entry(path, question or title, label, f"Course: {lessons.COURSES[course]}")


def entries() -> list[Entry]:
    """In the order of the page: the first course, the scenes, and then the second course."""
    found = [_of_scene(scene) for scene in SCENES.values()]
    found += [_of_lesson(number, path) for number, path in enumerate(lessons.BUILT_IN, 1)]
    return sorted(found, key=lambda entry: HEADINGS.index(entry.heading))
