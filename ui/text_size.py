"""Measurements of text, remembered, since most of a plot's words stay from frame to frame."""

from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetrics


@lru_cache(maxsize=1024)
def text_width(text: str, font: QFont) -> int:
    """Of one line. The font must not be changed afterwards."""
    return QFontMetrics(font).horizontalAdvance(text)


@lru_cache(maxsize=1024)
def text_size(text: str, font: QFont) -> tuple[int, int]:
    """The width and the height of one line or more."""
    size = QFontMetrics(font).size(0, text)
    return size.width(), size.height()
