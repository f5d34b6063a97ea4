"""Errors against the degree, beside a table of reference values, and the time that they take.

Run it with `python -m tests.benchmarks.family_errors`. Each trial has 60 fresh examples with a
label noise of 0.1, and is scored on fresh points with their true labels.
"""

import time

import numpy as np

from numerics.curved.family import Family
from numerics.curved.holdout import logistic_errors, posterior_errors
from numerics.line.prediction import matched_beta
from numerics.line.shapes import SHAPES
from numerics.steps import finish

TRIALS = 100
NOISE = 0.1
DEGREES = 1, 2, 3, 4, 8
# From an independent implementation, with scikit-learn's logistic regression at r = 1e-6.
REFERENCE = {
    ("moons", "logistic"): (0.13, 0.14, 0.07, 0.11, 0.16),
    ("moons", "bayes"): (0.15, 0.14, 0.09, 0.06, 0.04),
    ("ring", "logistic"): (0.45, 0.09, 0.14, 0.16, 0.22),
    ("ring", "bayes"): (0.40, 0.07, 0.08, 0.11, 0.14),
}
TOLERANCE = 0.03


def error_of(layout, learner, degree, rng):
    family = Family(degree)
    x, y, labels = SHAPES[layout](60, rng)
    train = family.examples(x, y, np.where(rng.random(60) < NOISE, -labels, labels))
    test = family.examples(*SHAPES[layout](1000, rng))
    if learner == "logistic":
        return finish(logistic_errors(train, test, 1e-6))[-1]
    return finish(posterior_errors(train, test, matched_beta(NOISE), rng))[-1]


def main():
    rng = np.random.default_rng(1)
    widest = 0
    for (layout, learner), expected in REFERENCE.items():
        for degree, reference in zip(DEGREES, expected, strict=True):
            began = time.process_time()
            errors = [error_of(layout, learner, degree, rng) for _ in range(TRIALS)]
            milliseconds = 1000 * (time.process_time() - began) / TRIALS
            mean = np.mean(errors)
            se = np.std(errors, ddof=1) / np.sqrt(TRIALS)
            widest = max(widest, abs(mean - reference))
            found = f"{mean:.3f} ± {se:.3f} against {reference:.2f}"
            print(f"{layout}, {learner}, degree {degree}: {found}, {milliseconds:.0f} ms a trial")
    print(f"The widest gap is {widest:.3f}.")
    assert widest < TOLERANCE


if __name__ == "__main__":
    main()
