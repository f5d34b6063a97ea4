"""The cells of the prior `any`: trapezoids of the dual plane, seen as patches of the sphere.

In the coordinates X = 2x − 1 and Y = 2y − 1, the line Y = aX + B has the direction (a, B, 1), which
is its w with the axes renamed. Straight lines in the (a, B) plane are then great circles, so a
trapezoid is two spherical triangles, and its prior mass is their area.
"""

from typing import NamedTuple

import numpy as np

from numerics.arrays import Floats, Integers
from numerics.line.dual import DualLines
from numerics.line.edges import Indices
from numerics.line.lines import Lines, unit


class Patches(NamedTuple):
    """The lines with a slope from `left` to `right` that pass between two points (X, Y)."""

    left: Floats
    right: Floats
    floor_x: Floats
    floor_y: Floats
    ceiling_x: Floats
    ceiling_y: Floats
    errors: Integers

    @staticmethod
    def between(
        dual: DualLines,
        floor: Indices,
        ceiling: Indices,
        left: Floats,
        right: Floats,
        errors: Indices,
    ) -> "Patches":
        x, y = 2 * dual.x - 1, 2 * dual.y - 1
        points = x[floor], y[floor], x[ceiling], y[ceiling]
        return Patches(left, right, *points, errors.astype(np.int64))

    def take(self, which: Indices | slice) -> "Patches":
        return Patches._make(field[which] for field in self)

    def centres(self) -> Lines:
        slope = np.tan((np.arctan(self.left) + np.arctan(self.right)) / 2)
        return _lines(slope, np.add(*self._ends(slope)) / 2)

    def _ends(self, slope: Floats) -> tuple[Floats, Floats]:
        """B on the floor and on the ceiling."""
        return self.floor_y - slope * self.floor_x, self.ceiling_y - slope * self.ceiling_x

    def _corners(self) -> tuple[Floats, Floats, Floats, Floats]:
        """B at the floor's left and the ceiling's left, and then at their right."""
        return *self._ends(self.left), *self._ends(self.right)

    def _determinants(self) -> tuple[Floats, Floats]:
        """One for each of the two triangles. Subtracting first keeps a thin one accurate."""
        run = self.ceiling_x - self.floor_x
        rise = self.ceiling_y - self.floor_y
        width = self.right - self.left
        return (
            width * np.maximum(rise - self.left * run, 0),
            width * np.maximum(rise - self.right * run, 0),
        )

    def _half_areas(self) -> tuple[Floats, Floats]:
        """Van Oosterom and Strackee (1983), for a triangle with the corners p, q and r:

        tan(area / 2) = det(p, q, r) / (|p||q||r| + (p·q)|r| + (q·r)|p| + (r·p)|q|)
        """
        p, q, r, s = self._corners()
        left = self.left**2 + 1
        right = self.right**2 + 1
        both = self.left * self.right + 1
        lp = np.sqrt(left + p * p)
        lq = np.sqrt(left + q * q)
        lr = np.sqrt(right + r * r)
        ls = np.sqrt(right + s * s)
        diagonal = lq * lr + both + q * r  # the two triangles share the side from q to r
        first, second = self._determinants()
        return (
            np.arctan2(first, diagonal * lp + (left + p * q) * lr + (both + p * r) * lq),
            np.arctan2(second, diagonal * ls + (both + q * s) * lr + (right + r * s) * lq),
        )

    def masses(self) -> Floats:
        """The area of each patch, as a share of the hemisphere."""
        return np.add(*self._half_areas()) / np.pi

    def draw(self, rng: np.random.Generator) -> Lines:
        """One line from each patch, with the positive side above."""
        which, area, along = rng.random((3, len(self.errors)))
        first, second = self._half_areas()
        p, q, r, s = self._corners()
        left = which * (first + second) <= first
        apex = np.where(left, self.left, self.right), np.where(left, p, s)
        ones = np.ones(len(left))
        corners = np.array([[*apex, ones], [self.left, q, ones], [self.right, r, ones]])
        corners = corners.transpose(0, 2, 1)
        volume = np.where(left, *self._determinants()) / np.linalg.norm(corners, axis=2).prod(0)
        half_area = area * np.where(left, first, second)
        slope, height, scale = _in_triangle(unit(corners), volume, half_area, along).T
        return _lines(slope / scale, height / scale)


def _in_triangle(corners: Floats, volume: Floats, half_area: Floats, along: Floats) -> Floats:
    """Arvo's (1995) uniform point in a spherical triangle abc, whose determinant is `volume`.

    Cut off a triangle abd of the given area, with d on the side ac. Then go from b towards d.
    """
    a, b, c = corners
    sideways = c - a - np.vecdot(c - a, a)[:, None] * a
    tangent = unit(sideways)
    cut = np.tan(half_area)
    # The formula for the area, solved for the tangent of half the angle from a to d.
    thickness = volume / np.maximum(np.linalg.norm(sideways, axis=1), 1e-300)
    angle = 2 * np.arctan2(cut * (1 + np.vecdot(a, b)), thickness - cut * np.vecdot(b, tangent))
    chord = a * np.cos(angle)[:, None] + tangent * np.sin(angle)[:, None] - b
    # The area near b grows as the square of the chord.
    angle = 2 * np.arcsin(np.sqrt(along * np.vecdot(chord, chord)) / 2)
    tangent = unit(chord - np.vecdot(chord, b)[:, None] * b)
    point = b * np.cos(angle)[:, None] + tangent * np.sin(angle)[:, None]
    point[:, 2] = np.maximum(point[:, 2], 1e-30)
    return point


def _lines(slope: Floats, centred_intercept: Floats) -> Lines:
    return Lines(slope, (centred_intercept - slope + 1) / 2)


def latitudes(slope: Floats, intercept: Floats) -> Floats:
    """z, from −1 to 1. Under the prior, z and the line's angle are uniform and independent."""
    height = 2 * intercept + slope - 1
    return height / np.sqrt(1 + slope**2 + height**2)


def intercepts_at(slope: Floats, latitude: Floats) -> Floats:
    height = latitude * np.sqrt((1 + slope**2) / np.maximum(1 - latitude**2, 1e-16))
    return _lines(slope, height).intercept


def turned_gaps(
    left: Floats, right: Floats, slope: Floats, floor: Floats, ceiling: Floats, errors: Integers
) -> Patches:
    """Gaps between intercepts at one slope, each end turning about its point nearest the centre."""
    low, high = ((2 * intercept + slope - 1) / (1 + slope**2) for intercept in (floor, ceiling))
    return Patches(left, right, -slope * low, low, -slope * high, high, errors)
