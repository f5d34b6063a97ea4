"""Effective samples per CPU-second: the lab's sampler against hopsy's BilliardMALA.

    pip install hopsy arviz
    python -m tests.benchmarks.sampler

Both sample N(0, I) within the version space of 500 examples in 100 dimensions. The lab's time
includes its set-up and its search for the version space. hopsy is handed a start inside.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import math
import time

import arviz
import hopsy
import numpy as np

from numerics.perceptron.inputs import directions, draw_examples, draw_vectors
from numerics.perceptron.mixing import burn_in
from numerics.perceptron.sampler import Chain
from numerics.perceptron.walls import build_walls
from numerics.steps import finish
from numerics.warm_up import warm_up

DIMENSION, EXAMPLES = 100, 500
TARGET = 150


def effective_samples(draws, probes):
    """The median, over the probe directions, of the effective sample size of w/|w|."""
    return np.median([arviz.ess(series) for series in probes @ directions(draws).T])


def run_lab(inputs, labels, rng):
    start = time.process_time()
    chain = Chain(finish(build_walls(inputs, labels, math.inf)), rng)
    finish(burn_in(chain))
    draws = finish(chain.draw(10_000))
    return draws, time.process_time() - start


def run_hopsy(inputs, labels, inside, seed):
    normals = directions(inputs) * labels[:, None]
    prior = hopsy.Gaussian(np.zeros(DIMENSION), np.eye(DIMENSION))
    problem = hopsy.Problem(-normals, np.zeros(EXAMPLES), prior)
    chain = hopsy.MarkovChain(problem, hopsy.BilliardMALAProposal, starting_point=inside)
    chain.proposal.stepsize = 0.5
    start = time.process_time()
    _, draws = hopsy.sample(chain, hopsy.RandomNumberGenerator(seed), n_samples=3000)
    return draws[0], time.process_time() - start


def main():
    print(f"hopsy {hopsy.__version__}, ArviZ {arviz.__version__}")
    warm_up()
    ratios = []
    for seed in range(3):
        rng = np.random.default_rng(seed)
        teacher = draw_vectors("sphere", 1, DIMENSION, rng)[0]
        inputs, labels = finish(draw_examples(teacher, "sphere", EXAMPLES, 0.0, rng))
        probes = directions(rng.standard_normal((10, DIMENSION)))
        draws, seconds = run_lab(inputs, labels, rng)
        ours = effective_samples(draws, probes) / seconds
        draws, seconds = run_hopsy(inputs, labels, draws[-1] * math.sqrt(DIMENSION), seed)
        theirs = effective_samples(draws, probes) / seconds
        ratios.append(ours / theirs)
        print(f"seed {seed}: lab {ours:.0f}/s, hopsy {theirs:.1f}/s, ratio {ratios[-1]:.0f}")
    print(f"median ratio {np.median(ratios):.0f} (target {TARGET})")


if __name__ == "__main__":
    main()
