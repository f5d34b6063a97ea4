import threading

import pytest

from app.experiments.trials import forget_checkpoints
from tests.ui.driver import Driver, private_application


@pytest.fixture
def driver(qtbot, tmp_path):
    """A window. pytest-qt fails the test on any exception in it, and this on a leaked thread."""
    private_application(tmp_path / "home")
    forget_checkpoints()
    made = Driver()
    yield made
    workers, unexpected = made.window.engine.workers, made.window.error_report.isVisible()
    details = made.window.error_report.detailedText()
    made.close()
    assert not unexpected, details
    assert not any(worker.isRunning() for worker in workers)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("trial")]
