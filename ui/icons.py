"""Icons that are drawn in the colour of the text, and the button that shows one."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QPolygonF
from PySide6.QtWidgets import QToolButton

from ui.widgets import on_click

IconName = Literal["play", "pause", "down", "stop", "forward", "back", "enlarge", "shrink", "menu"]

# Each icon is some polygons on a 10 × 10 grid.
_BAR = [(0, 1), (2, 1), (2, 9), (0, 9)]
_ICONS: dict[IconName, list[list[tuple[float, float]]]] = {
    "play": [[(2, 1), (9, 5), (2, 9)]],
    "pause": [[(x + shift, y) for x, y in _BAR] for shift in (2, 6)],
    "down": [[(1.5, 3), (8.5, 3), (5, 7.5)]],
    "stop": [[(1.5, 1.5), (8.5, 1.5), (8.5, 8.5), (1.5, 8.5)]],
    "forward": [[(1, 1), (7, 5), (1, 9)], [(x + 7, y) for x, y in _BAR]],
    "back": [[(9, 1), (3, 5), (9, 9)], [(x + 1, y) for x, y in _BAR]],
    "enlarge": [[(4, 1), (9, 1), (9, 6)], [(1, 4), (1, 9), (6, 9)]],
    "shrink": [[(5.5, 0), (5.5, 4.5), (10, 4.5)], [(0, 5.5), (4.5, 5.5), (4.5, 10)]],
    "menu": [[(1, y), (9, y), (9, y + 1.3), (1, y + 1.3)] for y in (1.5, 4.35, 7.2)],
}


class IconButton(QToolButton):
    def __init__(self, icon: IconName, name: str, action: Callable[[], object]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        on_click(self, action)
        self._icon = icon
        self._paint_icon()
        self.show_as(icon, name)

    def show_as(self, icon: IconName, name: str) -> None:
        self.setAccessibleName(name)
        self.setToolTip(name)
        if icon != self._icon:
            self._icon = icon
            self._paint_icon()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._paint_icon()

    def _paint_icon(self) -> None:
        self.setIcon(drawn_icon(self._icon, self.palette().placeholderText().color()))
        side = round(0.8 * self.fontMetrics().height())
        self.setIconSize(QSize(side, side))


def drawn_icon(name: IconName, colour: QColor) -> QIcon:
    pixmap = QPixmap(80, 80)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for corners in _ICONS[name]:
            painter.drawPolygon(QPolygonF([QPointF(8 * x, 8 * y) for x, y in corners]))
    return QIcon(pixmap)
