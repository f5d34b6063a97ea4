"""Curved borders, by real clicks and keys."""

import pytest
from PySide6.QtWidgets import QApplication

from app.model.settings import by_name

SQUARE = "curved-borders"


@pytest.fixture
def borders(driver):
    driver.document.edit(by_name({"curved.degrees": (1,), "curved.runs": 1}))
    driver.pick_tab("Beyond a line")
    driver.settle()
    return driver


def test_the_product_is_ticked_to_solve_xor_and_undo_brings_the_points_back(borders):
    before = borders.lab
    example = borders.window.sidebar.buttons[1].button
    borders.click(example)
    assert not example.isEnabled()
    assert borders.values()["Best student's mistakes"] != "0 of 40"
    borders.click(borders.control("curved.inputs").boxes["uv"])
    assert borders.values()["Best student's mistakes"] == "0 of 40"
    borders.menu("Edit", "Undo")
    borders.menu("Edit", "Undo")
    assert borders.lab.points == before.points


def test_a_bar_chooses_the_degree_and_pasted_points_stay_on_the_tab(borders):
    borders.click_at("families", 1, 50)
    assert borders.values()["Weights"] == "3"
    borders.menu("Data", "Clear")
    QApplication.clipboard().setText("x,y,label\n1,1,a\n2,5,b\n3,2,a\n")
    borders.menu("Edit", "Paste points")
    assert borders.lab.get("view.scene") == SQUARE
    assert borders.values()["Vote's mistakes"] == "0 of 3"
    borders.click_at(SQUARE, 0.5, 0.1)
    borders.drag(SQUARE, (0.5, 0.1), (0.2, 0.5))
    assert borders.lab.points.items[-1][:2] == pytest.approx((0.2, 0.5), abs=0.01)
    assert borders.values()["Vote's mistakes"].endswith("of 4")
