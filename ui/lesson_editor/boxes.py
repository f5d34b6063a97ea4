"""The editor's boxes. They send a signal when the user edits them, but not when they are filled."""

from collections.abc import Collection, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSizePolicy, QWidget

from ui.controls.inputs import CheckBox, Combo, TypingBox
from ui.widgets import column, named


def line_box(name: str, hint: str = "") -> TypingBox:
    box = named(TypingBox(), name)
    box.setPlaceholderText(hint or name)
    box.setToolTip(hint or name)
    return box


def fill_line(box: TypingBox, text: str) -> None:
    box.setText(text)
    box.setCursorPosition(0)


def fill_combo(combo: Combo, labels: Mapping[Any, str], chosen: object) -> None:
    """If its items stay the same, it is left alone, since its list may be open."""
    listed = [(combo.itemData(index), combo.itemText(index)) for index in range(combo.count())]
    if listed != list(labels.items()):
        combo.clear()
        for key, label in labels.items():
            combo.addItem(label, key)
    if combo.currentIndex() != combo.findData(chosen):
        combo.setCurrentIndex(combo.findData(chosen))


class TextBox(QPlainTextEdit):
    """It grows with its text, up to a dozen lines."""

    focused = Signal()

    def __init__(self, name: str, hint: str, lines: int = 3) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=hint)
        self._lines = lines
        self.setAccessibleName(name)
        self.textChanged.connect(self._fit)
        self._fit()

    def fill(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)
        self._fit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        room = QRect(0, 0, self.width() - 12, 0)
        needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.toPlainText()).height()
        lines = min(max(self._lines, round(needed / metrics.lineSpacing()) + 1), 12)
        self.setFixedHeight(lines * metrics.lineSpacing() + 14)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()


def tick_box(text: str) -> QCheckBox:
    """A check box whose text cannot widen the panel."""
    box = CheckBox(text)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return box


class Ticks(QWidget):
    """A check box for each name. It sends the ticked names in the order of their ticking."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QCheckBox] = {}
        self._chosen: list[str] = []
        self._layout = column(gap=2)
        self.setLayout(self._layout)

    def fill(self, labels: Mapping[str, str], chosen: Collection[str]) -> None:
        if list(labels) != list(self.boxes):
            for box in self.boxes.values():
                box.hide()
                box.deleteLater()
            self.boxes = {name: tick_box(label) for name, label in labels.items()}
            for box in self.boxes.values():
                box.clicked.connect(self._emit_edited)
                self._layout.addWidget(box)
        self._chosen = [name for name in chosen if name in labels]
        for name, box in self.boxes.items():
            box.setChecked(name in chosen)

    def _emit_edited(self) -> None:
        names = dict.fromkeys((*self._chosen, *self.boxes))
        self.edited.emit([name for name in names if self.boxes[name].isChecked()])
