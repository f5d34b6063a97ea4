"""Plots that hold still, tooltips, and the Run button in a plot."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from app.model.lab import Shared
from app.model.points import Point
from app.model.settings import by_name
from app.plotting.marks import Curve, floats
from app.topics.perceptron.overlap_histograms import OVERLAPS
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


def assert_nothing_is_clipped(driver):
    plot_grid = driver.window.plot_grid
    for text in (plot_grid.footer.caption, plot_grid.footer.readout, plot_grid.footer.notice.text):
        if text.isVisible():
            assert text.height() >= text.heightForWidth(text.width())
            assert plot_grid.footer.rect().contains(
                QRect(text.mapTo(plot_grid.footer, QPoint()), text.size())
            )
    for panel in filter(lambda panel: panel.isVisible(), plot_grid.panels.values()):
        assert not panel.geometry().intersects(plot_grid.footer.geometry())
        assert all(
            panel.legend.rect().contains(e.geometry()) for e in panel.legend.entries.values()
        )


def test_a_notice_that_a_click_brings_moves_no_plot(driver):
    driver.show("points-and-lines")
    lone = replace(driver.lab.points, items=(Point(0.9, 0.4, -1),), generated=False)
    driver.document.commit(
        driver.lab.put(Shared.points.to(lone)).edit(by_name({"prior.slope": (0.8, 1)}))
    )
    before, notice = places(driver), driver.window.plot_grid.footer.notice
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
    assert plot_grid.footer.caption.font().pixelSize() == driver.window.appearance.em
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
    assert "One candidate" in tip_at(plot_grid.footer.caption)
    assert "two trained students" in tip_at(plot_grid.footer.readout)
    label = canvas.plotItem.getAxis("bottom").label.sceneBoundingRect().center().toPoint()
    assert "α = m/N" in tip_at(canvas.viewport(), label)
    bayes = next(name.box for name in canvas.names if name.curve == "bayes")
    inside = canvas.box.area.bottomLeft().toPoint() + QPoint(int(bayes[0]) + 5, -int(bayes[1]) - 5)
    assert "whole posterior" in tip_at(canvas.viewport(), inside)
    assert "q = 0.7283" in canvas.accessibleDescription()


@pytest.mark.parametrize(
    ("scene", "view"), [("points-and-lines", "line-curves"), ("line-prior", "prior-effect")]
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


def test_a_scene_that_waits_for_its_run_offers_it_in_the_plot(driver):
    plot_grid = driver.window.plot_grid
    assert not plot_grid.active.run_button.isVisible()
    driver.show("overlaps")
    button = plot_grid.active.run_button
    driver.document.edit(by_name({"weights": "cube", "overlaps.trials": 2}))
    driver.type("simulation.dimension", "100")
    driver.settle()
    assert plot_grid.footer.notice.isVisible() and not button.isVisible()
    driver.type("simulation.dimension", "8")
    before = places(driver)
    centre = button.mapTo(driver.window, button.rect().center())
    QTest.mouseMove(driver.window.windowHandle(), centre)
    QTest.mouseClick(driver.window.windowHandle(), LEFT, NONE, centre)
    assert places(driver) == before
    assert (
        driver.window.plot_cache.trials_done(OVERLAPS, driver.lab) == 2 and not button.isVisible()
    )
