"""The students' copy of a lesson, as a file. Its steps take answers, but know no right ones.

Each variant of a step is written out, with its numbers already in its text and its choices in the
order in which they are shown. So the file needs no recipe, and no answer's view.
"""

import json
import math
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import tomli_w

from app.errors import LabError
from app.files.labfile import expecting
from app.lessons.embedded_labs import Packer, Unpacker
from app.lessons.fingerprints import Fingerprints
from app.lessons.identity import digest
from app.lessons.model import Lesson, Step
from app.lessons.responses.goals import Goal
from app.lessons.responses.kinds import Response
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.responses.sketches import Sketch
from app.limits import MAX_LAB_BYTES, MAX_LESSON_STEPS
from app.model.lab import DEFAULT
from app.model.settings import find_setting

VERSION_KEY = "students_copy"
VERSION = 1
_LAB_VERSION = 3  # that of the lessons whose labs are written in the same way
_HEADING = "# Homework for Perceptron Lab. Open it with File > Open a lesson, and do not edit it.\n"

Table = dict[str, Any]


def answer_as_written(step: Step, text: str) -> str:
    """An answer that was given in the copy, for marking by the lecturer's variant of the step.

    The copy numbers the choices as they are shown, since their written order may give one away.
    """
    numbers = {str(place): str(n) for place, (n, _) in enumerate(step.shown_choices, 1)}
    return numbers.get(text, text)


def dumps(title: str, fingerprints: Fingerprints, steps: Sequence[Sequence[Step]]) -> bytes:
    """`steps` has the variants of each step. Only what a student is shown is taken from them."""
    packer = Packer()
    document = {
        "version": _LAB_VERSION,
        VERSION_KEY: VERSION,
        "id": fingerprints.lesson_id,
        "title": title,
        "fingerprint": fingerprints.lesson,
        "variants": len(steps[0]),
        "step": [_step_table(each, fingerprints.steps[each[0].id], packer) for each in steps],
        **packer.data(),
    }
    text = tomli_w.dumps(document).encode(errors="replace").decode()
    content = f'{_HEADING}checksum = "{_checksum(tomllib.loads(text))}"\n{text}'.encode()
    if len(content) > MAX_LAB_BYTES:
        raise LabError("The students' copy is too large for one file. Give it fewer variants.")
    return content


def _checksum(document: Table) -> str:
    """It shows up an accident. It is no defence, and marking does not rely on it."""
    rest = {key: value for key, value in document.items() if key != "checksum"}
    return digest(json.dumps(rest, sort_keys=True, default=str))


def _step_table(variants: Sequence[Step], fingerprint: str, packer: Packer) -> Table:
    """What all variants have in common is written once."""
    first = variants[0]
    tables = [
        {
            "ask": step.ask,
            "choices": [text for _, text in step.shown_choices],
            "covered": step.covered,
            "lab": packer.lab(step.question),
        }
        for step in variants
    ]
    common = {
        key: value for key, value in tables[0].items() if all(t[key] == value for t in tables)
    }
    own = [{key: value for key, value in t.items() if key not in common} for t in tables]
    return {
        "id": first.id,
        "title": first.title,
        "fingerprint": fingerprint,
        "points": first.points,
        **_response_keys(first.response),
        **common,
        "variant": own if any(own) else [{}],
    }


def _response_keys(response: Response | None) -> Table:
    match response:
        case Choose():
            return {"takes": "choice"}
        case Estimate(within=within, relative=relative, percent=percent):
            return {
                "takes": "number",
                "allowance": within,
                "relative": relative,
                "percent": percent,
            }
        case Describe():
            return {"takes": "words"}
        case Goal(may_set=settings, may_add=may_add):
            paths = [setting.path for setting in settings]
            return {"takes": "changes", "may_set": paths, "may_add": may_add}
        case PickPlace(x, y, on=on):
            axes = [name for name, bound in (("x", x), ("y", y)) if bound is not None]
            return {"takes": "place", "on": on, "axes": axes}
        case PickPoint(among=among, on=on):
            return {"takes": "point", "on": on, "among": sorted(among)}
        case PickCurve(among=among, on=on):
            return {"takes": "curve", "on": on, "among": sorted(among)}
        case Sketch(curve, on=on):
            return {"takes": "sketch", "on": on, "curve": curve}
    return {"takes": "nothing"}


def read(document: Table, name: str) -> Lesson:
    """`name` is the file's, for messages."""
    if document[VERSION_KEY] != VERSION:
        raise LabError(f"{name} is homework for another version of Perceptron Lab.")
    if document.get("checksum") != _checksum(document):
        raise LabError(
            f"{name} has been changed or damaged since it was handed out. Get a fresh copy. "
            "To change a question, edit the lesson itself, and hand it out again."
        )
    with expecting(f"{name} is not a whole students' copy"):
        if not 1 <= len(document["step"]) <= MAX_LESSON_STEPS:
            raise LabError(f"{name} must have from 1 to {MAX_LESSON_STEPS} steps.")
        unpacker = Unpacker(document, DEFAULT)
        return Lesson(
            str(document["title"]),
            tuple(_step(table, unpacker) for table in document["step"]),
            id=str(document["id"]),
            variant_count=document["variants"],
            is_students_copy=True,
        )


def _step(table: Table, unpacker: Unpacker) -> Step:
    variants = tuple(_variant(table | own, unpacker) for own in table["variant"])
    return replace(variants[0], variants=variants)


def _variant(table: Table, unpacker: Unpacker) -> Step:
    lab = unpacker.lab(table["lab"])
    return Step(
        id=str(table["id"]),
        title=str(table["title"]),
        ask=str(table["ask"]),
        question=lab,
        answer=lab,
        in_sight=not table["covered"],
        response=_response(table),
        own_points=float(table["points"]),
        fingerprint=str(table["fingerprint"]),
    )


def _response(table: Table) -> Response | None:
    """Where the lecturer's has the right answer, this has NaN, or a choice that does not exist."""
    on = str(table.get("on", ""))
    among = tuple(map(str, table.get("among", [])))
    match table["takes"]:
        case "choice":
            return Choose(tuple(map(str, table["choices"])), right=0, keep_order=True)
        case "number":
            return Estimate(
                math.nan, float(table["allowance"]), table["relative"], table["percent"]
            )
        case "words":
            return Describe()
        case "changes":
            return Goal("", tuple(map(find_setting, table["may_set"])), int(table["may_add"]))
        case "place":
            x, y = (math.nan if axis in table["axes"] else None for axis in "xy")
            return PickPlace(x, y, on=on)
        case "point":
            return PickPoint(math.nan, math.nan, among, on)
        case "curve":
            return PickCurve(among, right=0, on=on)
        case "sketch":
            return Sketch(str(table["curve"]), on=on)
    return None
