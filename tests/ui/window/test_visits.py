"""A figure or a lesson is visited. Nothing done there reaches the user's own lab, or is lost."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from app import lessons
from app.files import labfile
from app.scenes.figures import figures
from tests.ui.driver import CTRL, LEFT, LESSONS, NONE, naming, pressing, spin, until
from ui.window.startup_offers import make_offers

KEY, BUTTON, DATA = Qt.Key, QMessageBox.StandardButton, "line-points"


@pytest.fixture
def sixteen(tmp_path):
    rows = [f"{hours},{hours * 7 % 5},{'pass' if hours > 8 else 'fail'}" for hours in range(1, 17)]
    (tmp_path / "class.csv").write_text("\n".join(["hours,sleep,result", *rows]))
    return tmp_path / "class.csv"


def test_a_figure_leaves_the_users_points_and_file_alone(driver, sixteen, tmp_path):
    driver.open(sixteen)
    own, path = driver.lab, driver.saved_as(tmp_path / "own.plab")
    driver.figure("line-2")
    assert driver.lab == figures()["line-2"].lab
    assert driver.window.windowTitle().startswith("Line paper, figure 2")
    driver.answer(naming(tmp_path / "figure"))
    driver.key(KEY.Key_S, CTRL)
    assert labfile.load(path) == own
    assert labfile.load(tmp_path / "figure.plab") == figures()["line-2"].lab
    driver.figure("perceptron-1")
    driver.click(driver.window.figure_bar.exit)
    assert driver.lab == own and not driver.document.unsaved
    assert driver.window.windowTitle().startswith("own.plab")
    assert not driver.window.figure_bar.isVisible()


def test_a_figure_chosen_in_a_lesson_leads_back_to_the_users_lab(driver, sixteen):
    driver.open(sixteen)
    own = driver.lab
    driver.open(lessons.BUILT_IN[0])
    driver.figure("line-2")
    assert not driver.window.lesson_panel.isVisible() and not driver.window.editor_panel.isVisible()
    driver.click(driver.window.figure_bar.exit)
    assert driver.lab == own


def test_a_figure_chosen_in_the_editor_after_undo_leaves_the_users_lab_alone(driver, sixteen):
    driver.open(sixteen)
    own = driver.lab
    driver.menu("Teach", "Add this view")
    driver.canvas(DATA).setFocus()
    driver.key(KEY.Key_Z, CTRL)
    assert driver.window.editor_panel.isVisible() and not driver.document.visiting
    driver.figure("line-2")
    assert driver.lab == figures()["line-2"].lab and driver.document.own_lab == own


def test_a_table_imported_into_a_figure_is_asked_about(driver, sixteen):
    driver.figure("line-2")
    driver.open(sixteen)
    driver.click(driver.window.figure_bar.exit)
    driver.answer(pressing(BUTTON.Cancel))
    assert not driver.window.close()
    driver.key(KEY.Key_Z, CTRL)
    assert len(driver.lab.points) == 16 and driver.window.figure_bar.isVisible()


def test_data_added_to_two_figures_are_both_kept_and_both_saved(driver, sixteen, tmp_path):
    driver.figure("line-4")
    driver.open(sixteen)
    driver.figure("line-6")
    driver.open(sixteen)
    driver.click_at(DATA, 0.5, 0.99)
    driver.click(driver.window.figure_bar.exit)
    copies = tmp_path / "home" / "recovery"
    until(lambda: len(list(copies.glob("*.plab"))) == 2, patience=10)
    assert sorted(len(labfile.load(path).points) for path in copies.glob("*.plab")) == [16, 17]
    driver.answer(pressing(BUTTON.Save), naming(tmp_path / "first"), naming(tmp_path / "second"))
    driver.key(KEY.Key_N, CTRL)
    assert len(labfile.load(tmp_path / "first.plab").points) == 16
    assert len(labfile.load(tmp_path / "second.plab").points) == 17


def test_points_added_in_a_lesson_are_offered_back_after_a_crash(driver, tmp_path):
    driver.open(LESSONS / "1-elimination.toml")
    driver.click_at(DATA, 0.03, 0.7)
    points, folder = driver.lab.points, tmp_path / "home" / "recovery"
    until(lambda: list(folder.glob("*.plab")), patience=10)
    (folder / "dead.plab").write_bytes(next(folder.glob("*.plab")).read_bytes())
    driver.answer(pressing(BUTTON.Discard))
    driver.key(KEY.Key_N, CTRL)
    make_offers(driver.window)
    driver.click(driver.window.offer.accept)
    assert driver.lab.points == points and driver.document.unsaved


def test_play_stops_when_its_lesson_is_left(driver):
    driver.show("teacher")
    own = driver.lab
    driver.open(lessons.BUILT_IN[0])
    driver.window.player.toggle()
    assert driver.window.player.playing
    driver.click(driver.window.lesson_panel.bar.exit)
    assert not driver.window.player.playing and driver.lab == own


def test_a_drag_ends_when_its_lesson_is_left(driver):
    driver.show("points-and-lines")
    own = driver.lab
    driver.open(LESSONS / "1-elimination.toml")
    point = driver.lab.points.items[0]
    driver.press(DATA, point.x, point.y)
    driver.key(KEY.Key_L, CTRL)
    driver.hover(DATA, 0.5, 0.9)
    driver.release(DATA, 0.5, 0.9)
    assert driver.lab == own


def test_a_slider_lets_go_at_undo(driver):
    slider = driver.control("noise").slider
    QTest.mousePress(slider, LEFT, NONE, slider.rect().center())
    driver.drawn()
    assert driver.lab.noise > 0
    driver.key(KEY.Key_Z, CTRL)
    assert driver.lab.noise == 0
    QTest.mouseMove(slider, slider.rect().topRight())
    QTest.mouseRelease(slider, LEFT)
    assert driver.lab.noise == 0


def test_a_tables_points_have_no_count_and_are_not_replaced_without_a_word(driver, sixteen):
    driver.open(sixteen)
    imported, controls = driver.lab.points, driver.window.sidebar.controls
    driver.control("data.layout")
    assert controls["data.count"].isHidden() and controls["data.true_line"].isHidden()
    driver.choose(controls["data.layout"].combo, "Uniform")
    assert "replaced" in driver.window.message.text.words and not controls["data.count"].isHidden()
    driver.click(driver.window.message.accept)
    assert driver.lab.points == imported


@pytest.mark.parametrize("scene", ["points-and-lines", "real-students"])
def test_an_import_starts_without_the_noise_of_another_scene(driver, sixteen, scene):
    driver.type("noise", "0.3")
    driver.show(scene)
    driver.open(sixteen)
    if dialog := QApplication.activeModalWidget():
        driver.choose(dialog.page.label_box, "result")
        QTest.mouseClick(dialog.ok_button, LEFT)
    assert driver.lab.users_data() and driver.lab.noise == 0


def dropped(driver, path, actions):
    """Drag a file in with Shift held, which proposes a move. Returns the two events."""
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    place, shift = QPointF(300, 300), Qt.KeyboardModifier.ShiftModifier
    events = (
        QDragEnterEvent(place, actions, content, LEFT, shift),
        QDropEvent(place, actions, content, LEFT, shift),
    )
    for event in events:
        QApplication.sendEvent(driver.window, event)
    spin(0.02)
    return events


def test_a_dropped_file_is_only_ever_copied(driver, sixteen):
    move, copy = Qt.DropAction.MoveAction, Qt.DropAction.CopyAction
    assert not any(event.isAccepted() for event in dropped(driver, sixteen, move))
    assert len(driver.lab.points) == 40
    for event in dropped(driver, sixteen, move | copy):
        assert event.proposedAction() == move
        assert event.isAccepted() and event.dropAction() == copy
    assert len(driver.lab.points) == 16
