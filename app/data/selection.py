"""Which table, columns and classes a Lab has chosen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from app.data.built_in_tables import built_in
from app.data.table_settings import TableData
from app.data.tables.cells import fold, listed, quoted
from app.data.tables.classes import class_key
from app.data.tables.features import usual_sides
from app.limits import MAX_FEATURES
from app.model.lab import Lab
from app.model.refusal import Refusal
from app.model.settings import Changes, Setting, resets_for
from app.model.table import Table
from app.words import shortened, with_and
from numerics.arrays import Floats, Integers
from numerics.steps import Steps
from numerics.tables.giveaway import gives_label_away

_USUAL_CLASSES = {
    "digits": ("3", "8"),
    "cancer": ("malignant", "benign"),
    "iris": ("virginica", "versicolor"),
    "penguins": ("Chinstrap", "Adelie"),
}


def table_of(lab: Lab) -> Table:
    name = lab[TableData.table]
    own = lab[TableData.own]
    if name != "own":
        return built_in(name)
    if own is None:
        changes = TableData.table.to("digits") | resets_for("table")
        raise Refusal("No table of your own has been opened.", "Use the digits", changes)
    return own


@dataclass(frozen=True)
class Selection:
    """Columns and classes, by their places in the table."""

    table: Table
    features: tuple[int, ...]
    positive: tuple[int, ...]
    negative: tuple[int, ...]
    marked: tuple[int, ...] = ()  # the features whose numbers the user has marked as categories

    @property
    def categorical(self) -> tuple[int, ...]:
        """The chosen features that get an input for each of their values."""
        marked = set(self.marked)
        return tuple(each for each in self.features if self.table.words[each] or each in marked)

    @property
    def size(self) -> int:
        return int(self.table.class_sizes[[*self.positive, *self.negative]].sum())

    def labelled_rows(self) -> tuple[Integers, Floats]:
        """The places in the table of the rows of these classes, and their labels ±1."""
        members = self.table.members
        rows = np.flatnonzero(np.isin(members, [*self.positive, *self.negative]))
        return rows, np.where(np.isin(members[rows], self.positive), 1.0, -1.0)

    def side(self, label: float) -> tuple[int, ...]:
        return self.positive if label > 0 else self.negative

    def name(self, label: float, *, most: int = 16) -> str:
        """The names of the classes with this label, in at most `most` characters."""
        return shortened(", ".join(self.table.classes[each] for each in self.side(label)), most)

    def __str__(self) -> str:
        return f"{self.name(1, most=28)} against {self.name(-1, most=28)}"


def _places(lab: Lab, setting: Setting[tuple[str, ...]], names: Sequence[str]) -> tuple[int, ...]:
    """Where the features or classes that a setting names are among the table's `names`.

    A name may differ from the table's in letter case, and a class in how a number is written.
    """
    if not lab[setting]:
        return ()
    names_features = setting in (TableData.features, TableData.categories)
    noun = "feature" if names_features else "class"
    key = fold if names_features else class_key
    exact = {name: place for place, name in enumerate(names)}
    alike = {} if exact.keys() >= set(lab[setting]) else {key(n): exact[n] for n in names}
    for name in lab[setting]:
        if name not in exact and key(name) not in alike:
            message = f"The table has no {noun} {quoted(name)}. It has {listed(names)}."
            raise Refusal(message, "Let the lab choose", setting.to(()))
    return tuple(sorted({exact[n] if n in exact else alike[key(n)] for n in lab[setting]}))


def selection_of(lab: Lab) -> Selection:
    """The Lab's choice, if it can be learnt from. No column is read twice, so this is quick."""
    selection = named_selection(lab)
    check_width(selection)
    return selection


def check_width(selection: Selection) -> None:
    """Refuse features that give too many inputs, and offer to leave out the widest."""
    table = selection.table
    widths = dict.fromkeys(selection.features, 1)
    widths |= {column: table.different_values(column) for column in selection.categorical}
    total = sum(widths.values())
    if total <= MAX_FEATURES:
        return
    widest = sorted(widths, key=lambda column: -widths[column])
    named = [f"{quoted(table.features[column])} ({widths[column]:,})" for column in widest[:3]]
    message = (
        f"These features give {total:,} inputs, as each word or category takes one. The limit is "
        f"{MAX_FEATURES}. The widest: {with_and(named)}."
    )
    while sum(widths.values()) > MAX_FEATURES:
        del widths[widest.pop(0)]
    if not widths:
        raise Refusal(message, "Read it as numbers", TableData.categories.to(()))
    rest = tuple(table.features[column] for column in widths)
    raise Refusal(message, "Leave out the widest", TableData.features.to(rest))


def giveaway_features(selection: Selection, among: Iterable[int]) -> Steps[list[int]]:
    """Those of these features that each give the label away. No pixel of a picture is suspected."""
    table = selection.table
    if table.pixel_places is not None:
        return []
    rows, labels = selection.labelled_rows()
    categorical = set(selection.categorical)
    found = []
    for column in among:
        cells = table.values[rows, column]
        if gives_label_away(cells, labels, categorical=column in categorical):
            found.append(column)
        yield
    return found


def named_selection(lab: Lab) -> Selection:
    """If the classes of only one side are named, all the rest make up the other side."""
    table = table_of(lab)
    features = _places(lab, TableData.features, table.features) or tuple(range(len(table.features)))
    positive = _places(lab, TableData.positive, table.classes)
    negative = _places(lab, TableData.negative, table.classes)
    if not (positive or negative):
        usual = _USUAL_CLASSES.get(lab[TableData.table], table.classes[:2])
        positive, negative = ((table.classes.index(name),) for name in usual)
    rest = tuple(sorted(set(range(len(table.classes))) - {*positive, *negative}))
    positive = positive or rest
    negative = negative or rest
    if both := set(positive) & set(negative):
        raise _bad_sides(lab, f"The class {quoted(table.classes[min(both)])} is on both sides.")
    if not (positive and negative):
        raise _bad_sides(lab, "Every class is on one side, which leaves none for the other.")
    marked = _places(lab, TableData.categories, table.features)
    return Selection(table, features, positive, negative, marked)


def first_sides(lab: Lab, table: str) -> Changes:
    """The classes to begin with. The user's own table gets those that importing it gives."""
    own = lab[TableData.own]
    positive, negative = usual_sides(own) if own and table == "own" else ((), ())
    return TableData.positive.to(positive) | TableData.negative.to(negative)


def _bad_sides(lab: Lab, message: str) -> Refusal:
    return Refusal(message, "Let the lab choose", first_sides(lab, lab[TableData.table]))


def problem_of(lab: Lab) -> Refusal | None:
    """Why the Lab's choice of table, features and classes cannot be used, if it cannot."""
    try:
        selection_of(lab)
    except Refusal as refusal:
        return refusal
    return None
