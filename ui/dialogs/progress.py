"""Progress with Cancel, for long work that must not freeze the window."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Self, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QProgressBar, QWidget

from ui.widgets import Text, column

T = TypeVar("T")


class CancelledError(Exception):
    pass


class ProgressDialog(QDialog):
    """It is on show for the length of a `with` block, which Cancel ends with a CancelledError."""

    def __init__(self, parent: QWidget, title: str, total: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.label = Text()
        self.bar = QProgressBar(maximum=total, textVisible=False)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.buttons.rejected.connect(self.reject)
        self.setLayout(column(self.label, self.bar, self.buttons, margin=12, gap=10))
        self.setMinimumWidth(24 * self.fontMetrics().height())
        self._cancelled = threading.Event()
        self._progress = (0, "Starting…")

    def __enter__(self) -> Self:
        self.show()
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()
        self.deleteLater()

    def reject(self) -> None:
        """The dialog stays until the work has stopped."""
        self._cancelled.set()

    def report(self, done: int, text: str) -> None:
        """Any thread may call this. After Cancel, it raises a CancelledError."""
        self._progress = done, text
        self.check_cancelled()

    def check_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError

    def _show_progress(self) -> None:
        done, text = self._progress
        self.bar.setValue(done)
        self.label.set_text("Stopping…" if self._cancelled.is_set() else text)

    def process_events(self) -> None:
        """Let the window respond, between two pieces of work that run in the window's thread."""
        self._show_progress()
        QApplication.processEvents()
        self.check_cancelled()

    def in_thread(self, work: Callable[[], T]) -> T:
        """Do the work in another thread, while the window goes on responding."""
        loop = QEventLoop()
        timer = QTimer(interval=20)
        timer.timeout.connect(loop.quit)
        timer.start()
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            while not future.done():
                self._show_progress()
                if loop.exec() < 0:  # the application is quitting
                    self.reject()
                    break
        timer.stop()
        self.check_cancelled()
        return future.result()
