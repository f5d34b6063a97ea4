"""Generated points: the layouts about a true line, and the shapes that no line separates."""

from typing import Literal

import numpy as np

from app.errors import LabError
from app.limits import MAX_POINTS
from app.model.kinds import Choice, Line, WholeNumber
from app.model.points import Points, ranked
from app.model.settings import Section, Setting
from app.model.streams import stream
from numerics.arrays import Floats, Integers
from numerics.line import layouts
from numerics.line.shapes import SHAPES

PointLayout = Literal["uniform", "wide", "narrow", "xor", "ring", "wave", "moons", "spirals"]
LAYOUTS: dict[PointLayout, str] = {
    "uniform": "Uniform",
    "wide": "Wide apart",
    "narrow": "Narrowly apart",
    "xor": "XOR",
    "ring": "Ring",
    "wave": "Wave",
    "moons": "Moons",
    "spirals": "Spirals",
}


# fmt: off
class Data(Section, prefix="data"):
    layout = Setting[PointLayout](
        "uniform", Choice(LAYOUTS), "Layout",
        "How generated points lie. The first three lie about the true line, and no line "
        "separates the others.",
        flag="--layout", editor="layout")
    count = Setting(
        40, WholeNumber(0, MAX_POINTS, slider=(0, 200)),
        "Points to draw", "How many points to generate.", flag="--count", symbol="n",
        applies=lambda lab: not lab.points.imported)
    true_line = Setting(
        (0.6, 0.2), Line(), "True line a,b", "The line y = ax + b that labels generated points.",
        flag="--true-line",
        applies=lambda lab: not lab.points.imported and lab[Data.layout] not in SHAPES)
# fmt: on


# A change to any of these draws the points again.
LAYOUT_SETTINGS = (Data.layout, Data.count, Data.true_line)


def draw_layout(
    layout: str, count: int, true_line: tuple[float, float], rng: np.random.Generator
) -> tuple[Floats, Floats, Integers]:
    if layout in SHAPES:
        return SHAPES[layout](count, rng)
    try:
        return layouts.generate(layout, count, true_line, rng)
    except layouts.NoRoom:
        slope, intercept = true_line
        raise LabError(
            f"The true line a = {slope:g}, b = {intercept:g} leaves no room in the unit square "
            f"for the {layout} layout on both of its sides. Move it towards the middle."
        ) from None


def generated(layout: str, count: int, true_line: tuple[float, float], seed: int) -> Points:
    drawn = draw_layout(layout, count, true_line, stream(seed, "points"))
    return Points(ranked(*drawn, seed), generated=True)


def forty_xor_points(seed: int) -> Points:
    """These belong to no layout, so they stay as they are when the layout's settings change."""
    return Points(ranked(*SHAPES["xor"](40, stream(seed, "points")), seed))
