"""Students on the sphere who assume the noise μ where it is λ (Györgyi and Tishby, 1990).

Their overlap q with each other then differs from their overlap R with the teacher. The unknowns
are γ = √(q/(1−q)) and Γ = R/√(q−R²). A new input on which the mean student has the field t gets
the label +1 from the share Φ(γt) of the students, and from the teacher with the chance Φ(Γt).
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from numerics.arrays import Floats
from numerics.perceptron.capacity import critical_alpha
from numerics.perceptron.committee import minority_wins
from numerics.perceptron.gaussian import density, with_noise
from numerics.perceptron.overlap import NO_LOAD, Overlap
from numerics.roots import NoConvergence

_TOLERANCE = 1e-5  # of a step of Newton's method, which leaves an error of about its square
_TOLERANCE_IN_DRAFT = 0.03
_LONGEST_STEP = 2.0
_MOST_STEPS = 60
# With μ = 0, γ grows without bound at the capacity. The solution ends at this share of it.
_SHARE_OF_CAPACITY = 1 - 1e-6

# An integral over t is split into pieces, each with the nodes of Gauss and Legendre.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)
_GAUSSIAN_CUTS = np.array([2, 4, 7.0])  # in widths of a bell curve
_EDGE_CUTS = np.array([-20, -8, -3, 0, 3, 8, 20.0])  # in widths of the edge; see `_nodes`

# Values of γt for a committee, evenly spaced in their logarithm.
_VOTE_STEP = 1 / 6
_VOTE_FIELDS = np.exp(np.arange(-40, 2.4, _VOTE_STEP))
_LEAST_GAMMA = 1e-9  # which those fields resolve. Below it, every committee guesses.

# Where μ = λ, equal steps on one scale will do. The table's q are Chebyshev's points.
_MATCHED_STEP = 0.25
_MATCHED_NODES = np.arange(_MATCHED_STEP / 2, 8, _MATCHED_STEP)
_TABLE_POINTS = np.polynomial.chebyshev.chebpts1(24)
_TABLE_Q = (1 + _TABLE_POINTS) / 2
_TO_CHEBYSHEV = np.linalg.inv(np.polynomial.chebyshev.chebvander(_TABLE_POINTS, 23))


class Solution(NamedTuple):
    """Each array has NaN where there is no posterior: with μ = 0, beyond the capacity."""

    students: Floats  # γ
    teacher: Floats  # Γ
    stability: Floats  # above 1, replica symmetry is unstable (de Almeida and Thouless)

    @property
    def q(self) -> Floats:
        return self.students**2 / (1 + self.students**2)

    @property
    def r(self) -> Floats:
        return np.sqrt(self.q) * self.teacher / np.hypot(1, self.teacher)

    def gibbs_error(self) -> Floats:
        """acos(R)/π."""
        sine = np.hypot(1, np.hypot(self.students, self.teacher))
        return np.arctan2(sine, self.students * self.teacher) / np.pi

    def bayes_error(self) -> Floats:
        """acos(R/√q)/π."""
        return np.arctan2(1, self.teacher) / np.pi

    def committee_errors(self, sizes: list[int]) -> list[Floats]:
        """δ_n = δ_Bayes + 2∫₀^∞ Dt (2Φ(Γt) − 1) B, where B is the chance that the minority wins."""
        if not sizes:
            return []
        t = _VOTE_FIELDS / np.maximum(self.students, _LEAST_GAMMA)[:, None]
        t = np.minimum(t, 20)  # exp is slow where it underflows
        bias = scipy.special.erf(self.teacher[:, None] * t / np.sqrt(2))
        losses = 2 * _VOTE_STEP * t * density(t) * bias
        return [self.bayes_error() + losses @ _minority_wins(size) for size in sizes]


@lru_cache(maxsize=64)
def _minority_wins(size: int) -> Floats:
    return minority_wins(_VOTE_FIELDS, size)


def largest_alpha(noise: float, assumed: float) -> float:
    """Where the solution ends. Students who assume no noise must fit every label."""
    if assumed > 0 or noise == 0:
        return np.inf
    return _SHARE_OF_CAPACITY * critical_alpha(noise)


def solve(alpha: ArrayLike, noise: float, assumed: ArrayLike, *, draft: bool = False) -> Solution:
    """The solution at each α, or at each assumed noise."""
    alphas, assumeds = np.broadcast_arrays(np.atleast_1d(alpha), np.atleast_1d(assumed))
    exists = (assumeds > 0) | (alphas < largest_alpha(noise, 0))
    learnt = exists & (alphas > NO_LOAD)
    found = np.where(exists, 0.0, np.full((3, 1), np.nan))
    tolerance = _TOLERANCE_IN_DRAFT if draft else _TOLERANCE
    found[:, learnt] = _newton(alphas[learnt], noise, assumeds[learnt], tolerance)
    students, teacher, stability = found
    teacher[assumeds == 0.5] = 0  # such students ignore the labels, and their vote is a tie
    return Solution(students, teacher, stability)


def matched_stability(alpha: Floats, overlap: Overlap, noise: float) -> Floats:
    """The stability where μ = λ. There Γ = γ, and it is α√(1−q) times a smooth function of q.

    That function is interpolated from a few values of q, so many α cost little more than one.
    """
    nodes = _MATCHED_NODES
    width = np.sqrt(1 - _TABLE_Q)[:, None]
    s = np.sqrt(_TABLE_Q)[:, None] * nodes
    weights = _MATCHED_STEP * density(width * nodes)
    right = with_noise(scipy.special.ndtr(s), noise)
    table = _stability(np.ones(1), s, weights, right, np.full((1, 1), noise))
    angles = np.arccos(2 * overlap.q - 1)
    polynomials = np.cos(np.outer(angles, np.arange(len(table))))
    return np.asarray(alpha * np.sqrt(overlap.gap) * (polynomials @ (_TO_CHEBYSHEV @ table)))


def _pulls(s: Floats, assumed: Floats) -> tuple[Floats, Floats]:
    """b(s) and b(−s) for s ≥ 0, both over 1−2μ.

    b says how hard an example pulls at the students, if the share Φ(s) of them agree with it.
    """
    trust = 1 - 2 * assumed
    log_bell = -(s**2 + np.log(2 * np.pi)) / 2
    bell = np.exp(np.maximum(log_bell, -100))
    tail_over_bell = np.sqrt(np.pi / 2) * scipy.special.erfcx(s / np.sqrt(2))
    with np.errstate(divide="ignore"):
        noise_over_bell = np.exp(np.minimum(np.log(assumed) - log_bell, 100))
    agreeing = bell / (1 - assumed - trust * bell * tail_over_bell)
    disagreeing = 1 / (noise_over_bell + trust * tail_over_bell)
    return agreeing, disagreeing


def _stability(alpha: Floats, s: Floats, weights: Floats, right: Floats, assumed: Floats) -> Floats:
    """α⟨b²(b+s)²⟩, where `right` is the chance that a label agrees with the mean student."""
    agreeing, disagreeing = ((1 - 2 * assumed) * pull for pull in _pulls(s, assumed))
    terms = right * (agreeing * (agreeing + s)) ** 2
    terms += (1 - right) * (disagreeing * (disagreeing - s)) ** 2
    return 2 * alpha * np.vecdot(weights, terms)


def _nodes(students: Floats, teacher: Floats, assumed: Floats) -> tuple[Floats, Floats]:
    """Nodes and weights for ∫₀^∞ Dt, with a row for each row of the three columns given.

    The integrands change on the scales 1, 1/γ and 1/Γ. With a small μ they also have a sharp edge
    at Φ(−γt) = μ, beyond which the students take a label to be wrong.
    """
    edge = -scipy.special.ndtri(np.maximum(assumed, 5e-324))
    around_edge = np.maximum(edge + _EDGE_CUTS / np.maximum(edge, 2), 0)
    scales = np.hstack([np.ones_like(students), students, teacher])
    bells = _GAUSSIAN_CUTS / np.maximum(scales, 1e-9)[:, :, None]
    cuts = [
        np.zeros_like(students),
        bells.reshape(len(students), bells.shape[1] * bells.shape[2]),
        around_edge / np.maximum(students, 1e-9),
    ]
    ends = np.sort(np.minimum(np.hstack(cuts), _GAUSSIAN_CUTS[-1]))
    # A cut that is repeated makes an empty piece. Such pieces go last, where most can be dropped.
    lengths = np.diff(ends)
    order = np.argsort(lengths == 0, kind="stable")[:, : np.count_nonzero(lengths, axis=1).max()]
    rows = np.arange(len(ends))[:, None]
    starts = ends[rows, order, None]
    halves = lengths[rows, order, None] / 2
    t = (starts + halves * (1 + _NODES)).reshape(len(ends), -1)
    return t, (halves * _WEIGHTS).reshape(t.shape) * density(t)


def _gammas(unknowns: Floats, noise: float, assumed: Floats) -> tuple[Floats, Floats]:
    """γ = (1−2μ)eˣ and Γ = (1−2λ)eˣ⁺ʸ. The unknowns x and y stay finite at μ = ½ and λ = ½."""
    x, y = unknowns.T
    return (1 - 2 * assumed) * np.exp(x), (1 - 2 * noise) * np.exp(x + y)


def _newton_step(unknowns: Floats, alpha: Floats, noise: float, assumed: Floats) -> Floats:
    """The change in x and y that would solve both equations, if they were linear.

    With B = ⟨b²⟩ and J = 2∫Dt φ(Γt) b, and b over 1−2μ, they are e²ˣ = α(1+Γ²)B and eʸ = J/B.
    """
    students, teacher = _gammas(unknowns, noise, assumed)
    t, weights = _nodes(students[:, None], teacher[:, None], assumed[:, None])
    agreeing, disagreeing = _pulls(students[:, None] * t, assumed[:, None])
    field = np.minimum(teacher[:, None] * t, 20)
    bell = density(field)
    wrong = with_noise(scipy.special.ndtr(-field), noise)
    contrast = disagreeing**2 - agreeing**2
    terms_of_b = agreeing**2 + wrong * contrast
    terms_of_j = bell * (agreeing + disagreeing)
    b = 2 * np.vecdot(weights, terms_of_b)
    j = 2 * np.vecdot(weights, terms_of_j)

    # The slopes of ln B and ln J. At a fixed s = γt, x changes only the measure Dt, and y only Γt.
    stretched = weights * (t**2 - 1)
    b_by_x = 2 * np.vecdot(stretched, terms_of_b) / b
    j_by_x = 2 * np.vecdot(stretched, terms_of_j) / j
    b_by_y = -2 * (1 - 2 * noise) * np.vecdot(weights, field * bell * contrast) / b
    j_by_y = -2 * np.vecdot(weights, field**2 * terms_of_j) / j
    growth = 2 * teacher**2 / (1 + teacher**2)  # the slope of ln(1+Γ²), in x and in y

    x, y = unknowns.T
    misses = np.array([2 * x - np.log(alpha * (1 + teacher**2) * b), y - np.log(j / b)])
    slopes = np.array(
        [[2 - growth - b_by_x, -growth - b_by_y], [b_by_x - j_by_x, 1 + b_by_y - j_by_y]]
    )
    return -np.linalg.solve(slopes.transpose(2, 0, 1), misses.T[:, :, None])[:, :, 0]


def _newton(alpha: Floats, noise: float, assumed: Floats, tolerance: float) -> Floats:
    """The rows γ, Γ and stability, for α above 0."""
    if not len(alpha):
        return np.empty((3, 0))
    few_examples = np.log(2 * alpha / np.pi) / 2
    many_examples = np.log1p(alpha * (1 - 2 * assumed) ** 2 / 2) / 2
    unknowns = np.column_stack([few_examples + many_examples, np.zeros(len(alpha))])
    pending = np.arange(len(alpha))
    for _ in range(_MOST_STEPS):
        step = _newton_step(unknowns[pending], alpha[pending], noise, assumed[pending])
        length = np.abs(step).max(axis=1)
        unknowns[pending] += step / np.maximum(length / _LONGEST_STEP, 1)[:, None]
        pending = pending[~(length < tolerance)]
        if not len(pending):
            break
    else:
        raise NoConvergence(f"no solution found for {len(pending)} of {len(alpha)} values")
    students, teacher = _gammas(unknowns, noise, assumed)
    t, weights = _nodes(students[:, None], teacher[:, None], assumed[:, None])
    right = with_noise(scipy.special.ndtr(teacher[:, None] * t), noise)
    stability = _stability(alpha, students[:, None] * t, weights, right, assumed[:, None])
    return np.array([students, teacher, stability])
