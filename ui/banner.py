"""A strip for a message or an offer, which never blocks the window."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtWidgets import QWidget

from ui.widgets import Text, button, row, set_colours

ButtonSpec = tuple[str, Callable[[], object] | None]  # its text, and what a click does
NO_BUTTON: ButtonSpec = "", None
Tone = Literal["info", "warning", "error"]
_COLOURS: dict[Tone, str] = {"info": "#D8ECFA", "warning": "#FFF0C2", "error": "#FFD9CC"}


class Banner(QWidget):
    def __init__(self, closable: bool = True) -> None:
        super().__init__()
        self.tone: Tone | None = None
        self.text = Text()
        self.accept = button("", lambda: self._answer(self._on_accept))
        self.dismiss = button("Close", lambda: self._answer(self._on_dismiss))
        self._on_accept: Callable[[], object] | None = None
        self._on_dismiss: Callable[[], object] | None = None
        self._row = row(self.text, self.accept, self.dismiss, stretch=self.text)
        self._row.setContentsMargins(8, 2, 2, 2)
        self.setLayout(self._row)
        self.dismiss.setVisible(closable)
        self.hide()

    def show_message(
        self,
        text: str,
        tone: Tone = "info",
        accept: ButtonSpec = NO_BUTTON,
        dismiss: ButtonSpec = ("Close", None),
    ) -> None:
        """An empty text hides the banner."""
        if tone != self.tone:
            self.tone = tone
            set_colours(self, _COLOURS[tone], "#16181B")
        self.text.set_text(text[:1000], afresh=text != self.text.words)
        self.setAccessibleName(text)
        accept_text, self._on_accept = accept
        self.accept.setText(accept_text)
        self.accept.setVisible(bool(accept_text))
        dismiss_text, self._on_dismiss = dismiss
        self.dismiss.setText(dismiss_text)
        self.setVisible(bool(text))

    def height_at(self, width: int) -> int:
        margins = self._row.contentsMargins()
        buttons = [b.sizeHint() for b in (self.accept, self.dismiss) if not b.isHidden()]
        width -= margins.left() + margins.right()
        width -= sum(size.width() + self._row.spacing() for size in buttons)
        heights = [self.text.height_at(width), *(size.height() for size in buttons)]
        return max(heights) + margins.top() + margins.bottom()

    def float_at(self, left: int, top: int, width: int) -> None:
        """For a banner outside any layout: take this width, and the height that the text needs."""
        self.setGeometry(left, top, width, self.height())
        self._row.activate()
        self.resize(width, self._row.sizeHint().height())
        self.raise_()

    def _answer(self, action: Callable[[], object] | None) -> None:
        self.hide()
        if action:
            action()
