"""The labs of a step that is being written, and which of their plots and controls it shows."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from app.errors import LabError
from app.lessons.model import Step
from app.lessons.responses import added_points
from app.lessons.responses.goals import Goal
from app.model.kinds import Choices, Intercept, Slope
from app.model.lab import Lab
from app.model.settings import Component, Part, Settings
from app.plotting.marks import Mark
from app.plotting.plot import Plot
from app.scenes.navigation import NO_CONTROLS, PEN, Navigation, scene_of, visible_views
from app.scenes.view import View

MOST_CONTROLS = 3


def _label(view: View) -> str:
    return view.label or view.name.replace("-", " ").capitalize()


def plots_of(lab: Lab) -> dict[str, str]:
    """The name and the label of each plot of the Lab's scene."""
    return {view.name: _label(view) for view in scene_of(lab).views}


def controls_of(lab: Lab) -> dict[str, str]:
    scene = scene_of(lab)
    pen = {PEN: "The class that a click adds"} if scene.edits_points else {}
    return {setting.path: setting.title for setting in scene.settings} | pen


def shown_plots(lab: Lab) -> list[str]:
    return [view.name for view in visible_views(lab)]


def shown_controls(lab: Lab) -> list[str]:
    return list(lab[Navigation.controls] or (each.path for each in scene_of(lab).controls.main))


def with_plots(lab: Lab, names: Collection[str]) -> Lab:
    chosen = tuple(name for name in names if name in plots_of(lab))
    at_first = {view.name for view in scene_of(lab).layout.views}
    plots = () if set(chosen) == at_first else chosen
    return lab.put(Navigation.plots.to(plots), Navigation.enlarged.to(()))


def with_controls(lab: Lab, names: Collection[str]) -> Lab:
    chosen = tuple(name for name in names if name in controls_of(lab))
    return lab.put(Navigation.controls.to(chosen or NO_CONTROLS))


def with_values(lab: Lab, labels: Collection[str]) -> Lab:
    return lab.put(Navigation.values.to(tuple(labels)))


def marks_of(plot: Plot | None, *kinds: type[Mark], also: Collection[str] = ()) -> dict[str, str]:
    """The name and the label of each mark of these kinds on show, and of those named in `also`."""
    drawn = [mark for mark in plot.visible if len(mark.x)] if plot else []
    names = [mark.name for mark in drawn if isinstance(mark, kinds) and not mark.guide]
    labels = {mark.name: mark.label for mark in plot.marks if mark.label} if plot else {}
    return {
        name: labels.get(name) or name.replace("-", " ").capitalize() for name in (*names, *also)
    }


def open_to_goal(step: Step) -> tuple[Settings, bool]:
    """The scene's settings on which a goal's number depends, and whether added points count."""
    read = set()
    with suppress(LabError):  # no number is chosen yet
        read = step.goal_reads
    scene = scene_of(step.question)
    settings = tuple(
        each
        for each in dict.fromkeys((*scene.controls.by_hand, *scene.cursors, *scene.settings))
        if each.part is Part.SUBJECT and scene.controls.shows(each, step.question)
        if each in read or (isinstance(each, Component) and each.whole in read)
    )
    return settings, bool(read.intersection(added_points.fields_of(step.question)))


def with_goals_controls(step: Step, before: Step) -> Step:
    """A setting that the student may now change gets a control, unless the pointer sets it."""
    if not isinstance(step.response, Goal):
        return step
    old = before.response.may_set if isinstance(before.response, Goal) else ()
    by_hand = scene_of(step.question).controls.by_hand
    new = [each.path for each in step.response.may_set if each not in (*old, *by_hand)]
    if not new:
        return step
    question, answer = (
        with_controls(lab, dict.fromkeys((*shown_controls(lab), *new)))
        for lab in (step.question, step.answer)
    )
    return replace(step, question=question, answer=answer)


def as_step_lab(lab: Lab, *before: Lab) -> Lab:
    """The view on show as a step's lab. It keeps the controls and values of one of its scene."""
    scene = scene_of(lab)
    small = [
        each.path
        for each in scene.controls.main
        if scene.controls.shows(each, lab)
        if not isinstance(each.kind, Choices | Slope | Intercept)
    ]
    alike = (each[Navigation.controls] for each in before if scene_of(each) is scene)
    controls = next(alike, lab[Navigation.controls] or tuple(small[:MOST_CONTROLS]))
    values = (each[Navigation.values] for each in before if scene_of(each) is scene)
    lab = with_values(lab, next(values, lab[Navigation.values]))
    lab = with_plots(lab, shown_plots(lab))
    return lab.put(Navigation.controls.to(controls), Navigation.scenes.to(()))


def new_step(lab: Lab) -> Step:
    return Step(question=as_step_lab(lab), answer=as_step_lab(lab))
