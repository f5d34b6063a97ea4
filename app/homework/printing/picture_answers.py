"""The paper form of a goal, a pick and a sketch: what to do by pen, and answers on the plot."""

from dataclasses import replace
from typing import Any

from app.errors import LabError
from app.homework.printing.paper import Blank
from app.lessons import Step
from app.lessons.answer_marking import StepMarker
from app.lessons.on_plot.answer_marks import right_marks, with_marks, your_marks
from app.lessons.responses.added_points import added_to, teacher_labels
from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.sketches import Sketch
from app.model.kinds import Choices, Options, Switch, Vector, Vectors
from app.model.lab import Lab
from app.model.settings import Setting
from app.plotting.marks import Dots, Mark
from app.plotting.plot import Plot
from app.words import counted

_LARGEST_IN_LEGEND = 2.2  # a larger marker would run into the next line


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
        case Goal() as goal:
            return _goal_instruction(goal, step.question)
    return ""


def _goal_instruction(goal: Goal, question: Lab) -> str:
    if goal.may_add > 1 and teacher_labels(question):
        return (
            "This step needs the lab, where the teacher labels each point that you add. "
            "Then copy your points onto the plot."
        )
    if goal.may_add:
        most = "one point" if goal.may_add == 1 else f"up to {counted(goal.may_add, 'point')}"
        return f"On paper: mark {most} on the plot."
    if is_drawn(goal):
        return "On paper: draw your answer on the plot."
    if all(isinstance(each.kind, Options) for each in goal.may_set):
        return "On paper: write down your choice."
    return "This step needs the lab, where you can see what each try does. Write down what worked."


def _written(goal: Goal) -> list[Setting[Any]]:
    """The settings that are written down. Lines and arrows are drawn."""
    return [each for each in goal.may_set if not isinstance(each.kind, Vector | Vectors)]


def is_drawn(goal: Goal) -> bool:
    return bool(goal.may_add) or len(_written(goal)) < len(goal.may_set)


def _offered(setting: Setting[Any]) -> str:
    """What the setting's control would let the student choose from."""
    kind = setting.kind
    if isinstance(kind, Options):
        how_many = "any" if isinstance(kind, Choices) else "one"
        return f"({how_many} of: {', '.join(map(str, kind.options.values()))})"
    return "(on or off)" if isinstance(kind, Switch) else ""


def blanks(goal: Goal) -> list[Blank]:
    return [Blank(setting.label, _offered(setting)) for setting in _written(goal)]


def _shown(setting: Setting[Any], value: Any) -> str:
    """A value in the words of its control."""
    kind = setting.kind
    if isinstance(kind, Options):
        chosen = value if isinstance(kind, Choices) else [value]
        return ", ".join(str(kind.options[each]) for each in chosen) or "none"
    if isinstance(kind, Switch):
        return "on" if value else "off"
    return kind.format(value)


def written_settings(goal: Goal, lab: Lab) -> str:
    return "; ".join(f"{each.label} = {_shown(each, lab[each])}" for each in _written(goal))


def written_solution(goal: Goal, question: Lab, text: str) -> str:
    lab = goal.applied(question, text)
    added = added_to(question, lab) if goal.may_add else []
    points = [f"A point at ({x:.2g}, {y:.2g})" for x, y, *_ in added]
    return "; ".join(filter(None, [written_settings(goal, lab), *points])) or "The one in the plot"


def _in_the_legend(marks: list[Mark], label: str) -> list[Mark]:
    """The marks that the legend names take this label, and a size that fits a printed line."""
    unnamed = [mark for mark in marks if not mark.label]
    named = [replace(mark, label=label) for mark in marks if mark.label]
    return unnamed + [
        replace(mark, size=min(mark.size, _LARGEST_IN_LEGEND)) if isinstance(mark, Dots) else mark
        for mark in named
    ]


def with_right_answer(plot: Plot, marker: StepMarker) -> Plot:
    """With the right pick or sketch, marked as in the window."""
    response = marker.step.response
    assert response and marker.plot
    marks = right_marks(response, marker.values, marker.plot, plot)
    return with_marks(plot, response, _in_the_legend(marks, "Right answer"))


def with_try(plot: Plot, step: Step, text: str, label: str) -> Plot:
    """With a student's pick or sketch, unless there is none or its text is damaged."""
    assert step.response
    try:
        marks = your_marks(step.response, text, plot) if text else []
    except LabError:
        return plot
    return with_marks(plot, step.response, _in_the_legend(marks, label))
