"""The small pictures on Home: the marks of each scene, without words."""

import io
from collections import Counter
from dataclasses import replace

from PIL import Image, ImageOps

from app.data.table_settings import TableData
from app.model.lab import DEFAULT, Lab
from app.model.settings import NO_CHANGES
from app.plotting.marks import Curve, Dots, Mark, Note, floats
from app.plotting.page import picture
from app.plotting.plot import Plot
from app.running.experiment import Computed
from app.scenes import runs
from app.scenes.navigation import showing, visible_views
from app.scenes.registry import SCENES
from app.scenes.render import render
from app.scenes.scene import Scene
from app.scenes.thumbnails import FOLDER, HEIGHT, WIDTH, thumbnail_path
from app.scenes.view import View

MARGIN = 10
MOST_BYTES = 15_000
TRIALS = 8
THREE = [(0.32, 0.8, 0)] + [
    (x, y, 1)
    for x, y in (
        (0.5, 0.88),
        (0.66, 0.78),
        (0.64, 0.6),
        (0.46, 0.52),
        (0.68, 0.42),
        (0.68, 0.22),
        (0.5, 0.12),
        (0.3, 0.2),
    )
]


def lab_of(scene: Scene) -> Lab:
    """The scene as it opens, after a short run."""
    lab = showing(DEFAULT, scene.name).edit(TableData.strokes.to(THREE))
    if scene.tab.name == "beyond":  # the points that the lab opens on need no more than a line
        lab = lab.edit(scene.controls.actions[0].changes(lab) or NO_CHANGES)
    run = runs.run_of(lab)
    if run and not run.refusal(lab) and not run.wanted(lab):
        return runs.stopped_at(lab, run, TRIALS)
    return lab


def views_to_draw(lab: Lab) -> list[View]:
    """The first view, and beside it the one that the fewest other scenes have."""
    homes = Counter(view for scene in SCENES.values() for view in scene.views)
    first, *others = visible_views(lab)
    return [first, *sorted(others, key=homes.__getitem__)[:1]]


def _bold(mark: Mark) -> Mark:
    if isinstance(mark, Curve):
        return replace(mark, label="", weight=2.4 * mark.weight)
    if isinstance(mark, Dots):
        return replace(mark, label="", size=2.2 * mark.size, error=None)
    return replace(mark, label="")


class _Stretched(Plot):
    """A plot that has lost its axes, and still fills a square as it did with them."""

    aspect = 1


def _belongs_to_words(mark: Mark) -> bool:
    """A note, or the patch of paper under a number."""
    return isinstance(mark, Note) or (mark.name, mark.colour) == ("numbers", "paper")


def _drawn(plot: Plot, square: bool) -> Image.Image:
    marks = [_bold(mark) for mark in plot.visible if not _belongs_to_words(mark)]
    if not plot.bare:
        x, y = plot.x, plot.y
        corners = (
            floats(x.low, x.low, x.high, x.high, x.low),
            floats(y.high, y.low, y.low, y.high, y.high),
        )
        sides = slice(None if plot.square else 3)
        marks.append(Curve("frame", "guide", corners[0][sides], corners[1][sides], weight=2))
    kind = Plot if plot.bare else _Stretched
    wordless = kind("", plot.x, plot.y, tuple(marks), square=square, bare=True)
    image = Image.open(io.BytesIO(picture(wordless, "png", dpi=80))).convert("RGB")
    return image.crop(ImageOps.invert(image).getbbox())


def thumbnail(lab: Lab) -> bytes:
    computed = Computed()
    plots = [render(view.name, lab, computed) for view in views_to_draw(lab)]
    sheet = Image.new("RGB", (WIDTH, HEIGHT), "white")
    width = (WIDTH - MARGIN) // len(plots) - MARGIN
    for place, plot in enumerate(plots):
        image = _drawn(plot, plot.square or len(plots) > 1)
        image = ImageOps.contain(image, (width, HEIGHT - 2 * MARGIN), Image.Resampling.LANCZOS)
        left = MARGIN + place * (width + MARGIN) + (width - image.width) // 2
        sheet.paste(image, (left, (HEIGHT - image.height) // 2))
    for colours in (128, 64, 32, 16, 8):
        content = io.BytesIO()
        with_few_colours(sheet, colours).save(content, "png", optimize=True)
        if content.tell() < MOST_BYTES:
            break
    return content.getvalue()


def with_few_colours(image: Image.Image, colours: int) -> Image.Image:
    """The paper stays pure white, though it is averaged with the colours nearest to it."""
    reduced = image.quantize(colours, Image.Quantize.FASTOCTREE)
    palette, paper = reduced.getpalette() or [], 3 * reduced.tobytes()[0]
    palette[paper : paper + 3] = 255, 255, 255
    reduced.putpalette(palette)
    return reduced


def redraw_thumbnails() -> None:
    FOLDER.mkdir(exist_ok=True)
    pictures = {thumbnail_path(scene): thumbnail(lab_of(scene)) for scene in SCENES.values()}
    for stale in set(FOLDER.glob("*.png")) - pictures.keys():
        stale.unlink()
    for path, content in pictures.items():
        path.write_bytes(content)
