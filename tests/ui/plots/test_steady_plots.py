"""Plots that hold still, tooltips, and notices."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from app.model.lab import Shared
from app.model.points import Point
from app.model.settings import by_name
from app.plotting.marks import Curve, floats
from tests.ui.driver import LEFT, NONE, spin

CURVES, DATA = "learning-curves", "line-points"


def places(driver):
    driver.settle()
    canvases = [
        panel.canvas for panel in driver.window.plot_grid.panels.values() if panel.isVisible()
    ]
    return [(each.mapTo(driver.window, QPoint()), each.box.area) for each in canvases]


def leave_the_plots(driver):
    QTest.mouseMove(driver.window.windowHandle(), QPoint(20, 400))
    driver.settle()


def covers(banner, widget):
    boxes = [QRect(each.mapToGlobal(QPoint()), each.size()) for each in (banner, widget)]
    return banner.isVisible() and widget.isVisible() and boxes[0].intersects(boxes[1])


def assert_nothing_is_clipped(driver):
    plot_grid = driver.window.plot_grid
    heading = driver.window.heading
    if heading.notice.isVisible():
        assert heading.notice.height() >= heading.notice.height_at(heading.notice.width())
    for panel in filter(lambda panel: panel.isVisible(), plot_grid.panels.values()):
        assert not covers(heading.notice, panel.title)
        assert all(
            panel.legend.rect().contains(e.geometry()) for e in panel.legend.entries.values()
        )


def test_a_notice_that_a_click_brings_moves_no_plot(driver):
    driver.show("points-and-lines")
    lone = replace(driver.lab.points, items=(Point(0.9, 0.4, -1),), generated=False)
    driver.document.commit(
        driver.lab.put(Shared.points.to(lone)).edit(by_name({"prior.slope": (0.8, 1)}))
    )
    before, notice = places(driver), driver.window.heading.notice
    assert not notice.isVisible()
    driver.hover(DATA, 0.95, 0.1)
    driver.click_at(DATA, 0.95, 0.1)
    assert places(driver) == before and notice.isVisible()
    assert_nothing_is_clipped(driver)
    leave_the_plots(driver)
    assert places(driver) == before


def test_more_words_and_legend_entries_wait_for_the_pointer_to_leave(driver, monkeypatch):
    plot_cache, before = driver.window.plot_cache, places(driver)
    plain = plot_cache.plot
    extra = [
        Curve(f"c{n}", "ink", floats(), floats(), label=f"Another curve, number {n}")
        for n in range(4)
    ]

    def wordy(view):
        plot = plain(view)
        return replace(plot, caption=plot.caption * 4, marks=(*plot.marks, *extra))

    driver.hover(CURVES, 3, 0.4)
    monkeypatch.setattr(plot_cache, "plot", wordy)
    driver.click_at(CURVES, 3, 0.4)
    assert places(driver) == before
    assert_nothing_is_clipped(driver)
    leave_the_plots(driver)
    assert places(driver)[0][1].height() < before[0][1].height()
    assert_nothing_is_clipped(driver)
    plot_grid = driver.window.plot_grid
    sentences = driver.window.heading.sentences
    assert sentences.height() >= sentences.height_at(sentences.width())
    assert all(e.size() == e.sizeHint() for e in plot_grid.active.legend.entries.values())


def tip_at(widget, point=None):
    point = point or widget.rect().center()
    event = QHelpEvent(QHelpEvent.Type.ToolTip, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)
    text = QToolTip.text()
    QToolTip.hideText()
    spin()
    return text


def test_hovering_on_a_term_says_what_it_means(driver):
    plot_grid = driver.window.plot_grid
    panel, canvas = plot_grid.active, plot_grid.active.canvas
    assert "one student" in tip_at(panel.legend.entries["gibbs"])
    assert "the same overlap" in tip_at(panel.title)
    values = driver.window.run_bar.values
    assert "one student" in tip_at(values, QPoint(5, 5))
    label = canvas.plotItem.getAxis("bottom").label.sceneBoundingRect().center().toPoint()
    assert "α = m/N" in tip_at(canvas.viewport(), label)
    bayes = next(name.box for name in canvas.names if name.curve == "bayes")
    inside = canvas.box.area.bottomLeft().toPoint() + QPoint(int(bayes[0]) + 5, -int(bayes[1]) - 5)
    assert "whole posterior" in tip_at(canvas.viewport(), inside)


@pytest.mark.parametrize(
    ("scene", "view"), [("how-many-examples", "line-trained"), ("line-prior", "prior-effect")]
)
def test_m_has_the_lines_meaning_in_a_plot_about_lines(driver, scene, view):
    driver.show(scene)
    canvas = driver.canvas(view)
    label = canvas.plotItem.getAxis("bottom").label.sceneBoundingRect().center().toPoint()
    assert "drawn twice" in tip_at(canvas.viewport(), label)


def test_a_users_words_are_never_read_as_markup(driver):
    entry = driver.window.plot_grid.active.legend.entries["gibbs"]
    entry.mark = replace(entry.mark, label="<b>bold</b>")
    assert "&lt;b&gt;bold" in tip_at(entry)


def test_a_click_on_a_term_under_the_heading_defines_that_term_alone(driver):
    sentences = driver.window.heading.sentences
    sentences.set_words("Teacher and Gibbs", {}, about_lines=False)
    gibbs = QPoint(sentences.fontMetrics().horizontalAdvance("Teacher and Gi"), 8)
    QTest.mouseClick(sentences, LEFT, NONE, gibbs)
    assert QToolTip.text().startswith("<p><b>Gibbs")
    assert tip_at(sentences, QPoint(5, 8)).lower().startswith("<p><b>teacher")
    assert sentences.term_at(QPoint(500, 8)) is None


@pytest.mark.parametrize("pointed_at", [False, True])
def test_a_long_notice_and_a_long_message_cover_no_title_or_control(
    driver, monkeypatch, pointed_at
):
    window = driver.window
    plain = window.plot_cache.plot
    driver.hover(CURVES, 3, 0.4)
    if not pointed_at:
        leave_the_plots(driver)
    before = places(driver)
    wordy = "Many words. " * 60
    monkeypatch.setattr(window.plot_cache, "plot", lambda view: replace(plain(view), notice=wordy))
    window.redraw_now()
    assert (places(driver) == before) == pointed_at
    assert_nothing_is_clipped(driver)
    leave_the_plots(driver)
    before = places(driver)
    for text in ("Saved.", wordy):
        driver.document.inform(text)
        assert (places(driver) == before) == (text != wordy)
        parts = window.heading.question, window.sidebar, window.run_bar.run, window.run_bar.hold
        for part in (*parts, window.plot_grid.active):
            assert not covers(window.message, part) and not covers(window.heading.notice, part)


def test_a_longer_caption_is_whole_after_home_though_the_pointer_is_over_the_plots(driver):
    driver.window.resize(850, 720)
    driver.show(CURVES)
    sentences = driver.window.heading.sentences
    before = sentences.height()
    driver.hover(CURVES, 3, 0.3)
    driver.key(Qt.Key.Key_F3)
    driver.window.home.figure_chosen.emit("perceptron-2")
    driver.hover(CURVES, 3, 0.3)
    driver.settle()
    assert before < sentences.height_at(sentences.width()) <= sentences.height()
