"""Redraw the pictures that the app draws of itself.

python -m docs.redraw             those of the manual and of Home
python -m docs.redraw manual      those of the manual alone, with the README's animation
python -m docs.redraw home        those of Home alone
"""

import argparse
import io
import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PIL import Image

from app.model.lab import DEFAULT
from app.plotting.gif import gif
from app.plotting.layout import SMALL, PageLayout
from app.plotting.page import picture
from app.running.experiment import Computed
from app.scenes import set_tables
from app.scenes.figures import figures
from app.scenes.render import render
from app.topics import register_all
from docs.screenshots import FIVE_CORRECTIONS, FOLDER, redraw_screenshots, save_small
from docs.thumbnails import redraw_thumbnails

EXAMPLES_IN_GIF = 14
FRAME_MS = 850


def redraw_figures() -> None:
    for name, figure in figures().items():
        plot = render(figure.view.name, figure.lab, Computed())
        save_small(Image.open(io.BytesIO(picture(plot, "png", dpi=72))), name)


def redraw_animation() -> None:
    """The app's own GIF export, cut short once the student has learnt."""
    lab = set_tables.apply(DEFAULT, {**FIVE_CORRECTIONS, "view.scene": "teacher"})
    labs = [set_tables.apply(lab, {"circle.seen": seen}) for seen in range(EXAMPLES_IN_GIF + 1)]
    frames = [[render("teacher", each, Computed())] for each in labs]
    (FOLDER / "learning.gif").write_bytes(gif(frames, PageLayout(SMALL), FRAME_MS))


def main() -> None:
    parser = argparse.ArgumentParser(description="Redraw the pictures.")
    parser.add_argument("only", nargs="?", choices=["manual", "home"])
    only = parser.parse_args().only
    register_all()
    if only != "manual":
        redraw_thumbnails()
    if only != "home":
        FOLDER.mkdir(exist_ok=True)
        redraw_figures()
        redraw_animation()
        redraw_screenshots()


if __name__ == "__main__":
    main()
