"""The author's tables, cut down to the columns, rows and words that a lesson's steps use.

What is left keeps its order, so every plot and number stays as it was.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from app.data.selection import Selection, named_selection, problem_of, selection_of
from app.data.table_settings import SELECTION, TableData
from app.data.tables.cells import fold
from app.errors import LabError
from app.lessons.model import Step
from app.lessons.privacy import with_views
from app.lessons.responses.goals import Goal
from app.lessons.text.recipes import requests_of
from app.limits import MAX_VARIANT
from app.model.lab import Held, Lab, Shared
from app.model.refusal import Refusal
from app.model.settings import Field, Fields, defaults_of
from app.model.table import Table
from app.scenes.hold import held_here
from app.scenes.navigation import scene_of
from numerics.arrays import Floats, Integers

NAME = "The lesson's table"  # in index of the name of the author's file
_BLANK_COLUMN = "unused"
_NO_CLASS = -1.0
# These name rows, classes or columns that trimming moves or takes away.
_RENUMBERED: Fields = TableData.added, TableData.drawn, TableData.categories


@dataclass(frozen=True, eq=False)
class _Trimmed:
    """The table that is left, and the indices that its rows and classes had in the whole one."""

    table: Table
    rows: Integers
    classes: list[int]

    def renumbered(self, field: Field[Any], value: Any) -> Any:
        """A field's value for the table that is left."""
        if field is TableData.added:
            kept = np.array(value, dtype=int)[np.isin(value, self.rows)]
            return tuple(np.searchsorted(self.rows, kept).tolist())
        if field is TableData.drawn:
            indices = {float(old): float(new) for new, old in enumerate(self.classes)}
            return tuple((indices.get(old, _NO_CLASS), *pixels) for old, *pixels in value)
        if field is TableData.categories:
            features = set(map(fold, self.table.features))
            return tuple(name for name in value if fold(name) in features)
        return value


