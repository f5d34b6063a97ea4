"""The Line learner, by real clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app import RESOURCES
from app.model.settings import by_name
from app.scenes.navigation import with_plot
from app.scenes.registry import VIEWS
from app.topics.line_learner.posterior import seen_and_unseen
from tests.ui.driver import CTRL, LEFT, NONE, RIGHT, until

DATA = "line-points"


@pytest.fixture
def line(driver):
    """The points, the whole map of all lines, and p(m)."""
    driver.show("points-and-lines")
    driver.document.edit(by_name({"line.zoom": False}))
    add_plots(driver, "line-curves")
    return driver


def add_plots(driver, *names):
    for name in names:
        driver.document.amend(with_plot(driver.lab, VIEWS[name], shown=True))
    driver.settle()


def rows(driver):
    return [(round(x, 1), round(y, 1), label) for x, y, label, _ in driver.lab.points.items]


def test_points_are_added_moved_relabelled_and_deleted(line):
    line.menu("Data", "Clear")
    assert line.mark("line-curves", "chosen").y == pytest.approx(0.5)
    line.click_at(DATA, 0.2, 0.7)
    line.click_at(DATA, 0.5, 0.2, RIGHT)
    line.click_at(DATA, 0.8, 0.4, LEFT, Qt.KeyboardModifier.ShiftModifier)
    assert rows(line) == [(0.2, 0.7, 1), (0.5, 0.2, -1), (0.8, 0.4, -1)]
    line.drag(DATA, (0.2, 0.7), (0.3, 0.9))
    line.double_click_at(DATA, 0.5, 0.2)
    line.hover(DATA, 0.8, 0.4)
    line.key(Qt.Key.Key_Delete)
    assert rows(line) == [(0.3, 0.9, 1), (0.5, 0.2, 1)]
    for _ in range(3):
        line.key(Qt.Key.Key_Z, CTRL)
    assert rows(line) == [(0.2, 0.7, 1), (0.5, 0.2, -1), (0.8, 0.4, -1)]
    line.key(Qt.Key.Key_Y, CTRL)
    assert rows(line)[0] == (0.3, 0.9, 1)


def test_the_curve_follows_during_a_drag(line):
    before = line.mark("line-curves", "chosen").y[-1]
    x, y, label, _ = line.lab.points.items[0]
    line.press(DATA, x, y)
    line.hover(DATA, 0.5, 0.5 - 0.45 * label)
    assert line.mark("line-curves", "chosen").y[-1] < before - 0.01
    line.release(DATA, 0.5, 0.5 - 0.45 * label)


def test_the_two_planes_are_linked(line):
    line.hover(DATA, 0.6, 0.99)
    assert (
        "+1: 100% of the vote, Y = 1\n−1: 0% of the vote, Y = 0.0025"
        in line.canvas(DATA).readout.text()
    )
    x, y, *_ = line.lab.points.items[0]
    line.hover(DATA, x, y)
    (cut,) = line.canvas("line-plane").highlighted
    assert cut.y[:2] == pytest.approx([y + x, y - x])
    line.hover("line-plane", 0.8, 0.3)
    guess, wrong = line.canvas(DATA).highlighted
    xs, ys, labels = line.lab.points.labelled(0)
    calls = np.sign(ys - np.interp(xs, guess.x[:2], guess.y[:2]))
    assert guess.y[:2] == pytest.approx([0.3, 1.1], abs=0.02)
    assert set(wrong.x) == set(xs[calls != labels]) != set()


def test_the_true_line_is_dragged_and_the_points_follow(line):
    line.click(line.control("view.overlays").boxes["truth"])
    line.drag(DATA, (0.55, 0.5), (0.55, 0.7))
    slope, intercept = line.lab.get("data.true_line")
    x, y, labels = line.lab.points.labelled(0)
    assert (slope, intercept) == pytest.approx((0, 0.7), abs=0.01)
    assert len(x) == 40 and np.all(np.sign(y - intercept) == labels)


def test_stepping_starts_from_the_prior_and_playing_reaches_the_end(line):
    add_plots(line, "line-score", "line-evidence")
    line.type("data.count", "3")
    stepper = line.control("line.seen")
    line.click(stepper.forward)
    assert "After 0, the next point" in line.plot(DATA).caption
    assert line.plot("line-evidence").marks[0].y.tolist() == [0]
    line.click(stepper.forward)
    line.click(stepper.forward)
    line.click(stepper.back)
    assert line.lab.get("line.seen") == 1
    line.click(line.window.run_bar.run)
    assert len(line.plot("line-score").columns["score"]) == 3 and line.lab.get("line.seen") is None


def test_a_click_while_stepping_adds_just_that_point_to_those_seen(line):
    line.type("line.seen", "4")
    before = set(seen_and_unseen(line.lab)[0])
    line.click_at(DATA, 0.6, 0.99)
    assert set(seen_and_unseen(line.lab)[0]) == before | {40}


def test_the_square_stays_within_its_panel_after_a_visit_elsewhere(line):
    line.click(line.window.plot_grid.panels[DATA].enlarge)
    line.key(Qt.Key.Key_1, CTRL)
    line.key(Qt.Key.Key_3, CTRL)
    line.settle()
    canvas = line.canvas(DATA)
    assert canvas.rect().contains(canvas.pixel_at(1, 0).toPoint())
    assert canvas.box.width() == pytest.approx(canvas.box.height(), abs=4)


def test_a_prior_that_misses_the_best_line_offers_any_line(line):
    line.menu("Data", "Swap")
    assert "would separate the data" in line.plot(DATA).notice
    line.click(line.window.heading.notice.accept)
    assert not line.plot(DATA).notice and line.plot("line-plane").globe is not None
    line.menu("Data", "Fisher")
    line.menu("Data", "Swap")
    assert not line.plot(DATA).notice and line.lab.points.positive == "versicolor"


def test_the_import_dialog_keeps_the_upper_class_positive(driver, tmp_path):
    rows = (RESOURCES / "data" / "iris.csv").read_text().splitlines()
    two_species = tmp_path / "iris.csv"
    two_species.write_text("\n".join(row for row in rows if "virginica" not in row))
    drop(driver, two_species)
    dialog = QApplication.activeModalWidget()
    page = dialog.page
    assert page.sample.positive == "setosa"
    driver.choose(page.y_box, "petal_width")
    assert page.sample.positive == "versicolor"
    driver.choose(page.positive_box, "setosa")
    assert (page.sample.positive, page.sample.negative) == ("setosa", "versicolor")
    dialog.reject()


def test_any_panel_can_fill_the_tab(line):
    panel = line.window.plot_grid.panels["line-plane"]
    line.click(panel.enlarge)
    assert not line.canvas(DATA).isVisible() and panel.width() == line.window.plot_grid.width()
    line.click(panel.enlarge)
    assert line.canvas(DATA).isVisible()


def test_the_table_takes_typing_pasting_and_deleting(line):
    line.menu("Data", "Clear")
    line.menu("Data", "Table")
    view = line.window.table.view
    view.setFocus()
    QApplication.clipboard().setText("0,1\t0,2\t1\n0,3\t0,4\t-1\n")
    line.key(Qt.Key.Key_V, CTRL)
    line.key(Qt.Key.Key_Insert)
    line.type_into(QApplication.focusWidget(), "0.9")
    assert rows(line) == [(0.1, 0.2, 1), (0.3, 0.4, -1), (0.9, 0.5, 1)]
    line.key(Qt.Key.Key_F2)
    line.type_into(QApplication.focusWidget(), "7")
    points = line.lab.points
    assert points.x_scale.to_units(points.x) == pytest.approx([0.1, 0.3, 7]) and points.x.max() < 1
    line.key(Qt.Key.Key_Z, CTRL)
    line.key(Qt.Key.Key_Up)
    line.key(Qt.Key.Key_Delete)
    assert rows(line) == [(0.1, 0.2, 1), (0.9, 0.5, 1)]
    line.key(Qt.Key.Key_Z, CTRL)
    assert view.model().rowCount() == 3


def drop(driver, path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    copy, place = Qt.DropAction.CopyAction, QPointF(600, 300)
    target = driver.window.windowHandle()
    QApplication.sendEvent(target, QDragEnterEvent(place, copy, mime, LEFT, NONE))
    QApplication.sendEvent(target, QDropEvent(place, copy, mime, LEFT, NONE))
    driver.drawn()


def test_iris_is_dropped_chosen_in_the_dialog_and_clicked_on(driver, reference):
    drop(driver, RESOURCES / "data" / "iris.csv")
    dialog = QApplication.activeModalWidget()
    choices = ["petal_length", "petal_width", "species", "virginica", "versicolor"]
    for combo, text in zip(
        dialog.page.findChildren(type(dialog.focusWidget())), choices, strict=True
    ):
        driver.choose(combo, text)
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    driver.drawn()
    assert driver.lab.get("prior") == "any"
    driver.choose(driver.control("prior").combo, "Uniform")
    add_plots(driver, "line-curves")
    expected = reference["line-curves"][-1]
    curve = driver.plot("line-curves").columns["p_beta1"]
    assert curve[expected["m"][:5]] == pytest.approx(expected["p"][:5], abs=1e-8)
    assert driver.plot(DATA).x.label == "petal_length"
    driver.click_at(DATA, 0.1, 0.9)
    assert len(driver.lab.points) == 101


def test_a_table_in_an_old_encoding_says_how_to_mend_its_names(line, tmp_path):
    (path := tmp_path / "old.csv").write_text("рост;вес;пол\n1;2;м\n2;1;ж", encoding="cp1251")
    drop(line, path)
    line.click(line.window.message.accept)
    dialog = QApplication.activeModalWidget()
    line.choose(dialog.encoding_box, "Cyrillic")
    assert dialog.page.columns.item(0, 0).text() == "рост"
    line.click(dialog.ok_button)
    assert line.plot(DATA).x.label == "рост"
    line.menu("Edit", "Undo")
    drop(line, path)  # the encoding is remembered
    assert line.plot(DATA).x.label == "рост"


def test_a_bad_table_leaves_the_lab_alone(line, data):
    lab = line.lab
    drop(line, data / "refused" / "text-in-number.csv")
    assert "0.3l" in line.window.message.text.words and line.lab is lab


def test_the_priors_tab_changes_the_line_learner(line):
    line.show("line-prior")
    line.choose(line.control("prior").combo, "Peaked")
    line.type_into(line.control("prior.intercept").boxes[0], "0.4")
    assert line.lab.get("prior.intercept") == ("normal", 0.4, 1 / 12)
    line.key(Qt.Key.Key_3, CTRL)
    assert line.plot("line-plane").x.label.endswith("a = 0, intercept b")


def test_long_work_can_be_stopped_and_resumed(line):
    line.type("data.count", "5000")
    run = line.window.run_bar.run
    until(lambda: run.text() == "Stop")
    line.click(run)
    line.settle()
    assert line.canvas("line-curves").status.text() == "out of date"
    line.click(run)
    assert line.window.scheduler.jobs
