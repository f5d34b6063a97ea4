"""A generated table with words and gaps."""

import numpy as np

from app.model.table import Table

FEATURES = "rain", "soil", "sun", "watered", "plot"
WORDS = (), ("clay", "loam", "peat", "sand"), (), ("no", "yes"), ()


def mixed_table(rows=400):
    """The numbers of `plot` are only names. About a tenth of all cells are gaps."""
    rng = np.random.default_rng(0)
    rain, sun, noise = rng.standard_normal((3, rows))
    soil = rng.choice(4, rows, p=[0.4, 0.3, 0.02, 0.28])
    watered = rng.integers(2, size=rows)
    plot = rng.choice([10, 20, 35], rows)
    growth = rain + 2 * (soil == 1) + watered - 2 * (plot == 20) + noise / 2
    values = np.column_stack([600 + 90 * rain, soil, sun, watered, plot])
    values[rng.random(values.shape) < 0.1] = np.nan
    members = (growth < 0.5).astype(int)
    return Table("crops", FEATURES, "crop", ("good", "poor"), values, members, WORDS)
