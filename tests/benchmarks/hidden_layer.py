"""The hidden layer against scikit-learn's MLPClassifier, and how its cost grows with the points.

    python -m tests.benchmarks.hidden_layer            # needs `pip install scikit-learn`
    python -m tests.benchmarks.hidden_layer --record   # writes the tests' reference values again

Both take the same steps from the same start, on one thread. Our time includes the loss and the
error after every step, since MLPClassifier finds its loss too.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import json
import sys
import time
import tracemalloc
import warnings
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from numerics.network.network import Network, random_start
from numerics.network.training import MOMENTUM, example_rows, score, train
from numerics.steps import finish
from tests.numerics.network.fits import FITS_OF_20, UNITS, count_fits

TARGET = 10
RATE = 0.3
STEPS = 2000
RECORD = Path(__file__).parents[1] / "data" / "hidden-layer-scikit-learn.json"


def ring(count, rng):
    x, y = rng.random((2, count)).round(3)
    is_inside = np.hypot(x - 0.5, y - 0.5) < 1 / np.sqrt(2 * np.pi)
    return example_rows(x, y, np.where(is_inside, 1, -1))


def ours(start, examples, penalty=0.0):
    history = finish(train(start, examples, steps=STEPS, rate=RATE, penalty=penalty))
    return history[-1], finish(score(history, examples, penalty=penalty)).loss[:-1]


def theirs(start, examples, penalty=0.0):
    """The last weights, and the loss before each step."""
    peer = MLPClassifier(
        (start.units,),
        activation="tanh",
        solver="sgd",
        alpha=penalty,
        batch_size=examples.shape[1],
        learning_rate_init=RATE,
        momentum=MOMENTUM,
        nesterovs_momentum=False,
        shuffle=False,
        max_iter=STEPS,
        n_iter_no_change=STEPS,
    )
    layers = iter(
        [
            (start.unit_weights[:, :2].T.copy(), start.unit_weights[:, 2].copy()),
            (start.output_weights[:, None].copy(), np.array([start.output_threshold])),
        ]
    )
    peer._init_coef = lambda *_: next(layers)  # it has no public way to choose the start
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        peer.fit(examples[:2].T.copy(), examples[2])
    unit_weights = np.column_stack([peer.coefs_[0].T, peer.intercepts_[0]])
    weights = np.concatenate([unit_weights.ravel(), peer.coefs_[1].ravel(), peer.intercepts_[1]])
    return weights, np.array(peer.loss_curve_)


def timed(learn, *arguments):
    began = time.process_time()
    return learn(*arguments), time.process_time() - began


def record():
    rng = np.random.default_rng(0)
    examples = ring(37, rng)
    cases = []
    for units, penalty in (1, 0.0), (3, 0.05), (8, 0.0):
        start = Network(random_start(units, rng).weights.round(3))
        weights, loss = theirs(start, examples, penalty)
        case = {"penalty": penalty, "start": start.weights.tolist(), "end": weights.tolist()}
        cases.append(case | {"every_hundredth_loss": loss[::100].tolist()})
    recorded = {"steps": STEPS, "rate": RATE, "examples": examples.tolist(), "cases": cases}
    RECORD.write_text(json.dumps(recorded) + "\n", encoding="utf-8")


def race():
    ratios = []
    for seed in range(5):
        rng = np.random.default_rng(seed)
        task = random_start(8, rng), ring(200, rng)
        ours(*task)
        (our_weights, _), our_time = timed(ours, *task)
        (their_weights, _), their_time = timed(theirs, *task)
        ratios.append(their_time / our_time)
        gap = np.abs(our_weights - their_weights).max()
        print(f"{1e3 * our_time:.1f} ms against {1e3 * their_time:.0f} ms; gap {gap:.1e}")
    print(f"ratio {np.median(ratios):.0f} (target {TARGET})")


def growth():
    rng = np.random.default_rng(0)
    for count in 200, 2000:
        task = random_start(16, rng), ring(count, rng)
        _, seconds = timed(ours, *task)
        tracemalloc.start()
        ours(*task)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"16 units, {count} points: {1e3 * seconds:.0f} ms and {peak / 1e6:.1f} MB")


def table_of_fits():
    print(f"Of 200 starts, those that fit with {UNITS} units")
    for (layout, count), expected in FITS_OF_20.items():
        fits = [count_fits(layout, count, units, starts=200) for units in UNITS]
        print(f"{layout}: {fits}; the reference has {expected} of 20")


if __name__ == "__main__":
    if "--record" in sys.argv:
        record()
    else:
        race()
        growth()
        table_of_fits()
