"""How often a random start fits fresh points, for the tests and the benchmark."""

import numpy as np

from numerics.line.shapes import SHAPES
from numerics.network.network import random_start
from numerics.network.training import example_rows, score, train
from numerics.steps import finish

UNITS = 1, 2, 3, 4, 8, 16
# Of 20 starts of an independent implementation, so many fitted every point within 2,000 steps.
FITS_OF_20 = {
    ("xor", 40): (0, 11, 19, 20, 20, 20),
    ("ring", 100): (0, 0, 5, 8, 17, 20),
    ("moons", 100): (0, 1, 18, 20, 20, 20),
}


def count_fits(layout, count, units, *, starts, rate=0.3):
    rng = np.random.default_rng([count, units])
    fits = 0
    for _ in range(starts):
        examples = example_rows(*SHAPES[layout](count, rng))
        start = random_start(units, rng)
        history = finish(train(start, examples, steps=2000, rate=rate, penalty=0))
        fits += finish(score(history[::10], examples, penalty=0)).error.min() == 0
    return int(fits)
