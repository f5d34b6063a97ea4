from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app import lessons
from app.lessons import contents
from app.scenes.navigation import scene_of
from app.scenes.registry import SCENES
from tests.ui.driver import CTRL, LEFT, NONE, spin

KEY = Qt.Key


def card_of(driver, target):
    return next(card for card in driver.window.contents.cards if card.entry.target == target)


def is_open(driver):
    window = driver.window
    shown = window.contents.isVisible()
    assert window.plot_grid.isVisible() == window.run_bar.isVisible() == (not shown)
    assert window.contents.button.isChecked() == shown
    return shown


def test_every_scene_and_lesson_has_a_small_picture():
    """If not: python -m docs.redraw contents"""
    wanted = {entry.picture for entry in contents.entries()}
    assert len(wanted) == len(SCENES) + len(lessons.BUILT_IN)
    assert wanted == set(contents.PICTURES.glob("*.png"))
    assert all(path.stat().st_size < 15_000 for path in wanted)


@pytest.mark.parametrize("of_lessons", [True, False], ids=["lessons", "scenes"])
def test_each_asks_a_question(of_lessons):
    found = [e for e in contents.entries() if isinstance(e.target, Path) == of_lessons]
    assert [entry.question for entry in found if not entry.question.endswith("?")] == []


def test_a_lesson_needs_neither_question_nor_course(tmp_path):
    (path := tmp_path / "mine.toml").write_text('course = ["none"]\n[[step]]')
    assert lessons.cover_of(path) == ("mine", "", "mechanics")


def test_the_ways_in_and_out(driver):
    window, page, lab = driver.window, driver.window.contents, driver.lab
    assert not page.cards
    tab = window.tabs.currentIndex()
    toggles = [
        lambda: driver.key(KEY.Key_F3),
        lambda: driver.key(KEY.Key_J, CTRL),
        lambda: driver.click(page.button),
        lambda: driver.menu("View", "Contents"),
    ]
    exits = [
        lambda: driver.key(KEY.Key_Escape),
        lambda: driver.key(KEY(KEY.Key_1 + tab), CTRL),
        lambda: QTest.mouseClick(window.tabs, LEFT, NONE, window.tabs.tabRect(tab).center()),
    ]
    for enter, leave in zip(toggles * 2, toggles + exits, strict=False):
        enter()
        assert is_open(driver)
        leave()
        assert not is_open(driver) and driver.lab is lab
    driver.key(KEY.Key_F3)
    driver.menu("Data", "XOR")
    assert not is_open(driver)


def test_cards_open_lessons_and_scenes(driver):
    page, own = driver.window.contents, scene_of(driver.lab)
    driver.key(KEY.Key_F3)
    assert [card.entry.target for card in page.cards if card.on_show] == [own]
    card = card_of(driver, lessons.BUILT_IN[2])
    assert "Lesson 3" in card.accessibleName()
    driver.click(card)
    assert not is_open(driver) and driver.window.lesson_panel.isVisible()
    driver.key(KEY.Key_F3)
    assert [each for each in page.cards if each.on_show] == [card]
    driver.click(card_of(driver, SCENES["y-density"]))
    assert not is_open(driver) and not driver.document.in_lesson
    assert scene_of(driver.lab).name == "y-density" and not driver.document.history.can_undo
    assert driver.canvas("y-density").isVisible()


def test_the_keys_reach_every_card_while_presenting(driver):
    page = driver.window.contents
    driver.key(KEY.Key_F3)
    driver.key(KEY.Key_F5)
    for _ in page.cards:
        driver.key(KEY.Key_Left)
    for number, card in enumerate(page.cards):
        assert card.hasFocus() and card.visibleRegion().boundingRect() == card.rect()
        driver.key(KEY.Key_Tab if number % 2 and card is not page.cards[-1] else KEY.Key_Right)
    driver.key(KEY.Key_Up)
    assert QApplication.focusWidget().y() < page.cards[-1].y()
    driver.key(KEY.Key_Down)
    assert QApplication.focusWidget().y() == page.cards[-1].y()
    driver.key(KEY.Key_Escape)
    assert not is_open(driver) and driver.window.appearance.presenting
    driver.key(KEY.Key_F3)
    card_of(driver, SCENES["y-density"]).setFocus()
    driver.key(KEY.Key_Return)
    assert not is_open(driver) and scene_of(driver.lab).name == "y-density"


def test_neither_play_nor_a_half_typed_number_closes_the_page(driver):
    driver.show("learning-curves")
    box = driver.control("noise").box
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "0.2")
    driver.key(KEY.Key_F3)
    assert is_open(driver) and driver.lab.noise == 0.2
    driver.show("steps")
    driver.key(KEY.Key_R, CTRL)
    assert driver.window.player.playing
    driver.key(KEY.Key_F3)
    assert is_open(driver) and not driver.window.player.playing


def test_cards_reflow_and_need_no_picture(driver, monkeypatch, tmp_path):
    monkeypatch.setattr(contents, "PICTURES", tmp_path)
    page, rows = driver.window.contents, []
    driver.key(KEY.Key_F3)
    for width in (1280, 760):
        driver.window.resize(width, 600)
        spin(0.02)
        assert all(card.geometry().right() < page.viewport().width() for card in page.cards)
        rows.append(len({card.y() for card in page.cards}))
    assert rows[0] < rows[1] and all(card.picture.isNull() for card in page.cards)
    assert not page.grab().isNull()


def test_a_newcomer_sees_the_first_lesson_first(driver):
    driver.show("teacher")
    driver.key(KEY.Key_F3)
    assert card_of(driver, lessons.BUILT_IN[0]).hasFocus()
    assert driver.window.contents.verticalScrollBar().value() == 0
