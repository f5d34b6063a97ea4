"""The numbers in a lesson's text. Each is computed from a short recipe, which is never run as code.

gibbs = "delta_gibbs of learning-curves with curves.alpha=2"
there = "test_bayes of real-data at m=10"
here = "q of learning-curves with curves.alpha={alpha}"
worst = "max delta_gibbs of simulate"
ratio = "gibbs / bayes"
"""

import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.data.tables import parse_number
from app.errors import LabError
from app.lessons.text.bounds import Values
from app.model.kinds import Numeric
from app.model.lab import Lab, Shared
from app.model.layouts import LAYOUT_SETTINGS
from app.model.settings import SETTINGS, Component, Field, Setting
from app.running.experiment import Computed, Request, Result
from app.running.trials import TrialExperiment
from app.scenes import runs, set_tables
from app.scenes.registry import COMMANDS

_PICKS: dict[str, Any] = {
    "first": operator.itemgetter(0),
    "last": operator.itemgetter(-1),
    "min": np.min,
    "max": np.max,
    "mean": np.mean,
}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_READING = re.compile(
    rf"(?:({'|'.join(_PICKS)}) )?(\S+) of (\S+)(?: at (\w+)=(\S+))?(?: with (.+))?"
)
_ARITHMETIC = re.compile(r"(\w+) ([-+*/]) (\w+)")
_PLACEHOLDER = re.compile(r"\{([\w.]+)(?::(\+?,?(?:\.\d\d?)?[efg%]))?\}")
# With any other format, braces around an unknown name may be plain text.
_SURELY_A_PLACEHOLDER = re.compile(r"\{([\w.]+)(?::\+?\.\d[fg%])?\}")
_BRACES = re.compile(r"\{ *+([\w.-]++) *+([:!][^{}]{0,20})?\}")


@dataclass(frozen=True)
class Reading:
    request: Request
    column: str
    pick: str
    row: tuple[str, float] | None = None  # a column, and its value in the row to read


@dataclass(frozen=True)
class Arithmetic:
    first: str
    operation: str
    second: str


Recipes = Mapping[str, Reading | Arithmetic]


def _has_effect(key: str, used: list[Field[Any]]) -> bool:
    if isinstance(setting := SETTINGS.get(key), Component):
        return setting.whole in used
    if key == "points" or SETTINGS.get(key) in LAYOUT_SETTINGS:
        return Shared.points in used or SETTINGS.get(key) in used
    return key == "run" or SETTINGS.get(key) in used


def _check_changes(
    name: str, changes: Mapping[str, str], request: Request, lab: Lab, notify: Callable[[str], None]
) -> None:
    experiment = request.experiment
    used = experiment.used(lab)
    if isinstance(experiment, TrialExperiment):
        used += [experiment.trials, experiment.stop_at]
    paths = [each.path for each in used if isinstance(each, Setting)]
    for key, value in changes.items():
        if not _has_effect(key, used):
            alike = [path for path in paths if path.split(".")[-1] == key.split(".")[-1]]
            cure = f"Write {alike[0]}={value}." if alike else f"It reads {', '.join(paths)}."
            notify(
                f"The number {name} ignores {key}, which {experiment.name} does not read. {cure}"
            )


def parse_recipes(
    table: Mapping[str, str], lab: Lab, notify: Callable[[str], None] = lambda _: None
) -> Recipes:
    recipes: dict[str, Reading | Arithmetic] = {}
    for name, text in table.items():
        text = fill(" ".join(text.split()), {}, lab)
        if (pair := _ARITHMETIC.fullmatch(text)) and {pair[1], pair[3]} <= recipes.keys():
            recipes[name] = Arithmetic(*pair.groups())
        elif (reading := _READING.fullmatch(text)) and reading[3] in COMMANDS:
            pick, column, command, key, value, settings = reading.groups("")
            changes = dict(word.partition("=")[::2] for word in settings.split())
            experiment = COMMANDS[command].experiment
            varied = set_tables.apply(lab, changes, notify)
            if isinstance(experiment, TrialExperiment):
                experiment.check(varied)
                varied = varied if experiment.wanted(varied) else runs.started(varied, experiment)
            request = experiment.of(varied)
            _check_changes(name, changes, request, varied, notify)
            row = (key, parse_number(value)) if key else None
            recipes[name] = Reading(request, column, pick or "last", row)
        else:
            raise LabError(
                f'The number {name} must read "COLUMN of EXPERIMENT", or be like "A / B" for '
                f"two earlier numbers, not {text!r}."
            )
    return recipes


def fields_read(table: Mapping[str, str], lab: Lab) -> set[Field[Any]]:
    """The Lab's fields on which the numbers depend: those quoted, but not those overridden."""
    fields: set[Field[Any]] = set()
    for name, request in requests_of(parse_recipes(table, lab)).items():
        text = " ".join(table[name].split())
        keys = {word.partition("=")[0] for word in text.partition(" with ")[2].split()}
        read = set(request.experiment.reads)
        if "points" in keys:
            read.discard(Shared.points)
        if Shared.points in read:
            read.update(LAYOUT_SETTINGS)
        fields |= read - {SETTINGS[key] for key in keys if key in SETTINGS}
        fields |= {SETTINGS[key] for key, _ in _PLACEHOLDER.findall(text) if key in SETTINGS}
    return fields


def requests_of(recipes: Recipes) -> dict[str, Request]:
    return {name: each.request for name, each in recipes.items() if isinstance(each, Reading)}


