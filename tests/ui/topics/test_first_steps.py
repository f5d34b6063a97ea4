"""The scenes for a student who has never seen a perceptron, by real clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from app.model.settings import by_name
from app.plotting.globe import frame_at, projected
from app.plotting.marks import Note
from app.scenes.navigation import showing, with_plot
from app.scenes.registry import VIEWS
from app.topics.perceptron.small_perceptron import CIRCLE, GLOBE
from tests.ui.driver import CTRL, until


@pytest.fixture
def new(driver):
    driver.key(Qt.Key.Key_N, CTRL)
    driver.settle()
    driver.canvas("teacher").setFocus()
    return driver


def words(plot):
    return " ".join(mark.text for mark in plot.marks if isinstance(mark, Note))


def test_a_new_lab_opens_on_the_teacher_alone_with_any_line(new):
    assert [name for name, p in new.window.plot_grid.panels.items() if p.isVisible()] == ["teacher"]
    assert new.lab.get("prior") == "any" and new.lab.get("data.true_line")[0] != 0
    assert not new.document.unsaved


def test_a_click_in_the_wedge_turns_the_student_and_one_elsewhere_does_not(new):
    before = CIRCLE.training(new.lab).path[-1]
    new.click_at("teacher", 0.6, 0.6)
    assert np.array_equal(CIRCLE.training(new.lab).path[-1], before)
    new.click_at("teacher", 0.5, -0.6)
    assert CIRCLE.training(new.lab).path[-1] == pytest.approx(before - [0.5, -0.6], abs=0.01)
    assert "− x" in words(new.plot("teacher"))
    assert ("Corrections", "1") in new.plot("teacher").values
    new.key(Qt.Key.Key_Z, CTRL)
    assert "− x" not in words(new.plot("teacher"))


def test_either_arrow_is_dragged_and_the_wedge_follows(new):
    new.drag("teacher", CIRCLE.training(new.lab).path[-1], (0.8, 0))
    new.drag("teacher", new.lab.get("circle.teacher"), (0, -0.8))
    training = CIRCLE.training(new.lab)
    assert training.path[-1] == pytest.approx([0.8, 0], abs=0.01) and len(training.labels) == 4
    assert np.array_equal(training.labels, -np.sign(training.inputs[:, 1]))
    assert "θ/π = 50%" in words(new.plot("teacher"))


def test_play_feeds_examples_that_cut_the_arc(new):
    new.show("version-space")
    new.document.amend(with_plot(new.lab, VIEWS["circle-errors"], shown=True))
    new.key(Qt.Key.Key_Space)
    until(lambda: new.lab.get("circle.seen") > 4)
    new.key(Qt.Key.Key_Space)
    new.type("circle.seen", "60")
    errors = new.plot("circle-errors").columns
    assert errors["delta_gibbs"][-1] < 0.05 and errors["delta_perceptron"][-1] < 0.1
    assert "version space" in words(new.plot("students"))
    new.type("noise", "0.2")
    assert len({m.opacity for m in new.plot("students").marks if m.colour == "gibbs"}) > 2


def test_a_click_on_the_ring_cuts_it_there(new):
    new.show("version-space")
    new.click_at("students", 0.67, 0.67)
    training = CIRCLE.training(new.lab)
    assert training.inputs[-1] @ [1, 1] == pytest.approx(0, abs=0.02) and len(training.labels) == 5
    students = np.random.default_rng(0).normal(size=(200_000, 2))
    fits = (students @ training.inputs.T * training.labels > 0).all(axis=1)
    shown = dict(new.plot("students").values)["Students that fit"]
    assert int(shown[:-1]) == pytest.approx(100 * fits.mean(), abs=0.7)


def test_the_globe_turns_and_takes_an_example_whose_y_is_what_it_left(new):
    def teacher():
        return next(mark.x[0] for mark in new.plot("globe").marks if mark.name == "teacher")

    new.document.amend(showing(new.lab, "version-space", "three"))
    first = teacher()
    new.drag("globe", (-0.6, -0.6), (-0.4, -0.6))
    assert teacher() > first + 0.1 and not new.document.unsaved
    new.click_at("globe", 0.5, 0.3)
    training, students = GLOBE.training(new.lab), np.random.default_rng(0).normal(size=(400_000, 3))
    fits = students @ training.inputs.T * training.labels > 0
    shown = int(words(new.plot("globe")).rpartition("= ")[2][:-1])
    assert 5 < shown < 95 and abs(shown - 100 * fits[fits[:, :-1].all(axis=1), -1].mean()) < 2
    frame = frame_at(*new.lab.get("globe.facing"))
    new.drag("globe", np.ravel(projected(frame, training.teacher)), (0, 0))
    assert teacher() == pytest.approx(0, abs=0.01)


def test_the_rule_is_stepped_to_a_fit_and_never_settles_on_xor(new):
    new.show("line-rule")
    assert "settled" in new.plot("line-rule").caption
    assert ("Points wrong now", "0 of 40") in new.plot("line-rule").values
    stepper = new.control("rule.step")
    for _ in range(3):
        new.click(stepper.forward)
    assert ("Mistakes made", "2") in new.plot("line-rule").values
    new.type("rule.step", "all")
    new.menu("Data", "Generate: XOR")
    new.click(new.control("rule.shown").boxes["margin"])
    assert "never settles" in new.plot("line-rule").caption
    assert ("Maximum margin", "no line fits") in new.plot("line-rule").values


def test_a_place_on_the_globe_is_a_line_in_the_tables_units(new, data):
    new.open(data / "awkward" / "units.csv")
    new.hover("line-plane", 0, 0)
    line, errors = new.canvas("line-plane").readout.text().splitlines()
    assert line.startswith("heavy where kg > ") and errors == "0 mistakes"


def test_the_majority_errs_where_two_of_the_three_do(new):
    new.show("line-vote")
    crosses = [
        next(set(m.x) for m in new.plot(view).marks if m.name == "wrong")
        for view in ("line-voter-1", "line-voter-2", "line-voter-3", "line-vote")
    ]
    one, two, three, majority = crosses
    assert majority == one & two | two & three | one & three != one | two | three
    assert new.plot("line-vote").title.endswith(f": {len(majority)} mistakes")


def test_the_split_is_scored_hides_its_labels_and_its_run_starts_itself(new):
    new.document.edit(by_name({"holdout.trials": 5}))
    new.show("line-holdout")
    assert len(new.mark("line-holdout", "test_bayes").x) > 5
    wrong = len(new.mark("line-split", "wrong").x)
    assert [value.text for value in new.plot("line-split").values] == ["0 of 8", f"{wrong} of 32"]
    assert wrong
    new.click(new.control("view.hide_unseen").box)
    classed = [
        m for m in new.plot("line-split").marks if m.name in ("positive", "negative", "wrong")
    ]
    assert sum(len(mark.x) for mark in classed) == 8
    new.show("line-asking")
    asked = new.mark("line-questions", "next").x[0]
    new.click(new.control("holdout.seen").forward)
    assert asked in {
        *new.mark("line-questions", "positive").x,
        *new.mark("line-questions", "negative").x,
    }
