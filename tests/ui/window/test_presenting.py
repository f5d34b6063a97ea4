"""Presenting, text size, themes, and use without a mouse."""

import gc
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTextBrowser, QWidget

from app.scenes.navigation import showing
from app.scenes.registry import SCENES
from tests.app.labs import PAPERS, with_short_runs
from tests.ui.driver import CTRL, LESSONS


def test_one_key_presents_and_a_clicker_moves_through_a_lesson(driver):
    window, normal = (
        driver.window,
        (driver.window.appearance.em, driver.window.appearance.line_width),
    )
    driver.open(LESSONS / "3-gibbs-and-bayes.toml")
    driver.key(Qt.Key.Key_F5)
    assert window.isFullScreen() and not window.menuBar().isVisible()
    assert window.appearance.em > normal[0] and window.appearance.line_width > normal[1]
    assert 1 <= len(window.sidebar.controls) <= 3
    places = []
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
        driver.key(key)
        places.append((window.lesson_player.index, window.lesson_player.revealed))
    assert places == [(0, True), (1, False), (0, True)]
    driver.key(Qt.Key.Key_Space)
    assert window.run_bar.run.text() == "Pause"
    driver.key(Qt.Key.Key_Escape)
    assert not window.isFullScreen() and window.appearance.em == normal[0]


def test_presenting_again_and_again_leaves_no_widget_behind(driver):
    driver.show("points-and-lines")  # which has more controls than the strip takes
    counts = []
    for _ in range(3):
        driver.key(Qt.Key.Key_F5)
        driver.key(Qt.Key.Key_Escape)
        driver.settle()
        gc.collect()
        counts.append(len(QApplication.allWidgets()))
    assert counts[1] == counts[2]


def test_text_size_scales_ticks_and_legends(driver):
    def sizes():
        panel = driver.window.plot_grid.active
        ticks = panel.canvas.plotItem.getAxis("left").style["tickFont"].pixelSize()
        return ticks, panel.legend.entries["gibbs"].height(), panel.title.font().pixelSize()

    before = sizes()
    driver.menu("View", "Larger")
    driver.menu("View", "Larger")
    driver.settle()
    assert all(new > 1.15 * old for old, new in zip(before, sizes(), strict=True))
    driver.key(Qt.Key.Key_0, CTRL)
    driver.settle()
    assert sizes() == before


def test_the_dark_theme_darkens_the_plot(driver):
    def corner():
        driver.settle()
        return driver.canvas("learning-curves").grab().toImage().pixelColor(2, 2).lightness()

    assert corner() == 255
    driver.window.appearance.set_theme("dark")
    assert corner() < 40
    driver.window.appearance.set_theme("desktop")


class TestEachScene:
    @pytest.mark.parametrize("scene", SCENES)
    def test_every_control_has_a_name_fits_and_is_reached_by_tab(self, shared_driver, scene):
        driver = shared_driver
        driver.document.start(showing(with_short_runs(PAPERS), scene))
        driver.settle()
        more = driver.window.sidebar.more
        if more.isVisible() and not more.isChecked():
            driver.click(more)
        page = driver.window.centralWidget()
        shown = [widget for widget in page.findChildren(QWidget) if widget.isVisible()]
        reached = set()
        for _ in range(90):
            driver.window.focusNextChild()
            reached.add(QApplication.focusWidget())
        for widget in shown:
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                assert widget in reached or not widget.isEnabled()
                assert widget.accessibleName() or (
                    isinstance(widget, QAbstractButton) and widget.text()
                )
            if isinstance(widget, QLabel) and not widget.wordWrap():
                assert widget.width() >= widget.sizeHint().width(), widget.text()
        assert driver.window.size().toTuple() == (1280, 720)


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("Glossary", "Version space"),
        ("Shortcuts", "⌘S" if sys.platform == "darwin" else "Ctrl+S"),
        ("Credits", "Opper"),
    ],
)
def test_help(driver, page, words):
    driver.menu("Help", page)
    assert words in driver.window.findChild(QTextBrowser).toPlainText()