def evaluate(recipes: Recipes, results: Mapping[str, Result | None]) -> dict[str, float]:
    """The numbers so far, from the results of `requests_of`. One that has not arrived is NaN."""
    values: dict[str, float] = {}
    for name, recipe in recipes.items():
        if isinstance(recipe, Arithmetic):
            first = values[recipe.first]
            second = values[recipe.second]
            by_zero = recipe.operation == "/" and not second
            values[name] = math.nan if by_zero else _OPERATIONS[recipe.operation](first, second)
        elif (result := results[name]) and result.lab == recipe.request.inputs:
            values[name] = _read(name, recipe, result)
        else:
            values[name] = math.nan
    return values


def holds_numbers(column: NDArray[Any]) -> bool:
    return column.dtype.kind in "fiub"


def _read(name: str, recipe: Reading, result: Result) -> float:
    experiment = recipe.request.experiment.name
    for wanted in [recipe.column, recipe.row[0]] if recipe.row else [recipe.column]:
        if wanted not in result.columns:
            raise LabError(
                f"The number {name} reads the column {wanted}, but {experiment} has only "
                f"{', '.join(result.columns)}."
            )
        if not holds_numbers(result[wanted]):
            raise LabError(f"The number {name} reads the column {wanted}, which holds words.")
    column = result[recipe.column][_rows(recipe, result)]
    if recipe.row and not len(column):
        key, value = recipe.row
        raise LabError(f"The number {name} needs a row with {key} = {value:g} in {experiment}.")
    return float(_PICKS[recipe.pick](column)) if len(column) else math.nan


def _rows(recipe: Reading, result: Result) -> NDArray[np.bool_] | slice:
    if not recipe.row:
        return slice(None)
    key, value = recipe.row
    return np.isclose(result[key], value, rtol=1e-9, atol=0)


def _scatter_of_reading(recipe: Reading, result: Result) -> float:
    rows = _rows(recipe, result)
    scatter = result.scatter(recipe.column)[rows]
    if recipe.pick in ("min", "max"):
        column = result[recipe.column][rows]
        return float(scatter[column == _PICKS[recipe.pick](column)].max())
    return float(_PICKS[recipe.pick](scatter))


def _scatter_of_arithmetic(recipe: Arithmetic, values: Values, scatter: Values) -> float:
    """To first order, and as if the two numbers were independent."""
    first, second = values[recipe.first], values[recipe.second]
    of_first, of_second = scatter[recipe.first], scatter[recipe.second]
    if recipe.operation in "+-":
        return math.hypot(of_first, of_second)
    of_product = math.hypot(of_first * second, of_second * first)
    return of_product if recipe.operation == "*" else of_product / second / second


def scatter_of(recipes: Recipes, results: Mapping[str, Result | None]) -> dict[str, float]:
    """How far each number may differ on another computer. It is 0 if exact, or if not known."""
    values = evaluate(recipes, results)
    scatter = dict.fromkeys(recipes, 0.0)
    for name, recipe in recipes.items():
        if not math.isfinite(values[name]):
            continue
        if isinstance(recipe, Arithmetic):
            found = _scatter_of_arithmetic(recipe, values, scatter)
        else:
            result = results[name]
            assert result
            found = _scatter_of_reading(recipe, result)
        scatter[name] = found if math.isfinite(found) else 0.0
    return scatter


def results_of(recipes: Recipes, source: Computed) -> dict[str, Result]:
    return {name: source.get(request) for name, request in requests_of(recipes).items()}


def computed(recipes: Recipes, source: Computed) -> dict[str, float]:
    """The numbers, worked out on the spot."""
    return evaluate(recipes, results_of(recipes, source))


def check_placeholders(text: str, recipes: Collection[str], notify: Callable[[str], None]) -> None:
    for match in _BRACES.finditer(text):
        written = match[0]
        name = match[1]
        style = match[2]
        if name not in recipes and name not in SETTINGS:
            unknown = f"{{{name}}} is neither one of the step's numbers nor a setting."
            if _SURELY_A_PLACEHOLDER.fullmatch(written):
                raise LabError(unknown)
            if _PLACEHOLDER.fullmatch(written):
                notify(f"{unknown} Check its spelling.")
        elif not _PLACEHOLDER.fullmatch(written):
            notify(
                f"{written} is shown as it stands. Write a name of letters, digits and _ with no "
                "spaces, and a format such as :.2f, :.3g, :.2e or :.0%."
            )
        elif style and name not in recipes and not isinstance(SETTINGS[name].kind, Numeric):
            notify(f"{name} is not a single number, so it takes no format. Write {{{name}}}.")


def check_title(title: str, recipes: Recipes, notify: Callable[[str], None]) -> None:
    for match in _BRACES.finditer(title):
        if match[1] in recipes or match[1] in SETTINGS:
            notify(f"A title shows {match[0]} as it stands. Move it to ask, explain or try.")


def fill(text: str, values: Mapping[str, float], lab: Lab) -> str:
    """Replace each {name} or {name:.2f} with a number, or with the value of a setting."""

    def written(match: re.Match[str]) -> str:
        name, style = match.groups()
        if name not in values and name not in SETTINGS:
            return match[0]
        value = values[name] if name in values else lab.get(name)
        if name not in values and not (style and isinstance(value, int | float)):
            return SETTINGS[name].kind.format(value)
        return format(value, style or ".3g").replace("-", "−") if math.isfinite(value) else "…"

    return _PLACEHOLDER.sub(written, text)
