"""What release 3.0.0 offered and wrote, which every later release must keep.

The files in tests/data/release-3 were written by that release, and are never written again.
"""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest

from app.lessons.answer_marking import StepMarker
from app.scenes.registry import SCENES, VIEWS
from tests.paths import DATA
from tests.release.test_version_1 import assert_same_run, assert_still_offered, command  # noqa: F401
from tests.release.test_version_2 import unpacked
from tests.ui.lessons.homework_student import hand_in, sign_in
from tests.ui.marking.lecturer import table_of

RELEASE = DATA / "release-3"
LESSON = RELEASE / "lesson.toml"
RECORD = json.loads((RELEASE / "record.json").read_text(encoding="utf-8"))
WORK = json.loads((RELEASE / "work.json").read_text(encoding="utf-8"))
# ruff: noqa: F811


def test_every_setting_keeps_its_name_and_its_default(command):
    lines = (line for line in command("settings").splitlines() if not line.startswith(" "))
    assert RECORD["settings"].items() <= dict(line.split("=", 1) for line in lines).items()


def test_every_view_and_scene_keeps_its_name():
    assert set(RECORD["views"].split()) <= VIEWS.keys()
    assert set(RECORD["scenes"].split()) <= SCENES.keys()


@pytest.mark.parametrize("line", RECORD["columns"])
def test_a_run_keeps_its_columns(command, line):
    header = command(line).splitlines()[0]
    assert_still_offered(RECORD["columns"][line].split(","), header.split(","))


@pytest.mark.parametrize("line", RECORD["runs"])
def test_a_run_gives_what_it_gave(command, line):
    assert_same_run(RECORD["runs"][line], command(line))


def test_the_saved_labs_open_whole(driver, tmp_path):
    for name in ("points.plab", "table-with-words.plab", "held-curves.plab"):
        driver.window.file_actions.open(RELEASE / name)
        paths = RELEASE / name, driver.saved_as(tmp_path / name)
        old, new = (json.loads(each.read_text(encoding="utf-8")) for each in paths)
        for before, after in zip([old, *old["held"]], [new, *new["held"]], strict=True):
            assert before["settings"].items() <= after["settings"].items(), name
            assert before["points"].items() <= after["points"].items(), name
            assert before.get("tab") == after.get("tab"), name
        assert unpacked(old) == unpacked(new), name


def restore(name, variable):
    """Put a recorded folder where the lab keeps its own."""
    shutil.copytree(RELEASE / name, os.environ[variable], dirs_exist_ok=True)


def lines_of(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture
def gradebook(command, tmp_path, monkeypatch):
    """Marks a folder of hand-ins with the command, and gives the lines that it writes."""
    monkeypatch.setenv("PERCEPTRON_LAB_MARKING", str(tmp_path / "marking"))

    def mark(folder):
        command("mark", LESSON, folder, "-o", tmp_path / "marks.csv")
        return lines_of(tmp_path / "marks.csv")

    return mark


def test_stored_answers_of_every_kind_come_back_and_are_marked_alike(driver):
    restore("answers", "PERCEPTRON_LAB_PROGRESS")
    driver.open(LESSON)
    driver.work_as("Zoe")
    player = driver.window.lesson_player
    assert player.lesson.variant == 2
    assert [step.id for step in player.lesson.steps] == list(WORK["practice"])
    for place, step in enumerate(player.lesson.steps):
        answer = player.progress.answer(2, place)
        assert WORK["practice"][step.id].items() <= answer._asdict().items()
        if step.is_marked:
            marker = StepMarker(step)
            assert marker.mark(answer.text).correct == answer.correct, step.id
            assert not answer.first or marker.mark(answer.first).correct is False, step.id


def test_homework_that_was_begun_can_be_handed_in_and_gets_the_same_marks(
    driver, gradebook, tmp_path
):
    restore("answers", "PERCEPTRON_LAB_PROGRESS")
    for number, work in WORK["homework"].items():
        driver.open(RELEASE / "for-students.toml")
        sign_in(driver, work["name"], number)
        assert list(driver.window.lesson_player.answer_texts) == work["answers"]
    (folder := tmp_path / "hand-ins").mkdir()
    hand_in(driver, folder / "last.pdf", with_open_questions=not all(work["answers"]))
    heading, *_, last = lines_of(RELEASE / "marks-by-the-lab.csv")
    assert gradebook(folder) == [heading, last]


def test_hand_ins_get_the_same_marks(gradebook):
    assert gradebook(RELEASE / "hand-ins") == lines_of(RELEASE / "marks-by-the-lab.csv")


def test_the_command_takes_the_lecturers_marks_from_a_saved_marking(gradebook):
    restore("marking", "PERCEPTRON_LAB_MARKING")
    assert gradebook(RELEASE / "hand-ins") == lines_of(RELEASE / "marks.csv")


def test_a_saved_marking_opens_whole_without_its_hand_ins(driver):
    restore("marking", "PERCEPTRON_LAB_MARKING")
    driver.menu("Teach", "Mark homework")
    driver.window.marking.session.go_on(LESSON)
    assert table_of(driver.window.marking.results) == WORK["table of marks"]
