"""The flags that choose a table of features: one that is built in, or the user's file."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.cli.arguments import Arguments
from app.data.selection import first_sides, named_selection, selection_of, table_of
from app.data.table_settings import TABLES, TableData, with_own_table
from app.data.tables import WESTERN
from app.data.tables.cells import fold, listed, quoted
from app.data.tables.columns import find_column
from app.data.tables.feature_remarks import gap_remarks
from app.data.tables.features import make_table, read_feature_sheet, usual_sides
from app.data.tables.fields import SheetFields, TooManyRows, read_fields
from app.data.tables.labels import evident_label, label_candidates
from app.errors import LabError
from app.limits import MAX_ROWS
from app.model.lab import Lab
from app.model.settings import Changes, Setting, resets_for

FLAGS: dict[str, Setting[Any]] = {
    each.flag: each
    for each in (
        TableData.table,
        TableData.features,
        TableData.categories,
        TableData.positive,
        TableData.negative,
    )
}


def file_in(given: Arguments) -> Path | None:
    text = given.get(TableData.table.path)
    return None if text is None or text.lower() in TABLES else Path(text)


def edited(lab: Lab, changes: Changes, given: Arguments, notify: Callable[[str], None]) -> Lab:
    """Make the changes. With another table, the names that belonged to the old one go."""
    if path := file_in(given):
        return _with_file(lab.put(resets_for("table")).edit(changes), path, given, notify)
    if given.get("label") is not None or given.get("encoding") is not None:
        raise LabError("--label and --encoding need a file, given with --table.")
    if given.get("sample"):
        raise LabError("--sample needs a file, given with --table.")
    if changes.get(TableData.table, lab[TableData.table]) != lab[TableData.table]:
        lab = lab.put(resets_for("table"))
        if not changes.keys() & {TableData.positive, TableData.negative}:
            lab = lab.put(first_sides(lab, changes[TableData.table]))
    lab = lab.edit(changes)
    for setting in (TableData.features, TableData.categories):
        if given[setting.path]:  # a feature may be given by its number, counted from 1
            names = table_of(lab).features
            known = set(map(fold, names))
            numbered = {str(n): name for n, name in enumerate(names, 1) if str(n) not in known}
            lab = lab.edit(setting.to(tuple(numbered.get(each, each) for each in lab[setting])))
    return lab


def _with_file(lab: Lab, path: Path, given: Arguments, notify: Callable[[str], None]) -> Lab:
    if not path.suffix and not path.exists():
        raise LabError(
            f"--table accepts digits, cancer, iris, penguins or a file, not {str(path)!r}."
        )
    sheet = read_feature_sheet(path, given["encoding"] or WESTERN)
    features = [find_column(sheet, name) for name in lab[TableData.features]] or None
    try:
        fields = read_fields(sheet, lab.seed if given["sample"] else None)
    except TooManyRows as error:
        raise LabError(f"{error} Add --sample to draw {MAX_ROWS:,} at random.") from None
    label = _unasked_label(fields) if given["label"] is None else find_column(sheet, given["label"])
    categories = [find_column(sheet, name) for name in lab[TableData.categories]]
    sides = lab[TableData.positive], lab[TableData.negative]
    named = [*sides[0], *sides[1]]
    read = make_table(fields, path.name, label, features, named=named, categories=categories)
    table = read.table
    if not any(sides) and len(table.classes) > 2:
        raise LabError(
            f"Column {quoted(table.label)} has {len(table.classes)} classes: "
            f"{listed(table.classes, 30)}. Choose with --positive and --negative."
        )
    # A new table resets some settings, but these were given for it by flags.
    names = TableData.features, TableData.categories, TableData.positive, TableData.negative
    kept = [field.to(lab[field]) for field in resets_for("table") if field not in names]
    sides = sides if any(sides) else usual_sides(table)
    lab = with_own_table(lab, table, *sides, categories=read.categories).put(*kept)
    try:
        named_selection(lab)
    except LabError as problem:
        raise LabError(f"--positive, --negative: {problem}") from None
    chosen = selection_of(lab)
    about_gaps = set(gap_remarks(table))  # the result counts those in the rows that it uses
    read = replace(read, remarks=tuple(each for each in read.remarks if each not in about_gaps))
    notify(
        f"{read.summary('--encoding', sheet.old_encoding)} Positive: {chosen.name(1, most=60)}. "
        f"Negative: {chosen.name(-1, most=60)}."
    )
    return lab


def _unasked_label(fields: SheetFields) -> int:
    label = evident_label(fields)
    if label is not None:
        return label
    names = fields.sheet.names
    if candidates := [names[column] for column in label_candidates(fields)]:
        # Labels usually stand at one end, so a long list shows both.
        shown = listed(candidates, 20) + (f", {quoted(candidates[-1])}" if candidates[20:] else "")
        raise LabError(f"The label could be any of {shown}. Choose with --label.")
    raise LabError(f"No column looks like a label: {listed(names)}. Choose with --label.")
