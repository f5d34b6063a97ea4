"""Start the application and its window."""

import gc
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from app import RESOURCES
from ui.window.main_window import Window
from ui.window.startup_offers import make_offers
from ui.window.warm_up import WarmUp

_PAINT_WITHIN_MS = 1000


def configure(application: QApplication) -> None:
    application.setOrganizationName("perceptron-lab")
    application.setApplicationName("perceptron-lab")
    application.setDesktopFileName("perceptron-lab")
    application.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.png")))


def open_window(*, on_home: bool = True) -> Window:
    """Show the window once its first picture is ready. Home does not wait for the scene behind."""
    window = Window()
    room = window.screen().availableGeometry()
    window.resize(room.size() if room.height() <= 800 else room.size() * 0.88)
    if room.height() <= 800:
        window.setWindowState(Qt.WindowState.WindowMaximized)
    gc.freeze()  # what exists by now stays, so later collections are short
    if on_home:
        window.home.open()
        first_paint = _FirstPaint(window)
        window.show()
        first_paint.wait()
        window.start()
    else:
        window.start()
        while not window.idle:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.plot_grid.active.canvas.setFocus()
        window.show()
    return window


class _FirstPaint(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._has_come = False
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self._has_come = True
            watched.removeEventFilter(self)
        return False

    def wait(self) -> None:
        """Clicks and keys are kept for afterwards. A window that starts minimised has no paint."""
        flags = QEventLoop.ProcessEventsFlag
        patience = QTimer(singleShot=True)
        patience.start(_PAINT_WITHIN_MS)
        while patience.isActive() and not self._has_come:
            QApplication.processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)
        QApplication.processEvents(flags.ExcludeUserInputEvents)


class _Application(QApplication):
    """On macOS, a double-clicked file arrives as an event, and not as an argument."""

    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def launch(path: Path | None) -> int:
    # macOS announces a file among the arguments as well. Qt ignores that only if it knows them.
    application = _Application(sys.argv)
    configure(application)
    early: list[Path] = [path] if path else []
    application.file_opened.connect(early.append)
    window = open_window(on_home=path is None)
    application.file_opened.connect(window.file_actions.open)

    def report(_: type, error: BaseException, __: TracebackType | None) -> None:
        traceback.print_exception(error)
        window.report(error)

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    make_offers(window)
    for each in early:
        window.file_actions.open(each)
    warm_up = WarmUp()
    warm_up.begin()
    status = application.exec()
    warm_up.end()
    return status
