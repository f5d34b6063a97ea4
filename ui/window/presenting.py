"""Presenting: the window fills the screen, with larger text and no menu bar."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QWindowStateChangeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from ui.appearance import Appearance


class Presenting(QObject):
    switched = Signal()

    def __init__(self, window: QMainWindow, appearance: Appearance, menu_button: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._appearance = appearance
        self._menu_button = menu_button
        self._state_before = Qt.WindowState.WindowNoState

    def toggle(self) -> None:
        starting = not self._appearance.presenting
        if starting:
            self._state_before = self._window.windowState()
        self._switch(presenting=starting)
        full = self._state_before | Qt.WindowState.WindowFullScreen
        self._window.setWindowState(full if starting else self._state_before)

    def follow(self, event: QEvent) -> None:
        """Stop if the system has taken the window out of full screen."""
        if isinstance(event, QWindowStateChangeEvent) and self._appearance.presenting:
            was_full = event.oldState() & Qt.WindowState.WindowFullScreen
            if was_full and not (self._window.isFullScreen() or self._window.isMinimized()):
                self._switch(presenting=False)

    def _switch(self, *, presenting: bool) -> None:
        self._window.menuBar().setVisible(not presenting)
        self._menu_button.setVisible(presenting)
        self._appearance.set_presenting(presenting, self._window.screen().size().height())
        self.switched.emit()
