"""The control for the place in a scene's timeline."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout

from app.model.lab import Lab
from app.scenes.scene import Timeline
from ui.controls.inputs import ShortBox, Slider
from ui.controls.setting_editors import TextEditor
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document
from ui.icons import IconButton
from ui.widgets import column, row


class TimelineEditor(TextEditor[int | None]):
    """A box, a slider, and buttons to step. Play is the main button."""

    def __init__(self, timeline: Timeline, document: Document, player: TimelinePlayer) -> None:
        self._noun = timeline.noun
        self._player = player
        super().__init__(timeline.position, document)

    def build(self) -> QBoxLayout:
        self.box = ShortBox(self.setting.title)
        self.box.editingFinished.connect(self.typed)
        self.slider = Slider(self.setting.title, self.document)
        self.slider.valueChanged.connect(self._player.seek)
        step = self._player.step
        self.back = IconButton("back", f"Go back one {self._noun}", partial(step, -1))
        self.forward = IconButton("forward", f"Go on to the next {self._noun}", partial(step, 1))
        buttons = row(self.slider, self.back, self.forward, gap=0, stretch=self.slider)
        return column(row(self.heading, self.box, gap=2, stretch=self.heading), buttons, gap=0)

    def show_lab(self, lab: Lab) -> None:
        length = self._player.length
        is_past_the_end = (lab[self.setting] or 0) > length > 0
        super().show_lab(lab.put(self.setting.to(length)) if is_past_the_end else lab)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(length)
        self.slider.show_value(self._player.position)
