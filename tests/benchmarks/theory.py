"""The learning curves against plain quad and brentq: python -m tests.benchmarks.theory"""

import math
import timeit

import numpy as np
from scipy import integrate, optimize, special

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.topics import register_all
from app.topics.perceptron.theory import LEARNING_CURVES
from numerics.perceptron import asymptotes, cube, wrong_noise
from numerics.perceptron.committee import committee_errors
from numerics.perceptron.overlap import Overlap, sphere_overlap

ALPHAS, SIZES = np.linspace(0.05, 10, 200), (3, 7, 21, 101)


def normal(t):
    return math.exp(-t * t / 2) / math.sqrt(2 * math.pi)


def tail(z):
    return math.erfc(z / math.sqrt(2)) / 2


def plain(alpha, noise):
    def excess(q):
        scale = math.sqrt(q / (1 + q))
        mean = integrate.quad(
            lambda s: normal(s) / (noise + (1 - 2 * noise) * tail(s * scale)), -12, 12
        )[0]
        return math.pi * q * math.sqrt((1 + q) / (1 - q)) / ((1 - 2 * noise) ** 2 * mean) - alpha

    q = optimize.brentq(excess, 0, 1 - 1e-12)
    gamma = math.sqrt(q / (1 - q))

    def integrand(t, size):
        right = tail(gamma * t)
        return 2 * normal(t) * right * special.bdtr(size // 2, size, right)

    return [integrate.quad(integrand, -12, 12, (size,), points=[0])[0] for size in SIZES]


def compare(noise):
    settings = {"curves.alpha": tuple(ALPHAS), "curves.committee": SIZES, "noise": noise}
    lab = DEFAULT.put(by_name(settings))
    ours = min(timeit.repeat(lambda: LEARNING_CURVES.final(lab), number=1, repeat=50))
    theirs = min(timeit.repeat(lambda: [plain(a, noise) for a in ALPHAS], number=1, repeat=3))
    found = np.column_stack([LEARNING_CURVES.final(lab)[f"delta_n{size}"] for size in SIZES])
    gap = np.abs(found - [plain(alpha, noise) for alpha in ALPHAS]).max()
    print(
        f"λ = {noise}: {1e3 * ours:.2f} ms against {1e3 * theirs:.0f} ms, "
        f"{theirs / ours:.0f} times as fast; they differ by at most {gap:.0e}"
    )


def report_parts(noise):
    """What one move of the noise slider costs."""
    overlap, q = sphere_overlap(ALPHAS, noise), Overlap.of(np.linspace(0, 1, 110))

    def cube_at_a_new_noise():
        cube.transition.cache_clear()
        cube.cube_overlap(ALPHAS, noise)
        cube.metastable_branch(noise)

    parts = {
        "sphere": lambda: sphere_overlap(ALPHAS, noise),
        "cube": cube_at_a_new_noise,
        "a wrongly assumed noise": lambda: wrong_noise.solve(ALPHAS, noise, 0.3),
        "one committee": lambda: committee_errors(overlap, [7])[0],
        "cube's free entropy": lambda: cube.cube_free_entropy(q, 1, noise),
        "coefficient": lambda: asymptotes.coefficient_curves(q.q / 2),
    }
    for name, work in parts.items():
        print(f"{name}: {1e3 * min(timeit.repeat(work, number=1, repeat=200)):.2f} ms")


if __name__ == "__main__":
    register_all()
    compare(0.0)
    compare(0.1)
    report_parts(0.1)
