"""Marks any answer from its text and its step alone, and finds the hint for a wrong one.

The text may come from anyone. If it is damaged, the answer is wrong, and nothing is raised. Only a
mistake in the lesson itself raises a LabError.
"""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from app.errors import LabError
from app.lessons import scatter
from app.lessons.model import Step
from app.lessons.responses.answer_text import UNREADABLE
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.kinds import OnPlot
from app.lessons.responses.picks import PickCurve, read_place
from app.lessons.responses.questions import Choose, Estimate, MarkedAnswer
from app.lessons.responses.sketches import TOO_SHORT, Sketch, read_sketch
from app.lessons.text import recipes
from app.lessons.text.bounds import Values
from app.limits import MAX_ANSWER_TEXT, MAX_GOAL_SECONDS
from app.model.lab import Lab
from app.plotting.plot import Plot
from app.running.experiment import Computed, Request, Result
from app.scenes.registry import VIEWS
from app.scenes.render import PlotInputs, render

Results = Mapping[str, Result | None]

SHORT_SKETCH = "a short sketch"  # a mistake that no lesson can name
_OF_GOAL = "goal: "  # begins the name of a request, as no number's name does
_WITHIN_SCATTER = " (the simulation may give your answer on another computer)"


@dataclass(frozen=True)
class Verdict:
    """Its texts are markup. The hint may quote `values`, which have not been put in yet."""

    given: str
    right: str
    correct: bool | None  # None for words, for no answer, and before the numbers have arrived
    hint: str = ""
    values: Values = field(default_factory=dict)  # the step's numbers, and a goal's own
    readable: bool = True
    mistake: str = ""  # a key such as `hints` has, which means the same in every variant
    failure: str = ""  # why the answer could not be computed, as plain text


class _Numbers(NamedTuple):
    values: Values
    scatter: Values  # how far each may differ on another computer

    @classmethod
    def of(cls, table: recipes.Recipes, results: Results) -> "_Numbers":
        return cls(recipes.evaluate(table, results), recipes.scatter_of(table, results))

    def with_reached(self, goal: "_Numbers") -> "_Numbers":
        """The goal's number is the last of its own numbers. With none, it is NaN."""
        value = [math.nan, *goal.values.values()][-1]
        its_scatter = [0.0, *goal.scatter.values()][-1]
        return _Numbers({**self.values, REACHED: value}, {**self.scatter, REACHED: its_scatter})


def _computed(table: recipes.Recipes, source: Computed) -> _Numbers:
    return _Numbers.of(table, recipes.results_of(table, source))


def _is_readable(step: Step, given: str) -> bool:
    response = step.response
    if not given:
        return True
    if len(given) > MAX_ANSWER_TEXT:
        return False
    try:
        match response:
            case Choose():
                return given in (str(number) for number, _ in step.shown_choices)
            case PickCurve():
                return given in response.among
            case Goal():
                response.applied(step.question, given)
            case Sketch():
                read_sketch(given)
            case _ if isinstance(response, OnPlot):
                read_place(given)
    except LabError:
        return False
    return True


def _marking(step: Step, given: str, values: Values, plot: Plot | None) -> MarkedAnswer:
    response = step.response
    if response is None:
        return MarkedAnswer("", "", None)
    if isinstance(response, Goal):
        is_known = given and REACHED in values
        return (
            response.mark(values) if is_known else MarkedAnswer("", response.wanted(values), None)
        )
    if isinstance(response, OnPlot):
        return response.mark(given, values, plot) if plot else MarkedAnswer("", "…", None)
    return response.mark(given, values)


def _mistake(step: Step, given: str, values: Values, plot: Plot | None) -> str:
    """The key of the first hint that fits a wrong answer, or else the kind of its mistake."""
    response = step.response
    if isinstance(response, Choose | PickCurve):
        return given
    keys = []
    if isinstance(response, Estimate):
        keys = response.hint_keys(given, values)
    elif isinstance(response, Goal):
        keys = response.hint_keys(values)
    elif isinstance(response, OnPlot) and plot:
        if isinstance(response, Sketch) and response.gaps(given, plot) is None:
            return SHORT_SKETCH
        keys = response.hint_keys(given, values, plot)
    hinted = [key for key in keys if key in dict(step.hints)]
    sides = [key for key in keys if key in ("low", "high")]
    return next(iter(hinted + sides), "")


def _verdict(step: Step, given: str, numbers: _Numbers, plot: Plot | None) -> Verdict:
    """For a goal, `numbers` lacks the one that was reached until that is known."""
    values = numbers.values
    quoted = {REACHED: math.nan, **values} if isinstance(step.response, Goal) else values
    if not _is_readable(step, given):
        right = _marking(step, "", values, plot).right
        return Verdict(f"{UNREADABLE}.", right, False, step.hint, quoted, readable=False)
    marking = _marking(step, given, values, plot)
    if marking.correct is False and any(numbers.scatter.values()):
        elsewhere = scatter.moved_towards(step, given, *numbers, plot)
        if _marking(step, given, elsewhere, plot).correct:
            marking = MarkedAnswer(marking.given, marking.right + _WITHIN_SCATTER, True)
    if marking.correct is not False:
        return Verdict(*marking, values=quoted)
    mistake = _mistake(step, given, values, plot)
    hint = TOO_SHORT if mistake == SHORT_SKETCH else dict(step.hints).get(mistake, step.hint)
    return Verdict(*marking, hint, quoted, mistake=mistake)


