"""Overruling, files with problems, late hand-ins, a restart, the statistics and feedback."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox

from app.homework.marking.class_marking import Marking
from tests.ui.driver import CTRL, Driver, naming, pressing
from tests.ui.marking.lecturer import choose_files, click_cell, mark, table_of, write_hand_in

YES = pressing(QMessageBox.StandardButton.Yes)


@pytest.fixture
def folder(tmp_path):
    made = tmp_path / "hand-ins"
    made.mkdir()
    write_hand_in(made / "a.pdf", "<i>Ada</i>", "1", words="*Votes* {noise}")
    write_hand_in(made / "b.pdf", "Bob", "2", choice=1)
    return made


def test_own_marks_survive_late_hand_ins_and_a_restart(driver, folder):
    results = mark(driver, folder)
    panel = results.table.panel
    click_cell(results, 0, 3)
    assert (panel.student.words, panel.given.words) == ("<i>Ada</i>, 1", "*Votes* {noise}")
    click_cell(results, 1, 0)
    assert "lowers" in panel.given.words and "raises" in panel.right.words
    assert not driver.window.menus.undo.isEnabled()
    driver.key("h")
    assert table_of(results)[1][3] == "0.5"
    driver.menu("Edit", "Undo")
    assert results.isVisible() and table_of(results)[1][3] == "0"
    assert not driver.window.menus.undo.isEnabled()
    driver.key("7")
    assert panel.mark.words == "Wrong: 0 of 1"
    driver.key("f")
    assert panel.mark.words == "Overruled: 1 of 1. The lab gave 0."
    driver.key(Qt.Key.Key_Delete)
    assert table_of(results)[1][2:4] == ["0", "0"]
    driver.type_into(panel.points.box, "0,25")
    place = panel.points.full.mapTo(driver.window, panel.points.full.pos())
    driver.key("f")
    driver.key(Qt.Key.Key_Z, CTRL)
    driver.settle()
    assert table_of(results)[1][3] == "0.25"
    assert "step 1 of Bob, 2" in driver.window.message.text.words
    assert panel.points.full.mapTo(driver.window, panel.points.full.pos()) == place

    write_hand_in(folder / "late.pdf", "Cy", "3")
    write_hand_in(folder / "again.pdf", "<i>Ada</i>", "1", choice=3, hours_later=1)
    (folder / "scan.pdf").write_bytes(b"%PDF-1.4 and no more")
    driver.click(results.look_again)
    assert [line[3] for line in table_of(results)] == ["0", "0.25", "1"]
    driver.click(results.switches[results.files])
    assert results.switches[results.files].text() == "Files (2)"
    assert results.files.list.item(0).text().startswith("scan.pdf\nNot marked. ")
    assert "The answers differ in steps 1 and 4." in results.files.list.item(1).text()
    driver.key(Qt.Key.Key_Down)
    driver.click(results.files.choose)

    driver.click(results.switches[results.table])
    click_cell(results, 2, 0)
    driver.answer(YES)
    next(each for each in results.more.menu().actions() if "Remove" in each.text()).trigger()

    restarted = Driver()
    restarted.menu("Teach", "Mark homework")
    restarted.click(restarted.window.marking.start.go_on)
    points = [line[3] for line in table_of(restarted.window.marking.results)]
    restarted.close()
    assert points == ["1", "0.25"]


def test_cancel_then_statistics_without_names_and_feedback(driver, folder, tmp_path, monkeypatch):
    def endless(marking, source, on_step):
        while True:
            on_step()
            yield from ()

    start = choose_files(driver, folder)
    with monkeypatch.context() as patch:
        patch.setattr(Marking, "mark", endless)
        driver.answer(lambda dialog: dialog.buttons.buttons()[0].click())
        driver.click(start.mark)
    assert start.isVisible() and "cancelled" in driver.window.message.text.words
    driver.click(start.mark)
    results = driver.window.marking.results

    (tmp_path / "feedback").mkdir()
    driver.answer(YES, naming(tmp_path / "feedback"))
    driver.click(results.feedback)
    written = sorted(path.name for path in (tmp_path / "feedback").iterdir())
    assert written == ["feedback-1.pdf", "feedback-2.pdf"]

    def names_in_sight():
        labels = driver.window.findChildren(QLabel)
        return [each for each in labels if each.isVisible() and "Ada" in each.text()]

    assert names_in_sight()
    driver.key(Qt.Key.Key_F5)
    statistics = results.statistics
    assert statistics.isVisible() and not names_in_sight() and not results.table.isVisible()
    driver.key(Qt.Key.Key_PageDown)
    assert statistics.plot.canvas.drawn is statistics.plots[1]
    driver.answer(naming(tmp_path / "plot.svg"))
    driver.click(statistics.export)
    assert "<svg" in (tmp_path / "plot.svg").read_text()
    driver.key(Qt.Key.Key_Escape)
    driver.click(driver.window.marking.exit)
    assert driver.window.workspace.isVisible() and driver.window.tabs.isVisible()
