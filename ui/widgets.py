"""Small widgets that the rest of the window is built from."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from app.words import unbroken
from ui.theme import styled

W = TypeVar("W", bound=QWidget)
Item = QWidget | QLayout | None  # of a row or a column, in which None is an empty, stretching space


def finish_typing() -> None:
    """Enter what has been typed in a box or a cell. Buttons and shortcuts leave the focus there."""
    for window in QApplication.topLevelWidgets():
        box = window.focusWidget()
        if isinstance(window, QMainWindow) and isinstance(box, QLineEdit) and box.isModified():
            box.editingFinished.emit()


def on_click(widget: QAbstractButton, action: Callable[[], object]) -> None:
    def act() -> None:
        finish_typing()
        action()

    widget.clicked.connect(act)


def named(widget: W, name: str) -> W:
    """Give a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def without_mnemonic(text: str) -> str:
    """In a button or a menu, Qt takes a single & to mark the letter of a shortcut."""
    return text.replace("&", "&&")


def button(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    """A button that a click does not focus, which leaves Space free to run and pause."""
    made = QPushButton(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolTip(tip)
    on_click(made, action)
    return made


class MoreButton(QPushButton):
    """A button that shows and hides the widget `rest`."""

    def __init__(self, name: str, rest: QWidget, *, opened: bool = False) -> None:
        super().__init__("More")
        self.setAccessibleName(name)
        self.setCheckable(True)
        self.setChecked(opened)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.toggled.connect(rest.setVisible)
        if not opened:
            rest.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        size = self.fontMetrics().height() / 4
        with QPainter(self) as painter:
            painter.translate(size + 2, self.height() / 2)
            painter.rotate(0 if self.isChecked() else -90)
            paint_arrow(painter, size, self.palette().placeholderText().color())


def paint_arrow(painter: QPainter, size: float, colour: QColor) -> None:
    """A small triangle at the painter's origin, which points down."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    corners = (-size, -0.6 * size), (size, -0.6 * size), (0, 0.7 * size)
    painter.drawPolygon([QPointF(x, y) for x, y in corners])


def rule() -> QFrame:
    """A thin line across a column."""
    line = styled(QFrame(), "rule")
    line.setFixedHeight(1)
    return line


def below(widget: QWidget) -> QPoint:
    """The place on the screen for a menu that drops from this widget."""
    return widget.mapToGlobal(widget.rect().bottomLeft())


class Text(QLabel):
    """Plain wrapped text, as tall as it needs to be.

    It does not shrink when its words change, so that the plots beside it hold still.
    """

    def __init__(self, text: str = "", *, bold: bool = False, italic: bool = False) -> None:
        super().__init__()
        self._measured_for: tuple[str, int, QFont] | None = None
        self._measured_height = 0
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        font = QFont()
        font.setBold(bold)
        font.setItalic(italic)
        self.setFont(font)
        self.set_text(text)

    @property
    def words(self) -> str:
        return self.text().replace("\u00a0", " ")

    def set_text(self, text: str, *, afresh: bool = False, shrink: bool = False) -> None:
        """`shrink` lets the label get lower if the text is new, and `afresh` even if it is not."""
        text = unbroken(text)
        if afresh or text != self.text():
            self.setText(text)
            self._fit(0 if afresh or shrink else self.minimumHeight())

    def height_at(self, width: int) -> int:
        """The last measurement is kept, since this is asked in every frame."""
        text = self.text() or " "
        width = max(width, 40)
        font = QFont(self.font())
        if (text, width, font) != self._measured_for:
            self._measured_for = text, width, font
            room = QRect(0, 0, width, 0)
            needed = QFontMetrics(font).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
            self._measured_height = needed.height()
        return self._measured_height + 2

    def _fit(self, least: int) -> None:
        self.setFixedHeight(max(self.height_at(self.width()), least))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit(0)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit(0)


def row(*parts: Item, margin: int = 0, gap: int = 6, stretch: Item = None) -> QBoxLayout:
    """The part that is named as `stretch` takes the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is stretch))
        else:
            layout.addWidget(part, int(part is stretch))
    return layout


def column(*parts: Item, margin: int = 0, gap: int = 6, stretch: Item = None) -> QBoxLayout:
    layout = row(*parts, margin=margin, gap=gap, stretch=stretch)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def centred(content: QWidget) -> QBoxLayout:
    """The content grows to its maximum width, and then stays in the middle."""
    layout = row(None, content, None, gap=0)
    layout.setStretchFactor(content, 100)
    return layout


class ScrollArea(QScrollArea):
    """It has no frame, and scrolls only up and down."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if content is not None:
            self.setWidget(content)
