"""Saved labs: they come back whole, and a bad one is refused."""

import json
import subprocess
import sys

import pytest
from hypothesis import given

from app import disk
from app.errors import LabError
from app.files import labfile
from app.model.lab import DEFAULT, Shared
from app.topics.line_learner.prior import (
    prior_name,
)
from tests.app.labs import VERSION_1, labs
from tests.paths import ROOT


@given(labs)
def test_any_lab_saved_and_opened_is_equal_to_itself(lab):
    assert labfile.loads(labfile.dumps(lab), "lab.plab") == lab


def test_format_version_1_opens_whole():
    document = json.loads(VERSION_1.read_text())
    lab = labfile.load(VERSION_1)
    assert (lab.noise, lab.get("line.beta"), prior_name(lab)) == (0.1, 1.5, "skewed")
    assert (len(lab.points), lab.points.positive) == (101, "virginica")
    assert [(tab, held_lab.noise) for tab, held_lab in lab.held] == [("line", 0)]
    for path, value in document["settings"].items():
        if path not in ("view.scene", "view.scenes"):  # the scenes have been merged since
            assert json.loads(json.dumps(lab.get(path))) == value
    assert lab.get("view.scene") == "points-and-lines"


def changed(**members):
    return json.dumps(json.loads(labfile.dumps(DEFAULT)) | members).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (labfile.dumps(DEFAULT)[:900], "not valid JSON"),
        (b"[1]", "lacks"),
        (changed(version=labfile.VERSION + 1), "newer"),
        (changed(version="1"), "version"),
        (changed(settings={"noise": 0.7}), "noise accepts a number from 0 to 0.5"),
        (changed(settings={"__class__": 1}), "no setting named"),
        (changed(settings=[]), "settings must be"),
        (changed(points={}), "points must have"),
        (changed(points={"rows": [[0, 0, 1, 0], [2, 0, 1, 1]]}), "point 2 must be"),
        (changed(settings={"noise": "0.1"}), "not the text"),
        (changed(held=[{"tab": "attic"}]), "held must list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault(content, cause):
    with pytest.raises(LabError, match=f"lab.plab.*{cause}"):
        labfile.loads(content, "lab.plab")


KILLED_WHILE_SAVING = """
import os, sys
from pathlib import Path
from app import disk

content, countdown = sys.stdin.buffer.read(), int(sys.argv[2])

def die(frame, event, _):
    global countdown
    if frame.f_code.co_name == "write_bytes":
        countdown -= 1
        if countdown < 0:
            os._exit(9)
        return die

sys.settrace(die)
disk.write_bytes(Path(sys.argv[1]), content)
"""


def test_a_process_killed_at_any_line_of_saving_leaves_the_old_file_or_the_new(
    tmp_path, monkeypatch
):
    """The other process only writes the bytes, and so need not load the whole lab each time."""
    path, found = tmp_path / "lab.plab", []

    def write_in_another_process(target, content):
        command = [sys.executable, "-c", KILLED_WHILE_SAVING, str(target), str(line)]
        status = subprocess.run(command, input=content, cwd=ROOT, check=False).returncode
        found.append((status, labfile.load(path).noise))

    monkeypatch.setattr(disk, "write_bytes", write_in_another_process)
    for line in range(4, 100):  # noqa: B007 (the function above reads it)
        path.write_bytes(labfile.dumps(DEFAULT))
        labfile.save(DEFAULT.edit(Shared.noise.to(0.25)), path)
        if found[-1][0] != 9:
            break
    assert list(dict.fromkeys(found)) == [(9, 0), (9, 0.25), (0, 0.25)]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "plot.csv").write_text("old")
    monkeypatch.setattr(disk.os, "fsync", full)
    with pytest.raises(LabError, match="No space left"):
        disk.write_bytes(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
