"""The words under the plots: the caption, or a notice in its place, and the readout."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QHelpEvent
from PySide6.QtWidgets import QWidget

from app.plotting.plot import Plot
from app.scenes.view import View
from ui.banner import Banner
from ui.document import Document
from ui.plots.tips import meanings, show_tip
from ui.widgets import Text

RESERVED_LINES = 3  # two for a caption or a notice, and one for the readout
_SMALLER = 0.9, 0.8


class Footer(QWidget):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self.notice = Banner(closable=False)
        self.caption = Text()
        self.readout = Text()
        self.notice.setParent(self)
        for text in (self.caption, self.readout):
            text.setParent(self)
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setAutoFillBackground(True)
        self._plots: dict[View, Plot] = {}

    def draw(self, plots: dict[View, Plot], warning: Plot | None) -> None:
        """Show the words of these plots, and the notice of the plot `warning`."""
        self._plots = plots
        sentences = (words for plot in plots.values() for words in (plot.caption, plot.hint))
        self.caption.set_text(" ".join(filter(None, sentences)), shrink=True)
        numbers = (plot.numbers for plot in plots.values() if plot.readout)
        self.readout.set_text(" · ".join(numbers), shrink=True)
        if warning is None:
            self.notice.hide()
        elif offer := warning.offer:
            accept = partial(self._document.edit, offer.changes)
            self.notice.show_message(warning.notice, "warning", (offer.label, accept))
        else:
            self.notice.show_message(warning.notice, "warning")

    def _heights(self, width: int, font: QFont) -> tuple[int, int, int]:
        notice = 0 if self.notice.isHidden() else self.notice.height_at(width) + 2
        texts = self.caption, self.readout
        caption, readout = (text.height_at(width, font) if text.text() else 0 for text in texts)
        return notice, caption, readout

    def height_at(self, width: int, font: QFont | None = None) -> int:
        notice, caption, readout = self._heights(width, font or self.font())
        return max(max(notice, caption) + readout, self.reserved)

    @property
    def reserved(self) -> int:
        return RESERVED_LINES * (self.fontMetrics().lineSpacing() + 2)

    def _font_for(self, width: int, room: int) -> QFont:
        font = QFont(self.font())
        for scale in _SMALLER:
            if self.height_at(width, font) <= room:
                break
            font.setPixelSize(round(scale * self.fontInfo().pixelSize()))
        return font

    def place(self, width: int, bottom: int, room: int) -> None:
        """Fill the room above `bottom`.

        Words that need more are set smaller, and as a last resort lie over the edge of the plots.
        """
        font = self._font_for(width, room)
        if font != self.caption.font():
            for text in (self.caption, self.readout):
                text.setFont(QFont() if font == self.font() else font)
        notice, caption, readout = self._heights(width, font)
        if notice and notice + caption + readout > room:
            caption = 0
        height = max(notice + caption + readout, room)
        self.setGeometry(0, bottom - height, width, height)
        if notice:
            self.notice.setGeometry(0, 0, width, notice - 2)
        self.caption.setGeometry(0, notice, width, caption)
        self.readout.setGeometry(0, notice + caption, width, readout)
        self.caption.setVisible(bool(caption))
        self.readout.setVisible(bool(readout))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        under = self.childAt(event.pos())
        lines = [self.caption.words] if under is self.notice.text else []
        for view, plot in self._plots.items():
            if under in (self.caption, self.readout):
                lines += meanings(plot.caption if under is self.caption else plot.numbers, view)
        show_tip(event, self, lines)
        return True
