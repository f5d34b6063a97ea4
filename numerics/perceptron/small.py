"""Perceptrons with two and with three weights, which can be drawn. Their posterior is exact."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from numerics.arrays import Floats, Integers
from numerics.line.cells import draw_within
from numerics.line.cut import exact_cut
from numerics.line.lines import points_of, unit
from numerics.line.logarithms import relative
from numerics.line.prior import AnyLine
from numerics.perceptron.gaussian import error_factor
from numerics.steps import Steps


def label(weights: Floats, inputs: Floats) -> Integers:
    return np.where(inputs @ weights > 0, 1, -1)


def is_mistake(weights: Floats, inputs: Floats, labels: Integers) -> NDArray[np.bool_]:
    """Row by row, whether a student gets an example wrong. One on its boundary counts as wrong."""
    return labels * np.vecdot(weights, inputs) <= 0


def disagreement(one: Floats, other: Floats) -> Floats:
    """θ/π: the share of all inputs that two perceptrons label differently."""
    one = unit(one)
    other = unit(other)
    apart, together = (np.linalg.norm(one + sign * other, axis=-1) for sign in (-1, 1))
    return 2 * np.arctan2(apart, together) / np.pi


def follow_rule(inputs: Floats, labels: Integers, placed: dict[int, Floats]) -> Floats:
    """The student after 0, 1, … examples. It adds σx at a mistake, unless it is `placed` anew."""
    path = [placed[0]]
    for seen, (x, sigma) in enumerate(zip(inputs, labels, strict=True), 1):
        learnt = path[-1] + sigma * x if is_mistake(path[-1], x, sigma) else path[-1]
        path.append(placed.get(seen, learnt))
    return np.array(path)


def count_errors(students: Floats, inputs: Floats, labels: Integers) -> Steps[Integers]:
    """The training errors of each of very many students."""
    signed = (inputs * labels[:, None]).astype(np.float32)
    errors = np.zeros(len(students), np.int16)
    across = students.T.astype(np.float32)
    at_once = 1 + 500_000 // len(students)
    for first in range(0, len(signed), at_once):
        errors += (signed[first : first + at_once] @ across <= 0).sum(axis=0, dtype=np.int16)
        yield
    return errors.astype(np.int64)


def posteriors(
    students: Floats, log_prior: Floats, inputs: Floats, labels: Integers, noise: float
) -> Floats:
    """The probability of each student, with a row for after 0, 1, … examples."""
    wrong = (inputs * labels[:, None]) @ students.T <= 0
    errors = np.vstack([np.zeros(len(students)), np.cumsum(wrong, axis=0)])
    # A floor under k leaves the best students where rounding has left none that is perfect.
    weights = relative(log_prior + errors * math.log(max(error_factor(noise), 1e-200)), axis=1)
    return weights / weights.sum(axis=1, keepdims=True)


def direction(angle: Floats | float) -> Floats:
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


class Arcs(NamedTuple):
    """The posterior on the circle. Each example cuts it in two opposite places."""

    edges: Floats  # angles from 0 to 2π; the second half of them mirrors the first
    probabilities: Floats  # of each arc, after 0, 1, … examples

    @staticmethod
    def after(inputs: Floats, labels: Integers, noise: float) -> "Arcs":
        edges = _edges(np.arctan2(inputs[:, 1], inputs[:, 0]) + np.pi / 2)
        middles = direction((edges[1:] + edges[:-1]) / 2)
        return Arcs(edges, posteriors(middles, np.log(np.diff(edges)), inputs, labels, noise))

    def draw(self, quantiles: Floats) -> Floats:
        """Students from the last posterior."""
        cumulative = np.append(0, np.cumsum(self.probabilities[-1]))
        return direction(np.interp(quantiles, cumulative, self.edges))

    def mean(self) -> Floats:
        density = self.probabilities[-1] / np.diff(self.edges)
        return density @ np.diff(direction(self.edges - np.pi / 2), axis=0)

    def errors(self, teacher: Floats) -> tuple[Floats, Floats]:
        """Gibbs's mean error and Bayes's error, after 0, 1, … examples."""
        # With cuts at the teacher and opposite it, all that is integrated is linear on each arc.
        edges = _edges(np.append(self.edges, np.arctan2(teacher[1], teacher[0])))
        middles = (edges[1:] + edges[:-1]) / 2
        widths = np.diff(edges)
        density = self.probabilities / np.diff(self.edges)
        masses = density[:, self.edges.searchsorted(middles) - 1] * widths
        gibbs = masses @ disagreement(direction(middles), teacher)

        # The input at the angle s + π/2 is called positive by the students from s to s + π.
        half = len(middles) // 2
        below = np.pad(np.cumsum(masses, axis=1), ((0, 0), (1, 0)))
        lead = (below[:, half:] - below[:, : half + 1] - 0.5).round(12)
        truth = label(teacher, direction(middles[:half] + np.pi / 2))
        ends = np.stack([lead[:, :-1], lead[:, 1:]]) * truth
        against = np.maximum(-ends, 0).sum(axis=0)
        reach = np.abs(ends).sum(axis=0)
        wrong = np.divide(against, reach, out=np.full(reach.shape, 0.5), where=reach > 0)
        return gibbs, wrong @ widths[:half] / np.pi


def _edges(angles: Floats) -> Floats:
    half = np.unique(np.append(0, angles % np.pi).round(12))
    half = half[half < np.pi - 1e-12]
    return np.concatenate([half, half + np.pi, [2 * np.pi]])


def wedge_edges(inputs: Floats) -> tuple[Floats, Floats]:
    """The wedges into which examples cut the plane of weights: each one's first angle and width."""
    cuts = np.arctan2(inputs[:, 1], inputs[:, 0]) + np.pi / 2
    starts = np.sort(np.append(cuts, cuts + np.pi) % (2 * np.pi))
    return starts, np.diff(starts, append=starts[:1] + 2 * np.pi)


