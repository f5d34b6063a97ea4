"""Export numbers, and the table of points, give the user's own table back."""

import csv

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.model.settings import by_name
from app.scenes.hold import holding
from tests.ui.driver import CTRL, naming
from ui.controls.points_table import PointsTable


def export(driver, path):
    driver.answer(naming(path))
    driver.menu("File", "Export numbers")
    return path


@pytest.mark.parametrize("name", ["again.csv", "again.xlsx"])
def test_exported_points_open_as_the_same_table(driver, data, tmp_path, name):
    source = data / "awkward" / "pass-fail.csv"
    driver.open(source)
    points = driver.lab.points
    path = export(driver, tmp_path / name)
    assert name.endswith(".xlsx") or path.read_text() == source.read_text()
    driver.menu("Data", "Clear points")
    driver.open(path)
    assert driver.lab.points == points and points.positive == "pass"


def test_a_script_finds_the_first_column_and_flipped_labels_are_told(driver, tmp_path):
    driver.show("points-and-lines")
    driver.document.edit(by_name({"noise": 0.1}))
    driver.settle()
    path = export(driver, tmp_path / "points.csv")
    assert "flipped 4 labels" in driver.window.message.text.words
    with path.open(encoding="utf-8") as file:
        assert float(next(csv.DictReader(file))["x"]) == driver.lab.points.x[0]
    assert np.array_equal(np.genfromtxt(path, delimiter=",", names=True)["x"], driver.lab.points.x)


def test_copied_rows_have_the_tables_names_and_values(driver, tmp_path):
    (path := tmp_path / "zero.csv").write_text("u,v,kind\n0,-5,a\n7,0,b\n3.3,6,b\n")
    driver.open(path)
    driver.document.amend(driver.lab.edit(by_name({"view.table": True})))
    driver.settle()
    view = driver.window.findChild(PointsTable).view
    QTest.keyClick(view, Qt.Key.Key_A, CTRL)
    QTest.keyClick(view, Qt.Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == path.read_text().replace(",", "\t")
    assert view.model().index(1, 1).data() == "0"


def test_a_workbook_has_the_settings_that_gave_its_numbers(driver, tmp_path):
    driver.show("learning-curves")
    driver.document.amend(holding(driver.lab))
    driver.type("noise", "0.2")
    driver.settle()
    book = openpyxl.load_workbook(export(driver, tmp_path / "curves.xlsx"))
    header, *rows = book["Settings"].values
    assert book.sheetnames == ["Numbers", "Settings"]
    assert header == ("Setting", "Name", "Value", "Held 1")
    assert ("Label noise λ", "noise", 0.2, 0) in rows
    assert ("Weights", "weights", "sphere", "sphere") in rows
