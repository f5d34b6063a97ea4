"""The page for points of the dialog that opens a table."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from tests.paths import ROOT
from tests.ui.driver import cells, pick, table_dialog

IRIS = ROOT / "resources" / "data" / "iris.csv"


@pytest.fixture
def open_text(driver, tmp_path):
    def open_text(text):
        (tmp_path / "table.csv").write_text(text)
        return driver.open_table(tmp_path / "table.csv")

    return open_text


def previewed(page):
    return [len(mark.x) for mark in page.preview.drawn.legend]


def open_iris(driver):
    dialog = driver.open_table(IRIS)
    pick(dialog.page.positive_box, "virginica")
    pick(dialog.page.negative_box, "versicolor")
    return dialog


def test_it_asks_which_of_three_classes_and_fits_a_small_screen(driver):
    dialog = driver.open_table(IRIS)
    page = dialog.page
    assert page.label_box.currentText() == "species"
    assert page.positive_box.currentIndex() == page.negative_box.currentIndex() == -1
    assert "more than two classes" in dialog.summary.text.words
    assert not dialog.ok_button.isEnabled() and not dialog.encoding_box.isVisible()
    assert cells(page.columns, page.columns.ROLE) == ["x", "y", "not used", "not used", "label"]
    assert cells(page.columns, page.columns.VALUES)[0].startswith("5.1")
    assert dialog.width() <= 1280 and dialog.height() <= 720
    assert all(box.accessibleName() for box in dialog.findChildren(QComboBox))


def test_choosing_with_the_mouse(driver):
    dialog = open_iris(driver)
    page = dialog.page
    pick(page.x_box, "petal_length")
    pick(page.y_box, "petal_width")
    assert previewed(page) == [50, 50] and page.message == page.sample.summary()
    assert (page.sample.x[0], page.sample.y[0], page.sample.labels[0]) == (4.7, 1.4, -1)
    pick(page.positive_box, "versicolor")
    driver.click(dialog.ok_button)
    assert (driver.lab.points.positive, driver.lab.points.negative) == ("versicolor", "virginica")


def test_choosing_with_the_keyboard(qtbot, driver):
    driver.open(IRIS)
    dialog = table_dialog()
    tab, down = Qt.Key_Tab, Qt.Key_Down
    for key in [down, down, tab, down, down, tab, tab, down, down, down, tab, down, down]:
        qtbot.keyClick(dialog.focusWidget(), key)
    qtbot.keyClick(dialog.focusWidget(), Qt.Key_Return)
    points = driver.lab.points
    assert (points.x_scale.name, points.y_scale.name) == ("petal_length", "petal_width")
    assert (points.positive, points.negative) == ("virginica", "versicolor")


def test_an_invalid_choice_is_explained_and_cannot_be_accepted(qtbot, driver):
    dialog = open_iris(driver)
    page = dialog.page
    qtbot.keyClick(page.x_box, Qt.Key_Down)
    assert "three different columns" in dialog.summary.text.words
    assert page.sample is None and not dialog.ok_button.isEnabled()
    assert previewed(page) == []
    qtbot.keyClick(page.x_box, Qt.Key_Return)
    assert dialog.isVisible()
    qtbot.keyClick(page.x_box, Qt.Key_Down)
    assert dialog.ok_button.isEnabled()


def test_the_classes_follow_the_label_column(open_text):
    page = open_text("x,y,label,site\n1,2,0,north\n3,1,1,north").page
    assert (page.sample.positive, page.sample.negative) == ("1", "0")
    pick(page.label_box, "site")
    assert page.sample.positive == "north"
    assert list(page.sample.labels) == [1, 1]


def test_names_are_plain_text(open_text):
    dialog = open_text("<b>a</b>,R&D,c\n1,2,<i>p\n3,1,q")
    assert dialog.page.preview.getAxis("bottom").label.toPlainText().strip() == "<b>a</b>"
    assert dialog.summary.text.textFormat() == Qt.PlainText
    assert "<i>p" in dialog.summary.text.words


def test_a_log_scale_is_chosen_for_each_axis(driver, open_text):
    dialog = open_text("x,y,label\n1,0,a\n1000,2,b")
    page = dialog.page
    driver.click(page.log_x)
    assert page.preview.drawn.x.log_units and page.logs == (True, False)
    driver.click(page.log_y)
    assert "only numbers above 0" in page.message and not dialog.ok_button.isEnabled()


def test_the_dialog_offers_a_sample_of_a_long_table(driver, open_text):
    dialog = open_text("1,2,a\n2,1,b\n" * 3000)
    assert not dialog.ok_button.isEnabled()
    driver.click(dialog.page.sample_box)
    assert sum(previewed(dialog.page)) == 5000 and dialog.ok_button.isEnabled()


def test_the_message_offers_a_sample_of_a_long_table(driver, tmp_path):
    (tmp_path / "long.csv").write_text("1,2,a\n2,1,b\n" * 3000)
    driver.open(tmp_path / "long.csv")
    driver.click(driver.window.message.accept)
    assert len(driver.lab.points) == 5000


def test_the_message_offers_a_log_scale(driver, data):
    driver.open(data / "awkward" / "skewed.csv")
    driver.click(driver.window.message.accept)
    driver.settle()
    assert driver.lab.points.x_scale.log and not driver.window.message.accept.isVisible()
    driver.hover("line-points", *driver.lab.points.items[3][:2])
    assert driver.canvas("line-points").readout.text() == "body_kg = 60\nbrain_g = 1300"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("stacked", "5 points of class “pass”\n1 point of class “fail”"),
        ("long-ticks", "2459000.42"),
    ],
)
def test_the_hover_tells_points_apart(driver, data, name, words):
    driver.open(data / "awkward" / f"{name}.csv")
    driver.hover("line-points", *driver.lab.points.items[-1][:2])
    assert words in driver.canvas("line-points").readout.text()
