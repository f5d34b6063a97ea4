"""Importing a table of features, sending two of them on, and recovering the table."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from app import RESOURCES
from app.data.built_in_tables import built_in
from app.data.selection import selection_of
from app.data.table_settings import TableData, with_own_table
from app.model.settings import by_name
from tests.ui.driver import naming, spin, table_dialog, tick

IRIS = RESOURCES / "data" / "iris.csv"


def test_from_the_points_dialog_to_the_tab_and_on_to_the_line_learner(driver):
    driver.document.edit(by_name({"real.trials": 2}))
    before = driver.lab
    driver.open(IRIS)
    dialog = table_dialog()
    driver.click(dialog.use_buttons["features"])
    columns, classes = dialog.page.columns, dialog.page.classes
    assert dialog.page.sides == ((), ())
    tick(columns, 0, columns.NAME)
    for place in range(3):
        tick(classes, place, classes.POSITIVE)
    assert not dialog.ok_button.isEnabled()
    tick(classes, 2, classes.NEGATIVE)
    driver.click(dialog.ok_button)
    assert driver.lab[TableData.own].features == ("sepal_width", "petal_length", "petal_width")
    assert driver.lab[TableData.positive] == ("setosa", "versicolor")
    assert driver.lab.get("view.scene") == "real-students"

    driver.menu("Data", "Send two")
    driver.click(QApplication.activeModalWidget().ok_button)
    points = driver.lab.points
    assert (len(points), points.y_scale.name, points.negative) == (150, "petal_length", "virginica")
    assert points.x_scale.to_units(points.x[0]) == pytest.approx(3.5)
    driver.menu("Edit", "Undo")
    driver.menu("Edit", "Undo")
    assert driver.lab == before


def test_choosing_your_own_table_asks_for_one(driver):
    driver.document.edit(by_name({"real.table": "iris", "real.trials": 2, "real.m": [2]}))
    driver.show("real-data")
    driver.answer(naming(IRIS))
    QTest.keyClick(driver.control("real.table").combo, "y")
    dialog = table_dialog()
    classes = dialog.page.classes
    tick(classes, 0, classes.POSITIVE)
    tick(classes, 1, classes.NEGATIVE)
    driver.click(dialog.ok_button)
    spin()
    assert (driver.lab[TableData.table], driver.lab[TableData.own].name) == ("own", "iris.csv")


def test_the_recovery_copy_writes_a_table_once(driver):
    recovery = driver.window.recovery
    driver.document.commit(with_own_table(driver.lab, built_in("digits")))
    assert recovery.keep()
    (table,) = recovery._folder.glob("*.table")
    written = table.stat().st_ino, table.stat().st_mtime_ns
    driver.document.edit(by_name({"noise": 0.2}))
    assert recovery.keep() and (table.stat().st_ino, table.stat().st_mtime_ns) == written
    assert recovery._path.stat().st_size < 20_000
    assert recovery.load(recovery._path) == driver.lab
    driver.document.start(driver.lab)
    assert recovery.keep() and not table.exists()


def test_going_back_to_ones_own_table_keeps_its_positive_class(driver, data):
    driver.document.edit(by_name({"real.trials": 2}))
    driver.show("real-students")
    driver.open(data / "awkward" / "pass-fail.csv")
    driver.click(table_dialog().ok_button)
    tables = driver.control("real.table").findChild(QComboBox)
    own = tables.currentText()
    driver.choose(tables, tables.itemText(0))
    driver.choose(tables, own)
    assert selection_of(driver.lab).name(1) == "pass"


def test_an_imported_table_is_free_of_noise_but_a_chosen_one_keeps_it(driver, data):
    driver.document.edit(by_name({"real.trials": 2, "noise": 0.2}))
    driver.show("real-students")
    driver.open(data / "awkward" / "pass-fail.csv")
    driver.click(table_dialog().ok_button)
    assert driver.lab.noise == 0
    driver.document.edit(by_name({"noise": 0.2}))
    tables = driver.control("real.table").combo
    own = tables.currentText()
    driver.choose(tables, tables.itemText(tables.currentIndex() - 1))
    driver.choose(tables, own)
    assert driver.lab.noise == 0.2
