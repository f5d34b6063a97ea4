"""A control for each kind of setting. An edit goes to the Document, and comes back as a Lab."""

import math
import re
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from app.data import typed_numbers
from app.model.kinds import Choice, Choices, Numeric
from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Setting
from app.scenes.navigation import scene_of
from ui.controls.inputs import CheckBox, QuietCombo, ShortBox, Slider, ValueBox, labelled
from ui.document import Document
from ui.theme import SMALL_GAP, styled
from ui.widgets import Text, button, column, row

T = TypeVar("T")
_UNSET = object()


def _spaced(text: str) -> str:
    """A list with a space after each comma. In a quoted name, a comma is part of the name."""
    return text if '"' in text else re.sub(r",(?=\S)", ", ", text)


class Editor(QWidget, Generic[T]):
    """The control of one setting. A subclass makes its widgets, and shows a value in them."""

    refused = Signal()

    def __init__(self, setting: Setting[T], document: Document) -> None:
        super().__init__()
        self.setting = setting
        self.document = document
        self.setObjectName(setting.path)
        self.setToolTip(setting.help)
        self.setAccessibleDescription(setting.help)
        self._shown: object = _UNSET
        self.heading = QLabel(self.title(), wordWrap=True)
        self._layout = self.build()
        self.setLayout(self._layout)
        self._remark_row = self._add_remark_row()
        self._is_compact = False
        self._refused_at: object = _UNSET  # the value that stayed when another was refused
        self.error = styled(Text(), "bad-text")
        self.error.hide()
        self._layout.addWidget(self.error)

    def build(self) -> QBoxLayout:
        """Make the widgets, and return the column in which they lie."""
        raise NotImplementedError

    def show_value(self, value: T) -> None:
        raise NotImplementedError

    def _add_remark_row(self) -> QWidget | None:
        """A last line, for a setting that has a remark on its value or a suggestion for it."""
        suggestion = self.setting.suggestion
        if not (self.setting.remark or suggestion):
            return None
        self.remark = styled(QLabel(wordWrap=True), "small")
        layout = row(self.remark, gap=2, stretch=self.remark)
        if suggestion:
            self.suggestion = button(
                suggestion.label,
                lambda: self.send(suggestion.value(self.document.lab)),
                suggestion.tip,
            )
            layout.addWidget(styled(self.suggestion, "small-link"))
        line = QWidget()
        line.setLayout(layout)
        self._layout.addWidget(line)
        return line

    def compact(self) -> None:
        """Take at most two lines, to fit in the strip above the plots."""
        self._is_compact = True
        self.heading.setWordWrap(False)
        if self._remark_row:
            self._remark_row.hide()

    def show_lab(self, lab: Lab) -> None:
        """Only a new value is shown, so that half-typed text survives a running simulation."""
        if self.document.lab[self.setting] != self._refused_at:
            self.error.hide()
        value = lab[self.setting]
        if value != self._shown:
            self._shown = value
            self.show_value(value)
            if self.setting.remark:
                self.remark.setText(self.setting.remark(value))

    def send(self, value: T, gesture: object = None) -> None:
        """Give the setting this value. Values that name the same gesture are one step of Undo."""
        lab = self.document.lab
        implied = scene_of(lab).controls.implies.get(self.setting, NO_CHANGES)
        changes = self.setting.to(value) | implied
        if lab.put(changes) != lab:
            with self.refusing_here():
                self.document.edit(changes, gesture)
        self.revert()

    def send_typed(self, value: T, note: str) -> None:
        """The note says how doubtful text was read. It is shown if the value was taken."""
        self.send(value)
        if note and self.document.lab[self.setting] == value:
            self.document.inform(note)

    def revert(self) -> None:
        """Show the Lab's value, whatever has been typed or chosen."""
        self._shown = _UNSET
        self.show_lab(self.document.lab)

    def title(self) -> str:
        """A symbol at its end is not left alone on a line."""
        return re.sub(r" (\S)$", "\u00a0\\1", self.setting.title)

    def refusing_here(self) -> AbstractContextManager[None]:
        """Say under this control why a value is refused. The strip has no room for that."""
        self.error.hide()
        return self.document.reporting_errors(None if self._is_compact else self._show_error)

    def _show_error(self, text: str) -> None:
        self._refused_at = self.document.lab[self.setting]
        self.error.set_text(text[:300], afresh=True)
        self.error.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        QTimer.singleShot(0, self, self.refused.emit)  # once the text has its place


def _short(value: float) -> str:
    """Up to six digits of a typed number, and three of a small one that was computed."""
    is_computed = value != float(f"{value:.12g}")
    return f"{value:.3g}" if is_computed and abs(value) < 100 else f"{value:.6g}"


class TextEditor(Editor[T]):
    """A box to type in, for settings such as lists and pairs."""

    def build(self) -> QBoxLayout:
        self.box = ValueBox(self.setting.title)
        self.box.editingFinished.connect(self.typed)
        return column(labelled(self.heading, self.box), gap=2)

    def show_value(self, value: T) -> None:
        self.box.setText(_spaced(self.setting.kind.format(value)))
        self.box.setCursorPosition(0)

    def typed(self) -> None:
        if self.box.isModified():
            with self.refusing_here():
                self.send_typed(*typed_numbers.read(self.setting, self.box.text()))
            self.revert()


