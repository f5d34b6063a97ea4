"""Saving, exporting, recovering, and errors that nobody expected."""

import shlex
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QTableView

from app import cli
from app.files import labfile
from app.topics.perceptron import theory
from tests.paths import ROOT
from tests.ui.driver import CTRL, naming, pressing, saving, until
from ui.window.startup_offers import make_offers

CTRL_SHIFT = CTRL | Qt.KeyboardModifier.ShiftModifier


def test_a_lab_is_saved_dropped_only_after_asking_and_opened_again(driver, tmp_path):
    driver.type("noise", "0.1")
    driver.answer(naming(tmp_path / "class"))
    driver.key(Qt.Key.Key_S, CTRL)
    saved = driver.lab
    assert not driver.window.isWindowModified()
    driver.type("noise", "0.2")
    driver.answer(pressing(QMessageBox.StandardButton.Cancel))
    assert not driver.window.close() and driver.lab.noise == 0.2
    driver.answer(naming(tmp_path / "class.plab"), pressing(QMessageBox.StandardButton.Discard))
    driver.key(Qt.Key.Key_O, CTRL)
    assert driver.lab == saved and driver.window.file_actions.recent == [tmp_path / "class.plab"]


def test_a_damaged_file_leaves_the_open_lab_alone(driver, tmp_path):
    driver.type("noise", "0.1")
    (tmp_path / "bad.plab").write_bytes(labfile.dumps(driver.lab)[:500])
    driver.answer(naming(tmp_path / "bad.plab"))
    driver.menu("File", "Open…")
    assert "damaged" in driver.window.message.text.words and driver.lab.noise == 0.1


@pytest.mark.parametrize(
    ("item", "name", "start"),
    [
        ("Export plot", "plot.png", b"\x89PNG"),
        ("Export plot", "plot.pdf", b"%PDF"),
        ("Export numbers", "plot.csv", b"alpha,q,delta_gibbs"),
    ],
)
def test_export(driver, tmp_path, item, name, start):
    driver.answer(*[saving] * (item == "Export plot"), naming(tmp_path / name))
    driver.menu("File", item)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_the_plot_is_copied_and_read_as_a_table(driver):
    driver.key(Qt.Key.Key_C, CTRL_SHIFT)
    assert QApplication.clipboard().image().width() > 1500
    driver.key(Qt.Key.Key_T, CTRL)
    table = next(view for view in driver.window.findChildren(QTableView) if view.isVisible())
    assert [table.model().index(0, part).data() for part in range(3)] == ["0", "0", "0.5"]


def test_copy_as_command_goes_through_a_saved_lab_for_clicked_points(driver, tmp_path, capsys):
    driver.show("points-and-lines")
    driver.click_at("line-points", 0.6, 0.99)
    driver.answer(naming(tmp_path / "my points"))
    driver.menu("Edit", "Copy as command")
    words = shlex.split(QApplication.clipboard().text(), posix=sys.platform != "win32")
    arguments = [word.strip('"') for word in words[words.index("run") : -2]]
    assert cli.main(arguments) == 0
    assert len(capsys.readouterr().out.splitlines()) == 42


CRASH = """
import os, sys
from tests.ui.driver import Driver, private_application, until
application = private_application(sys.argv[1])
driver = Driver()
driver.type("noise", "0.31")
until(lambda: any(name.endswith(".plab") for name in os.listdir(sys.argv[1] + "/recovery")))
os._exit(9)
"""


def test_work_is_offered_back_after_a_kill(driver, tmp_path):
    command = [sys.executable, "-c", CRASH, str(tmp_path / "home")]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == 9
    make_offers(driver.window)
    driver.drawn()
    driver.click(driver.window.offer.accept)
    assert driver.lab.noise == 0.31 and driver.document.unsaved
    assert driver.window.recovery.orphans() == []


@pytest.mark.parametrize("broken", [(theory, "overlap_at"), (theory.LearningCurves, "curves")])
def test_an_error_in_a_worker_or_a_view_is_reported_and_the_lab_carries_on(
    driver, monkeypatch, broken
):
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        driver.type("noise", "0.1")
        report = driver.window.error_report
        until(report.isVisible)
        driver.settle()
    assert driver.canvas("learning-curves").status.text() == "out of date"
    driver.click(report.copy)
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    driver.type("noise", "0.2")
    assert driver.canvas("learning-curves").status.text() != "out of date"
