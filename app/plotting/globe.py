"""A sphere, seen from far away and drawn with ordinary marks.

A frame is three unit vectors, as rows: right, up, and the one that faces the viewer.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from app.plotting.marks import Curve, Mark, Region
from app.plotting.shapes import arc
from numerics.arrays import Floats


def frame_at(longitude: float, latitude: float) -> Floats:
    (c, s), (level, rise) = ((np.cos(angle), np.sin(angle)) for angle in (longitude, latitude))
    return np.array([[-s, c, 0], [-rise * c, -rise * s, level], [level * c, level * s, rise]])


def frame_facing(vector: Floats) -> Floats:
    return frame_at(np.arctan2(vector[1], vector[0]), np.arctan2(vector[2], np.hypot(*vector[:2])))


def projected(frame: Floats, vectors: Floats) -> tuple[Floats, Floats]:
    """Where directions lie in the picture. NaN for those on the far side."""
    seen = frame @ np.reshape(vectors, (-1, 3)).T
    x, y, depth = seen / np.maximum(np.linalg.norm(seen, axis=0), 1e-300)
    return np.where(depth >= 0, x, np.nan), np.where(depth >= 0, y, np.nan)


def surface(frame: Floats, x: Floats | float, y: Floats | float) -> Floats:
    """The directions at places in the picture. A place beyond the rim gets one on the rim."""
    depth = np.sqrt(np.maximum(1 - np.square(x) - np.square(y), 0))
    vectors = np.stack([x, y, depth], axis=-1) @ frame
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def pixels(frame: Floats, size: int, reach: float = 1) -> tuple[NDArray[np.bool_], Floats]:
    """For a map from −reach to reach: which pixels lie within that radius, and their directions."""
    inside, in_frame = _pixels_in_frame(size, reach)
    return inside, in_frame @ frame


@lru_cache(maxsize=4)
def _pixels_in_frame(size: int, reach: float) -> tuple[NDArray[np.bool_], Floats]:
    x, y = np.meshgrid(*[reach * (2 * np.arange(size) + 1 - size) / size] * 2)
    inside = x * x + y * y < reach**2
    return inside, surface(np.eye(3), x[inside], y[inside])


def great_circles(
    frame: Floats, normals: Floats, reach: float = 1, pieces: int = 32
) -> tuple[Floats, Floats]:
    """The near halves of the circles w·normal = 0, within the radius `reach`, as one Curve."""
    x, y, depth = frame @ np.reshape(normals, (-1, 3)).T
    angle = np.arctan2(y, x)[:, None]
    tilt = np.arctan2(depth, np.hypot(x, y))[:, None]
    # Each is half an ellipse, whose short axis points along the normal.
    room = reach**2 - np.sin(tilt) ** 2
    end = np.arcsin(np.sqrt(np.clip(room / np.cos(tilt) ** 2, 0, 1))) if reach < 1 else np.pi / 2
    steps = np.append(np.linspace(-1, 1, pieces + 1), np.nan)
    turn = np.where(room < 0, np.nan, end) * steps
    along = np.sin(turn)
    off = -np.cos(turn) * np.sin(tilt)
    cos, sin = np.cos(angle), np.sin(angle)
    return (off * cos - along * sin).ravel(), (off * sin + along * cos).ravel()


@cache
def ball() -> list[Mark]:
    """The rim, and a crescent of shadow that makes the disc look round."""
    x, y = arc(0, 2 * np.pi)
    across, up = arc(-np.pi / 2, np.pi / 2)
    marks: list[Mark] = [Curve("ball", "grey", x, y, weight=0.5, guide=True)]
    for depth in (0.55, 0.8):
        out = np.append(across, depth * across[::-1])
        along = np.append(up, up[::-1])
        turned = (out + along) / 2**0.5, (along - out) / 2**0.5
        marks.append(Region("ball", "grey", *turned, opacity=0.06, guide=True))
    return marks
