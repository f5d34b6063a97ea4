"""A lesson is handed out, so its steps keep only those of the author's data that they use.

This module looks at one step at a time. Steps share tables, which `trimming` cuts down afterwards.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from app.data.table_settings import SELECTION, TableData
from app.lessons.model import Step
from app.lessons.text.recipes import requests_of
from app.model.lab import Held, Lab, Shared
from app.model.points import Points
from app.model.settings import Field, defaults_of
from app.running.experiment import Request
from app.scenes.hold import held_here
from app.scenes.navigation import Navigation, scene_of, visible_views

_OF_TABLES = *SELECTION, TableData.added, TableData.drawn, TableData.strokes


def without_unused_data(step: Step) -> Step:
    """Without the points, table, drawings and held curves that no plot or number of it needs."""
    points = _points_in_use(step)
    fields = _table_fields_in_use(step)

    def cleared(lab: Lab, kept: Collection[Field[Any]]) -> Lab:
        if lab.points not in points:
            lab = lab.put(Shared.points.to(lab.generated_points()))
        return lab.put(defaults_of(*(field for field in _OF_TABLES if field not in kept)))

    def cleared_view(lab: Lab) -> Lab:
        tab = scene_of(lab).tab
        kept = SELECTION if tab.about_table else ()
        held = tuple(Held(tab.name, cleared(held_lab, kept)) for held_lab in _drawn_held_labs(lab))
        return cleared(lab, fields).put(Shared.held.to(held))

    return with_views(step, cleared_view(step.question), cleared_view(step.answer))


def with_views(step: Step, question: Lab, answer: Lab) -> Step:
    """The step with these Labs. If that makes the two equal, its plots must still be in sight."""
    changed = replace(step, question=question, answer=answer)
    return replace(changed, in_sight=True) if changed.covered and not step.covered else changed


def _drawn_held_labs(lab: Lab) -> list[Lab]:
    views = visible_views(lab.put(Navigation.enlarged.to(())))
    return held_here(lab) if any(view.held_by for view in views) else []


def _reads(requests: Iterable[Request[Any]], field: Field[Any]) -> bool:
    return any(field in request.experiment.reads for request in requests)


def _points_in_use(step: Step) -> set[Points]:
    """Those of each view that draws points, held ones included, and those that numbers read."""
    used = set()
    if _reads(requests_of(step.numbers).values(), Shared.points):
        used.add(step.answer.points)
    if _reads(step.goal_requests, Shared.points):
        used.add(step.question.points)
    for lab in (step.question, step.answer):
        scene = scene_of(lab)
        if scene.tab.about_points or _reads(scene.requests(lab), Shared.points):
            used.update(each.points for each in (lab, *_drawn_held_labs(lab)))
    return used


def _table_fields_in_use(step: Step) -> set[Field[Any]]:
    scenes = [scene_of(lab) for lab in (step.question, step.answer)]
    used: set[Field[Any]] = {field for scene in scenes for field in scene.controls.by_hand}
    shows_table = any(scene.tab.about_table for scene in scenes)
    requests = [*requests_of(step.numbers).values(), *step.goal_requests]
    if shows_table or _reads(requests, TableData.table):
        used.update(SELECTION)
    return used
