"""Plays built-in lessons in the window, and saves a picture of each step: asked, hinted, answered.

    python -m tests.benchmarks.lesson_screens 3 4 --variants 0 7 --out FOLDER [--presenting]

It lists each panel that scrolls, each text that is cut, and each answer that is marked wrongly.
"""

import argparse
import os
import sys
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter

from app import lessons
from app.topics import register_all
from tests.ui.driver import Driver, private_application, spin
from tests.ui.lessons.playing import Student, lesson_name
from tests.ui.lessons.screen_faults import screen_faults

SIZE = 1280, 720
PHASES = "asked", "hinted", "answered"
TILE = 800, 450


def save_sheet(pictures, path):
    """A row for each step, and a column for each phase."""
    width, height = TILE
    rows = 1 + max(index for index, _ in pictures)
    sheet = QImage(len(PHASES) * (width + 6), rows * (height + 6), QImage.Format.Format_RGB32)
    sheet.fill(Qt.GlobalColor.darkGray)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for (index, phase), picture in pictures.items():
            tile = QRect(PHASES.index(phase) * (width + 6), index * (height + 6), width, height)
            painter.drawPixmap(tile, picture)
    sheet.save(str(path))


def play(number, variant, folder, presenting):
    """Returns the faults that were found."""
    path = next(each for each in lessons.BUILT_IN if each.name.startswith(f"{number:02}-"))
    name = f"{number:02}-v{variant}" + ("-presenting" if presenting else "")
    private_application()
    driver = Driver(SIZE)
    window = driver.window
    player = window.lesson_player
    if presenting:
        driver.key(Qt.Key.Key_F5)
        window.setGeometry(0, 0, *SIZE)  # whatever the size of this screen
    driver.open(path)
    player.set_variant(variant)
    pictures = {}
    faults = []

    def look(phase):
        driver.settle()
        spin(0.05)
        step = f"{name}-s{player.index + 1}-{PHASES.index(phase) + 1}{phase}"
        pictures[player.index, phase] = picture = window.grab()
        picture.save(str(folder / f"{step}.png"))
        faults.extend(f"{step}: {fault}" for fault in screen_faults(window))

    student = Student(driver, lesson_name(path))
    for index in range(len(player.lesson.steps)):
        try:
            student.play_step(look)
        except AssertionError as error:
            faults.append(f"{name}-s{index + 1}: FAILED. {error}")
            window.grab().save(str(folder / f"{name}-s{index + 1}-failed.png"))
        for _ in range(4):  # it takes several presses to pass a step that has no answer
            if player.index == index and not window.last_page.isVisible():
                driver.click(window.lesson_panel.forward)
                driver.settle()
    window.grab().save(str(folder / f"{name}-last-page.png"))
    save_sheet(pictures, folder / f"{name}-sheet.png")
    driver.close()
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", type=int, nargs="+", help="their numbers")
    parser.add_argument("--variants", type=int, nargs="+", default=[0])
    parser.add_argument("--out", type=Path, required=True, help="the folder for the pictures")
    parser.add_argument("--presenting", action="store_true")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    register_all()
    has_faults = False
    for number in options.lessons:
        for variant in options.variants:
            faults = play(number, variant, options.out, options.presenting)
            print(*faults or [f"{number:02}-v{variant}: no faults"], sep="\n", flush=True)
            has_faults |= bool(faults)
    return int(has_faults)


if __name__ == "__main__":
    sys.exit(main())
