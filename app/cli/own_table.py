"""The flags that choose a table of features: one that is built in, or the user's file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from app.cli.arguments import Arguments
from app.data.selection import first_sides, problem_of, selection_of, table_of
from app.data.table_settings import TABLES, TableData, with_own_table
from app.data.tables import WESTERN
from app.data.tables.cells import fold, listed, quoted
from app.data.tables.columns import find_column
from app.data.tables.feature_columns import likely_labels
from app.data.tables.features import make_table, read_feature_sheet, usual_sides
from app.data.tables.fields import read_fields
from app.errors import LabError
from app.model.lab import Lab
from app.model.settings import Changes, Setting, resets_for

FLAGS: dict[str, Setting[Any]] = {
    each.flag: each
    for each in (TableData.table, TableData.features, TableData.positive, TableData.negative)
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
    if changes.get(TableData.table, lab[TableData.table]) != lab[TableData.table]:
        lab = lab.put(resets_for("table"))
        if not changes.keys() & {TableData.positive, TableData.negative}:
            lab = lab.put(first_sides(lab, changes[TableData.table]))
    lab = lab.edit(changes)
    if given[TableData.features.path]:  # a feature may be given by its number, counted from 1
        names = table_of(lab).features
        known = set(map(fold, names))
        numbered = {str(n): name for n, name in enumerate(names, 1) if str(n) not in known}
        features = tuple(numbered.get(each, each) for each in lab[TableData.features])
        lab = lab.edit(TableData.features.to(features))
    return lab


def _with_file(lab: Lab, path: Path, given: Arguments, notify: Callable[[str], None]) -> Lab:
    if not path.suffix and not path.exists():
        raise LabError(f"--table accepts digits, cancer, iris or a file, not {str(path)!r}.")
    sheet = read_feature_sheet(path, given["encoding"] or WESTERN)
    features = [find_column(sheet, name) for name in lab[TableData.features]] or None
    fields = read_fields(sheet)
    named = given["label"]
    label, *rivals = likely_labels(fields) if named is None else [find_column(sheet, named)]
    if rivals:
        others = listed([sheet.names[column] for column in rivals], 5)
        notify(f"The label is a guess, and could also be {others}. Choose with --label.")
    sides = lab[TableData.positive], lab[TableData.negative]
    read = make_table(fields, path.name, label, features, named=[*sides[0], *sides[1]])
    table = read.table
    if not any(sides) and len(table.classes) > 2:
        raise LabError(
            f"Column {quoted(table.label)} has {len(table.classes)} classes: "
            f"{listed(table.classes, 30)}. Choose with --positive and --negative."
        )
    # A new table resets some settings, but these were given for it by flags.
    names = TableData.features, TableData.positive, TableData.negative
    kept = [field.to(lab[field]) for field in resets_for("table") if field not in names]
    lab = with_own_table(lab, table, *(sides if any(sides) else usual_sides(table))).put(*kept)
    if problem := problem_of(lab):
        raise LabError(f"--positive, --negative: {problem}")
    chosen = selection_of(lab)
    notify(
        f"{read.summary('--encoding', sheet.old_encoding)} Positive: {chosen.name(1, most=60)}. "
        f"Negative: {chosen.name(-1, most=60)}."
    )
    return lab