class Cloud(NamedTuple):
    """The posterior on the sphere, as one sample of students that each example weights anew."""

    students: Floats
    probabilities: Floats  # of each, after 0, 1, … examples
    kept: float  # Y: the share of the posterior that the last example left

    @staticmethod
    def after(
        inputs: Floats, labels: Integers, noise: float, count: int, rng: np.random.Generator
    ) -> "Cloud":
        cut = exact_cut(*points_of(inputs, labels), AnyLine())
        picks, side, log_masses = cut.sample_of_cells(count)
        students = draw_within(cut.cells, picks, cut.prior, rng)._replace(side=side).weights
        kept = 1.0
        if len(labels):
            centres, log_cell_masses = cut.centres()
            signed = centres.weights @ (inputs * labels[:, None]).T
            factor = max(error_factor(noise), 1e-200)
            before = relative(log_cell_masses + (signed[:, :-1] <= 0).sum(1) * math.log(factor))
            kept = float(np.average(np.where(signed[:, -1] > 0, 1, factor), weights=before))
        return Cloud(students, posteriors(students, log_masses, inputs, labels, noise), kept)

    def draw(self, quantiles: Floats) -> Floats:
        cumulative = np.cumsum(self.probabilities[-1])
        return self.students[cumulative.searchsorted(quantiles * cumulative[-1])]

    def mean(self) -> Floats:
        return self.probabilities[-1] @ self.students

    def errors(self, teacher: Floats) -> tuple[Floats, Floats]:
        """Gibbs's mean error and Bayes's error, after 0, 1, … examples.

        Bayes is scored on inputs that spiral evenly over a hemisphere. There is one input for
        every four students.
        """
        count = len(self.students) // 4
        height = (np.arange(count) + 0.5) / count
        angle = np.arange(count) * np.pi * (3 - 5**0.5)
        inputs = np.column_stack([direction(angle) * np.sqrt(1 - height**2)[:, None], height])
        calls = np.sign(self.students @ (inputs.T * label(teacher, inputs)), dtype=np.float32)
        bayes = np.mean(self.probabilities.astype(np.float32) @ calls < 0, axis=1)
        # Where the examples say nothing, every vote is tied.
        bayes[np.all(np.isclose(self.probabilities, self.probabilities[0]), axis=1)] = 0.5
        return self.probabilities @ disagreement(self.students, teacher), bayes