class NumberEditor(TextEditor[float | None]):
    """A box and a slider."""

    STEPS = 500

    def build(self) -> QBoxLayout:
        assert isinstance(self.setting.kind, Numeric)
        self.number = self.setting.kind
        self.box = ShortBox(self.setting.title)
        self.box.editingFinished.connect(self.typed)
        self.ends = self.number.slider or (self.number.low, self.number.high)
        self.slider = Slider(self.setting.title, self.document)
        if self.number.whole and not self.number.log:
            low, high = self.ends
            self.slider.setMaximum(int(min(high - low, 1000)))
            self.slider.setSingleStep(1)
        else:
            self.slider.setMaximum(self.STEPS)
            self.slider.setSingleStep(5)
        self.slider.setPageStep(self.slider.maximum() // 10)
        self.slider.valueChanged.connect(lambda step: self.send(self._value_at(step), self))
        return column(row(self.heading, self.box, gap=2, stretch=self.heading), self.slider, gap=2)

    def _value_at(self, step: int) -> float:
        low, high = self.ends
        share = step / self.slider.maximum()
        value = low * (high / low) ** share if self.number.log else low + share * (high - low)
        return round(value) if self.number.whole else float(f"{value:.3g}")

    def _step_at(self, value: float) -> int:
        low, high = self.ends
        value = min(max(value, low), high)
        if self.number.log:
            share = math.log(value / low) / math.log(high / low)
        else:
            share = (value - low) / (high - low)
        return round(share * self.slider.maximum())

    def show_value(self, value: float | None) -> None:
        self.box.setText(_short(value) if isinstance(value, float) else self.number.format(value))
        self.box.setCursorPosition(0)
        if value is None and self.number.blank == "all":
            self.slider.show_value(self.slider.maximum())
        elif value is not None and value != self._value_at(self.slider.value()):
            self.slider.show_value(self._step_at(value))


class NumberBoxEditor(NumberEditor):
    """For a number that has no useful order, such as a seed."""

    def build(self) -> QBoxLayout:
        layout = super().build()
        self.slider.hide()
        return layout


class ChoiceEditor(Editor[T]):
    """A drop-down list."""

    def build(self) -> QBoxLayout:
        assert isinstance(self.setting.kind, Choice)
        self.combo = QuietCombo(self.setting.title)
        for value, text in self.setting.kind.options.items():
            self.combo.addItem(str(text), value)
        self.combo.activated.connect(lambda: self.send(self.combo.currentData()))
        return column(labelled(self.heading, self.combo), gap=2)

    def show_value(self, value: T | None) -> None:
        self.combo.setCurrentIndex(self.combo.findData(value))


class PresetsEditor(Editor[T]):
    """A drop-down list of the values that have titles. Any other value is shown as Custom."""

    def build(self) -> QBoxLayout:
        presets = self.setting.kind.presets
        self._values = list(presets.values())
        self.combo = QuietCombo(self.setting.title)
        self.combo.setPlaceholderText("Custom")
        self.combo.addItems(list(presets))
        self.combo.activated.connect(lambda index: self.send(self._values[index]))
        return column(labelled(self.heading, self.combo), gap=2)

    def show_value(self, value: T) -> None:
        self.combo.setCurrentIndex(self._values.index(value) if value in self._values else -1)


class LayoutEditor(ChoiceEditor[T]):
    """The layout of generated points. For other points it is blank, and a choice replaces them."""

    def show_lab(self, lab: Lab) -> None:
        self.combo.setPlaceholderText("Choose")
        self.show_value(lab[self.setting] if lab.points.generated else None)

    def send(self, value: T, gesture: object = None) -> None:
        self.document.edit(self.setting.to(value))
        self.revert()


class ChoicesEditor(Editor[tuple[str, ...]]):
    """A check box for each option."""

    def build(self) -> QBoxLayout:
        assert isinstance(self.setting.kind, Choices)
        self.boxes = {
            value: CheckBox(str(text)) for value, text in self.setting.kind.options.items()
        }
        for box in self.boxes.values():
            box.clicked.connect(self._clicked)
        return column(styled(self.heading, "small"), *self.boxes.values(), gap=SMALL_GAP)

    def compact(self) -> None:
        super().compact()
        for box in self.boxes.values():
            self._layout.removeWidget(box)
        self._layout.addLayout(row(*self.boxes.values()))

    def _clicked(self) -> None:
        self.send(tuple(value for value, box in self.boxes.items() if box.isChecked()))

    def show_value(self, value: tuple[str, ...]) -> None:
        for option, box in self.boxes.items():
            box.setChecked(option in value)


class SwitchEditor(Editor[bool]):
    def build(self) -> QBoxLayout:
        self.box = CheckBox(self.setting.title)
        self.box.clicked.connect(lambda: self.send(self.box.isChecked()))
        return column(self.box)

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)
