"""A passing message. It lies in the bottom bar's spare room, so that no plot moves for it."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from ui.appearance import Appearance
from ui.banner import Banner, ButtonSpec, Tone
from ui.controls.run_bar import RunBar
from ui.theme import GAP, MARGIN


class MessageStrip(Banner):
    def __init__(
        self, page: QWidget, run_bar: RunBar, marking_exit: QWidget, appearance: Appearance
    ) -> None:
        super().__init__()
        self.setParent(page)
        self._page = page
        self._run_bar = run_bar
        self._marking_exit = marking_exit
        self._appearance = appearance
        run_bar.values.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The spare room changes when a button comes or goes."""
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            QTimer.singleShot(0, self, self.place)
        return False

    def announce(self, text: str, tone: Tone, offer: ButtonSpec) -> None:
        self.show_message(text, tone, offer)
        self.place()

    def place(self) -> None:
        """On Home, or if the bar is too small for it, the page makes way."""
        if self.isHidden():
            return
        self._page.setContentsMargins(0, 0, 0, 0)
        if self._marking_exit.isVisible():
            self._place_beside(self._marking_exit)
            return
        rooms = self._run_bar.spare_rooms() if self._run_bar.isVisible() else []
        for room in rooms:
            if self._fits(room):
                self.setGeometry(room.translated(self._run_bar.mapTo(self._page, QPoint())))
                break
        else:
            width = self._page.width() - 2 * MARGIN
            height = self.height_at(width)
            self.setGeometry(MARGIN, self._page.height() - height - GAP, width, height)
            self._page.setContentsMargins(0, 0, 0, height + 2 * GAP)
        self.raise_()

    def _place_beside(self, button: QWidget) -> None:
        """In marking it lies over the top bar, so that no button moves from under the pointer."""
        left = button.mapTo(self._page, button.rect().topRight()).x() + GAP
        width = self._page.width() - left - GAP
        self.setGeometry(left, 0, width, self.height_at(width))
        self.raise_()

    def _fits(self, room: QRect) -> bool:
        is_wide_enough = room.width() > 18 * self._appearance.em
        return is_wide_enough and self.height_at(room.width()) <= room.height()

    def hideEvent(self, event: QHideEvent) -> None:
        self._page.setContentsMargins(0, 0, 0, 0)
