"""Enumerating the cube at N = 20, m = 16, against a float32 matrix product and count.

    python -m tests.benchmarks.enumeration

The matrix of all 2^20 students is built beforehand, and is not timed.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import math
import time

import numpy as np

from numerics.perceptron.enumeration import enumerate_cube
from numerics.perceptron.inputs import draw_examples, draw_vectors
from numerics.steps import finish

DIMENSION, EXAMPLES = 20, 16
ROUNDS = 11  # the two take turns, so that both meet the same load on the machine
TARGET = 30


def cpu_seconds(function, *arguments, repeats):
    """The median time of a call, and its answer."""
    answer, times = function(*arguments), []
    for _ in range(repeats):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return np.median(times), answer


def by_enumeration(inputs, labels, beta):
    posterior = finish(enumerate_cube(inputs, labels, beta))
    return posterior.word_weights.sum() * math.exp(-beta) ** posterior.fewest_errors


def by_product(students, inputs, labels, beta):
    # Of the two layouts, a row for each example is much the faster to count in.
    wrong = (inputs * labels[:, None]).astype(np.float32) @ students <= 0
    if math.isinf(beta):
        return np.count_nonzero(~wrong.any(axis=0))
    counts = np.bincount(wrong.sum(axis=0, dtype=np.uint8))
    return counts @ np.exp(-beta * np.arange(len(counts)))


def main():
    numbers = np.arange(2**DIMENSION)
    students = (2 * (numbers >> np.arange(DIMENSION)[:, None] & 1) - 1).astype(np.float32)
    for noise, beta in ((0.0, math.inf), (0.1, math.log(9))):
        rng = np.random.default_rng(0)
        teacher = draw_vectors("cube", 1, DIMENSION, rng)[0]
        examples = finish(draw_examples(teacher, "sphere", EXAMPLES, noise, rng))
        rounds = []
        for _ in range(ROUNDS):
            ours, z = cpu_seconds(by_enumeration, *examples, beta, repeats=20)
            theirs, expected = cpu_seconds(by_product, students, *examples, beta, repeats=2)
            assert math.isclose(z, expected, rel_tol=1e-5)
            rounds.append((ours, theirs, theirs / ours))
        ours, theirs, ratio = np.median(rounds, axis=0)
        print(
            f"noise {noise}: Z = {z:.6g}, enumeration {ours * 1e3:.2f} ms, "
            f"product {theirs * 1e3:.1f} ms, ratio {ratio:.0f} (target {TARGET})"
        )


if __name__ == "__main__":
    main()
