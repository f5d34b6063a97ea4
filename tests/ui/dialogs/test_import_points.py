import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog

from app.data.tables import parse_sheet, read_sheet
from tests.paths import ROOT
from ui.dialogs.import_points import ImportDialog

IRIS = ROOT / "resources" / "data" / "iris.csv"


@pytest.fixture
def open_dialog(qtbot, driver):
    def open_dialog(sheet):
        dialog = ImportDialog(sheet, "table.csv", driver.window.appearance, seed=1)
        qtbot.addWidget(dialog)
        with qtbot.waitActive(dialog):
            dialog.open()
        return dialog

    return open_dialog


def previewed(dialog):
    return [len(mark.x) for mark in dialog.preview.drawn.legend]


def pick(qtbot, box, text):
    qtbot.mouseClick(box, Qt.LeftButton)
    view = box.view()
    place = view.visualRect(box.model().index(box.findText(text), 0)).center()
    qtbot.mouseMove(view.viewport(), place)
    qtbot.mouseClick(view.viewport(), Qt.LeftButton, pos=place)
    assert box.currentText() == text


def test_it_opens_on_a_valid_guess_and_fits_a_small_screen(open_dialog):
    dialog = open_dialog(read_sheet(IRIS))
    assert dialog.label_box.currentText() == "species"
    assert dialog.message.text() == dialog.sample.summary()
    assert previewed(dialog) == [50, 50]
    assert dialog.table.item(0, 0).text() == "5.1"
    assert dialog.width() <= 1280 and dialog.height() <= 720
    assert all(box.accessibleName() for box in dialog.findChildren(QComboBox))


def test_choosing_with_the_mouse(qtbot, open_dialog):
    dialog = open_dialog(read_sheet(IRIS))
    pick(qtbot, dialog.x_box, "petal_length")
    pick(qtbot, dialog.y_box, "petal_width")
    pick(qtbot, dialog.positive_box, "virginica")
    pick(qtbot, dialog.negative_box, "versicolor")
    with qtbot.waitSignal(dialog.accepted):
        qtbot.mouseClick(dialog.ok_button, Qt.LeftButton)
    sample = dialog.sample
    assert (sample.positive, sample.negative) == ("virginica", "versicolor")
    assert (sample.x[0], sample.y[0], sample.labels[0]) == (4.7, 1.4, -1)


def test_choosing_with_the_keyboard(qtbot, open_dialog):
    dialog = open_dialog(read_sheet(IRIS))
    tab, down = Qt.Key_Tab, Qt.Key_Down
    for key in [down, down, tab, down, down, tab, tab, down, tab, down, *[tab] * 5]:
        qtbot.keyClick(dialog.focusWidget(), key)
    assert dialog.focusWidget() is dialog.ok_button
    qtbot.keyClick(dialog.ok_button, Qt.Key_Return)
    assert dialog.result() == QDialog.Accepted
    sample = dialog.sample
    assert (sample.x_name, sample.y_name) == ("petal_length", "petal_width")
    assert (sample.positive, sample.negative) == ("virginica", "versicolor")


def test_an_invalid_choice_is_explained_and_cannot_be_accepted(qtbot, open_dialog):
    dialog = open_dialog(read_sheet(IRIS))
    qtbot.keyClick(dialog.x_box, Qt.Key_Down)
    assert "three different columns" in dialog.message.text()
    assert dialog.sample is None and not dialog.ok_button.isEnabled()
    assert previewed(dialog) == []
    qtbot.keyClick(dialog.x_box, Qt.Key_Return)
    assert dialog.isVisible()
    qtbot.keyClick(dialog.x_box, Qt.Key_Down)
    assert dialog.ok_button.isEnabled()


def test_the_classes_follow_the_label_column(qtbot, open_dialog):
    dialog = open_dialog(parse_sheet("x,y,label,site\n1,2,0,north\n3,1,1,north"))
    assert (dialog.sample.positive, dialog.sample.negative) == ("1", "0")
    pick(qtbot, dialog.label_box, "site")
    assert dialog.sample.positive == "north"
    assert list(dialog.sample.labels) == [1, 1]


def test_names_are_plain_text(open_dialog):
    dialog = open_dialog(parse_sheet("<b>a</b>,R&D,c\n1,2,<i>p\n3,1,q"))
    assert dialog.preview.getAxis("bottom").label.toPlainText().strip() == "<b>a</b>"
    assert dialog.message.textFormat() == Qt.PlainText
    assert "<i>p" in dialog.message.text()


def test_a_log_scale_is_chosen_for_each_axis(driver, open_dialog):
    dialog = open_dialog(parse_sheet("x,y,label\n1,0,a\n1000,2,b"))
    driver.click(dialog.log_x)
    assert dialog.preview.drawn.x.log_units and dialog.logs == (True, False)
    driver.click(dialog.log_y)
    assert "only numbers above 0" in dialog.message.text() and not dialog.ok_button.isEnabled()


def test_the_dialog_offers_a_sample_of_a_long_table(driver, open_dialog):
    dialog = open_dialog(parse_sheet("1,2,a\n2,1,b\n" * 3000))
    assert not dialog.ok_button.isEnabled()
    driver.click(dialog.sample_box)
    assert sum(previewed(dialog)) == 5000 and dialog.ok_button.isEnabled()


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
