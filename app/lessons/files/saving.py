"""From a Lesson to one file that holds all of its labs and data."""

from decimal import Decimal
from pathlib import Path
from typing import Any

import tomli_w

from app import disk
from app.errors import LabError
from app.lessons import embedded_labs
from app.lessons.files.loading import VERSION
from app.lessons.model import USUAL_VARIANT_COUNT, Lesson, Step
from app.lessons.responses.goals import Goal
from app.lessons.responses.kinds import Response
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.responses.sketches import Sketch
from app.limits import MAX_LAB_BYTES, MAX_LESSON_TEXT
from app.model.table import Table


def save(lesson: Lesson, path: Path) -> None:
    disk.write_bytes(path, dumps(lesson))


def dumps(lesson: Lesson) -> bytes:
    """Its steps must be `checked`, and free of `faults`. Then it can be opened again."""
    return _dumps(lesson.as_written or lesson, embedded_labs.Packer(), with_tables=True)


def dumps_unfinished(lesson: Lesson) -> tuple[bytes, dict[str, Table]]:
    """Its steps may have mistakes. Its tables, which may be large, are given apart."""
    packer = embedded_labs.Packer()
    return _dumps(lesson, packer, with_tables=False), packer.tables


def _dumps(lesson: Lesson, packer: embedded_labs.Packer, *, with_tables: bool) -> bytes:
    lesson.require_answers("be saved as a lesson")
    if not lesson.steps:
        raise LabError("A lesson needs at least one step.")
    steps = [_step(number, step, packer) for number, step in enumerate(lesson.steps, 1)]
    identity = {"id": lesson.id} if lesson.id else {}
    learnt = {"learnt": lesson.learnt} if lesson.learnt else {}
    head = {"version": VERSION, **identity, "title": lesson.title, **learnt}
    if lesson.variant_count != USUAL_VARIANT_COUNT:
        head["variants"] = lesson.variant_count
    parts = [_toml(head)]
    for key, tables in {"step": steps, **packer.data(with_tables=with_tables)}.items():
        # One at a time, or short tables would each be squeezed into a line.
        parts += [f"[[{key}]]\n" + _toml({key: each}).removeprefix(f"[{key}]\n") for each in tables]
    content = "\n".join(parts).encode(errors="replace")
    if len(content) > MAX_LAB_BYTES:
        raise LabError("The lesson's tables are too large for one file.")
    return content


def _toml(table: dict[str, Any]) -> str:
    """A text is written on several lines, unless that would lose a carriage return."""
    return tomli_w.dumps(table, multiline_strings=r"\r\n" not in repr(table))


def written_tolerance(estimate: Estimate | PickPlace) -> str | float:
    if estimate.within is None:
        return ""
    share = f"{Decimal(repr(estimate.within)).scaleb(2):f}%"
    return share if estimate.relative else estimate.within


def _step(number: int, step: Step, packer: embedded_labs.Packer) -> dict[str, Any]:
    if max(map(len, step.texts)) > MAX_LESSON_TEXT:
        raise LabError(f"Step {number} has a text of over {MAX_LESSON_TEXT:,} characters.")
    vary: dict[str, Any] = {
        each.path: [embedded_labs.written(each, v) for v in values] for each, values in step.vary
    }
    if step.vary_seed:
        vary["seed"] = True
    optional = {
        "id": step.id,
        "title": step.title,
        "ask": step.ask,
        "explain": step.explain,
        "formula": step.formula,
        "try": step.suggestion,
        "hint": step.hint,
        "hints": dict(step.hints),
        "read_more": step.read_more,
        "in_sight": step.in_sight,
        "same_answer": step.same_answer,
        "numbers": dict(step.recipes),
        "vary": vary,
    }
    table = {key: value for key, value in optional.items() if value} | _response(step.response)
    if step.own_points is not None:
        table["points"] = step.own_points
    table["lab"] = packer.lab(step.question)
    if step.answer != step.question:
        table["answer_lab"] = packer.lab(step.answer)
    return table


def _response(response: Response | None) -> dict[str, Any]:
    match response:
        case Choose(choices, right, keep_order):
            return {"choices": choices, "right": right, **_given(keep_order=keep_order)}
        case Estimate(right=right, percent=percent):
            within = written_tolerance(response)
            return {"right": right, "within": within, **_given(percent=percent)}
        case Describe(model_answer):
            return {"words": True, **_given(model_answer=model_answer)}
        case Goal(recipe, may_set, may_add, at_most, at_least, within, percent, name):
            paths = [setting.path for setting in may_set]
            optional = _given(
                goal_name=name, may_set=paths, may_add=may_add, within=within, percent=percent
            )
            return {"goal": recipe, **_bounds(at_most=at_most, at_least=at_least), **optional}
        case PickPlace(x, y, on=on):
            optional = _given(on=on, within=written_tolerance(response))
            return {"pick": "place", "right": _bounds(x=x, y=y), **optional}
        case PickPoint(x, y, among, on):
            return {"pick": "point", "right": _bounds(x=x, y=y), **_given(on=on, among=among)}
        case PickCurve(among, right, on):
            return {"pick": "curve", "among": among, "right": right, **_given(on=on)}
        case Sketch(curve, within, on):
            return {"sketch": curve, "within": within, **_given(on=on)}
    return {}


def _given(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _bounds(**keys: Any) -> dict[str, Any]:
    """A bound of 0 is written too."""
    return {key: value for key, value in keys.items() if value is not None}
