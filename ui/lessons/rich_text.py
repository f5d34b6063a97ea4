"""A lesson's text on screen. Every piece is escaped, so the HTML is ours alone."""

import base64
import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor, QImage, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip

from app.errors import LabError
from app.lessons.text.markup import Span, plain
from app.plotting.terms import Term, terms_in
from app.words import unbroken
from ui.tips import show_definition

_TAGS = {"bold": "b", "italic": "i", "": "span"}


class RichText(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.linkHovered.connect(self._explain)
        self.linkActivated.connect(self._explain)
        self.spans: list[Span] = []
        self._about_lines = False
        self._terms: list[Term] = []

    @property
    def words(self) -> str:
        return plain(self.spans).replace("\u00a0", " ")

    def set_text(self, spans: list[Span], about_lines: bool = False) -> None:
        if spans != self.spans or about_lines != self._about_lines:
            self.spans = spans
            self._about_lines = about_lines
            self._write()

    def _write(self) -> None:
        self._terms = []
        parts = (f"<{_TAGS[s.style]}>{self._html(s)}</{_TAGS[s.style]}>" for s in self.spans)
        self.setText(f"<div style='white-space: pre-wrap'>{''.join(parts)}</div>")
        self.setAccessibleName(self.words)
        self._fit()

    def _html(self, span: Span) -> str:
        text = html.escape(unbroken(span.text))
        if span.kind == "math":
            return self._typeset(span.text) or text
        if span.kind == "term" and (terms := terms_in(span.text, self._about_lines)):
            self._terms.append(terms[0])
            colour = self.palette().link().color().name()
            return f"<a href='{len(self._terms) - 1}' style='color: {colour}'>{text}</a>"
        return text

    def _typeset(self, tex: str) -> str:
        """The formula as an HTML image, or an empty string if it cannot be typeset."""
        from app.plotting.formula import formula_png  # Matplotlib loads slowly

        ratio = self.devicePixelRatioF()
        colour = self.palette().windowText().color().name()
        try:
            png = formula_png(tex, self.fontInfo().pixelSize() * ratio, colour)
        except LabError:
            return ""
        width = min(QImage.fromData(png).width() / ratio, max(self.width() - 4, 40))
        source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        return f"<img src='{source}' width='{width:.0f}' style='vertical-align: middle'>&#8288;"

    def _explain(self, link: str) -> None:
        if link:
            show_definition(self, QCursor.pos(), self._terms[int(link)])
        else:
            QToolTip.hideText()

    def _fit(self) -> None:
        self.setMinimumHeight(0)
        self.setMaximumHeight(16_777_215)  # Qt's value for no limit
        self.setFixedHeight(max(self.heightForWidth(max(self.width(), 40)), 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._write()
