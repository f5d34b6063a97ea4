"""A point that the teacher has labelled cannot be taken back, or questions would be free."""

from contextlib import suppress

from app.errors import LabError
from app.lessons.model import Step
from app.lessons.responses import added_points
from app.lessons.responses.added_points import Row
from app.lessons.responses.goals import Goal


def _asked_in(step: Step, text: str) -> list[Row]:
    """A damaged answer has asked nothing."""
    goal = step.response
    question = step.question
    if text and isinstance(goal, Goal) and goal.may_add and added_points.teacher_labels(question):
        with suppress(LabError):
            return added_points.added_to(question, goal.applied(question, text))
    return []


def questions_that_stay(step: Step, text: str, *, first_try: str) -> list[Row]:
    """A second try may drop the questions of the first, until it asks one of its own."""
    asked = _asked_in(step, text)
    return [] if asked == _asked_in(step, first_try)[: len(asked)] else asked
