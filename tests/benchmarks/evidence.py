"""The sampler of curved borders: its speed against dynesty, its growth, and its error bars.

    python -m tests.benchmarks.evidence [peer] [speed] [honesty]

With no name, all three parts run. `peer` needs dynesty. Times are CPU times on one thread.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import sys
import time
import tracemalloc
import warnings

import numpy as np
from scipy.special import logsumexp, ndtri

from numerics.curved.estimates import RUNS, combine_evidence
from numerics.curved.family import Family
from numerics.curved.sampler import FULL, QUICK, Effort, follow_drag, sample_posterior
from numerics.line.histogram import exact_log_masses
from numerics.line.prediction import matched_beta
from numerics.line.prior import AnyLine
from numerics.steps import finish

TARGET = 10
NOISE = 0.1
MATCHED = matched_beta(NOISE)
THOROUGH = Effort(particles=8000, sweeps=12)


def noisy_wave(count, seed=0):
    rng = np.random.default_rng(seed)
    x, y = rng.random((2, count))
    above = y > 0.5 + 0.25 * np.sin(2 * np.pi * x)
    return x, y, np.where(above != (rng.random(count) < NOISE), 1, -1)


def runs(examples, beta, count, effort=FULL, seed=0):
    """Independent runs, and the time of each."""
    rng = np.random.default_rng([1, seed])
    start = time.process_time()
    found = [finish(sample_posterior(examples, beta, rng, effort=effort)) for _ in range(count)]
    return found, (time.process_time() - start) / count


def reference_ln_z(points, degree, beta):
    """Exact for lines, and otherwise from runs of 32 times the work."""
    if degree == 1:
        log_masses = finish(exact_log_masses(*points, AnyLine()))
        return logsumexp(log_masses - 2 * beta * np.arange(len(log_masses)))
    thorough, _ = runs(Family(degree).examples(*points), beta, 3, THOROUGH, seed=1000)
    return combine_evidence(thorough).ln_z


def nested_sampling(examples, seed):
    import dynesty

    signed = examples.inputs * examples.labels[:, None]

    def log_likelihood(weights):
        return -2 * MATCHED * np.count_nonzero(signed @ weights <= 0)

    start = time.process_time()
    rng = np.random.default_rng(seed)
    with warnings.catch_warnings(action="ignore"):  # of the likelihood's plateaus
        sampler = dynesty.NestedSampler(
            log_likelihood, ndtri, signed.shape[1], nlive=300, rstate=rng
        )
        sampler.run_nested(print_progress=False)
    return sampler.results.logz[-1], time.process_time() - start


def peer():
    for seed in range(3):
        points = noisy_wave(100, seed)
        examples = Family(3).examples(*points)
        truth = reference_ln_z(points, 3, MATCHED)
        found, one_run = runs(examples, MATCHED, 50)
        gaps = np.array([combine_evidence(found[i::10]).ln_z for i in range(10)]) - truth
        their_ln_z, theirs = nested_sampling(examples, seed)
        print(
            f"set {seed}: five runs take {5 * one_run:.2f} s, and in ten tries are off by at most "
            f"{np.abs(gaps).max():.2f}; dynesty takes {theirs:.1f} s, and is off by "
            f"{their_ln_z - truth:.2f}; ratio {theirs / (5 * one_run):.0f} (target {TARGET})"
        )


def speed():
    points = noisy_wave(100)
    for name, effort in ("quick", QUICK), ("full", FULL):
        times = [runs(Family(d).examples(*points), 3, 3, effort)[1] for d in range(1, 9)]
        print(f"a {name} run on 100 points: {max(times):.3f} s at most, {sum(times):.2f} s for all")

    examples = Family(4).examples(*points)
    (posterior,), _ = runs(examples, 3, 1)
    rng = np.random.default_rng(0)
    start = time.process_time()
    for _ in range(100):
        finish(follow_drag(posterior, examples, 3, rng))
    print(f"a drag's update at degree 4: {10 * (time.process_time() - start):.1f} ms")

    for count in 200, 2000:
        examples = Family(8).examples(*noisy_wave(count))
        clock = [time.process_time()]
        clock += [time.process_time() for _ in sample_posterior(examples, MATCHED, rng)]
        steps = 1000 * np.diff(clock)
        tracemalloc.start()
        runs(examples, MATCHED, 1)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(
            f"{count} points at degree 8: {steps.sum():.0f} ms and {peak / 1e6:.1f} MB; "
            f"a step takes {steps.mean():.1f} ms, and at most {steps.max():.1f} ms"
        )


def honesty():
    print(f"With {RUNS} runs, honest error bars hold 91% within two errors, and 98% within three.")
    for degree, beta in (1, MATCHED), (1, 3), (3, MATCHED), (3, 3), (8, MATCHED), (8, 3):
        gaps = []
        sets, tries = (4, 10) if degree < 8 else (2, 8)
        for seed in range(sets):
            points = noisy_wave(100, seed)
            truth = reference_ln_z(points, degree, beta)
            found, _ = runs(Family(degree).examples(*points), beta, tries * RUNS, seed=seed)
            evidences = [combine_evidence(found[i::tries]) for i in range(tries)]
            gaps += [(each.ln_z - truth) / each.se for each in evidences if each.trusted]
        print(
            f"degree {degree}, β = {beta:.1f}: of {sets * tries}, {len(gaps)} are trusted, "
            f"{np.sum(np.abs(gaps) < 2)} of them within two errors, "
            f"and {np.sum(np.abs(gaps) < 3)} within three",
            flush=True,
        )


def main():
    runs(Family(1).examples(*noisy_wave(3)), 1, 1)  # compiles the kernel
    parts = {"peer": peer, "speed": speed, "honesty": honesty}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
