"""The labs of a step that is being written, and which of their plots and controls it shows."""

from collections.abc import Collection

from app.lessons.model import Step
from app.model.kinds import Choices, Intercept, Slope
from app.model.lab import Lab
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


def as_step_lab(lab: Lab, *before: Lab) -> Lab:
    """The view on show as a step's lab. It keeps the controls of an earlier lab of its scene."""
    scene = scene_of(lab)
    small = [
        each.path
        for each in scene.controls.main
        if scene.controls.shows(each, lab)
        if not isinstance(each.kind, Choices | Slope | Intercept)
    ]
    alike = (each[Navigation.controls] for each in before if scene_of(each) is scene)
    controls = next(alike, lab[Navigation.controls] or tuple(small[:MOST_CONTROLS]))
    lab = with_plots(lab, shown_plots(lab))
    return lab.put(Navigation.controls.to(controls), Navigation.scenes.to(()))


def new_step(lab: Lab) -> Step:
    return Step(question=as_step_lab(lab), answer=as_step_lab(lab))
