"""A goal: the student changes a few fields, until a number computed from them is within bounds.

The answer holds those fields alone. They are put into the question's own Lab, so no other change
that the student makes can count.
"""

import json
import math
from dataclasses import dataclass
from typing import Any

from app.errors import LabError
from app.files.labfile import expecting
from app.lessons.responses import added_points
from app.lessons.responses.answer_text import UNREADABLE, decoded
from app.lessons.responses.questions import MarkedAnswer
from app.lessons.text.bounds import (
    Bound,
    Values,
    check_bound,
    is_within,
    names_among,
    value_of,
    written,
)
from app.lessons.text.markup import escaped
from app.limits import MAX_ADDED_POINTS
from app.model.lab import Lab
from app.model.settings import Changes, Component, Field, Part, Settings

LONGEST_NAME = 60
REACHED = "reached"  # the name by which texts quote the goal's number


@dataclass(frozen=True)
class Goal:
    recipe: str
    may_set: Settings = ()
    may_add: int = 0
    at_most: Bound | None = None
    at_least: Bound | None = None
    within: float = 0.0  # it widens both bounds
    percent: bool = False  # whether the number is shown in per cent
    name: str = ""  # what a reader calls the number, as plain text

    @property
    def built_from(self) -> set[str]:
        """The step's numbers that the recipe names."""
        return set() if " of " in self.recipe else set(self.recipe.split()[::2])

    @property
    def numbers_named(self) -> set[str]:
        return self.built_from | names_among(self.at_most, self.at_least)

    def check(self, numbers: set[str]) -> None:
        if REACHED in numbers:
            raise LabError(f"{REACHED} is the goal's own number. Give yours another name.")
        if len(self.name) > LONGEST_NAME:
            raise LabError(f"A goal's name can have at most {LONGEST_NAME} characters.")
        if not self.may_set and not self.may_add:
            raise LabError("A goal needs may_set or may_add, to say what the student may change.")
        if not 0 <= self.may_add <= MAX_ADDED_POINTS:
            raise LabError(f"may_add must be a number of points, up to {MAX_ADDED_POINTS}.")
        for setting in self.may_set:
            if setting.part is not Part.SUBJECT:
                raise LabError(
                    f"may_set cannot name {setting.path}, which only says what is shown or run."
                )
        if self.at_most is None and self.at_least is None:
            raise LabError("A goal needs at_most or at_least, or both.")
        check_bound("at_most", self.at_most, numbers)
        check_bound("at_least", self.at_least, numbers)
        if not 0 <= self.within < math.inf:
            raise LabError("A goal's within must be a number such as 0.01.")
        low, high = self.limits({})
        if low > high:
            raise LabError("at_least is above at_most, so the goal cannot be reached.")

    def fields(self, question: Lab) -> set[Field[Any]]:
        """All that the student may change."""
        wholes = (each.whole for each in self.may_set if isinstance(each, Component))
        of_points = added_points.fields_of(question) if self.may_add else ()
        return {*self.may_set, *wholes, *of_points}

    def text_of(self, question: Lab, lab: Lab) -> str:
        """The answer that `lab` gives."""
        answer: dict[str, Any] = {"set": {each.path: lab[each] for each in self.may_set}}
        if self.may_add:
            answer["add"] = added_points.added_to(question, lab)[: self.may_add]
        return json.dumps(answer)

    def _read(self, text: str) -> tuple[Changes, list[added_points.Row]]:
        """Settings that the step does not offer are passed over."""
        answer = decoded(text) if text else {}
        with expecting(UNREADABLE):
            given = {**answer.get("set", {})}
            rows = list(answer.get("add", [])) if self.may_add else []
            values: dict[Field[Any], Any] = {
                each: each.check(given[each.path]) for each in self.may_set if each.path in given
            }
        if len(rows) > self.may_add:
            raise LabError(f"{UNREADABLE}: it adds more points than the step allows.")
        return Changes(values), rows

    def applied(self, question: Lab, text: str) -> Lab:
        """The question's view with the student's fields. Damaged text raises a LabError."""
        return _changed(question, *self._read(text))

    def solution_fields(self, question: Lab, answer: Lab) -> list[Field[Any]]:
        """The student's fields that the answer's view sets itself, to show a solution."""
        of_points = added_points.fields_of(question)[:1] if self.may_add else ()
        return [each for each in (*self.may_set, *of_points) if answer[each] != question[each]]

    def revealed(self, question: Lab, answer: Lab, text: str, *, is_met: bool = False) -> Lab:
        """The answer's view with the student's fields. After a miss, its own solution stays."""
        changes, rows = self._read(text)
        if rows:  # with the labels that counted
            rows = added_points.added_to(question, _changed(question, changes, rows))
        solved = self.solution_fields(question, answer)
        kept = Changes({key: new for key, new in changes.items() if is_met or key not in solved})
        fields = added_points.fields_of(question)
        if is_met and any(field in solved for field in fields[:1]):
            answer = answer.put(Changes({field: question[field] for field in fields}))
        has_same_points = all(answer[field] == question[field] for field in fields[:1])
        takes_points = has_same_points and added_points.fields_of(answer) == fields
        return _changed(answer, kept, rows if takes_points else [])

    def limits(self, values: Values) -> tuple[float, float]:
        """The smallest and the largest number that meet the goal."""
        low = -math.inf if self.at_least is None else value_of(self.at_least, values)
        high = math.inf if self.at_most is None else value_of(self.at_most, values)
        return low - self.within, high + self.within

    def written(self, value: float) -> str:
        is_percent = self.percent and math.isfinite(value)
        return f"{written(100 * value)}%" if is_percent else written(value)

    def named(self, result: str) -> str:
        """A result or a target with the number's name before it. Both are markup."""
        return f"{escaped(self.name)}: {result}" if self.name else result

    def wanted(self, values: Values) -> str:
        """Such as "at most 3", or just "0" where none is allowed."""
        low, high = map(self.written, self.limits(values))
        if self.at_least is None:
            return high if self.limits(values)[1] == 0 else f"at most {high}"
        if self.at_most is None:
            return f"at least {low}"
        return low if low == high else f"from {low} to {high}"

    def mark(self, values: Values) -> MarkedAnswer:
        """`values` holds the number that was reached, which is NaN if there is no such number."""
        reached = values[REACHED]
        low, high = self.limits(values)
        is_low = reached < low - 1e-9 * abs(low)
        is_high = reached > high + 1e-9 * abs(high)
        if math.isnan(low) or math.isnan(high):
            return MarkedAnswer(self.written(reached), self.wanted(values), None)
        if math.isnan(reached):
            return MarkedAnswer("no result", self.wanted(values), False)
        return MarkedAnswer(self.written(reached), self.wanted(values), not (is_low or is_high))

    def hint_keys(self, values: Values) -> list[str]:
        reached = values[REACHED]
        if math.isnan(reached):
            return []
        slips = [name for name, value in values.items() if is_within(reached, value, self.within)]
        return [*slips, "low" if reached < self.limits(values)[0] else "high"]


def _changed(lab: Lab, changes: Changes, rows: list[added_points.Row]) -> Lab:
    """A setting that keeps its value is left alone, since an edit may draw the points again."""
    new = Changes({field: value for field, value in changes.items() if value != lab[field]})
    with expecting(UNREADABLE):
        return added_points.with_added(lab.edit(new), rows)
