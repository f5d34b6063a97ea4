"""Typeset a formula, written in the subset of TeX that Matplotlib knows."""

import io
from functools import lru_cache

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from app.errors import LabError
from app.words import shortened

_LONGEST = 2000  # characters
_LARGEST = 500, 40  # the width and the height, in ems


@lru_cache(maxsize=256)
def formula_png(tex: str, pixel_size: float, colour: str) -> bytes:
    figure = Figure()
    content = io.BytesIO()
    try:
        with rc_context({"text.usetex": False}):
            text = figure.text(0, 0, f"${tex}$", size=pixel_size, color=colour, parse_math=True)
            if len(tex) > _LONGEST or _is_huge(text):
                raise ValueError
            figure.savefig(content, dpi=72, transparent=True, bbox_inches="tight", pad_inches=0.04)
    except (ValueError, RecursionError, OverflowError):
        raise LabError(
            f"The formula {shortened(tex, 200)} cannot be typeset. Write it in single quotes, with "
            "no dollar signs, in the TeX that Matplotlib's mathtext knows."
        ) from None
    return content.getvalue()


def _is_huge(text: Text) -> bool:
    """Measured as an outline, before any memory goes to its pixels."""
    font = text.get_fontproperties()
    size = text_to_path.get_text_width_height_descent(text.get_text(), font, ismath=True)
    return any(
        abs(side) > most * font.get_size() for side, most in zip(size, _LARGEST, strict=False)
    )
