"""Generated points in the unit square, in classes that no line separates.

Each point has its own random numbers, so under one seed a larger set extends a smaller one.
"""

import numpy as np
import scipy

from numerics.arrays import Floats, Integers

Labelled = tuple[Floats, Floats, Integers]  # x, y and the labels ±1

RING_RADIUS = 1 / np.sqrt(2 * np.pi)  # the disc then covers half of the square


def xor(count: int, rng: np.random.Generator) -> Labelled:
    """Four clusters with opposite corners alike. No line separates four or more of the points."""
    corners = np.array([[0.2, 0.8], [0.2, 0.2], [0.8, 0.2], [0.8, 0.8]])
    cluster = np.arange(count) % 4
    x, y = (corners[cluster] + rng.uniform(-0.15, 0.15, (count, 2))).T.copy()
    return x, y, np.where(cluster % 2, -1, 1)


def ring(count: int, rng: np.random.Generator) -> Labelled:
    """Uniform points, which are positive inside a circle about the centre."""
    x, y = rng.random((count, 2)).T.copy()
    return x, y, np.where(np.hypot(x - 0.5, y - 0.5) < RING_RADIUS, 1, -1)


def wave(count: int, rng: np.random.Generator) -> Labelled:
    """Uniform points, which are positive above one period of a sine."""
    x, y = rng.random((count, 2)).T.copy()
    return x, y, np.where(y > 0.5 + 0.25 * np.sin(2 * np.pi * x), 1, -1)


def moons(count: int, rng: np.random.Generator) -> Labelled:
    """Two half circles that reach into each other. The lower one is positive."""
    labels, along, scatter = _along_two_arms(count, rng)
    angle = np.pi * along
    across = np.where(labels > 0, 1 - np.cos(angle), np.cos(angle)) + 0.1 * scatter[0]
    up = np.where(labels > 0, 0.5 - np.sin(angle), np.sin(angle)) + 0.1 * scatter[1]
    return np.clip((across + 1.4) / 3.8, 0, 1), np.clip((up + 1) / 2.5, 0, 1), labels


def spirals(count: int, rng: np.random.Generator) -> Labelled:
    """Two arms of one turn each, half a turn apart."""
    labels, along, scatter = _along_two_arms(count, rng)
    angle = 2 * np.pi * along
    radius = 0.05 + 0.38 * along
    x = 0.5 + labels * radius * np.cos(angle) + 0.012 * scatter[0]
    y = 0.5 + labels * radius * np.sin(angle) + 0.012 * scatter[1]
    return np.clip(x, 0, 1), np.clip(y, 0, 1), labels


def _along_two_arms(count: int, rng: np.random.Generator) -> tuple[Integers, Floats, Floats]:
    """Alternating labels, a place from 0 to 1 along the arm, and two rows of normal numbers."""
    uniform = rng.random((count, 3)).T
    return np.where(np.arange(count) % 2, -1, 1), uniform[0], scipy.special.ndtri(uniform[1:])


SHAPES = {"xor": xor, "ring": ring, "wave": wave, "moons": moons, "spirals": spirals}
