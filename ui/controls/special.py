"""Controls that say or do more than their setting alone."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from app.data import typed_numbers
from app.model.lab import Lab
from app.model.settings import Setting
from app.scenes.scene import Action
from app.topics.line_learner.prior import (
    NAMED_PRIORS,
    prior_title,
)
from app.topics.line_learner.settings import BETA
from app.words import shortened
from numerics.line.prediction import assumed_noise, matched_beta
from ui.controls.inputs import Box, Combo, ShortBox, Slider
from ui.controls.setting_editors import ChoiceEditor, Editor, NumberEditor, TextEditor
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document
from ui.icons import IconButton
from ui.widgets import button, column, row


def _extend(editor: Editor, index: int, part: QBoxLayout) -> None:
    layout = editor.layout()
    assert isinstance(layout, QBoxLayout)
    layout.insertLayout(index, part)


class SensitivityEditor(NumberEditor):
    """β, with the noise that it assumes."""

    def build(self) -> None:
        super().build()
        self.assumes = QLabel()
        self.match = button("Match λ", self._match, "Set β to assume the lab's own noise")
        _extend(self, 2, row(self.assumes, None, self.match, gap=2))

    def compact(self) -> None:
        self.assumes.hide()
        self.match.hide()

    def _match(self) -> None:
        self.send(min(float(matched_beta(self.document.lab.noise)), BETA.high))

    def show_value(self, value: Any) -> None:
        super().show_value(value)
        noise = assumed_noise(value)
        self.assumes.setText(f"assumes λ = {noise:.2g}" if noise >= 1e-4 else "assumes λ ≈ 0")


class PriorEditor(Editor):
    """A choice of the named priors."""

    def build(self) -> None:
        self.combo = Combo(self.setting.title)
        self.combo.setPlaceholderText("Custom")
        for name in NAMED_PRIORS:
            self.combo.addItem(prior_title(name), name)
        self.combo.activated.connect(lambda: self.send(NAMED_PRIORS[self.combo.currentData()]))
        self.setLayout(column(self.label(), self.combo, gap=2))

    def show_value(self, value: Any) -> None:
        self.combo.setCurrentIndex(self.combo.findData(self.setting.kind.format(value)))


class SlopeEditor(TextEditor):
    def label(self) -> QLabel:
        return QLabel("Slope a, or low,high")


class InterceptEditor(Editor):
    """A family, and its two parameters."""

    FAMILIES = (
        ("Uniform: low, high", ("uniform", 0.0, 1.0)),
        ("Normal: mean, deviation", ("normal", 0.5, 0.1)),
        ("Beta: a, b", ("beta", 2.0, 2.0)),
    )

    def build(self) -> None:
        self.family = Combo("Intercept family")
        self.family.addItems([text for text, _ in self.FAMILIES])
        self.family.activated.connect(self._choose)
        self.boxes = [Box(f"Intercept parameter {n}") for n in (1, 2)]
        for box in self.boxes:
            box.editingFinished.connect(self._typed)
        self.setLayout(column(self.label(), self.family, row(*self.boxes), gap=2))

    def _choose(self, index: int) -> None:
        if self.FAMILIES[index][1][0] != self.document.lab[self.setting][0]:
            self.send(self.FAMILIES[index][1])

    def _typed(self) -> None:
        family, *parameters = self.document.lab[self.setting]
        with self.document.refusing():
            first, second = (
                typed_numbers.coordinate(box.text())
                if box.isModified()
                else typed_numbers.Typed(old)
                for box, old in zip(self.boxes, parameters, strict=True)
            )
            value = self.setting.parse(f"{family}:{first.value},{second.value}")
            self.send_typed(value, first.note or second.note)
        self.revert()

    def show_value(self, value: Any) -> None:
        self.family.setCurrentIndex([start[0] for _, start in self.FAMILIES].index(value[0]))
        for box, parameter in zip(self.boxes, value[1:], strict=True):
            box.setText(f"{parameter:.6g}")


class TimelineEditor(TextEditor):
    """The place in a scene's timeline: a box, buttons to step and to play, and a slider."""

    def __init__(self, setting: Setting[Any], document: Document, player: TimelinePlayer) -> None:
        self._player = player
        super().__init__(setting, document)

    def build(self) -> None:
        player = self._player
        self.box = ShortBox(self.setting.title)
        self.box.editingFinished.connect(self.typed)
        self.slider = Slider(self.setting.title, self.document)
        self.slider.valueChanged.connect(player.seek)
        noun = player.timeline.noun if player.timeline else "step"
        self.back = IconButton("back", f"Go back one {noun}", lambda: player.step(-1))
        self.play = IconButton("play", "Play", player.toggle)
        self.forward = IconButton("forward", f"Go on to the next {noun}", lambda: player.step(1))
        buttons = row(self.back, self.play, self.forward, self.slider, gap=2)
        self.setLayout(column(row(self.label(), None, self.box), buttons, gap=2))

    def show_lab(self, lab: Lab) -> None:
        beyond = (lab[self.setting] or 0) > self._player.length > 0
        super().show_lab(lab.put(self.setting.to(self._player.length)) if beyond else lab)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(self._player.length)
        self.slider.show_value(self._player.position)
        action = "Pause" if self._player.playing else "Play"
        self.play.show_as(action.lower(), action)


class LayoutEditor(ChoiceEditor):
    """Blank for points that came from elsewhere. Any choice then draws new ones."""

    def show_lab(self, lab: Lab) -> None:
        self.combo.setPlaceholderText("Choose, to generate")
        self.show_value(lab[self.setting] if lab.points.generated else None)

    def send(self, value: Any, gesture: object = None) -> None:
        self.document.edit(self.setting.to(value))
        self.revert()


class PenChooser(QWidget):
    """The class that a click adds."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setObjectName("pen")
        self.combo = Combo("Class that a click adds")
        self.combo.addItems(["", ""])
        self.combo.activated.connect(lambda index: setattr(document, "pen", (1, -1)[index]))
        self.setToolTip("Right-click or Shift-click adds the other class.")
        self.setLayout(row(QLabel("Click adds"), self.combo, stretch=self.combo))

    def show_lab(self, lab: Lab) -> None:
        for index, text in enumerate((f"● {lab.points.positive}", f"▲ {lab.points.negative}")):
            if self.combo.itemText(index) != shortened(text):
                self.combo.setItemText(index, shortened(text))
        self.combo.setCurrentIndex(int(self._document.pen < 0))


class ActionButton(QWidget):
    def __init__(self, action: Action, document: Document) -> None:
        super().__init__()
        self._action = action
        self._document = document
        self.button = button("", self._act, action.tip)
        self.setLayout(column(self.button))

    def _act(self) -> None:
        if changes := self._action.changes(self._document.lab):
            self._document.edit(changes)

    def show_lab(self, lab: Lab) -> None:
        self.button.setText(self._action.label(lab).replace("&", "&&"))
        self.button.setEnabled(self._action.changes(lab) is not None)
