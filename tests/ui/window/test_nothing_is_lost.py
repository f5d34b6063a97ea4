"""Work survives typing, lessons, other programs and crashes, and nothing stands in its way."""

import json
import os
import subprocess
import sys

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from app.files import labfile
from app.model.lab import DEFAULT
from app.model.points import Point, Points
from app.model.settings import by_name
from app.plotting.columns import drawn_columns
from tests.app.labs import PAPERS
from tests.paths import ROOT
from tests.ui.driver import CTRL, LESSONS, naming, pressing, saving
from ui.window.startup_offers import make_offers

KEY, BUTTON, DATA = Qt.Key, QMessageBox.StandardButton, "line-points"


def without_enter(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)


def test_a_lab_whose_file_a_lesson_has_overwritten_is_unsaved(driver, tmp_path):
    driver.type("noise", "0.1")
    own = driver.saved_as(tmp_path / "own.plab")
    driver.open(LESSONS / "1-elimination.toml")
    driver.answer(naming(own), pressing(BUTTON.Yes))
    driver.key(KEY.Key_S, CTRL)
    driver.click(driver.window.lesson_panel.bar.exit)
    assert driver.window.isWindowModified()
    driver.answer(pressing(BUTTON.Cancel))
    driver.key(KEY.Key_N, CTRL)
    assert driver.lab.noise == 0.1


def test_save_asks_before_it_replaces_what_another_window_wrote(driver, tmp_path):
    own = driver.saved_as(tmp_path / "own.plab")
    labfile.save(DEFAULT.edit(by_name({"noise": 0.3})), own)
    driver.type("noise", "0.1")
    driver.answer(pressing(BUTTON.Cancel))
    driver.key(KEY.Key_S, CTRL)
    driver.answer(pressing(BUTTON.No), naming(tmp_path / "other"))
    driver.key(KEY.Key_S, CTRL)
    assert [labfile.load(path).noise for path in (own, tmp_path / "other.plab")] == [0.3, 0.1]
    labfile.save(DEFAULT, tmp_path / "other.plab")
    driver.answer(pressing(BUTTON.Yes))
    driver.key(KEY.Key_S, CTRL)
    assert labfile.load(tmp_path / "other.plab").noise == 0.1


def test_text_without_enter_is_saved_run_and_asked_about(driver, tmp_path):
    own = driver.saved_as(tmp_path / "own.plab")
    without_enter(driver.control("simulation.trials").box, "2")
    driver.click(driver.window.run_bar.run)
    assert driver.plot("learning-curves").columns["trials"][0] == 2
    driver.menu("Data", "Table")
    driver.window.table.view.setCurrentIndex(driver.window.table.model.index(0, 0))
    driver.key(KEY.Key_F2)
    without_enter(QApplication.focusWidget(), "0.25")
    driver.key(KEY.Key_S, CTRL)
    assert labfile.load(own).points.x[0] == 0.25
    without_enter(driver.control("noise").box, "0.7")
    assert not driver.window.close() and "nothing else" in driver.window.message.text.words
    without_enter(driver.control("noise").box, "0.2")
    driver.answer(pressing(BUTTON.Cancel))
    assert not driver.window.close() and driver.lab.noise == 0.2


@pytest.mark.parametrize("first", ["Clear", "Swap", "Fisher"])
def test_points_placed_by_hand_outlast_a_new_line_and_count(driver, first):
    driver.show("points-and-lines")
    driver.menu("Data", first)
    driver.click_at(DATA, 0.03, 0.7)
    before = driver.lab.points
    driver.type("data.true_line", "0.2,0.4")
    driver.type("data.count", "10")
    after = driver.lab.points
    assert len(after) == 11 and (after.by_hand, after.x_scale) == (before.by_hand, before.x_scale)


