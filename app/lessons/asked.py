"""What a student was asked in a step. Stored with the answer, it shows if the step has changed.

A question is its words, its choices, the kind of answer, what it asks for on the picture, and the
settings and data behind that picture and the numbers that it quotes. A title, a hint, an
explanation or a right answer can be mended without making it another question.
"""

import math
import re
from contextlib import suppress
from typing import Any

from app.data.table_settings import TableData
from app.errors import LabError
from app.lessons import embedded_labs
from app.lessons.identity import digest, words_of
from app.lessons.model import Step
from app.lessons.privacy import without_unused_data
from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.responses.sketches import Sketch
from app.lessons.text import markup
from app.lessons.text.recipes import requests_of
from app.lessons.trimming import with_trimmed_tables
from app.model.lab import Lab, Shared
from app.model.settings import FIELDS, Field, Part, Setting
from app.scenes.hold import held_here
from app.scenes.navigation import scene_of, visible_views


class Asked:
    """`stored` is plain data, and not a digest, so that a later release can convert it."""

    def __init__(self, written: Step, variant: int) -> None:
        step = _as_the_editor_saves(written)
        step = step.for_variant(variant) if variant else step
        texts = step.ask, *step.choices
        quoted = set(re.findall(r"\{([\w.]+)", " ".join(texts)))
        recipes = dict(step.recipes_for(quoted))
        labs = [step.question, *held_here(step.question), *([step.answer] if recipes else [])]
        self._paths = quoted | {field.path for field in _fields_in_use(step, recipes)}
        self.stored: dict[str, Any] = {
            "words": [words_of(text) for text in texts],
            "kind": _kind_of(step),
            "numbers": recipes,
            "labs": [_values_of(lab) for lab in labs],
        }
        if task := _task_of(step):
            self.stored["task"] = task
        unknown = dict.fromkeys(dict(step.recipes), math.nan)
        # The question and its choices for a reader, with "…" for each number that is computed.
        self.shown = [markup.plain(markup.filled(text, unknown, step.question)) for text in texts]

    def matches(self, stored: dict[str, Any]) -> bool:
        """Whether `stored` is this question. Settings with no bearing on it may differ."""
        return self._relevant_part(stored) == self._relevant_part(self.stored)

    @property
    def relevant_labs(self) -> list[dict[str, Any]]:
        """The stored labs, without the settings that have no bearing on the question."""
        return [
            {path: lab[path] for path in sorted(self._paths & lab.keys())}
            for lab in self.stored["labs"]
        ]

    def _relevant_part(self, stored: dict[str, Any]) -> dict[str, Any] | None:
        labs = stored.get("labs")
        if not isinstance(labs, list) or not all(isinstance(lab, dict) for lab in labs):
            return None
        return {**stored, "labs": [{path: lab.get(path) for path in self._paths} for lab in labs]}


def _as_the_editor_saves(step: Step) -> Step:
    """Saving leaves out unused data, which must not make it another question."""
    with suppress(LabError):
        return with_trimmed_tables([without_unused_data(step)])[0]
    return step


def _kind_of(step: Step) -> str:
    match step.response:
        case Choose():
            return "choice"
        case Estimate(percent=percent):
            return "per cent" if percent else "number"
        case Describe():
            return "words"
        case Goal():
            return "goal"
        case PickPlace():
            return "place"
        case PickPoint():
            return "point"
        case PickCurve():
            return "curve"
        case Sketch():
            return "sketch"
    return ""


def _task_of(step: Step) -> dict[str, Any]:
    """What is asked for on the picture. A goal's bounds are part of it, but no tolerance is."""
    match step.response:
        case Goal() as goal:
            return {
                "goal": goal.recipe,
                "numbers": dict(step.recipes_for(goal.built_from)),
                "may_set": sorted(setting.path for setting in goal.may_set),
                "may_add": goal.may_add,
                "bounds": [goal.at_least, goal.at_most],
            }
        case PickPlace(x, y):
            return {"on": step.plot_name, "axes": [x is not None, y is not None]}
        case PickPoint(among=among) | PickCurve(among=among):
            return {"on": step.plot_name, "among": sorted(among)}
        case Sketch(curve):
            return {"on": step.plot_name, "curve": curve}
    return {}


def _fields_in_use(step: Step, quoted: dict[str, str]) -> set[Field[Any]]:
    scene = scene_of(step.question)
    views = (*scene.layout.views, *visible_views(step.question))
    requests = [each for view in views for each in view.requests(step.question).values()]
    requests += [each for name, each in requests_of(step.numbers).items() if name in quoted]
    requests += step.goal_requests
    fields: set[Field[Any]] = {*scene.settings, *scene.controls.by_hand, *scene.cursors}
    fields.update(field for each in requests for field in each.experiment.reads)
    return fields | ({Shared.points} if scene.tab.about_points else set())


def _values_of(lab: Lab) -> dict[str, Any]:
    """What is taught and differs from the defaults. Points and tables are given by a digest."""
    changed = set(lab.part(Part.SUBJECT).changed)
    values = {
        path: embedded_labs.written(field, lab[field])
        for path, field in FIELDS.items()
        if field in changed and isinstance(field, Setting)
    }
    if Shared.points in changed:
        rows = [(round(x, 9), round(y, 9), int(label)) for x, y, label, _ in lab.points.items]
        values[Shared.points.path] = digest(rows)
    if table := lab[TableData.own]:
        values[TableData.own.path] = table.digest
    return values
