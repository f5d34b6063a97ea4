"""Tries other values of a goal's settings, to warn the author if none alters the goal's number.

That an experiment reads a setting is not enough: the committee sizes do not alter Bayes's error.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from app.data.table_settings import TableData
from app.errors import LabError
from app.lessons.answer_marking import Results
from app.lessons.model import Step
from app.lessons.responses.goals import Goal
from app.lessons.text.recipes import Recipes, evaluate, requests_of, results_of
from app.model.kinds import Choice, Choices, Kind, Numbers, Numeric, Switch
from app.model.settings import Setting
from app.running.experiment import Computed, Request
from app.words import with_and


class GoalProbes:
    """A probe is the goal's recipes, with one of the student's settings changed."""

    def __init__(self, step: Step) -> None:
        """A step has no probes unless it has a goal, and all that it offers can be tried."""
        goal = step.response
        self._settings = goal.may_set if isinstance(goal, Goal) and not goal.may_add else ()
        probes = [_probes_of(setting, step) for setting in self._settings]
        self._recipes: list[Recipes] = []  # those at the start, and then each probe
        if probes and all(probes):
            self._recipes.append(step.goal_recipes(step.question))
            self._recipes += [probe for of_setting in probes for probe in of_setting]

    @property
    def requests(self) -> dict[str, Request[Any]]:
        return {
            _request_name(place, name): request
            for place, recipes in enumerate(self._recipes)
            for name, request in requests_of(recipes).items()
        }

    def warning(self, results: Results) -> str:
        """There is none until all the results of `requests` have arrived."""

        def arrived(place: int) -> Results:
            return {name: results.get(_request_name(place, name)) for name in self._recipes[place]}

        return self._warning(arrived)

    def computed_warning(self, source: Computed) -> str:
        """Worked out on the spot, as far as the first probe that alters the number."""
        return self._warning(lambda place: results_of(self._recipes[place], source))

    def _warning(self, results_at: Callable[[int], Results]) -> str:
        if not self._recipes:
            return ""
        numbers = (
            [*evaluate(recipes, results_at(place)).values()][-1]
            for place, recipes in enumerate(self._recipes)
        )
        try:
            at_start = next(numbers)
            if not all(math.isclose(number, at_start) for number in numbers):
                return ""
        except LabError:  # a probe has lost the row or the column, so its setting does matter
            return ""
        labels = with_and([f"“{setting.label}”" for setting in self._settings])
        return (
            f"The goal's number stayed the same when other values of {labels} were tried. "
            "Let the student change a setting that alters it."
        )


def _request_name(place: int, name: str) -> str:
    return f"probe {place}: {name}"


def _probes_of(setting: Setting[Any], step: Step) -> list[Recipes]:
    """Values that the setting or the experiment refuses are passed over."""
    values = _values_to_try(setting.kind)
    if not values or setting is TableData.added:  # one row more seldom alters a number
        return []
    probes = []
    for value in dict.fromkeys([step.answer[setting], *values]):
        if value != step.question[setting]:
            with suppress(LabError):
                lab = step.question.edit(setting.to(setting.check(value)))
                probes.append(step.goal_recipes(lab))
    return probes


def _values_to_try(kind: Kind[Any]) -> list[Any]:
    """There are none for a kind such as a line, of which a few values would prove nothing."""
    match kind:
        case Numeric():
            return _ends_and_middle(kind)
        case Numbers():
            return [(number,) for number in _ends_and_middle(kind.item)]
        case Choice():
            return list(kind.options)
        case Choices():
            return [(option,) for option in kind.options]
        case Switch():
            return [False, True]
    return []


def _ends_and_middle(kind: Numeric[Any]) -> list[float]:
    low, high = kind.slider or (kind.low, kind.high)
    middle = math.sqrt(low * high) if kind.log and low > 0 else (low + high) / 2
    return [low, round(middle) if kind.whole else middle, high]
