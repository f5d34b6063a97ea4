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

    driver.show("noise-cost")
    driver.answer(edit, naming(tmp_path / "scene.svg"))
    driver.menu("File", "Export plot")
    svg = (tmp_path / "scene.svg").read_text(encoding="utf-8")
    assert ">From $1 to $2<" in svg and ">High-noise limit<" in svg
    assert "times as many" not in svg and "noise raises" not in svg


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


def retype(box, text):
    QTest.keyClick(box, Qt.Key.Key_A, CTRL)
    QTest.keyClicks(box, text)


def test_a_typed_size_is_the_size_of_the_file(driver, tmp_path):
    refusals = []

    def edit(dialog):
        QTest.keyClick(dialog.sizes.units, Qt.Key.Key_Down)
        refusals.append(dialog.sizes.width.text())
        retype(dialog.sizes.width, "500")
        QTest.mouseClick(dialog.save, LEFT)
        refusals.append(dialog.sizes.problem.isVisible() and dialog.sizes.problem.words)
        retype(dialog.sizes.width, "12,7")
        retype(dialog.sizes.height, "7.62")
        driver.answer(naming(tmp_path / "small.pdf"))
        QTest.mouseClick(dialog.save, LEFT)

    driver.show("noise")
    driver.answer(edit)
    driver.menu("File", "Export plot")
    assert refusals == [
        "25.4",
        "The width in centimetres accepts a number from 5 to 51, not '500'.",
    ]
    assert b"/MediaBox [ 0 0 360 216 ]" in (tmp_path / "small.pdf").read_bytes()


def test_bad_mathematics_is_refused_until_it_is_mended(driver, tmp_path):
    refusals = []

    def edit(dialog):
        retype(dialog.title, r"Error at $\alpah$")
        QTest.mouseClick(dialog.save, LEFT)
        refusals.append(dialog.problem.words)
        retype(dialog.title, r"Error at $\alpha$")
        driver.answer(naming(tmp_path / "plot.svg"))
        QTest.mouseClick(dialog.save, LEFT)

    driver.show("noise")
    driver.answer(edit)
    driver.menu("File", "Export plot")
    assert r"The command \alpah is unknown." in refusals[0]
    svg = (tmp_path / "plot.svg").read_text(encoding="utf-8")
    assert ">Error at <" in svg and ">α<" in svg
