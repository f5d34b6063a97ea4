"""From a lesson's text to ReportLab's markup. All of it is escaped, so the tags are ours alone."""

import base64
import html
import io
import re
from itertools import groupby

from matplotlib import font_manager
from matplotlib.textpath import text_to_path
from PIL import Image

from app.errors import LabError
from app.homework.fonts import FONTS, fonts_for
from app.lessons.markup import Span
from app.plotting.formula import formula_png
from app.words import printable, unbroken

_SHARPNESS = 5  # pixels to a point, in the pictures within a line
_TALLEST = 120  # points, for a formula


def _image(png: bytes, width: float, height: float, depth: float) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img src="{source}" width="{width:.2f}" height="{height:.2f}" valign="{-depth:.2f}"/>'


class MarkupWriter:
    """Sets words in DejaVu Sans, and in whichever installed fonts their characters need."""

    def __init__(self, width: float) -> None:
        self._width = width  # of a line, in points
        self.complete = True  # whether every character so far is in some font

    def markup(self, words: list[Span], size: float) -> str:
        return "".join(
            (span.kind == "math" and self._formula(span.text, size)) or self._text(span)
            for span in words
        )

    def _text(self, span: Span) -> str:
        lines = re.sub(r"\n\s*\n", "\n\n", unbroken(span.text)).split("\n")
        text = "\n".join(map(printable, lines))
        fonts = fonts_for(text, span.style)
        usual = FONTS[span.style]
        self.complete &= all(c in fonts for c in text if c.isprintable())
        return "".join(
            f'<font name="{font}">{html.escape("".join(run), quote=False)}</font>'
            for font, run in groupby(text, lambda c: fonts.get(c, usual))
        ).replace("\n", "<br/>")

    def _formula(self, tex: str, size: float) -> str:
        """Empty if it cannot be typeset, or would have to shrink until it could not be read."""
        try:
            png = formula_png(tex, size * _SHARPNESS, "black")
        except LabError:
            return ""
        width, height = (side / _SHARPNESS for side in Image.open(io.BytesIO(png)).size)
        scale = min(1, self._width / width, _TALLEST / height)
        font = font_manager.FontProperties(size=size)
        descent = text_to_path.get_text_width_height_descent(f"${tex}$", font, ismath=True)[2]
        # Matplotlib leaves room for the tail of a "p" under every text, and then a margin.
        depth = max(descent, 0.21 * size) + 2.9 / _SHARPNESS
        return _image(png, width * scale, height * scale, depth * scale) if scale > 0.5 else ""
