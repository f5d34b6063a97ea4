import gc
import json
import os
import threading
from importlib.util import find_spec
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# On Windows, the offscreen platform has no fonts but those in this folder.
os.environ.setdefault(
    "QT_QPA_FONTDIR", str(Path(find_spec("matplotlib").origin).parent / "mpl-data/fonts/ttf")
)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from functools import partial

import pytest
from hypothesis import settings
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from app.running.trials import forget_checkpoints
from app.topics import register_all
from numerics.libraries import load_libraries
from tests.paths import DATA
from tests.ui.driver import Driver, private_application

register_all()
load_libraries()

# These folders keep shared checks in modules that are not themselves tests.
pytest.register_assert_rewrite("tests.app.plotting", "tests.app.topics")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay, so later collections need not visit them


@pytest.fixture(scope="session")
def data():
    return DATA


@pytest.fixture(scope="session")
def reference(data):
    """Values from a separate computation."""
    return json.loads((data / "reference.json").read_text())


def _refuse_a_forgotten_dialog(seen):
    """A question that no test answers would wait for ever."""
    dialog = QApplication.activeModalWidget()
    if isinstance(dialog, QMessageBox | QFileDialog) and dialog in seen:
        dialog.close()
        raise AssertionError(f"unanswered: {dialog.windowTitle()}: {dialog.property('text')}")
    seen[:] = [dialog]


@pytest.fixture
def earlier_trials():
    """Runs start from nothing. Tests that only wait for their end may override this."""
    forget_checkpoints()


@pytest.fixture
def driver(qtbot, tmp_path, earlier_trials):
    """A window. pytest-qt fails the test on any exception in it."""
    yield from _checked_window(tmp_path / "home")


@pytest.fixture(scope="class")
def shared_driver(qapp, tmp_path_factory):
    """One window for a class of many short cases, each of which starts a Lab of its own in it."""
    yield from _checked_window(tmp_path_factory.mktemp("home"))


def _checked_window(home):
    """At the end, it fails on a reported error or a leaked thread."""
    private_application(home)
    made, unanswered = Driver(), QTimer(interval=4000)
    unanswered.timeout.connect(partial(_refuse_a_forgotten_dialog, []))
    unanswered.start()
    yield made
    unanswered.stop()
    threads, unexpected = made.window.workers.threads, made.window.error_report.isVisible()
    details = made.window.error_report.detailedText()
    made.close()
    assert not unexpected, details
    assert not any(thread.isRunning() for thread in threads)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("trial")]
