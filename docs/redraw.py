"""Redraw the pictures that the app draws of itself.

python -m docs.redraw             those of the manual and of Home
python -m docs.redraw manual      those of the manual alone, with the README's animation
python -m docs.redraw home        those of Home alone
"""

import argparse
import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from app import lessons
from app.model.lab import DEFAULT
from app.plotting.gif import gif
from app.plotting.layout import SMALL, PageLayout
from app.plotting.page import picture
from app.running.experiment import Computed
from app.scenes import set_tables
from app.scenes.figures import figures
from app.scenes.render import render
from app.topics import register_all
from docs.thumbnails import redraw_thumbnails
from tests.ui.driver import Driver, private_application, spin

FOLDER = Path(__file__).parent / "pictures"
# With this seed and this start, each of the student's five corrections brings it nearer.
FIVE_CORRECTIONS = {"seed": 101, "circle.placed": "none", "circle.student": "0,0.7,-0.55"}
EXAMPLES_IN_GIF, FRAME_MS = 14, 850
SCREENS = {
    "teacher": {**FIVE_CORRECTIONS, "view.scene": "version-space", "circle.seen": 5},
    "line-learner": {
        "view": {"scene": "points-and-lines", "overlays": ["gibbs", "vote", "bayes"]},
        "line": {"seen": 7, "beta": 1.2},
        "prior": "any",
        "data.true_line": [0.6, 0.2],
    },
    "real-data": {"view.scene": "real-students"},
    "learning-curves": {
        "view.scene": "learning-curves",
        "noise": 0.1,
        "simulation.trials": 20,
        "run": True,
    },
}


def photograph(driver, name):
    driver.settle()
    spin(0.4)  # curves are smoothed once they stand still
    driver.window.grab().save(str(FOLDER / f"{name}.png"))


def redraw_figures():
    for name, figure in figures().items():
        plot = render(figure.view.name, figure.lab, Computed())
        (FOLDER / f"{name}.png").write_bytes(picture(plot, "png", dpi=72))


def redraw_animation():
    """The app's own GIF export, cut short once the student has learnt."""
    lab = set_tables.apply(DEFAULT, {**FIVE_CORRECTIONS, "view.scene": "teacher"})
    labs = [set_tables.apply(lab, {"circle.seen": seen}) for seen in range(EXAMPLES_IN_GIF + 1)]
    frames = [[render("teacher", each, Computed())] for each in labs]
    (FOLDER / "learning.gif").write_bytes(gif(frames, PageLayout(SMALL), FRAME_MS))


def redraw_screens():
    private_application()
    driver = Driver()
    for name, table in SCREENS.items():
        driver.document.start(set_tables.apply(DEFAULT, table))
        photograph(driver, name)
    driver.window.menuBar().hide()
    driver.window.menu_button.show()
    driver.window.appearance.set_presenting(True, 720)
    driver.window.lesson_player.open(lessons.BUILT_IN[7])
    driver.window.lesson_player.go_forward()
    photograph(driver, "presenting")
    driver.close()


def main():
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
        redraw_screens()


if __name__ == "__main__":
    main()
