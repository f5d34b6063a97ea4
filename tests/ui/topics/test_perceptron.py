"""The curve tabs and their simulations, by real clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from app.model.settings import by_name
from app.plotting.columns import csv_text
from app.plotting.marks import Dots
from app.running.trials import forget_checkpoints
from app.scenes.figures import figures
from app.topics.perceptron.simulate import SIMULATE
from tests.ui.driver import CTRL, LEFT, NONE, until

CURVES = "learning-curves"


def dots(plot):
    return [mark for mark in plot.visible if isinstance(mark, Dots) and len(mark.x)]


def trials_done(driver):
    return driver.window.plot_cache.trials_done(SIMULATE, driver.lab)


def test_it_opens_on_a_finished_plot_with_home_and_six_tabs(driver):
    tabs = driver.window.tabs
    assert "q = 0.7283" in driver.values().values()
    for index, view in enumerate(
        [CURVES, "y-marked", "line-points", "noise-effect", "curved-borders", "real-students"], 1
    ):
        QTest.mouseClick(tabs, LEFT, NONE, tabs.tabRect(index).center())
        assert driver.plot(view).marks and driver.canvas(view).isVisible()
    assert tabs.count() == 7 and not driver.document.unsaved


def test_a_slider_drag_moves_the_curves_on_still_axes_and_is_one_undo(driver):
    before, slider = driver.plot(CURVES), driver.control("noise").slider
    size = driver.canvas(CURVES).box.size()
    QTest.mousePress(slider, LEFT, NONE, QPoint(40, 8))
    for x in (60, 90, 120):
        QTest.mouseMove(slider, QPoint(x, 8))
    QTest.mouseRelease(slider, LEFT, NONE, QPoint(120, 8))
    after = driver.plot(CURVES)
    assert after.columns["epsilon_bayes"][-1] > 0.2 and f"λ = {driver.lab.noise}" in after.subtitle
    assert (before.x, before.y, size.width()) == (
        after.x,
        after.y,
        driver.canvas(CURVES).box.width(),
    )
    driver.key(Qt.Key.Key_Z, CTRL)
    assert driver.lab.noise == 0 and not driver.document.history.can_undo


@pytest.mark.parametrize(
    ("path", "text", "cause"), [("noise", "0.7", "from 0 to 0.5"), ("curves.committee", "4", "odd")]
)
def test_a_bad_value_gets_a_message_and_changes_nothing(driver, path, text, cause):
    lab, shown = driver.lab, driver.control(path).box.text()
    driver.type(path, text)
    assert driver.control(path).error.isVisible() and cause in driver.control(path).error.words
    assert (driver.lab, driver.control(path).box.text()) == (lab, shown)


def test_the_cursor_is_dragged_and_hovering_reads_off_a_curve(driver):
    driver.drag(CURVES, (2, 0.4), (5, 0.4))
    assert driver.lab.alpha == pytest.approx(5, abs=0.02)
    assert ("Gibbs", "δ = 0.118") in driver.plot(CURVES).values
    driver.key(Qt.Key.Key_Left)
    assert driver.lab.alpha == pytest.approx(4.9, abs=0.02)
    driver.hover(CURVES, 1, 0.25)
    words = driver.canvas(CURVES).readout.text().split()
    assert words[0] == "Bayes" and float(words[-1]) == pytest.approx(0.2544, abs=0.001)


def test_a_legend_entry_hides_its_curve_and_hold_keeps_a_ghost(driver):
    driver.click(driver.window.plot_grid.active.legend.entries["n3"])
    assert [mark.name for mark in driver.plot(CURVES).visible] == ["gibbs", "n7", "bayes"]
    driver.click(driver.window.run_bar.hold)
    driver.type("noise", "0.2")
    assert driver.mark(CURVES, "held1").label == "Held: λ = 0"
    driver.click(driver.window.run_bar.release)
    assert len(driver.plot(CURVES).visible) == 3


def test_a_figure_is_chosen_from_the_menu_and_undone(driver):
    lab = driver.lab
    driver.figure("line-7")
    assert driver.lab == figures()["line-7"].lab and driver.window.tabs.currentIndex() == 3
    assert "15 to 20" in driver.plot("line-curves").caption
    driver.menu("Edit", "Undo")
    assert driver.lab == lab


def test_q_is_set_directly_or_follows_from_alpha(driver):
    driver.show("y-density")
    driver.click(driver.control("density.follow_alpha").box)
    driver.type("alpha", "1")
    assert driver.mark("y-density", "chosen").label == "q = 0.4863"
    assert ("Overlap q", "0.4863") in driver.plot("y-density").values
    assert not driver.window.sidebar.controls["density.q"].isVisible()
    driver.click(driver.control("density.follow_alpha").box)
    driver.type("density.q", "0.5")
    assert "straight line" in driver.plot("y-density").caption


def test_pausing_and_going_on_gives_the_command_lines_numbers(driver):
    driver.type("simulation.dimension", "10")
    driver.type("simulation.trials", "100000")
    driver.key(Qt.Key.Key_Space)
    until(lambda: trials_done(driver) >= 2)
    driver.key(Qt.Key.Key_Space)
    paused = driver.plot(CURVES).columns["trials"][0]
    assert driver.window.run_bar.count.text() == f"{paused:,} of 100,000 trials"
    driver.type("simulation.trials", str(paused + 3))
    driver.click(driver.window.run_bar.run)
    shown = csv_text(driver.plot(CURVES).columns)
    driver.menu("Play", "Replay")
    assert csv_text(driver.plot(CURVES).columns) == shown
    forget_checkpoints()
    assert csv_text(SIMULATE.final(driver.lab).columns) == shown
    driver.click(driver.window.run_bar.resample)
    assert csv_text(driver.plot(CURVES).columns) != shown


def test_a_view_option_restarts_nothing_and_a_setting_clears_the_points(driver):
    driver.type("simulation.dimension", "10")
    driver.type("simulation.trials", "3")
    driver.click(driver.window.run_bar.run)
    numbers = driver.plot(CURVES).columns
    driver.click(driver.control("axes.log_y").box)
    assert driver.plot(CURVES).columns is numbers and driver.plot(CURVES).y.log
    driver.document.edit(by_name({"simulation.dimension": 1000, "simulation.alpha": [5]}))
    driver.window.redraw_now()
    assert not dots(driver.canvas(CURVES).drawn)
    # The fixture now closes the window in the middle of a very long trial.


def test_space_plays_after_a_change_of_tab(driver):
    driver.canvas(CURVES).setFocus()
    driver.key(Qt.Key.Key_2, CTRL)
    driver.key(Qt.Key.Key_Space)
    assert driver.window.player.playing and not driver.lab.held


def test_a_hidden_tab_pauses(driver):
    driver.type("simulation.trials", "100000")
    driver.click(driver.window.run_bar.run)
    driver.key(Qt.Key.Key_4, CTRL)
    driver.settle()
    assert SIMULATE.wanted(driver.lab) == 100_000


def test_cube_weights_draw_their_theory_and_offer_a_dimension_that_fits(driver):
    driver.choose(driver.control("weights").combo, "On the cube")
    assert np.min(driver.mark(CURVES, "gibbs").y) == 0
    assert not driver.window.run_bar.run.isEnabled()
    driver.click(driver.window.heading.notice.accept)
    driver.type("simulation.trials", "2")
    driver.click(driver.window.run_bar.run)
    assert len(dots(driver.plot(CURVES))) == 4 and driver.lab.get("simulation.dimension") == 20


def test_the_committees_handle_is_dragged_by_the_mouse_and_by_the_keys(driver):
    driver.show("committees")
    driver.drag("committee", (0.24, 0.495), (0.35, 0.4))
    assert driver.plot("committee").values[0].text.startswith(("δ = 0.34", "δ = 0.35"))
    dragged_to = driver.lab.alpha
    driver.canvas("committee").setFocus()
    for key in (Qt.Key.Key_N, Qt.Key.Key_D, Qt.Key.Key_Left, Qt.Key.Key_Left, Qt.Key.Key_D):
        driver.key(key)
    assert driver.lab.alpha != dragged_to


def test_the_overlap_opens_on_histograms_that_gather_at_the_peak(driver):
    driver.document.edit(by_name({"simulation.dimension": 30, "overlaps.trials": 10}))
    driver.show("overlap")
    mean = float(driver.plot("overlaps").values[0].text.split()[0])
    assert mean == pytest.approx(driver.mark("free-entropy", "peak").x[0], abs=0.05)