def _view_to_mark(step: Step) -> Lab:
    """A pick is marked on the plot that was shown, and a sketch on the one with the true curve."""
    return step.answer if isinstance(step.response, Sketch) else step.question


def _goal_recipes(step: Step, given: str) -> recipes.Recipes:
    """There are none if the answer is damaged, or has settings that the experiment refuses."""
    assert isinstance(step.response, Goal)
    try:
        return step.goal_recipes(step.response.applied(step.question, given))
    except LabError:
        return {}


class StepMarker:
    """Marks answers to one variant of a step, on the spot. What they share is computed once."""

    def __init__(self, step: Step, computed: Computed | None = None) -> None:
        self.step = step
        self.computed = computed or Computed()

    @cached_property
    def _numbers(self) -> _Numbers:
        return _computed(self.step.numbers, self.computed)

    @property
    def values(self) -> Values:
        return self._numbers.values

    @cached_property
    def plot(self) -> Plot | None:
        if not isinstance(self.step.response, OnPlot):
            return None
        return render(self.step.plot_name, _view_to_mark(self.step), self.computed)

    @cached_property
    def _at_start(self) -> _Numbers:
        goal = self.step.goal_recipes(self.step.question)
        return self._numbers.with_reached(_computed(goal, self.computed))

    @property
    def reached_at_start(self) -> float:
        """A goal's number before the student has changed anything."""
        return self._at_start.values[REACHED]

    @property
    def scatter_warning(self) -> str:
        """For the author, if the step asks for more than its simulation can tell."""
        response = self.step.response
        if not (isinstance(response, Goal) or (response and response.numbers_named)):
            return ""
        return scatter.warning(self.step, *self._at_start, self.plot)

    def mark(self, given: str) -> Verdict:
        numbers = self._numbers
        if not isinstance(self.step.response, Goal) or not given:
            return _verdict(self.step, given, numbers, self.plot)
        _ = self.reached_at_start  # a mistake in the goal itself is raised here
        try:
            reached = self._reached_by(self.step.response, given)
        except LabError as error:
            verdict = _verdict(self.step, given, numbers.with_reached(_Numbers({}, {})), self.plot)
            return replace(verdict, failure=str(error)) if verdict.readable else verdict
        return _verdict(self.step, given, numbers.with_reached(reached), self.plot)

    def _reached_by(self, goal: Goal, given: str) -> _Numbers:
        """A student's own results are not kept, so that a large class needs no more memory."""
        if len(given) > MAX_ANSWER_TEXT:
            raise LabError(f"{UNREADABLE}.")
        deadline = time.monotonic() + MAX_GOAL_SECONDS

        def stop_if_late() -> None:
            self.computed.on_step()  # which raises after Cancel
            if time.monotonic() > deadline:
                raise LabError("The answer takes too long to compute.")

        table = self.step.goal_recipes(goal.applied(self.step.question, given))
        return _computed(table, Computed(on_step=stop_if_late))

    def right_text(self) -> str:
        """A right answer. There is none for words, nor for a goal, which needs a search."""
        response = self.step.response
        if isinstance(response, Choose):
            return str(response.right_choice(self.values) or "")
        if isinstance(response, Estimate):
            return response.right_text(self.values)
        if isinstance(response, OnPlot) and self.plot:
            return response.right_text(self.plot, self.values)
        return ""


class MarkingInputs:
    """For the window, which computes in the background: what one answer needs, and its verdict."""

    def __init__(self, step: Step, given: str) -> None:
        self._step = step
        self._given = given
        self._has_goal = bool(given) and isinstance(step.response, Goal)
        self._goal = _goal_recipes(step, given) if self._has_goal else {}
        self._plot_inputs = None
        self.requests: dict[str, Request[Any]] = recipes.requests_of(step.numbers)
        for name, request in recipes.requests_of(self._goal).items():
            self.requests[_OF_GOAL + name] = request
        if isinstance(step.response, OnPlot):
            self._plot_inputs = PlotInputs(VIEWS[step.plot_name], _view_to_mark(step))
            for key, request in self._plot_inputs.requests.items():
                self.requests[f"plot: {key}"] = request

    def _arrived(self, name: str, results: Results) -> Result | None:
        """The result, unless it is missing or was computed for another Lab."""
        result = results.get(name)
        return result if result and result.lab == self.requests[name].inputs else None

    def plot(self, results: Results) -> Plot | None:
        if not self._plot_inputs:
            return None
        own = {key: self._arrived(f"plot: {key}", results) for key in self._plot_inputs.requests}
        return self._plot_inputs.build(own, set()) if all(own.values()) else None

    def _numbers(self, results: Results) -> _Numbers:
        table = self._step.numbers
        numbers = _Numbers.of(table, {name: results.get(name) for name in table})
        names = recipes.requests_of(self._goal)
        own = {name: self._arrived(_OF_GOAL + name, results) for name in names}
        if self._has_goal and all(own.values()):
            return numbers.with_reached(_Numbers.of(self._goal, own))
        return numbers

    def verdict(self, results: Results) -> Verdict:
        """`results` has the finished results of `requests`, as far as they have arrived."""
        return _verdict(self._step, self._given, self._numbers(results), self.plot(results))

    def scatter_warning(self, results: Results) -> str:
        return scatter.warning(self._step, *self._numbers(results), self.plot(results))
