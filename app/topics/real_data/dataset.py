"""The chosen rows of a table, as the inputs and labels that a perceptron learns from."""

from dataclasses import dataclass

import numpy as np

from app.data.selection import Selection
from app.data.tables.cells import listed, quoted
from app.running.cache import cached_steps
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.steps import Steps
from numerics.tables.features import Scaling, repeated_rows, standardise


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
        """The names of the inputs. The last input is constant, and has none."""
        return [self.selection.table.features[column] for column in self.scaling.columns]

    @property
    def remarks(self) -> list[str]:
        """What the user should know about these rows before trusting a result."""
        table = self.selection.table
        found = []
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
    """The dataset, and an input for each of its rows."""
    table = selection.table
    rows, labels = selection.labelled_rows()
    pixels = table.pixel_places is not None
    scaling, inputs = yield from standardise(table.values, rows, selection.features, pixels)
    return Dataset(selection, rows, labels, scaling, *repeated_rows(inputs, labels)), inputs
