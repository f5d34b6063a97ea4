"""Plots on a page, drawn by Matplotlib as PNG, SVG or PDF.

Lengths are in points, from the top left. An em is the size of the type.
"""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from app.plotting.fonts import NO_FONT, families_for
from app.plotting.layout import PageLayout, Size
from app.plotting.marks import Note
from app.plotting.panel import Panel
from app.plotting.plot import Plot, Value
from app.plotting.text import SMALL, Paragraph
from app.words import shortened

_HEADING = 1.3  # in ems
_SHRINKING = 1, 0.9, 0.8, 0.72, 0.64  # the sizes of type to try, until the plots have room
_STYLE: dict[Any, Any] = {
    "font.size": 14,
    "text.parse_math": False,  # a user's dollar signs are only dollar signs
    "text.hinting": "no_hinting",  # so text has the width that was measured, at any resolution
    "svg.fonttype": "none",
    "svg.hashsalt": "perceptron-lab",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.labelspacing": 0.35,
    "legend.handlelength": 2.4,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1,
}
_UNDATED: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def _stated(value: Value) -> str:
    return f"{value.label}: {value.text}."


@contextmanager
def page_style(plots: Iterable[Plot], layout: PageLayout) -> Iterator[str]:
    """Set Matplotlib up to draw these plots. Gives a warning if a font is lacking, or else ""."""
    words = [layout.title]
    for plot in plots:
        words += [plot.title, plot.subtitle, plot.x.label, plot.y.label]
        words += [plot.caption, plot.notice, *map(_stated, plot.values)]
        words += [mark.text if isinstance(mark, Note) else mark.label for mark in plot.marks]
    families, complete = families_for(frozenset("".join(words)))
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"font.family": families})
        yield "" if complete else NO_FONT


def _shares(total: float, weights: Sequence[float], gap: float) -> list[float]:
    """Divide a length by the weights, with gaps between the parts."""
    return [(total - gap * (len(weights) - 1)) * weight / sum(weights) for weight in weights]


class Page:
    """Where everything goes. A frame is a list of plots, and a still picture has one frame."""

    def __init__(
        self, frames: Sequence[Sequence[Plot]], layout: PageLayout, warning: str = ""
    ) -> None:
        self._frames = frames
        self._layout = layout
        self._warning = warning
        self.width = 72 * layout.size.width
        for share in _SHRINKING:
            self._arrange(share * layout.size.type)
            self.crowded = any(panel.crowded for panel, _, _ in self._panels.values())
            wordy = self._foot < 0.72 * self.height
            if not layout.size.height or not (self.crowded or wordy):
                break

    def _words(self, plots: Sequence[Plot]) -> tuple[Paragraph, Paragraph]:
        """The captions, and the values that stand under them."""
        told = plots if self._layout.captions else ()
        captions = [plot.caption for plot in told]
        captions += [plot.notice for plot in told if not plot.offer]  # an offer is for the window
        caption = " ".join(dict.fromkeys(filter(None, [*captions, self._warning])))
        values = " ".join(dict.fromkeys(_stated(value) for plot in told for value in plot.values))
        size = SMALL * self._em
        return Paragraph(caption, self._inner, size), Paragraph(values, self._inner, size)

    def _arrange(self, em: float) -> None:
        layout = self._layout
        grid = self._layout.grid
        gap = 0.9 * em
        self._em = em
        self._margin = 0.7 * em
        self._inner = self.width - 2 * self._margin
        self._heading = Paragraph(layout.title, self._inner, _HEADING * em)
        head = foot = self._margin
        if self._heading.height:
            head += self._heading.height + 0.3 * em
        if words := max(sum(part.height for part in self._words(plots)) for plots in self._frames):
            foot += words + 0.4 * em

        widths = _shares(self._inner, layout.widths or [1] * max(map(len, grid)), gap)
        # For each plot, the rows that it spans and its first column.
        rows = {n: [r for r, row in enumerate(grid) if n in row] for row in grid for n in row}
        columns = {n: grid[spanned[0]].index(n) for n, spanned in rows.items()}

        def panel(n: int, height: float | None) -> Panel:
            spanned = widths[columns[n] : columns[n] + grid[rows[n][0]].count(n)]
            width = sum(spanned) + gap * (len(spanned) - 1)
            return Panel([plots[n] for plots in self._frames], width, height, em)

        if layout.size.height:
            body = max(72 * layout.size.height - head - foot, 3 * em * len(grid))
            heights = _shares(body, layout.heights or [1] * len(grid), gap)
        else:
            heights = [max(panel(n, None).height / len(rows[n]) for n in row) for row in grid]
        lefts = list(accumulate((each + gap for each in widths), initial=self._margin))
        tops = list(accumulate((each + gap for each in heights), initial=head))
        self._panels = {}
        for n, spanned in rows.items():
            top = tops[spanned[0]]
            bottom = tops[spanned[-1] + 1] - gap
            free = not layout.size.height and len(spanned) == 1
            self._panels[n] = panel(n, None if free else bottom - top), lefts[columns[n]], top
        self._foot = tops[-1] - gap + 0.4 * em  # where the captions start
        self.height = 72 * layout.size.height if layout.size.height else tops[-1] - gap + foot

    def figure(self, plots: Sequence[Plot]) -> Figure:
        figure = Figure((self.width / 72, self.height / 72))
        self._heading.write(figure, self.width / 2, self._margin)
        for n, (panel, left, top) in self._panels.items():
            # Names beside curves would jump about in an animation.
            panel.draw(figure, plots[n], left, top, names=len(self._frames) == 1)
        caption, values = self._words(plots)
        caption.write(figure, self._margin, self._foot, centred=False)
        below = self._foot + caption.height
        values.write(figure, self._margin, below, colour="grey", centred=False)
        return figure


def page(plots: Sequence[Plot], layout: PageLayout, kind: str, dpi: float | None = None) -> bytes:
    content = io.BytesIO()
    with page_style(plots, layout) as warning:
        figure = Page([plots], layout, warning).figure(plots)
        figure.savefig(content, format=kind, dpi=dpi or layout.size.dpi, metadata=_UNDATED[kind])
    return content.getvalue()


def measure(plots: Sequence[Plot], layout: PageLayout) -> Page:
    """The page without its drawing, to tell its height and whether it is crowded."""
    with page_style(plots, layout) as warning:
        return Page([plots], layout, warning)


def picture(plot: Plot, kind: str, dpi: int = 180) -> bytes:
    """One plot with all its words, as tall as they need."""
    x, y = (replace(axis, label=shortened(axis.label)) for axis in (plot.x, plot.y))
    width = 8 if plot.square and plot.aspect < 1.3 else 10.67
    return page([replace(plot, x=x, y=y)], PageLayout(Size(width, None, 14, dpi)), kind)


def side_by_side(plots: Sequence[Plot], size: Size, kind: str) -> bytes:
    """Plots in one row, without captions or values."""
    row = tuple(range(len(plots)))
    return page(plots, PageLayout(size, (row,), captions=False), kind)
