"""Rolling downhill: its command, its map, and what it says of awkward examples."""

import csv
import io

import numpy as np
import pytest
from PIL import Image

from app import cli
from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.plotting.marks import Note
from app.scenes.render import render


def rows_of(capsys, *options):
    assert cli.main(["run", "downhill", *options]) == 0
    printed = capsys.readouterr()
    return list(csv.DictReader(io.StringIO(printed.out))), printed.err


def test_the_command_tells_a_rate_that_settles_from_one_that_overshoots(capsys):
    rows, _ = rows_of(capsys, "--start", "-3,2")
    last = rows[-1]
    assert (rows[0]["w1"], rows[0]["w2"], rows[0]["settled"]) == ("-3", "2", "0")
    assert (last["step"], last["settled"], last["overshoots"]) == ("60", "1", "0")
    assert float(last["w1"]) == pytest.approx(float(last["bottom_w1"]), abs=0.01)
    rows, _ = rows_of(capsys, "--rate", str(1.1 * float(last["critical_rate"])))
    assert (rows[-1]["settled"], rows[-1]["outcome"]) == ("0", "overshoots")
    assert int(rows[-1]["overshoots"]) > 30


def test_the_command_says_that_a_path_diverged_or_that_the_penalty_is_unused(capsys):
    rows, message = rows_of(capsys, "--rate", "1000")
    assert "Lower the rate" in message and rows[-1]["outcome"] == "diverged"
    _, message = rows_of(capsys, "--loss", "mistakes", "--penalty", "1")
    assert "--penalty has no effect" in message


@pytest.mark.parametrize(
    "changes", [{"downhill.rate": 1000}, {"downhill.penalty": 1e-4}, {"downhill.start": (30, 0)}]
)
def test_a_notice_offers_its_cure(changes):
    lab = DEFAULT.edit(by_name(changes))
    plot = render("downhill", lab)
    assert plot.notice
    assert not render("downhill", lab.edit(plot.offer.changes)).notice


@pytest.mark.parametrize(
    ("placed", "outcome"),
    [
        ([], "Cannot move"),
        ([(0, 0.3, 0.5), (1, 0.3, 0.5)], "Never ends"),
        ([(0, 0, 0)], "Cannot move"),
    ],
    ids=["none", "repeated, of one class", "at the origin"],
)
def test_awkward_examples_are_drawn_and_judged(placed, outcome):
    changes = {"circle.placed": placed, "circle.seen": len(placed), "downhill.penalty": 0}
    lab = DEFAULT.edit(by_name(changes))
    assert dict(render("downhill", lab).values)["The path"] == outcome
    assert render("downhill-disc", lab).values[0].text.endswith(f"of {len(placed)}")


def test_each_wedge_is_numbered_with_its_mistakes():
    plot = render("downhill", DEFAULT.edit(by_name({"downhill.loss": "mistakes"})))
    inputs = np.array(DEFAULT.get("circle.placed"))[:, 1:]
    labels = np.sign(inputs @ DEFAULT.get("circle.teacher"))
    notes = [mark for mark in plot.marks if isinstance(mark, Note)]
    assert len(notes) == 8
    for note in notes:
        assert int(note.text) == np.sum(np.sign(inputs @ [*note.x, *note.y]) != labels)


def test_the_steps_make_a_gif(tmp_path):
    path = tmp_path / "downhill.gif"
    assert cli.main(["plot", "downhill", "--set", "downhill.steps=10", "-o", str(path)]) == 0
    with Image.open(path) as gif:
        assert gif.n_frames == 11
