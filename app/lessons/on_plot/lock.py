"""While a step waits for an answer on the picture, only what it offers can be changed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.errors import LabError
from app.lessons.model import Step
from app.lessons.responses import added_points
from app.lessons.responses.goals import Goal
from app.lessons.responses.sketches import Sketch
from app.model.lab import Lab
from app.model.settings import Changes, Field, Part
from app.scenes.navigation import Navigation, scene_of
from app.scenes.runs import run_of

_ANSWER_IS_FINAL = "This question is answered, so its picture stays as it is."
_LOCKED = "That stays as it is until you have answered."
_NO_POINTS_LEFT = "You have no points left to add."
_ASKED_ALREADY = "A point stays where the teacher labelled it."


@dataclass(frozen=True, eq=False)
class Lock:
    step: Step
    is_open: bool  # whether the answer can still be changed

    @property
    def _goal(self) -> Goal | None:
        return self.step.response if isinstance(self.step.response, Goal) else None

    @cached_property
    def fields(self) -> set[Field[Any]]:
        """What may change: a goal's own fields, or else those of the step's controls."""
        question = self.step.question
        if not self.is_open:
            return set()
        if self._goal:
            return self._goal.fields(question)
        offered = question[Navigation.controls]
        return {each for each in scene_of(question).settings if each.path in offered}

    @property
    def may_run(self) -> bool:
        """A simulation that the question does not show could give its answer away."""
        run = run_of(self.step.question)
        return run is not None and run.wanted(self.step.question) > 0

    @property
    def _refusal(self) -> str:
        """It says how the step is answered instead."""
        goal = self._goal
        if goal is None:
            verb = "draw" if isinstance(self.step.response, Sketch) else "click"
            return f"{_LOCKED} To answer, {verb} on the plot."
        offered = self.step.question[Navigation.controls]
        ways = [
            f"use the control “{each.label}”" if each.path in offered else f"change “{each.label}”"
            for each in goal.may_set
        ]
        if goal.may_add:
            ways.append("click to add a point")
        return f"{_LOCKED} To answer, {' or '.join(ways)}."

    def has_control_for(self, field: Field[Any]) -> bool:
        """A count of points that rises as they are added cannot be set by itself."""
        return field in self.fields and (self._goal is None or field in self._goal.may_set)

    def points_left(self, lab: Lab) -> int | None:
        """None if the step is not about adding points."""
        if not (self._goal and self._goal.may_add):
            return None
        return self._goal.may_add - len(added_points.added_to(self.step.question, lab))

    def limited(self, before: Lab, after: Lab) -> Lab:
        """As much of a change as is allowed. If that is nothing, a LabError says why."""
        changed = {
            each for each in {*before.changed, *after.changed} if before[each] != after[each]
        }
        free = {each for each in changed if each.part is Part.RUNS or each is Navigation.enlarged}
        allowed = before.put(Changes({each: after[each] for each in free}))
        if self._goal and self.is_open:
            allowed = allowed.put(self._goal_changes(self._goal, before, after))
        elif changed & self.fields:
            allowed = allowed.put(_subject_of(after, before))
        if changed and allowed == before:
            raise LabError(self._refusal if self.is_open else _ANSWER_IS_FINAL)
        return allowed

    def _goal_changes(self, goal: Goal, before: Lab, after: Lab) -> Changes:
        question = self.step.question
        if goal.may_add and all(before[each] == after[each] for each in goal.may_set):
            self._check_points(goal, before, after)
        return _subject_of(goal.applied(question, goal.text_of(question, after)), before)

    def _check_points(self, goal: Goal, before: Lab, after: Lab) -> None:
        question = self.step.question
        earlier = added_points.added_to(question, before)
        now = added_points.added_to(question, after)
        if set(question.points.items) & set(before.points.items) - set(after.points.items):
            raise LabError(self._refusal)
        if len(now) > goal.may_add:
            raise LabError(_NO_POINTS_LEFT)
        if added_points.teacher_labels(question) and now[: len(earlier)] != earlier:
            raise LabError(_ASKED_ALREADY)


def _subject_of(lab: Lab, other: Lab) -> Changes:
    """The changes that make `other` teach what `lab` does."""
    fields = {*lab.changed, *other.changed}
    return Changes({each: lab[each] for each in fields if each.part is Part.SUBJECT})
