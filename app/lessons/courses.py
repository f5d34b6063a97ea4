"""The built-in lessons by course, and how far a student has come in each."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from app import lessons
from app.lessons.stored_answers import answers_version_2
from app.lessons.stored_answers.answer_folders import journals_of
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.score import Score, score_of
from app.lessons.stored_answers.sheets import Outcome
from app.lessons.stored_answers.students import Student


class CourseLesson(NamedTuple):
    number: int  # it runs on from one course to the next
    path: Path
    cover: lessons.Cover
    step: int = 0  # the one at which the student left off, from 1; 0 if it is not begun
    steps: int = 0  # known only once it is begun
    score: Score | None = None  # likewise

    @property
    def done(self) -> bool:
        return self.score is not None and self.score.is_done


class Course(NamedTuple):
    title: str
    lessons: tuple[CourseLesson, ...]

    @property
    def done(self) -> int:
        return sum(lesson.done for lesson in self.lessons)

    @property
    def next_lesson(self) -> CourseLesson | None:
        """The furthest lesson that is under way, or else the first that is not done."""
        open_lessons = [lesson for lesson in self.lessons if not lesson.done]
        under_way = [lesson for lesson in open_lessons if lesson.step]
        return next(iter(under_way[-1:] or open_lessons), None)


# The built-in files do not change while the lab runs.
_cover_of = cache(lessons.cover_of)
_load = cache(lessons.load)


def _with_progress(listed: CourseLesson, student: Student) -> CourseLesson:
    lesson = _load(listed.path)
    progress = Progress(lesson, student, listed.path)
    score = score_of(lesson, progress, progress.variant)
    if not progress.step and score.count(Outcome.OPEN) == len(score.results):
        return listed
    return listed._replace(step=progress.step + 1, steps=len(lesson.steps), score=score)


def _perhaps_begun(listed: list[CourseLesson], student: Student) -> list[CourseLesson]:
    """Loading a lesson takes a while, so those that the student has never opened are left out."""
    if answers_version_2.exist(student):
        return listed
    opened = [entry.get("id") for _, entries in journals_of(student) for entry in entries]
    return [each for each in listed if each.cover.id in opened]


def courses(student: Student | None) -> list[Course]:
    """With no student, nothing is begun."""
    listed = [
        CourseLesson(number, path, _cover_of(path))
        for number, path in enumerate(lessons.BUILT_IN, 1)
    ]
    if student:
        begun = _perhaps_begun(listed, student)
        listed = [_with_progress(each, student) if each in begun else each for each in listed]
    return [
        Course(title, tuple(each for each in listed if each.cover.course == name))
        for name, title in lessons.COURSES.items()
    ]
