"""The numbers that a step could quote, with plain names, and the recipe for each."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from app.lessons.model import Step
from app.lessons.text.recipes import Reading, evaluate, fill, holds_numbers, parse_recipes
from app.model.kinds import Number, Numbers
from app.model.lab import Lab, Shared
from app.model.settings import SETTINGS, Field, Setting
from app.running.experiment import Request, Result
from app.scenes.learners import RULES
from app.scenes.navigation import scene_of, useful_settings, visible_views
from app.scenes.registry import COMMANDS

MOST_ROWS = 500
# The last word of a cursor's name, and those of the lists that it moves along.
_ALONG = {"alpha": ("alpha", "alphas"), "noise": ("noise",), "seen": ("m",)}
_MEASURES = {
    "delta": "Error δ",
    "epsilon": "Error ε on noisy labels",
    "train": "Training error",
    "test": "Test error",
    "accuracy": "Accuracy",
    "fresh": "Accuracy on fresh points",
}
_LEARNERS = {"gibbs": "Gibbs", "bayes": "Bayes", "amp": "message passing"}
_SUFFIXES = {"se": "standard error", "theory": "in theory", "median": "median"}
_COLUMNS = {
    "alpha": "Examples per weight α",
    "m": "Examples m",
    "q": "Overlap q of two students",
    "r": "Overlap r with the teacher",
    "c": "Coefficient C",
    "p": "Prediction probability p",
    "ln_y": "ln Y",
    "ln_z": "ln Z",
    "separable": "Share of sets that can be fitted",
    "cover": "Cover's formula",
}


class Place(NamedTuple):
    """Where in a column to read: the words before and after "COLUMN of EXPERIMENT"."""

    label: str
    before: str = ""
    after: str = ""

    def recipe(self, column: str, experiment: str) -> str:
        return f"{self.before} {column} of {experiment} {self.after}".strip()


class Quote(NamedTuple):
    label: str
    value: str
    name: str  # of a setting, or of a column
    recipe: str = ""  # none for a setting


LAST = Place("In the last row")
ROW = Place("In a row that I choose")
_PICKS = [
    Place("In the first row", "first"),
    Place("The smallest", "min"),
    Place("The largest", "max"),
    Place("The mean", "mean"),
]


def _uses_settings_of(request: Request, lab: Lab) -> bool:
    """Whether the request has the Lab's own settings. If not, a recipe would give other numbers."""
    own = request.experiment.inputs(lab)
    theirs, ours = (
        {each: inputs[each] for each in inputs.changed if _is_single(each)}
        for inputs in (request.inputs, own)
    )
    return theirs == ours


def _is_single(field: Field[Any]) -> bool:
    return isinstance(field, Setting) and not isinstance(field.kind, Numbers)


def experiments_of(lab: Lab) -> list[str]:
    """The commands behind the scene on show."""
    scene = scene_of(lab)
    asked = [
        request.experiment for request in scene.requests(lab) if _uses_settings_of(request, lab)
    ]
    drawn = [each.experiment for each in COMMANDS.values() if each.view in scene.views]
    names = (each.name for each in (*asked, scene.experiment, *drawn) if each)
    known = [name for name in dict.fromkeys((*names, *scene.numbers_from)) if name in COMMANDS]
    on_show = [view.name for view in visible_views(lab)]
    offered = [view.name for view in scene.views]
    return sorted(known, key=lambda name: (name not in on_show, name not in offered))


def places_in(experiment: str, lab: Lab) -> list[Place]:
    scene = scene_of(lab)
    reads = COMMANDS[experiment].experiment.used(lab)
    cursors = list(scene.cursors)
    cursors += [each for each in (Shared.alpha, Shared.noise) if each in scene.controls.main]
    exact = [
        Place(
            f"At the present {cursor.symbol or cursor.label.lower()} = {lab[cursor]:g}",
            after=f"with {grid.path}={{{cursor.path}}}",
        )
        for cursor in dict.fromkeys(cursors)
        for grid in reads
        if isinstance(grid, Setting) and isinstance(grid.kind, Numbers) and lab[cursor] is not None
        if grid.path.rpartition(".")[2] in _ALONG.get(cursor.path.rpartition(".")[2], ())
    ]
    return [*exact, LAST, ROW, *_PICKS]


def rows_of(result: Result) -> list[Place]:
    """A Place for each row, which is named by its value in the first column.

    There are none if that column holds words, since a recipe finds its row by a number.
    """
    key = next(iter(result.columns))
    if not holds_numbers(result[key]):
        return []
    values = list(dict.fromkeys(result[key].tolist()))
    values = values[:: len(values) // MOST_ROWS + 1]
    return [Place(f"{key} = {value:.6g}", after=f"at {key}={value:.12g}") for value in values]


def reading_at(place: Place, experiment: str, lab: Lab) -> Reading:
    """A Reading with no column yet. Settings that the experiment refuses raise a LabError."""
    reading = parse_recipes({"it": place.recipe("_", experiment)}, lab)["it"]
    assert isinstance(reading, Reading)
    return reading


def plain_name(column: str) -> str:
    start, _, end = column.rpartition("_")
    if start and end in _SUFFIXES:
        return f"{plain_name(start)}, {_SUFFIXES[end]}"
    if start in _MEASURES:
        learner = RULES[end].label if end in RULES else re.sub(r"^n(\d+)$", r"committee of \1", end)
        return f"{_MEASURES[start]}: {_LEARNERS.get(end, learner)}"
    if curve := re.fullmatch(r"p_(beta|noise)(.+)", column):
        return f"{_COLUMNS['p']} at {'β' if curve[1] == 'beta' else 'λ'} = {curve[2]}"
    return _COLUMNS.get(column, column.replace("_", " ").capitalize())


def setting_quotes(lab: Lab) -> list[Quote]:
    return [
        Quote(each.title, fill(placeholder(each.path), {}, lab), each.path)
        for each in dict.fromkeys((*useful_settings(lab), Shared.seed))
    ]


def column_quotes(place: Place, reading: Reading, result: Result) -> list[Quote]:
    quotes = []
    experiment = reading.request.experiment.name
    for column in (name for name, values in result.columns.items() if holds_numbers(values)):
        values = evaluate({"it": replace(reading, column=column)}, {"it": result})
        value = fill("{it}", values, result.lab)
        quotes.append(Quote(plain_name(column), value, column, place.recipe(column, experiment)))
    return quotes


def placeholder(name: str) -> str:
    """Such as {noise:.3g}. A whole number, such as a seed, is not rounded."""
    kind = SETTINGS[name].kind if name in SETTINGS else None
    rounded = kind is None or isinstance(kind, Number)
    return f"{{{name}:.3g}}" if rounded else f"{{{name}}}"


def quoted(step: Step, quote: Quote) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The name that the step will know the quote by, and the step's recipes with it."""
    known = {recipe: name for name, recipe in step.recipes}
    if not quote.recipe or quote.recipe in known:
        return known.get(quote.recipe, quote.name), step.recipes
    name = stem = re.sub(r"\W", "_", quote.name)
    count = 1
    while name in SETTINGS or name in dict(step.recipes):
        count += 1
        name = f"{stem}_{count}"
    return name, (*step.recipes, (name, quote.recipe))
