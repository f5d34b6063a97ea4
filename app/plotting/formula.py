"""Typeset a formula, written in the subset of TeX that Matplotlib knows."""

import io
import re
from functools import lru_cache
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.textpath import TextPath, text_to_path

from app.errors import LabError
from app.plotting.fonts import missing_from_base
from app.words import shortened

_LONGEST = 2000  # characters
_WIDEST = 500  # ems
_TALLEST = 40
SVG_MARGIN = 0.3  # ems around a formula, for strokes that reach out of its extent


class Extent(NamedTuple):
    """The room that a formula takes, in ems."""

    width: float
    ascent: float  # above the baseline
    descent: float


@lru_cache(maxsize=256)
def extent_of(tex: str) -> Extent:
    """Measured as an outline, before any memory goes to its pixels. Raises ValueError."""
    if len(tex) > _LONGEST:
        raise ValueError
    font = FontProperties(family="sans-serif", size=100)
    try:
        size = text_to_path.get_text_width_height_descent(f"${tex}$", font, ismath=True)
    except (RecursionError, OverflowError):
        raise ValueError from None
    width, height, descent = (float(length) / 100 for length in size)
    if abs(width) > _WIDEST or abs(height) > _TALLEST:
        raise ValueError
    return Extent(width, height - descent, descent)


def check_typed_formula(tex: str) -> None:
    """Refuse a formula in a title or label that cannot be typeset."""
    start = f"The formula ${shortened(tex)}$ cannot be typeset."
    if missing := missing_from_base(tex):
        raise LabError(f"{start} Write {chr(min(missing))} outside the dollar signs.")
    try:
        extent_of(tex)
    except ValueError as error:
        unknown = re.search(r"Unknown symbol: (\\\w+)", str(error))
        cause = f"The command {unknown[1]} is unknown." if unknown else "Check its TeX."
        raise LabError(rf"{start} {cause} For a plain dollar sign, type \$.") from None


@lru_cache(maxsize=256)
def formula_png(tex: str, pixel_size: float, colour: str) -> bytes:
    figure = Figure()
    content = io.BytesIO()
    try:
        with rc_context({"text.usetex": False}):
            extent_of(tex)
            figure.text(0, 0, f"${tex}$", size=pixel_size, color=colour, parse_math=True)
            figure.savefig(content, dpi=72, transparent=True, bbox_inches="tight", pad_inches=0.04)
    except (ValueError, RecursionError, OverflowError):
        raise LabError(
            f"The formula {shortened(tex, 200)} cannot be typeset. Write it in single quotes, with "
            "no dollar signs, in the TeX that Matplotlib's mathtext knows."
        ) from None
    return content.getvalue()


@lru_cache(maxsize=256)
def formula_svg(tex: str) -> str:
    """Black outlines that fill the formula's extent and SVG_MARGIN. Raises ValueError."""
    extent = extent_of(tex)
    width = extent.width + 2 * SVG_MARGIN
    height = extent.ascent + extent.descent + 2 * SVG_MARGIN
    figure = Figure((width, height))  # an em is an inch
    start = SVG_MARGIN, SVG_MARGIN + extent.descent
    outline = TextPath(start, f"${tex}$", size=1, prop=FontProperties(family=["sans-serif"]))
    figure.add_artist(PathPatch(outline, color="black", lw=0, transform=figure.dpi_scale_trans))
    content = io.StringIO()
    figure.savefig(content, format="svg", transparent=True)
    return content.getvalue()
