"""Which table, columns and classes a Lab has chosen, and the inputs that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from app import RESOURCES
from app.files.tables.cells import fold, listed, quoted
from app.files.tables.classes import class_key
from app.files.tables.features import usual_sides
from app.model.lab import Lab
from app.model.settings import Changes, Setting
from app.model.table import Table
from app.running.cache import cached_steps
from app.running.experiment import Refusal
from app.topics.real.settings import ON_NEW_TABLE, Real
from app.words import counted, shortened
from numerics.arrays import Floats, Integers
from numerics.steps import Steps
from numerics.tables.features import Scaling, repeated_rows, standardise

_USUAL_CLASSES = {
    "digits": ("3", "8"),
    "cancer": ("malignant", "benign"),
    "iris": ("virginica", "versicolor"),
}


@cache
def built_in(name: str) -> Table:
    """These files are plain, and have their label last."""
    header, *lines = (RESOURCES / "data" / f"{name}.csv").read_text(encoding="utf-8").split()
    *features, label = header.split(",")
    classes, members = np.unique([line.rpartition(",")[2] for line in lines], return_inverse=True)
    values = np.loadtxt(lines, delimiter=",", usecols=range(len(features)))
    return Table(name, tuple(features), label, tuple(classes.tolist()), values, members)


def table_of(lab: Lab) -> Table:
    name, own = lab[Real.table], lab[Real.own]
    if name != "own":
        return built_in(name)
    if own is None:
        changes = {Real.table: "digits", **ON_NEW_TABLE}
        raise Refusal("No table of your own has been opened.", "Use the digits", changes)
    return own


@dataclass(frozen=True)
class Selection:
    """Columns and classes, by their places in the table."""

    table: Table
    features: tuple[int, ...]
    positive: tuple[int, ...]
    negative: tuple[int, ...]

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

    def name(self, label: float, most: int = 16) -> str:
        """Of the positive side, or of the negative one."""
        return shortened(", ".join(self.table.classes[each] for each in self.side(label)), most)

    def __str__(self) -> str:
        return f"{self.name(1, 28)} against {self.name(-1, 28)}"


def _places(lab: Lab, setting: Setting[Any], names: Sequence[str]) -> tuple[int, ...]:
    """Where the features or classes that a setting names are among the table's `names`.

    A name may differ from the table's in letter case, and a class in how a number is written.
    """
    if not lab[setting]:
        return ()
    noun, key = ("feature", fold) if setting is Real.features else ("class", class_key)
    exact = {name: place for place, name in enumerate(names)}
    alike = {} if exact.keys() >= set(lab[setting]) else {key(n): exact[n] for n in names}
    for name in lab[setting]:
        if name not in exact and key(name) not in alike:
            message = f"The table has no {noun} {quoted(name)}. It has {listed(names)}."
            raise Refusal(message, "Let the lab choose", {setting: ()})
    return tuple(sorted({exact[n] if n in exact else alike[key(n)] for n in lab[setting]}))


def selection_of(lab: Lab) -> Selection:
    """This is quick. If only one side is named, all the other classes make the other."""
    table = table_of(lab)
    features = _places(lab, Real.features, table.features) or tuple(range(len(table.features)))
    positive, negative = (_places(lab, s, table.classes) for s in (Real.positive, Real.negative))
    if not (positive or negative):
        usual = _USUAL_CLASSES.get(lab[Real.table], table.classes[:2])
        positive, negative = ((table.classes.index(name),) for name in usual)
    rest = tuple(sorted(set(range(len(table.classes))) - {*positive, *negative}))
    positive, negative = positive or rest, negative or rest
    if both := set(positive) & set(negative):
        raise _bad_sides(lab, f"The class {quoted(table.classes[min(both)])} is on both sides.")
    if not (positive and negative):
        raise _bad_sides(lab, "Every class is on one side, which leaves none for the other.")
    return Selection(table, features, positive, negative)


def first_sides(lab: Lab, table: str) -> Changes:
    """The classes to begin with. The user's own table gets those that importing it gives."""
    own = lab[Real.own]
    positive, negative = usual_sides(own) if own and table == "own" else ((), ())
    return {Real.positive: positive, Real.negative: negative}


def _bad_sides(lab: Lab, message: str) -> Refusal:
    return Refusal(message, "Let the lab choose", first_sides(lab, lab[Real.table]))


def problem_of(lab: Lab) -> Refusal | None:
    try:
        selection_of(lab)
    except Refusal as refusal:
        return refusal
    return None


@dataclass(frozen=True, eq=False)
class Dataset:
    """The rows of the chosen classes. Their inputs are kept apart, so that results stay small."""

    selection: Selection
    rows: Integers  # their places in the table
    labels: Floats
    scaling: Scaling  # from a whole row of the table to its input
    repeats: int  # rows with the features of an earlier one
    conflicts: int  # sets of equal rows that hold both labels

    @property
    def dimension(self) -> int:
        return len(self.scaling.columns) + 1

    @property
    def names(self) -> list[str]:
        """Of the inputs, but for the constant one."""
        return [self.selection.table.features[column] for column in self.scaling.columns]

    @property
    def remarks(self) -> list[str]:
        table, found = self.selection.table, []
        constant = sorted(set(self.selection.features) - set(self.scaling.columns.tolist()))
        if not len(self.scaling.columns):
            found.append("No feature varies in these rows, so there is little to learn.")
        elif constant and table.pixel_places is None:
            names = listed([table.features[column] for column in constant], 4)
            found.append(f"Left out, as constant in these classes: {names}.")
        for label in (1, -1):
            if np.sum(self.labels == label) == 1:
                found.append(
                    f"The class {quoted(self.selection.name(label))} has one row, so it is never "
                    "both learnt and tested."
                )
        if self.conflicts:
            cases = counted(self.conflicts, "case")
            found.append(f"In {cases}, rows with equal features have opposite labels.")
        if 20 * self.repeats > len(self.rows):
            found.append(
                f"{self.repeats:,} of the {len(self.rows):,} rows repeat others, so a test row "
                "may equal a training row."
            )
        return found


@cached_steps(2)
def dataset_of(selection: Selection) -> Steps[tuple[Dataset, Floats]]:
    table = selection.table
    rows, labels = selection.labelled_rows()
    pixels = table.pixel_places is not None
    scaling, inputs = yield from standardise(table.values, rows, selection.features, pixels)
    return Dataset(selection, rows, labels, scaling, *repeated_rows(inputs, labels)), inputs
