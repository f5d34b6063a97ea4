"""The manual's pictures of the window, which is worked as a user would work it."""

import random
import tempfile
from pathlib import Path

from PIL import Image

from app import lessons
from app.homework.printing.hand_in_paper import hand_in_of
from app.lessons.answer_marking import StepMarker
from app.lessons.model import Lesson, Step
from app.lessons.responses.questions import Describe, Estimate
from app.lessons.stored_answers.student_numbers import variant_of
from app.model.lab import DEFAULT
from app.model.settings import NO_CHANGES
from app.scenes import set_tables
from app.scenes.navigation import showing
from app.scenes.registry import SCENES
from docs.thumbnails import with_few_colours
from tests.app.homework.hand_ins import quick_pdf
from tests.ui.driver import Driver, private_application, spin
from tests.ui.lessons.playing import Student
from tests.ui.marking.lecturer import choose_files, click_cell

FOLDER = Path(__file__).parent / "pictures"
# With this seed and this start, each of the student's five corrections brings it nearer.
FIVE_CORRECTIONS = {"seed": 101, "circle.placed": "none", "circle.student": "0,0.7,-0.55"}
SCENE_SETTINGS = {
    "version-space": {**FIVE_CORRECTIONS, "view.scene": "version-space", "circle.seen": 5},
    "line-learner": {
        "view": {"scene": "points-and-lines", "overlays": ["gibbs", "vote", "bayes"]},
        "line": {"seen": 7, "beta": 1.2},
    },
    "real-data": {"view.scene": "real-students"},
    "learning-curves": {
        "view.scene": "learning-curves",
        "noise": 0.1,
        "simulation.trials": 20,
        "run": True,
    },
}
LESSON = lessons.BUILT_IN[7]
STEP_WITH_A_SKETCH = 2
SKETCH = (0.02, 0.49), (0.5, 0.39), (1.3, 0.31), (2.3, 0.22), (3.2, 0.17), (3.97, 0.15)
CLASS_SIZE = 14
SHARE_RIGHT = 0.7


def save_small(image: Image.Image, name: str) -> None:
    with_few_colours(image.convert("RGB"), 256).save(FOLDER / f"{name}.png", optimize=True)


def _photograph(driver: Driver, name: str) -> None:
    driver.settle()
    spin(0.4)  # curves are smoothed once they stand still
    path = FOLDER / f"{name}.png"
    driver.window.grab().save(str(path))
    with Image.open(path) as image:
        save_small(image, name)


def _home(driver: Driver) -> None:
    driver.window.home.open()
    _photograph(driver, "home")


def _scenes(driver: Driver) -> None:
    for name, table in SCENE_SETTINGS.items():
        driver.document.start(set_tables.apply(DEFAULT, table))
        _photograph(driver, name)


def _curved_borders(driver: Driver) -> None:
    lab = showing(DEFAULT, "curved-borders")
    show_an_example = SCENES["curved-borders"].controls.actions[0]
    driver.document.start(lab.edit(show_an_example.changes(lab) or NO_CHANGES))
    _photograph(driver, "curved-borders")


def _sketch(driver: Driver) -> None:
    driver.open(LESSON)
    student = Student(driver)
    for _ in range(STEP_WITH_A_SKETCH):
        student.answer(rightly=True)
        driver.check()
        driver.click(driver.window.lesson_panel.forward)
    driver.settle()
    for corner in SKETCH:
        driver.click_at("learning-curves", *corner)
    driver.check()
    _photograph(driver, "sketch")
    driver.window.lesson_player.leave()


def _made_up_answer(step: Step, rng: random.Random) -> str:
    if isinstance(step.response, Describe):
        return "It keeps up at first, and then falls behind."
    is_right = rng.random() < SHARE_RIGHT
    right = StepMarker(step).right_text()
    if step.choices:
        shown = [str(written) for written, _ in step.shown_choices]
        return str(1 + shown.index(right if is_right else rng.choice(shown)))
    if isinstance(step.response, Estimate):
        return f"{float(right) * (1 if is_right else 1.4):.2f}"
    return right if is_right else ""


def _write_hand_ins(lesson: Lesson, folder: Path) -> None:
    rng = random.Random(0)
    for place in range(1, CLASS_SIZE + 1):
        number = str(20400 + place)
        variant = variant_of(number, lesson.variant_count)
        answers = tuple(_made_up_answer(step.for_variant(variant), rng) for step in lesson.steps)
        hand_in = hand_in_of(lesson, f"Student {place:02}", number, answers)
        (folder / f"{number}.pdf").write_bytes(quick_pdf(hand_in))


def _marking(driver: Driver) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _write_hand_ins(lessons.load(LESSON), Path(folder))
        driver.click(choose_files(driver, Path(folder), LESSON).mark)
        click_cell(driver.window.marking.results, 1, 3)
        _photograph(driver, "marking")
    driver.window.marking.leave()


def _presenting(driver: Driver) -> None:
    driver.window.menuBar().hide()
    driver.window.menu_button.show()
    driver.window.appearance.set_presenting(True, driver.window.height())
    driver.window.lesson_player.open(LESSON)
    _photograph(driver, "presenting")


def redraw_screenshots() -> None:
    for take in (_home, _scenes, _curved_borders, _sketch, _marking, _presenting):
        private_application()
        driver = Driver(lab=DEFAULT, student="A student")
        take(driver)
        driver.close()
