"""Tab in a panel: first the plot, then the legend as one stop, and then the buttons."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ui.plots.input_handler import is_shifted
from ui.plots.legend import Entry
from ui.plots.panel import Panel
from ui.tab_order import set_tab_order

_ARROWS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
}


class PanelKeys(QObject):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._panel = panel
        panel.legend.installEventFilter(self)
        self._follow_entries()

    @property
    def stops(self) -> list[QWidget]:
        panel = self._panel
        return [panel.canvas, *panel.legend.entries.values(), panel.enlarge, panel.menu]

    def _follow_entries(self) -> None:
        for entry in self._panel.legend.entries.values():
            entry.installEventFilter(self)
        set_tab_order(self.stops)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ChildAdded:
            QTimer.singleShot(0, self, self._follow_entries)  # once the legend has listed it
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and isinstance(watched, Entry):
            return self._move_from(watched, event)
        return False

    def _move_from(self, entry: Entry, event: QKeyEvent) -> bool:
        """Return whether the key is used up. Tab is not: Qt takes it on from the legend's end."""
        entries = list(self._panel.legend.entries.values())
        if event.key() in _ARROWS:
            entries[(entries.index(entry) + _ARROWS[event.key()]) % len(entries)].setFocus()
            return True
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            entries[0 if is_shifted(event) or event.key() == Qt.Key.Key_Backtab else -1].setFocus()
        return False