def test_points_added_in_a_lesson_outlast_reveal_and_undo_finds_them_later(driver):
    panel = driver.window.lesson_panel
    driver.open(LESSONS / "1-elimination.toml")
    driver.settle()
    driver.click_at(DATA, 0.03, 0.7)
    driver.click(panel.forward)
    assert driver.window.lesson_player.revealed and len(driver.lab.points.by_hand) == 1
    driver.answer(pressing(BUTTON.Cancel))
    assert not driver.window.close()
    driver.click(panel.forward)
    driver.click(panel.bar.exit)
    driver.answer(pressing(BUTTON.Cancel))
    assert driver.lab == PAPERS and not driver.window.close()
    for _ in range(2):
        driver.key(KEY.Key_Z, CTRL)
    assert (
        driver.window.lesson_player.index,
        driver.window.lesson_player.revealed,
        len(driver.lab.points.by_hand),
    ) == (0, True, 1)


def test_a_lessons_points_are_asked_about_again_once_their_file_is_replaced(driver, tmp_path):
    driver.open(LESSONS / "1-elimination.toml")
    driver.settle()
    driver.click_at(DATA, 0.03, 0.7)
    labfile.save(DEFAULT, driver.saved_as(tmp_path / "points.plab"))
    driver.answer(pressing(BUTTON.Cancel))
    driver.key(KEY.Key_N, CTRL)
    assert len(driver.lab.points.by_hand) == 1
    driver.saved_as(tmp_path / "again.plab")
    driver.key(KEY.Key_N, CTRL)
    assert not driver.document.in_lesson


def test_a_lesson_that_was_only_read_is_no_step_of_undo(driver):
    driver.type("noise", "0.1")
    driver.open(LESSONS / "1-elimination.toml")
    driver.click(driver.window.lesson_panel.forward)
    driver.click(driver.window.lesson_panel.bar.exit)
    driver.key(KEY.Key_Z, CTRL)
    assert driver.lab == PAPERS and not driver.document.in_lesson


def test_every_good_recovery_file_is_offered_and_the_litter_is_cleared(driver, tmp_path):
    folder, offer = tmp_path / "home" / "recovery", driver.window.offer
    labs = [labfile.dumps(DEFAULT.edit(by_name({"noise": noise}))) for noise in (0.1, 0.2)]
    files = {"a.plab": labs[0], "b.plab": labs[1], "c.plab": b"{", ".0a.tmp": b""}
    for age, (name, content) in enumerate(files.items()):
        (folder / name).write_bytes(content)
        os.utime(folder / name, (1e9 + age, 1e9 + age))
    kill = "import os, sys; from PySide6.QtCore import QLockFile as L; l = L(sys.argv[1]); l.lock()"
    subprocess.run([sys.executable, "-c", f"{kill}; os._exit(0)", folder / "d.lock"], check=True)
    make_offers(driver.window)
    assert "c.damaged" in driver.window.message.text.words
    driver.click(offer.accept)
    assert driver.lab.noise == 0.2
    for answer, noise in ((BUTTON.Cancel, 0.2), (BUTTON.Discard, 0.1)):
        driver.answer(pressing(answer))
        driver.click(offer.accept)
        assert driver.lab.noise == noise
    assert not offer.isVisible()
    assert sorted(path.suffix for path in folder.iterdir()) == [".damaged", *[".lock"] * 2, ".plab"]


def test_keys_change_only_the_point_under_the_pointer(driver):
    driver.show("points-and-lines")
    driver.click_at(DATA, 0.03, 0.7)
    driver.hover(DATA, 0.03, 0.7)
    driver.key(KEY.Key_L, Qt.KeyboardModifier.MetaModifier)
    driver.hover("line-plane", 0, 0.5)
    driver.key(KEY.Key_L)
    driver.key(KEY.Key_Delete)
    assert [point.label for point in driver.lab.points.by_hand] == [1]
    driver.hover(DATA, 0.03, 0.7)
    driver.key(KEY.Key_L)
    assert [point.label for point in driver.lab.points.by_hand] == [-1]


