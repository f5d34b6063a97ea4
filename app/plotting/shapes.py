"""Shapes made of ordinary marks, for plots whose two axes have the same scale."""

import numpy as np

from app.plotting.marks import Colour, Curve, Dash, Dots, Mark, Note, Region, floats
from numerics.arrays import Floats

ORIGIN = np.zeros(2)


def angle_of(vector: Floats) -> float:
    return float(np.arctan2(vector[1], vector[0]))


def arc(start: float, end: float, radius: float = 1) -> tuple[Floats, Floats]:
    angles = np.linspace(start, end, 2 + int(16 * abs(end - start)))
    return radius * np.cos(angles), radius * np.sin(angles)


def sector(name: str, colour: Colour, start: float, end: float, opacity: float) -> Region:
    x, y = arc(start, end)
    return Region(name, colour, np.append(x, 0), np.append(y, 0), opacity=opacity, guide=True)


def arrow(
    name: str, colour: Colour, tail: Floats, tip: Floats, weight: float = 1, dash: Dash = "solid"
) -> list[Mark]:
    length = max(float(np.hypot(*(tip - tail))), 1e-9)
    back = (tail - tip) / length * min(0.04 + 0.05 * weight, length)
    side = 0.42 * floats(-back[1], back[0])
    x, y = np.transpose([tail, tip + 0.9 * back])
    head_x, head_y = np.transpose([tip, tip + back + side, tip + back - side])
    return [
        Curve(name, colour, x, y, dash=dash, weight=weight, guide=True),
        Region(name, colour, head_x, head_y, guide=True),
    ]


def handle(
    name: str, colour: Colour, x: float | Floats, y: float | Floats, *, screen_only: bool = False
) -> list[Mark]:
    """What the user takes hold of to drag: a disc in a thick ring, at one place or at several.

    It should be `screen_only` unless it also marks a place that a printed figure needs.
    """
    across = np.atleast_1d(np.asarray(x, dtype=float))
    up = np.atleast_1d(np.asarray(y, dtype=float))
    return [
        Dots(name, colour, across, up, size=2.1, guide=True, screen_only=screen_only),
        Dots(name, "paper", across, up, size=1.3, guide=True, screen_only=screen_only),
    ]


def beside(
    name: str, colour: Colour, place: Floats, angle: float, text: str, gap: float = 0.04
) -> Note:
    """Words next to a place, in the direction of the angle."""
    across = float(np.cos(angle))
    up = float(np.sin(angle))
    x, y = floats(place[0] + gap * across), floats(place[1] + gap * up)
    return Note(name, colour, x, y, text, towards=(across, up))
