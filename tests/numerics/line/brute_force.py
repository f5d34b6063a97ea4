"""Slow, plain answers for the line learner, which share no code with the real ones."""

from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
from scipy import integrate, stats

from numerics.line.prior import Prior

UNIFORM = Prior((-1, 1), "uniform", (0, 1))
PEAKED = Prior((0, 0), "normal", (0.5, 1 / 12))
SKEWED = Prior((0, 0), "beta", (0.5, 6))
PRIORS = {
    "uniform": UNIFORM,
    "peaked": PEAKED,
    "skewed": SKEWED,
    "tilted": Prior((0.3, 0.3), "uniform", (-0.5, 0.75)),
    "normal": Prior((-1, 2), "normal", (0.4, 0.15)),
    "beta": Prior((-0.5, 1), "beta", (0.5, 3)),
    "two poles": Prior((-2, 1), "beta", (0.4, 0.6)),
}


def seeded(seed=0):
    return np.random.default_rng(seed)


def read_points(path):
    x, y, labels = np.loadtxt(path, delimiter=",", skiprows=1, unpack=True)
    return x, y, labels.astype(int)


def as_arrays(points):
    x, y, labels = np.array(points, dtype=float).reshape(-1, 3).T
    return x, y, labels.astype(int)


def grid_points(rng, most=9):
    """Exact points of a coarse grid: many repeat, share an x, line up or lie on the border."""
    steps = int(rng.choice([2, 3, 5, 10]))
    return [
        (Fraction(int(i), steps), Fraction(int(j), steps), int(rng.choice([-1, 1])))
        for i, j in rng.integers(0, steps + 1, (rng.integers(0, most + 1), 2))
    ]


def intercept_law(prior):
    first, second = prior.parameters
    if prior.family == "uniform":
        return stats.uniform(first, second - first)
    return {"normal": stats.norm, "beta": stats.beta}[prior.family](first, second)


def count_errors(slope, intercept, side, x, y, labels):
    called = np.sign(y - np.outer(slope, x) - np.reshape(intercept, (-1, 1)))
    called *= np.reshape(side, (-1, 1))
    return (called != labels).sum(axis=1)


def joining_slopes(points):
    return {(q[1] - p[1]) / (q[0] - p[0]) for p, q in combinations(points, 2) if p[0] != q[0]}


def exact_gaps(points, slope, low, high):
    """The height and the errors of each gap between dual lines, at one slope."""
    heights = {y - slope * x for x, y, _ in points}
    for bottom, top in pairwise(sorted({low, high, *(b for b in heights if low < b < high)})):
        middle = (bottom + top) / 2
        yield top - bottom, sum((y > slope * x + middle) != (s > 0) for x, y, s in points)


def slabs(points, slopes, ends):
    """Ranges of slope within which no two dual lines cross, nor one of them an end of b."""
    corners = joining_slopes([*points, *((0, end, 0) for end in ends)])
    return pairwise(sorted({*slopes, *(a for a in corners if slopes[0] < a < slopes[1])}))


def rational_masses(points, slopes, intercepts):
    """The masses under a uniform prior, with no rounding at all."""
    masses = [Fraction(0)] * (len(points) + 1)
    if slopes[0] == slopes[1]:
        shares = [(slopes[0], 1)]
    else:
        shares = [
            ((left + right) / 2, (right - left) / (slopes[1] - slopes[0]))
            for left, right in slabs(points, slopes, intercepts)
        ]
    for slope, share in shares:
        for height, errors in exact_gaps(points, slope, *intercepts):
            masses[errors] += share * height / (intercepts[1] - intercepts[0])
    return masses


def rational_fewest_errors(points):
    corners = sorted({Fraction(0), *joining_slopes(points)})
    slopes = [corners[0] - 1, *((p + q) / 2 for p, q in pairwise(corners)), corners[-1] + 1]
    return min(
        min(errors, len(points) - errors)
        for a in slopes
        for _, errors in exact_gaps(points, a, -abs(a) - 2, abs(a) + 2)
    )


def integrated_masses(x, y, labels, prior):
    """The masses under any prior, by quadrature over the slope, slab by slab."""
    law = intercept_law(prior)

    def at_slope(slope):
        heights = np.sort(y - slope * x)
        inside = np.concatenate([heights[:1] - 1, (heights[1:] + heights[:-1]) / 2, [999]])
        ends = np.concatenate([[-np.inf], heights, [np.inf]])
        gaps = np.where(ends[:-1] > law.mean(), -np.diff(law.sf(ends)), np.diff(law.cdf(ends)))
        return np.bincount(count_errors(slope, inside, 1, x, y, labels), gaps, len(x) + 1)

    low, high = prior.slope
    if low == high:
        return at_slope(low)

    def in_slab(left, right):
        # The substitution crowds the nodes towards the ends, where a Beta density has its poles.
        t, weights = np.polynomial.legendre.leggauss(40)
        slopes = left + (right - left) * stats.beta.cdf((t + 1) / 2, 4, 4)
        weights = weights / 2 * stats.beta.pdf((t + 1) / 2, 4, 4) * (right - left)
        return weights @ np.array([at_slope(slope) for slope in slopes])

    points = list(zip(x, y, labels, strict=True))
    return sum(in_slab(*slab) for slab in slabs(points, prior.slope, (0, 1))) / (high - low)


def weighted_prior_draws(x, y, labels, prior, beta, count=200_000):
    """Importance sampling: lines from the prior, with their posterior weights."""
    rng = seeded(99)
    slope = rng.uniform(*prior.slope, count)
    intercept = intercept_law(prior).rvs(count, random_state=rng)
    return slope, intercept, np.exp(-2 * beta * count_errors(slope, intercept, 1, x, y, labels))


def cumulative(grid, density):
    """The distribution function of a density that is known on a grid, up to a factor."""
    total = integrate.cumulative_trapezoid(density, grid, initial=0)
    return lambda values: np.interp(values, grid, total / total[-1])