def with_trimmed_tables(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The steps with their tables cut down. Steps that shared a table still share one."""
    uses: dict[Table, set[Selection]] = defaultdict(set)
    for step in filter(_has_table, steps):
        for selection in _selections_in_use(step):
            uses[selection.table].add(selection)
    tables_left = {table: _trim(table, selections) for table, selections in uses.items()}
    return tuple(_trimmed_step(number, step, tables_left) for number, step in enumerate(steps, 1))


def _selections_in_use(step: Step) -> Iterator[Selection]:
    """All that a plot or a number reads of the author's tables, in any variant."""
    for variant in (step, *_variants_that_select(step)):
        for request in requests_of(variant.numbers).values():
            if TableData.table in request.experiment.reads and _uses_own_table(request.inputs):
                yield selection_of(request.inputs)
        for request in variant.goal_requests:
            if TableData.table in request.experiment.reads and _uses_own_table(request.inputs):
                yield _with_all_on_offer(selection_of(request.inputs), variant)
        for view in (variant.question, variant.answer):
            if scene_of(view).tab.about_table:
                yield from map(selection_of, filter(_uses_own_table, held_here(view)))
                if _uses_own_table(view):
                    yield _selection_on_show(view)


def _with_all_on_offer(selection: Selection, step: Step) -> Selection:
    """A goal that lets the student choose columns or classes needs every one of them."""
    may_set = step.response.may_set if isinstance(step.response, Goal) else ()
    table = selection.table
    if TableData.features in may_set:
        selection = replace(selection, features=tuple(range(len(table.features))))
    if TableData.positive in may_set or TableData.negative in may_set:
        others = set(range(len(table.classes))) - set(selection.positive)
        selection = replace(selection, negative=tuple(sorted(others)))
    return selection


def _variants_that_select(step: Step) -> Iterator[Step]:
    """Enough variants to meet every combination of the values that choose columns and classes."""
    recipes = " ".join(recipe for _, recipe in step.recipes)
    lengths = [len(some) for each, some in step.vary if each in SELECTION or each.path in recipes]
    return map(step.for_variant, range(1, min(math.lcm(*lengths), MAX_VARIANT) + 1))


def _uses_own_table(lab: Lab) -> bool:
    return lab[TableData.table] == "own" and not problem_of(lab)


def _selection_on_show(lab: Lab) -> Selection:
    """A row of pixels is drawn whole, though the students may see only some of them."""
    selection = selection_of(lab)
    draws_rows = TableData.added in scene_of(lab).controls.by_hand  # for the user to click on
    if draws_rows and selection.table.pixel_places is not None:
        return replace(selection, features=tuple(range(len(selection.table.features))))
    return selection


def _has_table(step: Step) -> bool:
    return any(lab[TableData.own] for lab in step.labs)


def _trim(table: Table, selections: set[Selection]) -> _Trimmed:
    columns = sorted({index for each in selections for index in each.features})
    classes = sorted({index for each in selections for index in (*each.positive, *each.negative)})
    rows = np.flatnonzero(np.isin(table.members, classes))
    values = table.values[:, columns][rows]
    words = [table.words[index] for index in columns]
    for place in np.flatnonzero([len(each) for each in words]):
        values[:, place], words[place] = _without_unused_words(values[:, place], words[place])
    left = Table(
        NAME,
        tuple(table.features[index] for index in columns),
        table.label,
        tuple(table.classes[index] for index in classes),
        values,
        np.searchsorted(classes, table.members[rows]),
        tuple(words),
    )
    if left.pixel_places is not None and table.pixel_places is None:
        # A table of pixels alone is scaled as a picture, which would change the numbers.
        values = np.column_stack([left.values, np.zeros(len(rows))])
        left = replace(left, features=(*left.features, _BLANK_COLUMN), values=values, words=())
    return _Trimmed(left, rows, classes)


def _without_unused_words(cells: Floats, words: Sequence[str]) -> tuple[Floats, tuple[str, ...]]:
    gaps = np.isnan(cells)
    used = np.unique(cells[~gaps])
    renumbered = np.where(gaps, np.nan, np.searchsorted(used, cells))
    return renumbered, tuple(words[int(place)] for place in used)


def _trimmed_step(number: int, step: Step, tables_left: Mapping[Table, _Trimmed]) -> Step:
    if not _has_table(step):
        return step
    question = _trimmed_lab(step.question, tables_left)
    answer = _trimmed_lab(step.answer, tables_left)
    vary = step.vary
    if trimmed := _trimmed_table_on_show(step.answer, tables_left):
        vary = tuple(
            (setting, tuple(trimmed.renumbered(setting, value) for value in values))
            for setting, values in vary
        )
    tables = dict(step.vary).get(TableData.table)
    by_hand = any(lab[TableData.added] or lab[TableData.drawn] for lab in step.labs)
    if tables and by_hand and {*tables, step.answer[TableData.table]} > {"own"}:
        raise LabError(
            f"Step {number} varies the table, so it cannot keep examples that you clicked or "
            "drew. Take them back, and use that view."
        )
    return with_views(replace(step, vary=vary), question, answer)


def _trimmed_table_on_show(lab: Lab, tables_left: Mapping[Table, _Trimmed]) -> _Trimmed | None:
    table = lab[TableData.own]
    return tables_left.get(table) if table and lab[TableData.table] == "own" else None


def _trimmed_lab(lab: Lab, tables_left: Mapping[Table, _Trimmed]) -> Lab:
    held = tuple(Held(tab, _trimmed_lab(held_lab, tables_left)) for tab, held_lab in lab.held)
    lab = lab.put(Shared.held.to(held))
    if (table := lab[TableData.own]) is None:
        return lab
    if table not in tables_left:
        chosen = SELECTION if lab[TableData.table] == "own" else (TableData.own,)
        return lab.put(defaults_of(*(field for field in chosen if field is not TableData.table)))
    if trimmed := _trimmed_table_on_show(lab, tables_left):
        lab = lab.put(*(each.to(trimmed.renumbered(each, lab[each])) for each in _RENUMBERED))
    return _without_names_left_out(lab.put(TableData.own.to(tables_left[table].table)))


def _without_names_left_out(lab: Lab) -> Lab:
    """Forget the chosen columns and classes that the trimmed table no longer has."""
    names = TableData.features, TableData.positive, TableData.negative
    unnamed = lab.put(defaults_of(*names))
    lost = [each for each in names if not _names_fit(unnamed.put(each.to(lab[each])))]
    return lab.put(defaults_of(*lost))


def _names_fit(lab: Lab) -> bool:
    try:
        named_selection(lab)
    except Refusal:
        return False
    return True
