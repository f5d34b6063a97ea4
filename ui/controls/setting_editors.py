"""A control for each kind of setting. An edit goes to the Document, and comes back as a Lab."""

import math
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from app.data import typed_numbers
from app.model.kinds import Choice, Number
from app.model.lab import Lab
from app.model.settings import Setting
from app.scenes.navigation import scene_of
from ui.controls.inputs import Box, Combo, ShortBox, Slider, check_box
from ui.document import Document
from ui.widgets import column, row

_UNSET = object()


class Editor(QWidget):
    def __init__(self, setting: Setting[Any], document: Document) -> None:
        super().__init__()
        self.setting = setting
        self.document = document
        self.setObjectName(setting.path)
        self.setToolTip(self.setting.help)
        self.setAccessibleDescription(self.setting.help)
        self._shown: object = _UNSET
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def compact(self) -> None:
        """Take at most two lines, to fit in the strip above the plots."""

    def show_lab(self, lab: Lab) -> None:
        """Only a new value is shown, so that half-typed text survives a running simulation."""
        if self.setting.applies and self.isHidden() == self.setting.applies(lab):
            self.setHidden(not self.isHidden())
        if lab[self.setting] != self._shown:
            self._shown = lab[self.setting]
            self.show_value(self._shown)

    def send(self, value: Any, gesture: object = None) -> None:
        lab = self.document.lab
        changes = self.setting.to(value) | scene_of(lab).implies.get(self.setting, {})
        if lab.put(changes) != lab:
            self.document.edit(changes, gesture)
        self.revert()

    def send_typed(self, value: Any, note: str) -> None:
        self.send(value)
        if note and self.document.lab[self.setting] == value:
            self.document.inform(note)

    def revert(self) -> None:
        """Show the Lab's value, whatever has been typed or chosen."""
        self._shown = _UNSET
        self.show_lab(self.document.lab)

    def label(self) -> QLabel:
        return QLabel(self.setting.title)


class TextEditor(Editor):
    """A box to type in, for settings such as lists and pairs."""

    def build(self) -> None:
        self.box = Box(self.setting.title)
        self.box.editingFinished.connect(self.typed)
        self.heading = self.label()
        self.setLayout(column(self.heading, self.box, gap=2))

    def show_value(self, value: Any) -> None:
        self.box.setText(self.setting.kind.format(value))
        self.box.setCursorPosition(0)

    def typed(self) -> None:
        if self.box.isModified():
            with self.document.refusing():
                self.send_typed(*typed_numbers.read(self.setting, self.box.text()))
            self.revert()


class NumberEditor(TextEditor):
    STEPS = 500

    def build(self) -> None:
        assert isinstance(self.setting.kind, Number)
        self.number = self.setting.kind
        self.box = ShortBox(self.setting.title)
        self.box.editingFinished.connect(self.typed)
        self.slider = Slider(self.setting.title, self.document)
        self.ends = self.number.slider or (self.number.low, self.number.high)
        counts = self.number.whole and not self.number.log
        self.slider.setMaximum(
            int(min(self.ends[1] - self.ends[0], 1000)) if counts else self.STEPS
        )
        self.slider.setSingleStep(1 if counts else 5)
        self.slider.setPageStep(self.slider.maximum() // 10)
        self.slider.valueChanged.connect(lambda step: self.send(self._value_at(step), self))
        self.setLayout(column(row(self.label(), None, self.box, gap=2), self.slider, gap=1))

    def _value_at(self, step: int) -> float:
        (low, high), share = self.ends, step / self.slider.maximum()
        value = low * (high / low) ** share if self.number.log else low + share * (high - low)
        return round(value) if self.number.whole else float(f"{value:.3g}")

    def show_value(self, value: Any) -> None:
        self.box.setText(f"{value:.6g}" if isinstance(value, float) else self.number.format(value))
        self.box.setCursorPosition(0)
        if value is None and self.number.blank == "all":
            self.slider.show_value(self.slider.maximum())
        elif value is not None and value != self._value_at(self.slider.value()):
            scale = math.log if self.number.log else float
            low, high, inside = map(
                scale, (*self.ends, min(max(value, self.ends[0]), self.ends[1]))
            )
            self.slider.show_value(round((inside - low) / (high - low) * self.slider.maximum()))


class NumberBox(NumberEditor):
    """For a number that has no useful order, such as a seed."""

    def build(self) -> None:
        super().build()
        self.slider.hide()


class ChoiceEditor(Editor):
    def build(self) -> None:
        assert isinstance(self.setting.kind, Choice)
        self.combo = Combo(self.setting.title)
        for value, text in self.setting.kind.options.items():
            self.combo.addItem(str(text), value)
        self.combo.activated.connect(lambda: self.send(self.combo.currentData()))
        self.setLayout(column(self.label(), self.combo, gap=2))

    def show_value(self, value: Any) -> None:
        self.combo.setCurrentIndex(self.combo.findData(value))


class ChoicesEditor(Editor):
    def build(self) -> None:
        assert isinstance(self.setting.kind, Choice)
        self.boxes = {
            value: check_box(str(text)) for value, text in self.setting.kind.options.items()
        }
        for box in self.boxes.values():
            box.clicked.connect(self._clicked)
        self.setLayout(column(self.label(), *self.boxes.values(), gap=1))

    def compact(self) -> None:
        layout = self.layout()
        boxes = self.boxes.values()
        assert isinstance(layout, QBoxLayout)
        for box in boxes:
            layout.removeWidget(box)
        layout.addLayout(row(*boxes))

    def _clicked(self) -> None:
        self.send(tuple(value for value, box in self.boxes.items() if box.isChecked()))

    def show_value(self, value: Any) -> None:
        for option, box in self.boxes.items():
            box.setChecked(option in value)


class SwitchEditor(Editor):
    def build(self) -> None:
        self.box = check_box(self.setting.title)
        self.box.clicked.connect(lambda: self.send(self.box.isChecked()))
        self.setLayout(column(self.box))

    def show_value(self, value: Any) -> None:
        self.box.setChecked(value)
