"""Measure, wrap and write the words of an exported picture. Lengths are in points."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from app.plotting.marks import Colour
from app.plotting.palette import LIGHT
from app.words import shortened, unbroken

# The spacing of lines, and the size of small print, as multiples of the type's size.
LINE = 1.3
SMALL = 0.88


@lru_cache(maxsize=4096)
def _width_in_ems(line: str, families: tuple[str, ...]) -> float:
    font = FontProperties(family=list(families), size=100)
    return float(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]) / 100


def width_of(text: str, size: float) -> float:
    families = tuple(matplotlib.rcParams["font.family"])
    return size * max(_width_in_ems(line, families) for line in text.split("\n"))


def wrapped(text: str, width: float, size: float) -> list[str]:
    """Break text into lines. It guesses how many letters fit, and lowers the guess until all do."""
    text = unbroken(shortened(text, 2000)).strip()
    if not text:
        return []
    letters = max(int(len(text) * width / max(width_of(text, size), 1)), 1)
    while True:
        lines = [line.replace("\u00a0", " ") for line in textwrap.wrap(text, letters)]
        if letters == 1 or all(width_of(line, size) <= width for line in lines):
            return lines
        letters -= 1 + letters // 40


def write(
    figure: Figure,
    lines: Iterable[str],
    x: float,
    top: float,
    size: float,
    colour: Colour,
    align: str,
) -> None:
    """Write lines downwards from `top`. Places are measured from the figure's top left."""
    width, height = 72 * figure.get_size_inches()
    for number, line in enumerate(lines):
        base = top + size * (0.95 + LINE * number)
        figure.text(x / width, 1 - base / height, line, size=size, color=LIGHT[colour], ha=align)
