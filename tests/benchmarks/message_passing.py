"""Message passing against one trial of the lab's sampler, and how its cost grows with N·m.

    python -m tests.benchmarks.message_passing

Both get the same 5,000 examples in 1,000 dimensions, on the sphere. Drawing the examples and
scoring are left out of both times.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import time
import tracemalloc

import numpy as np

from numerics.learners.message_passing import message_passing, rounds
from numerics.libraries import load_libraries
from numerics.perceptron.committee import bayes_error
from numerics.perceptron.overlap import sphere_overlap
from numerics.perceptron.search import angle_error
from numerics.perceptron.task import Setup, draw_task
from numerics.perceptron.trial import GROUP_SIZE, sample_students
from numerics.steps import finish
from numerics.warm_up import warm_up

TARGET = 50


def task(dimension, count):
    setup = Setup(dimension, count, 0.0, 0.0, "sphere", "sphere")
    return setup, *finish(draw_task(setup, np.random.default_rng(0)))


def timed(steps):
    start = time.process_time()
    return finish(steps), time.process_time() - start


def growth():
    for dimension, count in (500, 2500), (1000, 5000), (2000, 10_000):
        *_, examples = task(dimension, count)
        _, seconds = timed(message_passing(examples, 0.0, False))
        tracemalloc.start()
        made = sum(1 for _ in rounds(examples, 0.0, False))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        size = dimension * count
        print(
            f"N = {dimension}, m = {count}: {made} rounds; for each of N·m, "
            f"{1e9 * seconds / size:.1f} ns and {peak / size:.1f} bytes"
        )


def main():
    load_libraries()
    growth()
    warm_up()
    setup, teacher, examples = task(1000, 5000)
    plane, ours = timed(message_passing(examples, 0.0, False))
    print(f"message passing: {ours:.3f} s, δ = {angle_error(plane.weights, teacher):.4f}")
    sample, theirs = timed(sample_students(setup, examples, GROUP_SIZE, np.random.default_rng(1)))
    centre = sample.students.mean(axis=(0, 1))
    print(f"sampler: {theirs:.1f} s, δ = {angle_error(centre, teacher):.4f}")
    print(f"Bayes in theory: δ = {bayes_error(sphere_overlap(5, 0.0))[0]:.4f}")
    print(f"ratio {theirs / ours:.0f} (target {TARGET})")


if __name__ == "__main__":
    main()
