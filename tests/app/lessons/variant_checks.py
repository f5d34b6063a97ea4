"""What must hold in every variant of a built-in lesson. The tests and a benchmark share it."""

from dataclasses import replace

import numpy as np

from app.lessons.responses.axis_shares import position_at, share_at
from app.lessons.responses.goals import REACHED, Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Estimate
from app.lessons.responses.sketches import Sketch, sketch_text
from app.scenes.render import render

VARIANTS = range(1, 31)


def right_answer(marker):
    """What a neighbour could copy, as a key gives it, but for the order of choices.

    A goal has many solutions, so it counts by its bounds and by its number at the start.
    """
    response = marker.step.response
    if isinstance(response, Choose):
        return tuple(response.right_choices(marker.values))
    if isinstance(response, Goal):
        return response.wanted(marker.values), response.written(marker.reached_at_start)
    if isinstance(response, Sketch):
        heights = share_at(marker.plot.y, response.true_curve(marker.plot)[1])
        return tuple(heights[::10].round(2))
    if isinstance(response, PickPlace | PickPoint) and marker.plot.bare:
        return marker.right_text()
    return marker.mark("").right


def faults_of(marker):
    """Each way in which the step marks wrongly, in words."""
    step = marker.step
    if isinstance(step.response, Goal):
        yield from _faults_of_goal(marker)
    elif not marker.mark(marker.right_text()).correct:
        yield "the right answer is not accepted"
    elif isinstance(step.response, Sketch):
        yield from _faults_of_sketch(marker)
    elif isinstance(step.response, Choose | PickCurve):
        if len(_right_options(marker)) > 1:
            yield "several choices are right"
    elif isinstance(step.response, PickPoint):
        yield from _faults_of_point(marker)
    else:
        yield from _accepted_slips(marker)


def _right_options(marker):
    response = marker.step.response
    if isinstance(response, Choose):
        return response.right_choices(marker.values)
    return response.right_names(marker.values)


def _slips(marker):
    return {key: marker.values[key] for key, _ in marker.step.hints if key in marker.values}


def _faults_of_goal(marker):
    step = marker.step
    goal = step.response
    start = marker.mark(goal.text_of(step.question, step.question))
    if start.correct is not False:
        yield f"the goal is met at the start, or has no bound: {start.given}, {start.right}"
    for name, value in _slips(marker).items():
        if goal.mark({**marker.values, REACHED: value}).correct:
            yield f"the mistake {name} = {value:.4g} meets the goal"


def _accepted_slips(marker):
    response = marker.step.response
    for name, value in _slips(marker).items():
        mistaken = _asking_for(response, value)
        if isinstance(response, Estimate):
            text = mistaken.right_text(marker.values)
        else:
            text = mistaken.right_text(marker.plot, marker.values)
        if marker.mark(text).correct:
            yield f"the mistake {name} = {value:.4g} is accepted for {marker.mark('').right}"
    if isinstance(response, PickPlace):
        x, y = response.right_place(marker.plot, marker.values)
        for axis, position in ((marker.plot.x, x), (marker.plot.y, y)):
            if position is not None and not -1e-9 <= share_at(axis, position) <= 1 + 1e-9:
                yield "the right place is outside the plot"


def _asking_for(response, value):
    if isinstance(response, Estimate):
        return replace(response, right=value)
    return replace(response, x=value) if response.y is None else replace(response, y=value)


def _unknown_marks(marker):
    names = {"low", "high", *(mark.name for mark in marker.plot.marks)}
    for key, _ in marker.step.hints:
        if key not in names:
            yield f"the hint for {key} names no mark of the plot"


def _faults_of_point(marker):
    yield from _unknown_marks(marker)
    response = marker.step.response
    right, _ = response.right_points(marker.plot, marker.values)
    if len(right) == len(response.candidates(marker.plot)[0]):
        yield "every point is right"


def _faults_of_sketch(marker):
    yield from _unknown_marks(marker)
    step = marker.step
    plot = marker.plot
    x, y = step.response.true_curve(plot)
    heights = share_at(plot.y, y)
    careless = {
        "the best flat sketch": np.full(len(x), np.median(heights)),
        "a sketch mirrored from left to right": heights[::-1],
        "a sketch turned upside down": heights.max() + heights.min() - heights,
    }
    for name, shares in careless.items():
        if marker.mark(sketch_text(zip(x, position_at(plot.y, shares), strict=True))).correct:
            yield f"{name} is accepted"
    whole = replace(plot, hidden=frozenset())
    for key in {key for key, _ in step.hints} & {mark.name for mark in plot.marks}:
        if marker.mark(replace(step.response, curve=key).right_text(whole, {})).correct:
            yield f"a sketch of {key} is accepted"
    asked = render(step.plot_name, step.question, marker.computed)
    reach = share_at(asked.x, x), share_at(asked.y, y)
    if any(shares.min() < -0.02 or shares.max() > 1.02 for shares in reach):
        yield "the true curve leaves the axes on which the sketch is drawn"
