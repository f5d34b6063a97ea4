"""The page for features of the dialog that opens a table, and the sidebar's lists."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.data.selection import selection_of
from app.data.table_settings import TableData
from app.model.settings import by_name
from tests.ui.driver import LEFT, NONE, cells, pick, table_dialog, tick


def passengers():
    lines = ["name,survived,deck,<b>sex,age,alive"]
    for i in range(60):
        survived = int(i % 5 < 2)
        age = "" if i % 10 == 0 else 20 + i * 7 % 41
        sex = ("<i>f", "m")[i % 2]
        lines.append(
            f"Mr {'ab'[i % 2]} {i}th,{survived},{i % 3},{sex},{age},{('no', 'yes')[survived]}"
        )
    return "\n".join(lines)


@pytest.fixture
def dialog(driver, tmp_path):
    driver.document.edit(by_name({"real.trials": 2}))
    (tmp_path / "passengers.csv").write_text(passengers())
    driver.open(tmp_path / "passengers.csv")
    return table_dialog()


def test_it_asks_for_the_label_and_tells_of_gaps_and_of_a_giveaway(driver, dialog):
    page, columns = dialog.page, dialog.page.columns
    assert page.label_box.currentIndex() == -1 and not dialog.ok_button.isEnabled()
    assert "“survived”" in dialog.summary.text.words
    pick(page.label_box, "survived")
    roles = cells(columns, columns.ROLE)
    assert roles == ["left out", "label", *["feature"] * 4]
    assert cells(columns, columns.VALUES)[0].startswith("(names or free text) Mr a")
    assert cells(columns, columns.KIND)[2:5] == ["numbers", "2 words", "numbers"]
    assert cells(columns, columns.GAPS)[3:5] == ["none", "6"]
    assert "6 gaps" in dialog.summary.text.words
    assert dialog.warning.isVisible() and "“alive”" in dialog.warning.text.words
    tick(columns, 5, columns.NAME)
    assert not dialog.warning.isVisible()
    tick(columns, 2, columns.CATEGORIES)
    assert cells(columns, columns.KIND)[2] == "3 categories"
    driver.click(dialog.ok_button)
    selection = selection_of(driver.lab)
    assert selection.table.features == ("deck", "<b>sex", "age")
    assert (selection.size, selection.categorical, selection.name(1)) == (60, (0, 1), "1")


def test_a_former_label_becomes_a_feature_and_space_ticks(dialog):
    page, columns = dialog.page, dialog.page.columns
    pick(page.label_box, "survived")
    pick(page.label_box, "deck")
    assert cells(columns, columns.ROLE)[1:3] == ["feature", "label"]
    assert page.sides == ((), ()) and not dialog.ok_button.isEnabled()
    columns.setCurrentCell(1, columns.NAME)
    QTest.keyClick(columns, Qt.Key.Key_Space)
    assert cells(columns, columns.ROLE)[1] == "left out"


def test_a_long_table_needs_consent_to_a_sample(driver, tmp_path):
    (tmp_path / "long.csv").write_text("soil,label\n" + "clay,a\nsand,b\n" * 10_001)
    dialog = driver.open_table(tmp_path / "long.csv")
    assert not dialog.ok_button.isEnabled()
    driver.click(dialog.page.sample_box)
    assert dialog.ok_button.isEnabled() and len(dialog.page.imported.table.members) == 20_000


def test_a_file_that_the_usual_encoding_cannot_read_still_reaches_the_choice(driver, tmp_path):
    (tmp_path / "old.csv").write_text("高さ,重さ、,色\n1,2,赤\n2,1,青\n3,4,赤", encoding="cp932")
    dialog = driver.open_table(tmp_path / "old.csv")
    assert not dialog.ok_button.isEnabled()
    pick(dialog.encoding_box, "Japanese (cp932)")
    assert cells(dialog.page.columns, 0)[0] == "高さ" and dialog.ok_button.isEnabled()


def test_the_sidebar_lists_words_and_gaps_and_marks_categories(driver):
    driver.document.edit(by_name({"real.table": "penguins", "real.trials": 2}))
    driver.show("real-students")
    features = driver.control("real.features")
    driver.click(features.choose)
    assert features.list.findItems("sex (2 words, 11 gaps)", Qt.MatchFlag.MatchExactly)
    QTest.keyClick(features.list.window(), Qt.Key.Key_Escape)
    driver.document.edit(by_name({"real.table": "iris"}))
    editor = driver.control("real.categories")
    driver.click(editor.choose)
    first = editor.list.item(0)
    for marked in [(first.text(),), ()]:
        place = editor.list.visualItemRect(first).center()
        QTest.mouseClick(editor.list.viewport(), LEFT, NONE, place)
        assert driver.lab[TableData.categories] == marked
    QTest.keyClick(editor.list.window(), Qt.Key.Key_Escape)
