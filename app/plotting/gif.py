"""Frames of plots as an animated GIF, with axes, layout and colours that hold still."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from app.plotting.layout import PageLayout
from app.plotting.page import Page, page_style
from app.plotting.plot import Axis, Plot

MOST_PIXELS = 960  # along the longer side
LAST_FRAME_MS = 2500


def _widest(axes: Sequence[Axis]) -> Axis:
    return replace(axes[-1], low=min(a.low for a in axes), high=max(a.high for a in axes))


def on_same_axes(frames: Sequence[Sequence[Plot]]) -> list[list[Plot]]:
    """Each plot gets axes that hold it in every frame."""
    axes = [
        (_widest([plot.x for plot in plots]), _widest([plot.y for plot in plots]))
        for plots in zip(*frames, strict=True)
    ]
    return [
        [replace(plot, x=x, y=y) for plot, (x, y) in zip(plots, axes, strict=True)]
        for plots in frames
    ]


def _palette(images: Sequence[Image.Image]) -> Image.Image:
    """The 256 colours of all frames: the 24 commonest exactly, and 232 spread over the rest."""
    some = *images[:: 1 + len(images) // 6], images[-1]
    sample = Image.fromarray(np.vstack([np.asarray(image) for image in some]))
    counts = sorted(sample.getcolors(sample.width * sample.height) or [], reverse=True)
    exact = np.ravel([colour for _, colour in counts[:24]]).tolist()
    spread = sample.quantize(232, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*exact, *spread[: 3 * 232]])
    return palette


def _indexed(image: Image.Image, palette: Image.Image) -> Image.Image:
    """Pillow matches colours roughly, so the paper is set to the exact white afterwards."""
    indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
    colours = np.reshape(palette.getpalette() or [], (-1, 3))
    paper = Image.fromarray(np.asarray(image.convert("L")) == 255)
    indexed.paste(int(colours.sum(axis=1).argmax()), mask=paper)
    return indexed


def gif(
    frames: Sequence[Sequence[Plot]],
    layout: PageLayout,
    pace_ms: int,
    on_frame: Callable[[], None] = lambda: None,
) -> bytes:
    """`on_frame` is called after each frame is drawn, and stops the work by raising."""
    frames = on_same_axes(frames)
    images = []
    with page_style((plot for plots in frames for plot in plots), layout) as warning:
        page = Page(frames, layout, warning)
        dpi = min(layout.size.dpi, 72 * MOST_PIXELS / max(page.width, page.height))
        for plots in frames:
            figure = page.figure(plots)
            figure.set_dpi(dpi)
            canvas = FigureCanvasAgg(figure)
            canvas.draw()
            images.append(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))
            on_frame()
    palette = _palette(images)
    content = io.BytesIO()
    first, *others = (_indexed(image, palette) for image in images)
    durations = [pace_ms] * len(others) + [LAST_FRAME_MS]
    first.save(content, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return content.getvalue()
