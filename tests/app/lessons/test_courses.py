"""What Home says of the built-in lessons, and of a student's progress."""

import pytest

from app import lessons
from app.lessons.courses import courses
from app.lessons.stored_answers.known_students import Students
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import Answer


@pytest.fixture
def ada(tmp_path):
    return Students(tmp_path).named("Ada")


def work(student, number, answers=None):
    """Lock the first answers of a lesson, or all, and stay at the step after them."""
    lesson = lessons.load(lessons.BUILT_IN[number - 1])
    answers = answers or len(lesson.steps)
    progress = Progress(lesson, student)
    for step in range(answers):
        progress.give(0, step, Answer("1", committed=True))
    progress.go_to(0, answers % len(lesson.steps))
    return progress


def test_every_lesson_is_in_a_course_with_its_question_and_minutes():
    listed = [lesson for course in courses(None) for lesson in course.lessons]
    assert sorted(lesson.path for lesson in listed) == lessons.BUILT_IN
    assert all(each.cover.question.endswith("?") and each.cover.minutes for each in listed)


def test_a_lesson_needs_neither_question_nor_course(tmp_path):
    (path := tmp_path / "mine.toml").write_text('course = ["none"]\nminutes = "x"\n[[step]]')
    assert lessons.cover_of(path) == ("mine", "", "mechanics", 0, "")


def test_looking_writes_nothing(ada, tmp_path):
    assert courses(ada) == courses(None)
    assert not list(tmp_path.iterdir())


def test_a_course_goes_on_with_the_lesson_that_is_under_way(ada, tmp_path):
    work(ada, 1)
    assert courses(ada)[0].next_lesson.number == 2
    work(ada, 3, answers=2)
    first, second = courses(ada)[:2]
    assert (first.done, second.done) == (1, 0)
    assert (first.next_lesson.number, first.next_lesson.step) == (3, 3)
    assert courses(Students(tmp_path).named("Bo")) == courses(None)


def test_starting_again_takes_the_tick_away(ada):
    progress = work(ada, 1)
    progress.set_round(0, progress.new_round(0))
    assert courses(ada)[0].done == 0
