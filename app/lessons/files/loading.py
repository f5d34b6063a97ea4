"""From a lesson's TOML to a Lesson. Version 1 has plain text, and no answers or variants."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app.errors import LabError
from app.files import labfile
from app.files.version_2 import old_defaults
from app.lessons import embedded_labs
from app.lessons.files import students_copy, toml_file, version_2
from app.lessons.files.response_keys import response_of
from app.lessons.identity import content_id
from app.lessons.model import USUAL_VARIANT_COUNT, Lesson, Step, Vary, checked
from app.lessons.responses.kinds import Response
from app.lessons.step_faults import faults
from app.lessons.text import markup
from app.limits import MAX_LESSON_STEPS, MAX_LESSON_TEXT
from app.model.lab import DEFAULT, Lab
from app.model.settings import NO_CHANGES, Changes, find_setting
from app.model.table import Table
from app.scenes import set_tables
from app.scenes.figures import figures
from app.scenes.navigation import NO_CONTROLS, NO_VALUES, Navigation
from app.words import with_and

VERSION = 3
MOST_LEARNT = 3

# For each key of a step: the type of its value, and how a message describes that type.
_TEXT = (str, "text in quotes")
_TABLE = (dict, "a table")
_SWITCH = (bool, "true or false")
_LIST = list, "a list in square brackets"
_KEYS_1: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(
        ("title", "ask", "explain", "formula", "try", "lab", "figure", "answer_lab"), _TEXT
    ),
    **dict.fromkeys(("set", "reveal", "numbers"), _TABLE),
    "continue": _SWITCH,
}
_KEYS_2 = _KEYS_1 | {
    **dict.fromkeys(("lab", "answer_lab"), (str | dict, "a file's name in quotes, or a table")),
    **dict.fromkeys(("plots", "controls", "choices"), _LIST),
    **dict.fromkeys(("right", "within"), (str | int | float, "a number, or text in quotes")),
    **dict.fromkeys(("in_sight", "words", "percent", "same_answer"), _SWITCH),
    "vary": _TABLE,
}
_KEYS_3 = _KEYS_2 | {
    **dict.fromkeys(("id", "hint", "model_answer", "read_more"), _TEXT),
    **dict.fromkeys(("goal", "goal_name", "pick", "sketch", "on"), _TEXT),
    **dict.fromkeys(("at_most", "at_least"), _KEYS_2["right"]),
    **dict.fromkeys(("may_set", "among"), (list | str, "a list of names in square brackets")),
    "right": (str | int | float | dict, "a number, text in quotes, or a table of x and y"),
    "may_add": (int, "a number of points"),
    "hints": (dict, 'a table, as in hints.low = "…"'),
    "values": _LIST,
    "keep_order": _SWITCH,
    "points": (int | float, "a number"),
}
_KEYS = {1: _KEYS_1, 2: _KEYS_2, 3: _KEYS_3}

Notify = Callable[[str], None]


def load(path: Path, unfinished_tables: Callable[[str], Table] | None = None) -> Lesson:
    """With `unfinished_tables`, it reads what `dumps_unfinished` wrote, and lets mistakes pass."""
    document = as_written = toml_file.read(path)
    if students_copy.VERSION_KEY in document:
        return students_copy.read(document, path.name)
    version = document.get("version", 1)
    tables = document.get("step")
    if version not in tuple(_KEYS):
        raise LabError(f"{path.name} is a lesson for another version of Perceptron Lab.")
    if not isinstance(tables, list) or not 1 <= len(tables) <= MAX_LESSON_STEPS:
        raise LabError(f"{path.name} must have from 1 to {MAX_LESSON_STEPS} [[step]] tables.")
    defaults = DEFAULT
    if version < 3:
        defaults = old_defaults()
        document = version_2.upgraded(document)
    steps: list[Step] = []
    where = path.name
    try:
        shared = document if version > 1 else {}
        unpacker = embedded_labs.Unpacker(shared, defaults, unfinished_tables)
        reader = _Reader(path.parent, version, defaults, unpacker, shared.get("vary", {}))
        for number, table in enumerate(document["step"], 1):
            where = f"{path.name}, step {number}"
            step = reader.step(table, steps[-1].answer if steps else defaults)
            step = step if unfinished_tables else _with_faults_named(checked(step), version)
            steps.append(replace(step, notices=tuple(f"Step {number}: {n}" for n in step.notices)))
        where = path.name
        title = str(document.get("title", path.stem))
        lesson_id = str(document.get("id", "")).strip() if version > 2 else ""
        learnt = _learnt(document.get("learnt", [])) if version > 2 else ()
        content = content_id(as_written)
        return Lesson(
            title,
            tuple(steps),
            id=lesson_id,
            content_id=content,
            learnt=learnt,
            withholds_play=version >= 3,
            variant_count=document.get("variants", USUAL_VARIANT_COUNT),
        )
    except LabError as error:
        raise LabError(f"{where}: {error}") from None


def _learnt(lines: Any) -> tuple[str, ...]:
    are_texts = isinstance(lines, list) and all(isinstance(line, str) for line in lines)
    if not are_texts or len(lines) > MOST_LEARNT:
        raise LabError(f"learnt must list up to {MOST_LEARNT} texts in square brackets.")
    if any(len(line) > MAX_LESSON_TEXT for line in lines):
        raise LabError(f"A line of learnt may have {MAX_LESSON_TEXT:,} characters.")
    return tuple(line.strip() for line in lines if line.strip())


def _with_faults_named(step: Step, version: int) -> Step:
    """A fault keeps the file from opening, unless an older release may have written it."""
    found = faults(step)
    if found and version >= 3:
        raise LabError(found[0])
    return replace(step, notices=(*step.notices, *found))


@dataclass(frozen=True)
class _Reader:
    folder: Path
    version: int
    defaults: Lab  # as that version has them
    unpacker: embedded_labs.Unpacker
    vary: Any  # for every step

    def step(self, table: Any, previous: Lab) -> Step:
        self._check_keys(table)
        notices: list[str] = []
        notify = notices.append
        question = set_tables.apply(
            self._start(table, previous, notify), table.get("set", {}), notify
        )
        question = question.put(_plots_and_controls(table))
        answer = question
        if "answer_lab" in table:
            answer = self._lab(table["answer_lab"], notify).put(_plots_and_controls(table))
        answer = set_tables.apply(answer, table.get("reveal", {}), notify)
        ask, explain, suggestion = (self._text(table.get(k, "")) for k in ("ask", "explain", "try"))
        response = self._response(table)
        vary, vary_seed = _variation(self.vary, table.get("vary", {}))
        return Step(
            title=table.get("title", ""),
            ask=ask,
            explain=explain,
            formula=table.get("formula", ""),
            suggestion=suggestion,
            question=question,
            answer=answer,
            recipes=tuple(table.get("numbers", {}).items()),
            response=response,
            in_sight=table.get("in_sight", False),
            vary=vary,
            vary_seed=vary_seed,
            id=table.get("id", "").strip(),
            same_answer=table.get("same_answer", False),
            hint=self._text(table.get("hint", "")),
            hints=self._hints(table.get("hints", {})),
            read_more=table.get("read_more", "").strip(),
            own_points=table.get("points"),
            notices=tuple(notices),
        )

    def _check_keys(self, table: Any) -> None:
        if not isinstance(table, dict):
            raise LabError("A step must be a table, headed [[step]].")
        keys = _KEYS[self.version]
        for key, value in table.items():
            if key not in keys and key in _KEYS[VERSION]:
                raise LabError(f"{key} needs the line version = {VERSION} at the top of the file.")
            if key not in keys:
                raise LabError(f"A step has no key {key!r}. It has {', '.join(keys)}.")
            if not isinstance(value, keys[key][0]):
                raise LabError(f"{key} must be {keys[key][1]}.")
        if not all(isinstance(recipe, str) for recipe in table.get("numbers", {}).values()):
            raise LabError("Each of the numbers must be a recipe in quotes.")

    def _text(self, text: str) -> str:
        if self.version == 1:
            return markup.escaped(text)
        if len(text) > MAX_LESSON_TEXT:
            raise LabError(f"A text may have {MAX_LESSON_TEXT:,} characters. Split the step.")
        return text

    def _start(self, table: dict[str, Any], previous: Lab, notify: Notify) -> Lab:
        given = [key for key in ("lab", "figure", "continue") if table.get(key)]
        if len(given) > 1:
            notify(f"The step starts from its {given[0]}, so leave out {with_and(given[1:])}.")
        if "lab" in table:
            return self._lab(table["lab"], notify)
        if "figure" in table:
            if table["figure"] not in figures():
                raise LabError(f"figure accepts one of {', '.join(figures())}.")
            return set_tables.apply(self.defaults, figures()[table["figure"]].settings)
        return previous if table.get("continue") else self.defaults

    def _lab(self, given: str | dict[str, Any], notify: Notify) -> Lab:
        if isinstance(given, dict):
            return self.unpacker.lab(given)
        path = self.folder / given
        try:
            beside = not Path(given).anchor and path.resolve().is_relative_to(self.folder.resolve())
        except (OSError, ValueError, RuntimeError):
            beside = True  # no file has such a name, as reading it will say
        if not beside:
            cure = f"The lab {given[:80]!r} lies outside the lesson's folder. Move it there."
            if self.version > 1:
                raise LabError(cure)
            notify(cure)
        return labfile.load(path)

    def _response(self, table: dict[str, Any]) -> Response | None:
        within = tolerance(table["within"]) if "within" in table else None
        return response_of(table, within, self._text, may_reorder=self.version > 2)

    def _hints(self, table: dict[str, Any]) -> tuple[tuple[str, str], ...]:
        hints = dict(set_tables.flattened(table))  # a mark's name may have a point in it
        if not all(isinstance(text, str) for text in hints.values()):
            raise LabError("Each of the hints must be text in quotes.")
        return tuple((key, self._text(text)) for key, text in hints.items())


def tolerance(within: str | float) -> tuple[float, bool]:
    """Its size, and whether it is a share of the right answer."""
    with labfile.expecting('within must be a number such as 0.01, or a share such as "5%"'):
        text = str(within).strip().replace(",", ".")
        if text.endswith("%"):
            return float(f"{text[:-1].strip()}e-2"), True  # dividing by 100 would round twice
        return float(text), False


def _plots_and_controls(table: dict[str, Any]) -> Changes:
    """The plots, the controls and the values to which a step limits its scene."""
    changes = NO_CHANGES
    if "plots" in table:
        changes |= Navigation.plots.to(Navigation.plots.check(table["plots"], "plots"))
    if "controls" in table:
        controls = Navigation.controls.check(table["controls"], "controls")
        changes |= Navigation.controls.to(controls if table["controls"] else NO_CONTROLS)
    if "values" in table:
        labels = Navigation.values.check(table["values"], "values")
        changes |= Navigation.values.to(labels or NO_VALUES)
    return changes


def _variation(*tables: Any) -> tuple[Vary, bool]:
    if not all(isinstance(table, dict) for table in tables):
        raise LabError("vary must be a table.")
    lists = {path: values for table in tables for path, values in set_tables.flattened(table)}
    seed = lists.pop("seed") if isinstance(lists.get("seed"), bool) else False
    vary = []
    for path, values in lists.items():
        setting = find_setting(path)
        if not isinstance(values, list) or not values:
            raise LabError(f"vary.{path} must list the values to take in turn, in square brackets.")
        vary.append((setting, tuple(embedded_labs.read(setting, value) for value in values)))
    return tuple(vary), seed
