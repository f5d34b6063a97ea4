"""Qt's sliders, lists and boxes, adapted to the window's keys and to a column that scrolls."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from ui.document import Document
from ui.widgets import paint_arrow

_TICK = (0.24, 0.52), (0.43, 0.7), (0.77, 0.32)  # in a square of side 1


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


class ValueBox(TypingBox):
    """Once its value has been entered, it lets Space through, to run or pause."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)

    def minimumSizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("matched") + 8
        return QSize(width, super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not self.isModified():
            event.ignore()
        else:
            super().keyPressEvent(event)


class ShortBox(ValueBox):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class QuietCombo(Combo):
    """A list that shows only its choice and an arrow, at the right of a control's row."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _widest_text(self) -> int:
        texts = [self.placeholderText(), *map(self.itemText, range(self.count()))]
        return max(map(self.fontMetrics().horizontalAdvance, texts))

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(min(self._widest_text() + line + 4, 9 * line), line + 6)

    minimumSizeHint = sizeHint

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self._widest_text() + 3 * self.fontMetrics().height())
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        arrow = metrics.height() / 4
        words = self.rect().adjusted(0, 0, -metrics.height(), 0)
        text = self.currentText() or self.placeholderText()
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, words.width())
        with QPainter(self) as painter:
            _paint_focus(painter, self)
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(words, right, text)
            painter.translate(self.width() - arrow - 3, self.height() / 2)
            paint_arrow(painter, arrow, self.palette().windowText().color())


class CheckBox(QCheckBox):
    """Its text wraps, where Qt's own would be cut off."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    @property
    def _indent(self) -> int:
        return self.fontMetrics().height() + 6

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self.text()) + QSize(self._indent + 2, 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * self._indent, self.sizeHint().height())

    def heightForWidth(self, width: int) -> int:
        room = QRect(0, 0, width - self._indent, 0)
        metrics = self.fontMetrics()
        return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.text()).height() + 4

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        side = self.fontMetrics().height() - 3
        with QPainter(self) as painter:
            _paint_focus(painter, self)
            words = self.rect().adjusted(self._indent, 2, 0, 0)
            painter.drawText(words, Qt.TextFlag.TextWordWrap, self.text())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(1.5, 3.5)
            outline = palette.accent() if self.isChecked() else palette.placeholderText()
            painter.setPen(outline.color())
            painter.setBrush(palette.accent() if self.isChecked() else palette.base())
            painter.drawRoundedRect(QRectF(0, 0, side, side), 3, 3)
            if self.isChecked():
                painter.setPen(QPen(palette.highlightedText(), side / 7))
                painter.drawPolyline([QPointF(x, y) * side for x, y in _TICK])


def _paint_focus(painter: QPainter, widget: QWidget) -> None:
    if widget.hasFocus():
        painter.save()
        painter.setPen(widget.palette().accent().color())
        painter.drawRoundedRect(widget.rect().adjusted(0, 0, -1, -1), 4, 4)
        painter.restore()


def labelled(label: QLabel, field: QWidget | QLayout) -> QFormLayout:
    """A label with its field at the right, or under it if the two do not fit in one row."""
    label.setWordWrap(False)
    form = QFormLayout()
    form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setSpacing(2)
    form.addRow(label, field)
    return form
