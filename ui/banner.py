"""A strip for a message or an offer, which never blocks the window."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtWidgets import QFrame

from ui.theme import GAP, SMALL_GAP, Style, styled
from ui.widgets import Text, button, row

ButtonSpec = tuple[str, Callable[[], object] | None]  # its text, and what a click does
NO_BUTTON: ButtonSpec = "", None
Tone = Literal["info", "warning", "error"]
_STYLES: dict[Tone, Style] = {"info": "info", "warning": "warning", "error": "bad"}


class Banner(QFrame):
    def __init__(self, closable: bool = True) -> None:
        super().__init__()
        self.tone: Tone | None = None
        self.text = Text()
        self.accept = button("", lambda: self._answer(self._on_accept))
        self.dismiss = button("Close", lambda: self._answer(self._on_dismiss))
        styled(self.dismiss, "link")
        self._on_accept: Callable[[], object] | None = None
        self._on_dismiss: Callable[[], object] | None = None
        self._row = row(self.text, self.accept, self.dismiss, stretch=self.text)
        self._row.setContentsMargins(GAP, SMALL_GAP // 2, SMALL_GAP, SMALL_GAP // 2)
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
            styled(self, _STYLES[tone])
        self.text.set_text(text[:1000], afresh=text != self.text.words)
        self.setAccessibleName(text)
        accept_text, self._on_accept = accept
        self.accept.setText(accept_text)
        self.accept.setVisible(bool(accept_text))
        dismiss_text, self._on_dismiss = dismiss
        self.dismiss.setText(dismiss_text)
        self.setVisible(bool(text))

    def height_at(self, width: int) -> int:
        margins = self._row.contentsMargins() + self.contentsMargins()
        buttons = [b.sizeHint() for b in (self.accept, self.dismiss) if not b.isHidden()]
        width -= margins.left() + margins.right()
        width -= sum(size.width() + self._row.spacing() for size in buttons)
        heights = [self.text.height_at(width), *(size.height() for size in buttons)]
        return max(heights) + margins.top() + margins.bottom()

    def _answer(self, action: Callable[[], object] | None) -> None:
        self.hide()
        if action:
            action()
