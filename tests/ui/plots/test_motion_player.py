"""Motion in the window: it is painted, and never gets in the way."""

import pytest
from PySide6.QtCore import QObject
from PySide6.QtTest import QTest

from app.model.lab import DEFAULT
from app.topics.perceptron.small_perceptron import CIRCLE
from tests.ui.driver import LEFT, NONE, spin, until
from ui.appearance import Appearance
from ui.home.live_disc import LiveDisc
from ui.plots.motion_player import DURATION_MS

IN_A_WEDGE = 0.5, -0.6


def slowed(player):
    """So that the motion is still under way, however busy the computer is."""
    player.setDuration(1000 * DURATION_MS)
    return player


@pytest.fixture
def player(driver):
    driver.document.start(DEFAULT)
    driver.settle()
    driver.canvas("teacher").appearance.set_motion(True)
    return slowed(driver.window.plot_grid.panels["teacher"].motion)


def test_a_mistake_is_painted_in_steps_while_the_plot_is_already_the_new_one(driver, player):
    driver.click_at("teacher", *IN_A_WEDGE)
    assert player.is_playing and ("Corrections", "1") in driver.plot("teacher").values
    first = driver.canvas("teacher").grab().toImage()
    player.setCurrentTime(player.duration())
    assert not player.is_playing and driver.canvas("teacher").grab().toImage() != first


def test_the_next_click_is_taken_at_once_and_ends_the_motion(driver, player):
    driver.click_at("teacher", *IN_A_WEDGE)
    driver.click_at("teacher", -0.3, -0.6)
    assert driver.lab[CIRCLE.seen] == 6 and not player.is_playing


def test_a_change_during_a_drag_has_no_motion(driver, player):
    after = DEFAULT.edit(CIRCLE.add_example(DEFAULT, CIRCLE.training(DEFAULT).path[-1] * [1, -4]))
    driver.canvas("teacher").appearance.set_motion(False)
    driver.document.commit(after)
    plot = driver.plot("teacher")
    driver.canvas("teacher").appearance.set_motion(True)
    for dragging in (True, False):
        driver.document.start(DEFAULT)
        driver.settle()
        player.follow(after, plot, dragging=dragging)
        assert player.is_playing != dragging


def test_the_globe_is_cut_once_its_result_has_come(driver, player):
    driver.show("y-globe")
    globe = slowed(driver.window.plot_grid.panels["globe"].motion)
    driver.click_at("globe", 0.35, 0.15)
    driver.settle()
    spin(0.2)
    assert globe.is_playing


def test_the_view_menu_turns_motion_off_and_that_is_remembered(driver):
    driver.document.start(DEFAULT)
    driver.settle()
    player = slowed(driver.window.plot_grid.panels["teacher"].motion)
    owner = QObject()
    for on in (True, False):
        driver.menu("View", "Motion")
        driver.click_at("teacher", *IN_A_WEDGE)
        assert player.is_playing == on == Appearance(owner).motion
        driver.menu("Edit", "Undo")


def test_the_disc_on_home_moves_too(driver, player):
    driver.window.home.open()
    disc = driver.window.home.findChild(LiveDisc)
    until(disc.isVisible)
    slowed(disc.motion)
    QTest.mouseClick(disc.viewport(), LEFT, NONE, disc.pixel_at(*IN_A_WEDGE).toPoint())
    assert disc.motion.is_playing
