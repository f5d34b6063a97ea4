"""The preview of Export plot."""

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.ui.driver import CTRL, LEFT, naming


def test_a_whole_scene_with_typed_words(driver, tmp_path):
    def edit(dialog):
        QTest.keyClick(dialog.what, Qt.Key.Key_Down)
        QTest.keyClick(dialog.title, Qt.Key.Key_A, CTRL)
        QTest.keyClicks(dialog.title, "From $1 to $2")
        QTest.keyClick(dialog.caption, Qt.Key.Key_Space)
        QTest.keyClick(dialog.title, Qt.Key.Key_Return)

    driver.show("students")
    driver.answer(edit, naming(tmp_path / "scene.svg"))
    driver.menu("File", "Export plot")
    svg = (tmp_path / "scene.svg").read_text(encoding="utf-8")
    assert ">From $1 to $2<" in svg and ">Errors in this run<" in svg
    assert "corrections" not in svg and "A mistake turns" not in svg


def test_copy_gives_a_slide(driver):
    driver.answer(lambda dialog: QTest.mouseClick(dialog.copy, LEFT))
    driver.menu("File", "Export plot")
    assert QApplication.clipboard().image().size().toTuple() == (1920, 1080)


def test_a_gif_is_cancelled_and_then_saved(driver, tmp_path, monkeypatch):
    path, left = tmp_path / "teacher.gif", []

    def cancel_and_try_again(dialog):
        cancel = lambda progress: QTest.mouseClick(progress.findChild(QPushButton), LEFT)  # noqa: E731
        driver.answer(naming(path), cancel)
        QTest.mouseClick(dialog.animate, LEFT)
        left.extend(tmp_path.glob("*.gif"))
        monkeypatch.setattr("app.scenes.scene_export.MAX_FRAMES", 3)
        driver.answer(naming(path))
        QTest.mouseClick(dialog.animate, LEFT)

    driver.show("teacher")
    driver.answer(cancel_and_try_again)
    driver.menu("File", "Export plot")
    with Image.open(path) as image:
        assert not left and image.n_frames == 3 and image.size == (960, 540)
