"""Draw the marks of a Plot on Matplotlib's axes."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.offsetbox import AnnotationBbox, TextArea
from matplotlib.patches import Patch

from app.plotting.curve_labels import PlotArea, place_labels
from app.plotting.marks import Area, Curve, Dots, Mark, Note, Region, Shade
from app.plotting.palette import DASHES, LIGHT
from app.plotting.plot import Plot, drawable, error_bars
from app.plotting.text import width_of

# In points.
LINE_WIDTH = 2.6
MARKER_SIZE = 8
NOTE_SIZE = 14
_MARKERS = {
    "circle": "o",
    "triangle": "^",
    "square": "s",
    "diamond": "D",
    "wedge": "v",
    "star": "*",
    "cross": "X",
    "plus": "P",
    "left": "<",
    "right": ">",
}


def draw_marks(axes: Axes, plot: Plot, scale: float) -> dict[Mark, Artist]:
    """`scale` multiplies the size of lines, markers and notes."""
    printed = [mark for mark in plot.visible if not mark.screen_only]
    marks = [*printed, *error_bars(printed, plot.x)]
    artists = {mark: _draw(axes, mark, plot, scale) for mark in marks}
    if plot.cursor is not None and plot.x.low <= plot.cursor <= plot.x.high:
        style: dict[str, Any] = {"color": LIGHT["guide"], "linewidth": 1.2 * scale}
        axes.axvline(plot.cursor, 0, plot.cursor_reach, linestyle="--", **style)
    _set_up_axes(axes, plot)
    return artists


def name_curves(axes: Axes, plot: Plot, width: float, height: float, size: float) -> None:
    """Write each curve's name beside it. The sizes of the axes and of the type are in points."""
    room = PlotArea(width, height, 1.2 * size, lambda text: width_of(text, size))
    for name in place_labels(plot, room):
        left, bottom, _, top = name.box
        x = left / width
        y = (bottom + top) / 2 / height
        colour = LIGHT.text(name.colour)
        axes.text(x, y, name.text, transform=axes.transAxes, color=colour, size=size, va="center")


def _set_up_axes(axes: Axes, plot: Plot) -> None:
    axes.set_xscale("log" if plot.x.log else "linear")
    axes.set_yscale("log" if plot.y.log else "linear")
    axes.minorticks_off()
    axes.set(xlim=(plot.x.low, plot.x.high), ylim=(plot.y.low, plot.y.high))
    if not plot.shaded:
        axes.grid(color=LIGHT["grid"])
    if plot.square:
        axes.set_box_aspect(1 / plot.aspect)
    if plot.bare:
        axes.set_axis_off()


def _draw_shade(axes: Axes, shade: Shade, plot: Plot) -> Patch:
    """Its cells are equally large on any axes, as on screen. The Patch is for the legend."""
    left, right = np.log10(shade.x) if plot.x.log else shade.x
    bottom, top = np.log10(shade.y) if plot.y.log else shade.y
    pixels = LIGHT.pixels(shade)
    axes.imshow(
        pixels,
        extent=(left, right, bottom, top),
        transform=axes.transLimits + axes.transAxes,  # what follows the logarithm
        origin="lower",
        aspect="auto",
        interpolation="nearest" if shade.blocky else "bilinear",
    )
    return Patch(color=pixels.reshape(-1, 4)[shade.values.argmax()] / 255)


def _draw(axes: Axes, mark: Mark, plot: Plot, scale: float) -> Artist:
    if isinstance(mark, Shade):
        return _draw_shade(axes, mark, plot)
    x = drawable(mark.x, plot.x)
    y = drawable(mark.y, plot.y)
    colour = LIGHT[mark.colour]
    if isinstance(mark, Note):
        look = {"color": LIGHT.text(mark.colour), "size": NOTE_SIZE * mark.size * scale}
        text = TextArea(mark.text, textprops=look)
        box = AnnotationBbox(text, (x[0], y[0]), box_alignment=mark.anchor, frameon=False)
        box.set_zorder(4)
        return axes.add_artist(box)
    if isinstance(mark, Region):
        return axes.fill(x, y, color=colour, alpha=mark.opacity, linewidth=0)[0]
    if isinstance(mark, Area):
        return axes.fill_between(x, y, color=colour, alpha=mark.opacity, linewidth=0)
    style: dict[str, Any] = {"color": colour, "alpha": mark.opacity}
    if isinstance(mark, Curve):
        dashes = (0, DASHES[mark.dash]) if DASHES[mark.dash] else "-"
        width = LINE_WIDTH * mark.weight * scale
        return axes.plot(x, y, linestyle=dashes, linewidth=width, **style)[0]
    assert isinstance(mark, Dots)
    # A point on the edge of the whole square is drawn whole.
    style["clip_on"] = plot.is_zoomed or not plot.square
    style["markersize"] = MARKER_SIZE * mark.size * scale
    if mark.hollow:
        style |= {"markerfacecolor": "none", "markeredgewidth": 1.5 * scale}
    else:
        rim = 0.6 * scale if mark.size > 0.7 else 0
        style |= {"markeredgecolor": LIGHT["paper"], "markeredgewidth": rim}
    return axes.plot(x, y, linestyle="", marker=_MARKERS[mark.shape], zorder=3, **style)[0]
