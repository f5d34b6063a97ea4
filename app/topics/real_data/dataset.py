"""The chosen rows of a table, as the inputs and labels that a perceptron learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.data.selection import Selection, giveaway_features
from app.data.tables.cells import listed, quoted
from app.model.table import MISSING
from app.running.cache import cached_steps
from app.words import counted
from numerics.arrays import Floats, Integers
from numerics.steps import Steps
from numerics.tables.features import Encoding, encode, repeated_rows

_COLUMNS_PER_STEP = 20


@dataclass(frozen=True, eq=False)
class Dataset:
    """The rows of the chosen classes. Their inputs are kept apart, so that results stay small."""

    selection: Selection
    rows: Integers  # their places in the table
    labels: Floats
    encoding: Encoding  # from a whole row of the table to its input
    repeats: int  # rows with the features of an earlier one
    conflicts: int  # sets of equal rows that hold both labels
    gaps: Integers  # in these rows, for each feature of the table that gives an input
    giveaways: tuple[int, ...]  # the features that each give the label away

    @property
    def dimension(self) -> int:
        return len(self.encoding.columns) + 1

    @property
    def words(self) -> list[str]:
        """The word that each input stands for. That of a number is empty."""
        table = self.selection.table
        columns, is_indicator, levels, *_ = self.encoding
        return [
            table.cell_text(column, level) if indicator else ""
            for column, indicator, level in zip(columns, is_indicator, levels, strict=True)
        ]

    @property
    def names(self) -> list[str]:
        """Such as "age" or "sex = female". The last input is constant, and has no name."""
        features = [self.selection.table.features[column] for column in self.encoding.columns]
        return [
            f"{feature} = {word}" if word else feature
            for feature, word in zip(features, self.words, strict=True)
        ]

    @property
    def gap_remarks(self) -> list[str]:
        categorical = set(self.selection.categorical)
        with_gaps = set(np.flatnonzero(self.gaps).tolist())
        found = []
        if columns := sorted(with_gaps - categorical):
            count = counted(int(self.gaps[columns].sum()), "gap")
            found.append(f"Filled {count} with the column's mean: {self._listed(columns)}.")
        if columns := sorted(with_gaps & categorical):
            count = counted(int(self.gaps[columns].sum()), "gap")
            found.append(
                f"Filled {count} with the word {quoted(MISSING)}: {self._listed(columns)}."
            )
        return found

    def _listed(self, columns: Sequence[int]) -> str:
        return listed([self.selection.table.features[column] for column in columns], 4)

    @property
    def remarks(self) -> list[str]:
        """What the user should know about these rows before trusting a result."""
        table = self.selection.table
        found = []
        if self.giveaways:
            gives = "alone gives" if len(self.giveaways) == 1 else "each give"
            found.append(
                f"In these rows, {self._listed(self.giveaways)} {gives} the label away. "
                "Leave out any feature that only restates it, with Features (under More) or "
                "--features."
            )
        constant = sorted(set(self.selection.features) - set(self.encoding.columns.tolist()))
        if not len(self.encoding.columns):
            found.append("No feature varies in these rows, so there is little to learn.")
        elif constant and table.pixel_places is None:
            found.append(f"Left out, as constant in these classes: {self._listed(constant)}.")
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
        return found + self.gap_remarks


@cached_steps(2)
def dataset_of(selection: Selection) -> Steps[tuple[Dataset, Floats]]:
    """The dataset, and an input for each of its rows."""
    table = selection.table
    rows, labels = selection.labelled_rows()
    pixels = table.pixel_places is not None
    categorical = selection.categorical
    encoding, inputs = yield from encode(
        table.values, rows, selection.features, categorical=categorical, one_scale=pixels
    )
    gaps = np.zeros(len(table.features), dtype=int)
    used_columns = np.unique(encoding.columns).tolist()
    for column in used_columns:
        gaps[column] = np.isnan(table.values[rows, column]).sum()
        if column % _COLUMNS_PER_STEP == 0:
            yield
    giveaways = yield from giveaway_features(selection, used_columns)
    repeats, conflicts = repeated_rows(inputs, labels)
    data = Dataset(selection, rows, labels, encoding, repeats, conflicts, gaps, tuple(giveaways))
    return data, inputs
