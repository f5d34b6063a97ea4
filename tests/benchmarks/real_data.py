"""Real tables: python -m tests.benchmarks.real_data

The comparison at the end needs `pip install scikit-learn`.
"""

import os
import time
import tracemalloc

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from app.cli.commands import prepare
from app.data.selection import selection_of
from app.model.lab import DEFAULT
from app.scenes.learners import Beliefs
from app.topics import register_all
from app.topics.real_data.dataset import dataset_of
from app.topics.real_data.experiment import REAL_DATA
from app.topics.real_data.settings import RULES
from app.topics.real_data.training import STUDENTS
from numerics.steps import finish
from numerics.tables.splits import draw_split
from tests.app.topics.real_data.test_experiment import lab_of, own, small


def seconds(experiment, lab):
    start = time.perf_counter()
    experiment.final(lab)
    return time.perf_counter() - start


def growth():
    for rows in (2_000, 20_000):
        values = np.random.default_rng(0).standard_normal((rows, 200))
        lab = own(small(values, 1 * (values[:, 0] > 0)), m=[100], trials=4)
        tracemalloc.start()
        took = seconds(REAL_DATA, lab)
        print(f"{rows:,} rows: {took:.2f} s, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
        tracemalloc.stop()


def against_scikit_learn():
    from sklearn.linear_model import LogisticRegression, Ridge

    peers = {
        "ridge": Ridge(alpha=0.1, fit_intercept=False),
        "logistic": LogisticRegression(C=10, fit_intercept=False, solver="newton-cg", tol=1e-10),
    }
    for table in ("digits", "cancer", "iris"):
        data, inputs = finish(dataset_of(selection_of(lab_of(table=table))))
        train = draw_split(inputs, data.labels, 80, 0, np.random.default_rng(0)).train
        for key, peer in peers.items():
            ours = finish(RULES[key].fit(Beliefs(0, "sphere", 0.1))(train)).weights
            theirs = peer.fit(train.inputs / np.sqrt(data.dimension), train.labels).coef_.ravel()
            print(f"{table}, {key}: {np.linalg.norm(ours - theirs) / np.linalg.norm(theirs):.0e}")


def main():
    register_all()
    prepare()
    for m in (1, 10, 40, 100, 200, 357):
        took = [seconds(STUDENTS, lab_of(examples=m, seed=seed)) for seed in range(5)]
        print(f"pictures at m = {m}: {np.median(took):.3f} s, at most {max(took):.3f} s")
    print(f"a point at every m: {seconds(REAL_DATA, lab_of(DEFAULT, trials=1)):.2f} s")
    growth()
    against_scikit_learn()


if __name__ == "__main__":
    main()
