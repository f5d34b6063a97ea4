"""Two features of the chosen rows, as points for the Line learner."""

import numpy as np

from app.data.selection import Selection
from app.data.tables import Sample
from app.data.tables.cells import quoted
from app.errors import LabError
from app.limits import MAX_POINTS
from app.model.streams import stream
from numerics.arrays import Floats, Integers


def objection(selection: Selection, x: int, y: int) -> str:
    """Why the features at places x and y cannot be coordinates, if they cannot."""
    table = selection.table
    if x == y:
        return "Choose two different features."
    for column in (x, y):
        if table.words[column]:
            name = quoted(table.features[column])
            return f"The feature {name} holds words, and an axis needs numbers."
    _, labels = complete_rows(selection, x, y)
    for label in (1, -1):
        if label not in labels:
            return f"No row of {quoted(selection.name(label))} has both of these features."
    return ""


def complete_rows(selection: Selection, x: int, y: int) -> tuple[Integers, Floats]:
    """The chosen rows that have both features, and their labels. A filled gap is no true point."""
    rows, labels = selection.labelled_rows()
    complete = ~np.isnan(selection.table.values[:, [x, y]][rows]).any(axis=1)
    return rows[complete], labels[complete]


def two_features(selection: Selection, x: int, y: int, seed: int) -> Sample:
    """The features at places x and y. Too many rows are sampled at random, and stay in order."""
    if reason := objection(selection, x, y):
        raise LabError(reason)
    table = selection.table
    rows, labels = complete_rows(selection, x, y)
    skipped = selection.size - len(rows)
    drawn_from = len(rows) if len(rows) > MAX_POINTS else 0
    if drawn_from:
        order = stream(seed, "sample").permutation(len(rows))
        others = order[labels[order] != labels[order[0]]]
        if others[0] not in order[:MAX_POINTS]:  # a rare class must not be lost
            order[0] = others[0]
        kept = np.sort(order[:MAX_POINTS])
        rows = rows[kept]
        labels = labels[kept]
    return Sample(
        table.values[rows, x],
        table.values[rows, y],
        labels.astype(np.int64),
        x_name=table.features[x],
        y_name=table.features[y],
        positive=selection.name(1, most=64),
        negative=selection.name(-1, most=64),
        label_name=table.label,
        skipped=skipped,
        drawn_from=drawn_from,
    )
