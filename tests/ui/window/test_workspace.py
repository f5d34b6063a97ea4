"""The list of scenes, the controls, the bottom bar and the drawer, worked as a user would."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from app.scenes.navigation import scene_of, scenes_on
from app.scenes.registry import scenes_in_each_mode
from tests.ui.driver import CTRL


def plots_on_show(driver):
    driver.settle()
    return [name for name, panel in driver.window.plot_grid.panels.items() if panel.isVisible()]


def test_there_are_six_menus_and_home_is_the_first_tab(driver):
    titles = [each.text().replace("&", "") for each in driver.window.menuBar().actions()]
    assert titles == ["File", "Edit", "Data", "View", "Teach", "Help"]
    driver.pick_tab("Home")
    assert driver.window.home.isVisible() and driver.window.tabs.currentIndex() == 0
    driver.pick_tab("Perceptron curves")
    assert driver.window.plot_grid.isVisible()


def test_the_list_shows_every_scene_of_the_tab_and_the_question_is_the_heading(driver):
    scenes = driver.window.sidebar.scenes
    assert scenes.count() == len(scenes_on(scene_of(driver.lab).tab))
    assert scenes.viewport().rect().contains(scenes.visualItemRect(scenes.item(scenes.count() - 1)))
    driver.pick_scene("Teacher and student")
    assert driver.window.heading.question.words == "How does a perceptron learn?"
    scenes.setFocus()
    driver.key(Qt.Key.Key_Down)
    assert scene_of(driver.lab).title == "Version space" and scenes.hasFocus()
    buttons = driver.window.centralWidget().findChildren(QAbstractButton)
    names = [each.text() or each.accessibleName() for each in buttons if each.isVisible()]
    assert names.count("Play") == 1


def test_the_longest_column_of_controls_fits_a_small_screen(driver):
    driver.show("points-and-lines")
    more = driver.window.sidebar.more
    assert more.visibleRegion().boundingRect() == more.rect()


def test_the_switch_changes_the_mode_and_keeps_the_keyboard(driver):
    driver.pick_scene("Version space")
    driver.window.sidebar.modes.buttons["three"].setFocus()
    driver.key(Qt.Key.Key_Space)
    assert "globe" in plots_on_show(driver)
    assert driver.window.sidebar.modes.buttons["three"].hasFocus()
    driver.pick_mode("Two")
    assert "globe" not in plots_on_show(driver)


def test_every_plot_with_a_tick_has_a_label_of_its_own():
    for scene in scenes_in_each_mode():
        if scene.layout.more:
            assert len({view.label for view in scene.views} - {""}) == len(scene.views), scene.name


def test_the_largest_text_squeezes_no_plot_and_clips_no_subtitle_or_button(driver):
    driver.pick_tab("Line learner")
    for view in ("line-curves", "line-histogram", "line-score"):
        driver.add_plot(view)
    for _ in range(5):
        driver.key(Qt.Key.Key_Plus, CTRL)
    driver.settle()
    window = driver.window
    assert len(plots_on_show(driver)) == 5 and window.appearance.em > 20
    for name in plots_on_show(driver):
        panel = window.plot_grid.panels[name]
        assert panel.canvas.height() >= 6 * window.appearance.em and panel.title.is_whole, name
    assert window.run_bar.run.height() >= window.run_bar.run.sizeHint().height()
    assert window.size().toTuple() == (1280, 720)


def test_the_table_is_a_drawer_where_there_are_points(driver):
    window = driver.window
    assert not window.run_bar.table.isVisible()
    driver.pick_tab("Line learner")
    driver.click(window.run_bar.table)
    assert window.table.isVisible() and window.table.model.rowCount() == len(driver.lab.points)
    driver.menu("Data", "Table of points")
    assert not window.table.isVisible() and not window.run_bar.table.isChecked()


def test_a_refused_value_is_explained_under_its_box_until_it_is_mended(driver):
    driver.type("noise", "7")
    error = driver.control("noise").error
    assert error.isVisible() and "from 0 to 0.5" in error.words
    assert not driver.window.message.isVisible()
    driver.type("noise", "0.1")
    assert not error.isVisible() and driver.lab.noise == 0.1


def test_the_view_menu_zooms_and_switches_motion(driver):
    canvas = driver.canvas("learning-curves")

    def span():
        return canvas.on_screen.x.high - canvas.on_screen.x.low

    whole = span()
    for item, share in (("Zoom in", 0.8), ("Zoom in", 0.64), ("Zoom out", 0.8), ("Reset zoom", 1)):
        driver.menu("View", item)
        assert span() == pytest.approx(share * whole)
    before = driver.window.appearance.motion
    driver.menu("View", "Motion")
    assert driver.window.appearance.motion != before
