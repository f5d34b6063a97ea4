"""A student's answers to a students' copy: whose they are, and which are still open.

They are stored as practice answers are, but in a folder for each pair of a student number and a
name. A mistyped number therefore never shows or changes another student's work.
"""

from collections.abc import Collection
from pathlib import Path

from app.errors import LabError
from app.lessons.identity import digest
from app.lessons.model import Lesson, Step
from app.lessons.responses.questions import Estimate
from app.lessons.stored_answers.progress import Progress
from app.lessons.stored_answers.sheets import Outcome
from app.lessons.stored_answers.student_numbers import checked_number, normalised, variant_of
from app.lessons.stored_answers.students import Student, checked_name, compared_name
from app.words import with_and


def homework_student(home: Path, name: str, number: str) -> Student:
    if not (name := checked_name(name)):
        raise LabError("Type your name first.")
    number = checked_number(number)
    folder = f"{digest(normalised(number))}-{digest(compared_name(name))}"
    return Student(name, home / "homework" / folder, number)


def possible_typo(student: Student) -> str:
    """A warning for a new student whose number or name, but not both, has been used here."""
    home = student.folder.parent
    of_number, _, of_name = student.folder.name.partition("-")
    if any(home.glob(student.folder.name)):
        return ""
    if any(home.glob(f"{of_number}-*")):
        return "This number has been used here with another name. Is there a typo in yours?"
    if any(home.glob(f"*-{of_name}")):
        return "This name has been used here with another number. Is there a typo in yours?"
    return ""


def copy_for(student: Student, lesson: Lesson) -> Lesson:
    return lesson.for_variant(variant_of(student.number, lesson.variant_count))


def texts_in(progress: Progress, lesson: Lesson) -> tuple[str, ...]:
    return tuple(progress.answer(lesson.variant, place).text for place in range(len(lesson.steps)))


def why_unreadable(step: Step, text: str) -> str:
    """Empty unless a number is wanted, and the text is something else."""
    if text and isinstance(step.response, Estimate):
        try:
            step.response.read(text)
        except LabError as error:
            return str(error)
    return ""


def state_of(step: Step, text: str) -> Outcome:
    if step.response is None:
        return Outcome.OPEN
    return Outcome.ANSWERED if text and not why_unreadable(step, text) else Outcome.TO_ANSWER


def open_steps(lesson: Lesson, texts: tuple[str, ...]) -> list[int]:
    """The numbers, from 1, of the questions that have no answer that can be read."""
    states = map(state_of, lesson.steps, texts)
    return [number for number, state in enumerate(states, 1) if state is Outcome.TO_ANSWER]


def steps_in_words(numbers: Collection[int]) -> str:
    noun = "steps" if len(numbers) > 1 else "step"
    return f"{noun} {with_and([str(number) for number in sorted(numbers)])}"


def points_in_words(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def asks_the_same(one: Step, other: Step) -> bool:
    """Whether two variants of a step differ at most in the order of their choices."""
    same_words = one.ask == other.ask and sorted(one.choices) == sorted(other.choices)
    return same_words and one.question == other.question


def carried_over(text: str, old: Step, new: Step) -> str:
    """The same answer in a variant that asks the same. A choice may have another place there."""
    chosen = [choice for number, choice in old.shown_choices if str(number) == text]
    return str(new.choices.index(chosen[0]) + 1) if chosen else text
