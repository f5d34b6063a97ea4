"""Qt's sliders, lists and boxes, adapted to the window's keys and to a column that scrolls."""

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from ui.document import Document


class Slider(QSlider):
    """It jumps to a click, and leaves the wheel to the column that it scrolls in."""

    def __init__(self, name: str, document: Document) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.sliderReleased.connect(lambda: document.end_gesture())
        document.jumped.connect(self._let_go)

    def _let_go(self) -> None:
        self.setSliderDown(False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        grip = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength)
        along = round(event.position().x() - grip / 2)
        span = self.width() - grip
        value = QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, span)
        if abs(value - self.value()) * span > (self.maximum() - self.minimum()) * grip / 2:
            self.setValue(value)
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)


class Combo(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Qt would cut a long name in the middle of a letter."""
        super().initStyleOption(option)
        field = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, field.width()
        )


class TypingBox(QLineEdit):
    """A box that lets the window's shortcuts through, except for those that edit text."""

    def __init__(self, parent: QWidget | None = None, frame: bool = True) -> None:
        super().__init__(parent, frame=frame)
        self.setMaxLength(2**31 - 1)  # Qt would cut a long list at 32,767 characters

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            undoing = event.matches(keys.Undo) or event.matches(keys.Redo)
            editing = any(map(event.matches, (keys.SelectAll, keys.Copy, keys.Cut, keys.Paste)))
            letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            command = letter and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if command and not editing and not (undoing and self.isModified()):
                return False
        return super().event(event)


class Box(TypingBox):
    """Once its value has been entered, it lets Space through, to run or pause."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not self.isModified():
            event.ignore()
        else:
            super().keyPressEvent(event)


class ShortBox(Box):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance("matched") + 12, super().sizeHint().height()
        )


def check_box(text: str) -> QCheckBox:
    made = QCheckBox(text)
    made.setAccessibleName(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made
