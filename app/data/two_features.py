"""Two features of the chosen rows, as points for the Line learner."""

import numpy as np

from app.data.selection import Selection
from app.data.tables import Sample
from app.limits import MAX_POINTS
from app.model.streams import stream


def two_features(selection: Selection, x: int, y: int, seed: int) -> Sample:
    """The features at places x and y. Too many rows are sampled at random, and stay in order."""
    table = selection.table
    rows, labels = selection.labelled_rows()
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
        drawn_from=drawn_from,
    )
