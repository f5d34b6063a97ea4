"""What release 2.0.0 added, which every later release must keep.

The files in tests/data/release-2 were written by that release, and are never written again.
Its stored answers are tested in tests/app/lessons/stored_answers/test_stored_answers.py.
"""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt

from app.scenes.registry import VIEWS
from tests.release import upgrade
from tests.release.test_version_1 import (
    assert_same_run,
    assert_still_offered,
    columns_in,
    command,  # noqa: F401
)

RELEASE = Path(__file__).parents[1] / "data" / "release-2"
RECORD = json.loads((RELEASE / "record.json").read_text(encoding="utf-8"))
RUNS = json.loads((RELEASE / "runs.json").read_text(encoding="utf-8"))
POINTS_OF_A_TABLE = "run line-points --lab DATA/release-2/by-hand.plab"
# ruff: noqa: F811


def test_every_setting_keeps_its_name_and_its_default(command):
    lines = (line for line in command("settings").splitlines() if not line.startswith(" "))
    recorded = upgrade.upgraded_defaults(RECORD["settings"])
    assert recorded.items() <= dict(line.split("=", 1) for line in lines).items()


def test_every_view_keeps_its_name():
    assert set(RECORD["views"].split()) <= VIEWS.keys()


@pytest.mark.parametrize("line", RECORD["columns"])
def test_a_run_keeps_its_columns(command, line):
    header = command(upgrade.upgraded_command(line)).splitlines()[0]
    assert_still_offered(RECORD["columns"][line].split(","), header.split(","))


@pytest.mark.parametrize("line", [line for line in RUNS if line != POINTS_OF_A_TABLE])
def test_a_run_gives_what_it_gave(command, line):
    assert_same_run(RUNS[line], command(upgrade.upgraded_command(line)))


def test_a_tables_points_give_the_old_values_once_scaled_as_the_changelog_says(command):
    recorded, found = RUNS[POINTS_OF_A_TABLE], columns_in(command(POINTS_OF_A_TABLE))
    for name, values in {"x": np.log10(found["x"]), "y": found["y"]}.items():
        found[name] = np.interp(values, [values.min(), values.max()], [0.05, 0.95])
    for name, old in recorded["columns"].items():
        assert found[name][:: recorded["every"]] == pytest.approx(old)


@pytest.mark.parametrize("path", sorted(RELEASE.glob("*.plab")), ids=lambda path: path.stem)
def test_a_saved_lab_opens_whole(driver, tmp_path, path):
    driver.open(path)
    saved = driver.saved_as(tmp_path / "a.plab")
    old, new = (json.loads(each.read_text(encoding="utf-8")) for each in (path, saved))
    for before, after in zip([old, *old["held"]], [new, *new["held"]], strict=True):
        assert upgrade.upgraded_settings(before["settings"]).items() <= after["settings"].items()
        assert before["points"].items() <= after["points"].items()
    assert unpacked(old) == unpacked(new)


def unpacked(lab):
    """Its tables. Another zlib may compress the same bytes differently."""
    packed = ("values", "members")
    return [
        table | {key: zlib.decompress(base64.b64decode(table[key])) for key in packed}
        for table in lab.get("tables", {}).values()
    ]


def test_a_lesson_reads_as_it_did(driver):
    driver.open(RELEASE / "lesson.toml")
    driver.key(Qt.Key.Key_F5)  # a presenter need not answer
    pages = [
        [text.replace("Model answer:", "Answer:") for text in page] for page in driver.read_lesson()
    ]
    assert pages == RECORD["lesson"]
