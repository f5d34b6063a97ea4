"""The paper form of a goal, a pick and a sketch: what to do by pen, and answers on the plot."""

from contextlib import suppress
from typing import Any

from app.errors import LabError
from app.homework.paper import Blank
from app.lessons import Step
from app.lessons.goals import Goal
from app.lessons.marking import StepMarker
from app.lessons.on_plot.answer_marks import right_marks, with_marks, your_marks
from app.lessons.picks import PickCurve, PickPlace, PickPoint
from app.lessons.sketches import Sketch
from app.model.kinds import Numeric, Options, Switch
from app.model.lab import Lab
from app.model.settings import Setting
from app.plotting.plot import Plot
from app.words import counted


def instruction(step: Step) -> str:
    """What stands in for the mouse."""
    match step.response:
        case PickPlace(x=None):
            return "On paper: draw a level line across the plot, at your answer."
        case PickPlace(y=None):
            return "On paper: draw an upright line on the plot, at your answer."
        case PickPlace():
            return "On paper: mark the place on the plot with a cross."
        case PickPoint():
            return "On paper: circle the point on the plot."
        case PickCurve():
            return "On paper: mark the curve on the plot with a cross."
        case Sketch():
            return "On paper: sketch the curve on the plot, from one side to the other."
        case Goal(may_add=count) if count:
            most = "one point" if count == 1 else f"up to {counted(count, 'point')}"
            return f"On paper: mark {most} on the plot."
        case Goal() as goal if is_drawn(goal):
            return "On paper: draw your answer on the plot."
    return "On paper: write down what you would set."


def _written(goal: Goal) -> list[Setting[Any]]:
    """The settings that are written down. Lines and arrows are drawn."""
    return [each for each in goal.may_set if isinstance(each.kind, Numeric | Options | Switch)]


def is_drawn(goal: Goal) -> bool:
    return bool(goal.may_add) or len(_written(goal)) < len(goal.may_set)


def blanks(goal: Goal) -> list[Blank]:
    return [Blank(setting.label) for setting in _written(goal)]


def written_settings(goal: Goal, lab: Lab) -> str:
    return "; ".join(f"{each.label}: {each.kind.format(lab[each])}" for each in _written(goal))


def with_right_answer(plot: Plot, marker: StepMarker) -> Plot:
    """With the right pick or sketch, marked as in the window."""
    response = marker.step.response
    assert response and marker.plot
    return with_marks(plot, response, right_marks(response, marker.values, marker.plot, plot))


def with_try(plot: Plot, step: Step, text: str) -> Plot:
    """With a student's pick or sketch, unless there is none or its text is damaged."""
    assert step.response
    with suppress(LabError):
        return with_marks(plot, step.response, your_marks(step.response, text, plot))
    return plot
