"""Measure, wrap and write the words of an exported picture. Lengths are in points."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from app.errors import LabError
from app.plotting.formula import extent_of
from app.plotting.marks import Colour
from app.plotting.palette import LIGHT
from app.plotting.typed_text import Piece, TypedText, letters_and_formulas
from app.words import printable, shortened, unbroken

# The spacing of lines, and the size of small print, as multiples of the type's size.
LINE = 1.3
SMALL = 0.88
_ASCENT = 0.95  # the part of a line that lies above its baseline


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


def _advance(piece: Piece) -> float:
    """In ems. A space has no ink to measure, so text is measured between two bars."""
    if piece.is_formula:
        return extent_of(piece.text).width
    return width_of(f"|{piece.text}|", 1) - width_of("||", 1)


class _Line:
    """Plain text and formulas, side by side. Its lengths are in ems."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pieces: list[Piece] = []
        for is_formula, run in groupby(pieces, lambda piece: piece.is_formula):
            alike = list(run)
            self.pieces += alike if is_formula else [Piece("".join(each.text for each in alike))]
        extents = [extent_of(piece.text) for piece in self.pieces if piece.is_formula]
        self.ascent = max([_ASCENT, *(extent.ascent for extent in extents)])
        self.descent = max([LINE - _ASCENT, *(extent.descent for extent in extents)])

    @property
    def width(self) -> float:
        return sum(map(_advance, self.pieces))


def _lines_with_formulas(pieces: list[Piece], room: float) -> list[_Line]:
    """Break at the last space that fits, or else between letters, but never inside a formula."""
    space = Piece(" ")
    lines = []
    line: list[Piece] = []
    for piece in pieces:
        if piece.is_formula and _advance(piece) > room:
            raise LabError(
                f"The formula ${shortened(piece.text)}$ is too long for this size. "
                "Write it as two formulas, or choose a larger size."
            )
        while line and piece != space and _Line([*line, piece]).width > room:
            spaces = [place for place, each in enumerate(line) if each == space]
            end = spaces[-1] if spaces else len(line)
            lines.append(_Line(line[:end]))
            line = line[end + 1 :]
        line.append(piece)
    return [*lines, _Line(line)]


def _lines(text: str, width: float, size: float) -> list[_Line]:
    if isinstance(text, TypedText):
        pieces = letters_and_formulas(printable(text).strip())
        if any(piece.is_formula for piece in pieces):
            return _lines_with_formulas(pieces, width / size)
        text = "".join(piece.text for piece in pieces)
    return [_Line([Piece(line)]) for line in wrapped(text, width, size)]


class Paragraph:
    """Text that is wrapped to a width. Only a TypedText can hold formulas."""

    def __init__(self, text: str, width: float, size: float) -> None:
        self._size = size
        self._lines = _lines(text, width, size)
        self.height = size * sum(line.ascent + line.descent for line in self._lines)

    def write(
        self,
        figure: Figure,
        x: float,
        y: float,
        *,
        colour: Colour = "ink",
        centred: bool = True,
        upwards: bool = False,
    ) -> None:
        """The place, from the figure's top left, is the middle or the start of the top edge.

        Text that runs `upwards`, like the label of a y axis, has its top edge on the left.
        """
        width, height = 72 * figure.get_size_inches()
        size = self._size
        style: dict[str, Any] = {"size": size, "color": LIGHT[colour], "rotation_mode": "anchor"}
        style |= {"rotation": 90 if upwards else 0, "ha": "center" if centred else "left"}
        down = 0.0
        for line in self._lines:
            down += size * line.ascent
            start = -size * line.width / 2 if centred else 0
            for piece in line.pieces:
                advance = size * _advance(piece)
                along = start + advance / 2 if centred else start
                left, top = (x + down, y - along) if upwards else (x + along, y + down)
                text = f"${piece.text}$" if piece.is_formula else piece.text
                place = left / width, 1 - top / height
                figure.text(*place, text, parse_math=piece.is_formula, **style)
                start += advance
            down += size * line.descent
