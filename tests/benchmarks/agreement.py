"""Simulated learners at N = 100 against the theory, over a grid of α and noise.

    python -m tests.benchmarks.agreement

Each point runs until every standard error is at most 0.002. A learner agrees if it is within three
standard errors plus 0.006, the allowance for finite N. A control, with the wrong β beside the
matched theory, must not agree.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
from typing import NamedTuple

import numpy as np

from numerics.perceptron.task import Setup
from numerics.perceptron.trial import score_trial
from numerics.perceptron.wrong_noise import solve
from numerics.steps import finish

DIMENSION = 100
COMMITTEE = (3, 7, 21)
MAX_STANDARD_ERROR = 0.002
FINITE_SIZE = 0.006
MIN_TRIALS = 40
WRONGLY_ASSUMED = (2, 0.1, 0.3), (2, 0.1, 0.02), (3, 0, 0.2), (5, 0.1, 0.03)  # α, λ and μ


class Comparison(NamedTuple):
    """For Gibbs, each committee and Bayes."""

    deviations: np.ndarray
    standard_errors: np.ndarray
    trials: int
    unmixed: int

    @property
    def agrees(self):
        return np.abs(self.deviations) <= 3 * self.standard_errors + FINITE_SIZE


def compare(alpha, noise, assumed_noise, assumed_in_theory):
    setup = Setup(DIMENSION, round(alpha * DIMENSION), noise, assumed_noise, "sphere", "sphere")
    errors, unmixed = [], 0
    standard_errors = np.array([np.inf])
    while standard_errors.max() > MAX_STANDARD_ERROR:
        rng = np.random.default_rng([setup.examples, round(1000 * noise), len(errors)])
        scores = finish(score_trial(setup, COMMITTEE, {}, rng))
        errors.append([scores.gibbs, *scores.committees, scores.bayes])
        unmixed += not scores.mixed
        if len(errors) >= MIN_TRIALS:
            standard_errors = np.std(errors, axis=0, ddof=1) / np.sqrt(len(errors))

    found = solve(alpha, noise, assumed_in_theory)
    committees = found.committee_errors(COMMITTEE)
    theory = np.concatenate([found.gibbs_error(), *committees, found.bayes_error()])
    return Comparison(np.mean(errors, axis=0) - theory, standard_errors, len(errors), unmixed)


def report(alpha, noise, assumed_noise, *, matched_theory=False):
    result = compare(alpha, noise, assumed_noise, noise if matched_theory else assumed_noise)
    agrees = result.agrees.all()
    print(
        f"{alpha:5} {noise:5} {assumed_noise:7} {result.trials:6} {result.unmixed:7}",
        *(f"{deviation:+.4f}" for deviation in result.deviations),
        f"{result.standard_errors.max():.4f}",
        "agrees" if agrees else "DIFFERS",
        flush=True,
    )
    return agrees


def main():
    print("Simulation minus theory")
    print("alpha noise assumed trials unmixed   Gibbs     n=3     n=7    n=21   Bayes     SE")
    grid = [report(alpha, noise, noise) for noise in (0, 0.1, 0.2) for alpha in (0.5, 1, 2, 5, 10)]
    grid += [report(*case) for case in WRONGLY_ASSUMED]
    print("Control")
    control = report(2, 0.1, 0.25, matched_theory=True)
    return 0 if all(grid) and not control else 1


if __name__ == "__main__":
    sys.exit(main())