def test_shortcuts_work_from_a_box(driver, tmp_path):
    driver.type("noise", "0.1")
    driver.answer(saving, naming(tmp_path / "noise 0.1"))
    driver.key(KEY.Key_E, CTRL)
    assert (tmp_path / "noise 0.1.png").read_bytes().startswith(b"\x89PNG")
    driver.control("noise").box.setFocus()
    driver.key(KEY.Key_Z, CTRL)
    assert driver.lab.noise == 0


def test_a_name_with_a_dot_gets_its_suffix_and_replaces_nothing_unasked(driver, tmp_path):
    driver.saved_as(tmp_path / "noise 0.1")
    driver.type("noise", "0.1")
    driver.answer(naming(tmp_path / "noise 0.1"), pressing(BUTTON.No))
    driver.menu("File", "Save as")
    assert labfile.load(tmp_path / "noise 0.1.plab") == PAPERS


def test_a_typed_suffix_wins_over_one_that_the_system_adds(driver, tmp_path):
    target = tmp_path / "plot.pdf"
    target.write_text("mine")
    driver.answer(saving, naming(tmp_path / "plot.pdf.png"), pressing(BUTTON.Yes))
    driver.key(KEY.Key_E, CTRL)
    assert target.read_bytes().startswith(b"%PDF")
    assert not (tmp_path / "plot.pdf.png").exists()


def test_numbers_named_xlsx_are_a_workbook_in_which_names_stay_text(driver, tmp_path):
    points = Points((Point(0.25, 0.5, 1),), positive="=1+1")
    driver.document.load_points(points)
    driver.settle()
    driver.answer(naming(tmp_path / "n.xlsx"))
    driver.window.exporter.save_numbers(drawn_columns(driver.plot(DATA)))
    *_, last = openpyxl.load_workbook(tmp_path / "n.xlsx").active.iter_rows()
    assert [cell.value for cell in last[:4]] == ["=1+1", "dots", 0.25, 0.5]
    assert last[0].data_type == "s"


def test_presenting_and_full_screen_keep_in_step(driver):
    window = driver.window
    window.showFullScreen()
    for presenting in (True, False):
        driver.key(KEY.Key_F5)
        assert window.isFullScreen() and window.appearance.presenting == presenting
    driver.key(KEY.Key_F5)
    window.showNormal()
    driver.drawn()
    assert not window.appearance.presenting and window.menuBar().isVisible()


ON_A_SMALL_SCREEN = """
import os, sys
from tests.ui.driver import private_application, spin
from ui.launch import open_window
private_application(sys.argv[1])
window = open_window()
assert window.home.isVisible()
window.home.leave()
spin(0.1)
sizes = *window.minimumSize().toTuple(), *window.size().toTuple()
print(*sizes, window.plot_grid.height(), flush=True)
os._exit(0)
"""


def test_the_window_fits_a_small_screen_at_double_scale(tmp_path):
    screen = {"name": "small", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96}
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [screen]}))
    small = {"QT_QPA_PLATFORM": "offscreen:configfile=screen.json", "QT_SCALE_FACTOR": "2"}
    environment = os.environ | small | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", ON_A_SMALL_SCREEN, tmp_path]
    output = subprocess.check_output(command, env=environment, cwd=tmp_path)
    *sizes, plot_grid = map(int, output.split())
    assert max(sizes[::2]) <= 683 and max(sizes[1::2]) <= 384 and plot_grid > 200


def test_a_cell_that_is_given_up_enters_nothing_and_gives_no_warning(driver):
    driver.show("points-and-lines")
    driver.click(driver.window.run_bar.table)
    driver.click(driver.window.table.add)
    added = driver.lab.points
    QTest.keyClicks(QApplication.focusWidget(), "0.25")
    driver.key(KEY.Key_Escape)
    assert driver.lab.points == added
