"""Allows for the scatter of simulated numbers between computers, and warns an author of it.

With the same seed, another processor or library may sample differently. So an answer that misses
is marked once more, with the simulated numbers moved towards it as far as their scatter allows.
"""

import math
from collections.abc import Iterator

from app.lessons.model import Step
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint, read_place
from app.lessons.responses.questions import Choose, Estimate
from app.lessons.text.bounds import Bound, Values, value_of, written
from app.plotting.plot import Plot


def _moved(value: float, towards: float, scatter: float) -> float:
    return min(max(towards, value - scatter), value + scatter)


def _is_mistake(step: Step, answer: float, right: float, values: Values) -> bool:
    """Whether the answer is no nearer to the right number than to one that has a hint."""
    mistakes = [values[name] for name, _ in step.hints if name in values]
    return any(abs(answer - each) <= abs(answer - right) for each in mistakes if each != right)


def _towards_number(
    step: Step, right: Bound | None, answer: float, values: Values, scatter: Values
) -> Values:
    if not isinstance(right, str) or _is_mistake(step, answer, values[right], values):
        return {}
    return {right: _moved(values[right], answer, scatter[right])}


def _towards_pick(step: Step, given: str, values: Values, scatter: Values, plot: Plot) -> Values:
    pick = step.response
    assert isinstance(pick, PickPlace | PickPoint)
    x, y = pick.picked(given, plot) if isinstance(pick, PickPoint) else read_place(given)
    return {
        **_towards_number(step, pick.x, float(plot.x.in_units(x)), values, scatter),
        **_towards_number(step, pick.y, float(plot.y.in_units(y)), values, scatter),
    }


def _towards_choice(right: int | str, place: int, values: Values, scatter: Values) -> Values:
    """The number of the choice at this place, counted from 0, moves towards the winner's."""
    if isinstance(right, int):
        return {}
    pick, *names = right.split()
    winner = (min if pick == "min" else max)(names, key=lambda name: values[name])
    chosen = names[place]
    of_both = math.hypot(scatter[chosen], scatter[winner])
    return {chosen: _moved(values[chosen], values[winner], of_both)}


def _goal_scatter(goal: Goal, values: Values, scatter: Values) -> tuple[float, float]:
    """The nearest number that meets the goal, and the scatter of the gap to it.

    A poor result may scatter far more than a good one, so half the bound is the most allowed.
    """
    low, high = goal.limits(values)
    bound = goal.at_least if values[REACHED] < low else goal.at_most
    of_bound = scatter[bound] if isinstance(bound, str) else 0.0
    nearest = min(max(values[REACHED], low), high)
    return nearest, min(math.hypot(scatter[REACHED], of_bound), abs(nearest) / 2)


def _towards_goal(step: Step, goal: Goal, given: str, values: Values, scatter: Values) -> Values:
    """A student who has changed nothing gets no allowance."""
    reached = values[REACHED]
    if math.isnan(reached) or goal.applied(step.question, given) == goal.applied(step.question, ""):
        return {}
    nearest, of_gap = _goal_scatter(goal, values, scatter)
    if _is_mistake(step, reached, nearest, values):
        return {}
    return {REACHED: _moved(reached, nearest, of_gap)}


def moved_towards(
    step: Step, given: str, values: Values, scatter: Values, plot: Plot | None
) -> Values:
    """The numbers that another computer may find, and that suit this readable answer best."""
    response = step.response
    moved: Values = {}
    match response:
        case Estimate() if meanings := response.meanings(given):
            right = value_of(response.right, values)
            answer = min(meanings, key=lambda each: abs(each - right))
            moved = _towards_number(step, response.right, answer, values, scatter)
        case PickPlace() | PickPoint() if plot:
            moved = _towards_pick(step, given, values, scatter, plot)
        case Choose():
            moved = _towards_choice(response.right, int(given) - 1, values, scatter)
        case PickCurve():
            moved = _towards_choice(response.right, response.among.index(given), values, scatter)
        case Goal():
            moved = _towards_goal(step, response, given, values, scatter)
    return {**values, **moved}


def _has_close_rival(choose: Choose, values: Values, scatter: Values) -> bool:
    winners = choose.right_choices(values)
    return bool(winners) and any(
        choose.right_choices({**values, **_towards_choice(choose.right, place, values, scatter)})
        != winners
        for place in range(len(choose.choices))
    )


def _goal_warning(goal: Goal, values: Values, scatter: Values) -> str:
    """`values` has the number at the start, whose scatter stands for that of an answer."""
    if not math.isfinite(values.get(REACHED, math.nan)):
        return ""
    low, high = goal.limits(values)
    nearest, of_gap = _goal_scatter(goal, values, scatter)
    differs = f"The goal's number is simulated, and may differ by {goal.written(of_gap)}"
    if 0 < abs(nearest - values[REACHED]) <= of_gap:
        return f"{differs} on another computer, which may meet the goal at the start. Tighten it."
    if high - low < of_gap:
        return f"{differs} on another computer, which is more than the bounds allow. Widen them."
    return ""


def _extremes(step: Step, values: Values, scatter: Values) -> Iterator[tuple[str, Values]]:
    """Each simulated number of the right answer, at either end of its scatter."""
    for name in sorted(step.response.numbers_named if step.response else ()):
        if scatter[name] and math.isfinite(values[name]):
            yield name, {**values, name: values[name] - scatter[name]}
            yield name, {**values, name: values[name] + scatter[name]}


def _tolerance_warning(step: Step, name: str, values: Values, scatter: float) -> str:
    differs = (
        f"The number {name} is simulated, and may differ by {written(scatter, 2)} on another "
        "computer, which is more than the tolerance."
    )
    ends = values[name] - scatter, values[name] + scatter
    if any(_is_mistake(step, end, values[name], values) for end in ends):
        return f"{differs} A hint's number is too near to allow for all of it. Move them apart."
    return f"{differs} Marking allows for that, so it accepts more than the step says."


def warning(step: Step, values: Values, scatter: Values, plot: Plot | None) -> str:
    """What to tell the author if the step asks for more than its simulation can tell, or ""."""
    response = step.response
    if isinstance(response, Goal):
        return _goal_warning(response, values, scatter)
    if isinstance(response, Choose | PickCurve):
        choose = response if isinstance(response, Choose) else response.as_choice
        close = (
            "The simulated numbers are so close that another may win on another computer, so "
            "several answers count as right. Run more trials, or compare numbers further apart."
        )
        return close if _has_close_rival(choose, values, scatter) else ""
    for name, other in _extremes(step, values, scatter):
        if isinstance(response, Estimate):
            marking = response.mark(response.right_text(other), values)
        elif isinstance(response, PickPlace | PickPoint) and plot:
            marking = response.mark(response.right_text(plot, other), values, plot)
        else:
            continue
        if marking.correct is False:
            return _tolerance_warning(step, name, values, scatter[name])
    return ""
