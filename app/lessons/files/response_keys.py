"""The keys of a step that say what answer it takes: from a file's table to a Response."""

from collections.abc import Callable
from typing import Any

from app.errors import LabError
from app.lessons.responses.goals import Goal
from app.lessons.responses.kinds import Response
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.responses.sketches import USUAL_GAP, Sketch
from app.model.settings import find_setting
from app.words import with_and

Table = dict[str, Any]
Tolerance = tuple[float, bool]  # its size, and whether it is a share

# The key that asks for each kind, and those that may go with it. A number is asked by `right`.
_COMPANIONS = {
    "words": ("model_answer",),
    "choices": ("right", "keep_order"),
    "goal": ("goal_name", "may_set", "may_add", "at_most", "at_least", "within", "percent"),
    "pick": ("on", "right", "within", "among"),
    "sketch": ("on", "within"),
    "right": ("within", "percent"),
}
_ALL = dict.fromkeys(key for kind, others in _COMPANIONS.items() for key in (kind, *others))
_ONE_THING = (
    "A step asks for one thing: choices with right, a number with right and perhaps within and "
    "percent, words, a goal, a pick or a sketch."
)


def response_of(
    table: Table, within: Tolerance | None, text: Callable[[str], str], *, may_reorder: bool
) -> Response | None:
    """`text` turns a text of the file into markup."""
    given = [key for key in _ALL if key in table]
    if not given:
        return None
    kind = next((key for key in _COMPANIONS if key in table), "")
    if not kind:
        owners = [key for key, others in _COMPANIONS.items() if given[0] in others]
        raise LabError(f"{_ONE_THING} {given[0]} needs {' or '.join(owners)}.")
    if surplus := [key for key in given if key not in (kind, *_COMPANIONS[kind])]:
        raise LabError(f"{_ONE_THING} With {kind}, leave out {with_and(surplus)}.")
    right = table.get("right")
    match kind:
        case "words":
            return Describe(text(table.get("model_answer", "")).strip()) if table["words"] else None
        case "choices" if type(right) in (int, str):
            choices = tuple(text(str(each)).strip() for each in table["choices"])
            return Choose(choices, table["right"], table.get("keep_order", not may_reorder))
        case "right" if type(right) in (int, float, str):
            return Estimate(table["right"], *(within or (0.05, True)), table.get("percent", False))
        case "goal":
            return _goal(table, within)
        case "pick":
            return _pick(table, within)
        case "sketch":
            gap = within[0] if within else USUAL_GAP
            return Sketch(table["sketch"].strip(), gap, table.get("on", ""))
    raise LabError(f"{_ONE_THING} Here, right must be a number, or text in quotes.")


def _names(table: Table, key: str) -> tuple[str, ...]:
    """One name counts as a list of one."""
    given = table.get(key, [])
    names = given if isinstance(given, list) else [given]
    if not all(isinstance(name, str) for name in names):
        raise LabError(f"{key} must list names in quotes.")
    return tuple(names)


def _bound(table: Table, key: str) -> Any:
    bound = table.get(key)
    if bound is not None and type(bound) not in (int, float, str):
        raise LabError(f"{key} must be a number, or the name of one in quotes.")
    return bound


def _goal(table: Table, within: Tolerance | None) -> Goal:
    tolerance, is_share = within or (0.0, False)
    if is_share:
        raise LabError("A goal's within must be a number such as 0.01, and not a share.")
    if isinstance(table.get("may_add"), bool):
        raise LabError("may_add must be a number of points.")
    return Goal(
        " ".join(table["goal"].split()),
        may_set=tuple(map(find_setting, dict.fromkeys(_names(table, "may_set")))),
        may_add=table.get("may_add", 0),
        at_most=_bound(table, "at_most"),
        at_least=_bound(table, "at_least"),
        within=tolerance,
        percent=table.get("percent", False),
        name=" ".join(table.get("goal_name", "").split()),
    )


def _pick(table: Table, within: Tolerance | None) -> Response:
    kind = table["pick"]
    right = table.get("right")
    on = table.get("on", "")
    if kind not in ("point", "curve", "place"):
        raise LabError(f"pick accepts one of point, curve, place, not {kind[:40]!r}.")
    if (surplus := "among" if kind == "place" else "within") in table:
        raise LabError(f"A pick of a {kind} takes no {surplus}. Leave it out.")
    if kind == "curve":
        if type(right) not in (int, str):
            raise LabError("right must give the right curve's number in among, from 1.")
        return PickCurve(_names(table, "among"), table["right"], on)
    if not isinstance(right, dict) or not right.keys() <= {"x", "y"}:
        raise LabError('right must give x or y or both, as in right = { x = 0.5, y = "b" }.')
    x = _bound(right, "x")
    y = _bound(right, "y")
    if kind == "point":
        return PickPoint(x, y, _names(table, "among"), on)
    tolerance, is_share = within or (None, False)
    return PickPlace(x, y, tolerance, is_share, on)
