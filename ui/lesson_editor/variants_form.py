"""What differs from one variant of a step to the next."""

import re
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.data import typed_numbers
from app.errors import LabError
from app.lessons import Step
from app.model.kinds import Choice, Numeric, Switch
from app.model.lab import Shared
from app.model.settings import SETTINGS, Setting
from app.scenes.navigation import scene_of
from ui.controls.inputs import Combo
from ui.lesson_editor.boxes import fill_line, line_box, tick_box
from ui.widgets import Text, column


def _read(setting: Setting[Any], text: str) -> tuple[Any, ...]:
    """Split at semicolons. If there are none, single values split at spaces, or else commas."""
    single = isinstance(setting.kind, Numeric | Choice | Switch)
    if ";" in text or not single:
        parts = text.split(";")
    elif re.search(r"\d,\d", text) and "." not in text and " " in text.strip():
        parts = re.split(r",?\s+", text.strip(", "))  # 0,1 0,2 has decimal commas
    else:
        parts = re.split(r"[,\s]+", text)
    return tuple(typed_numbers.read(setting, part).value for part in parts if part.strip())


def _written(setting: Setting[Any], values: tuple[Any, ...]) -> str:
    return "; ".join(map(setting.kind.format, values))


class VariantsForm(QWidget):
    edited = Signal(object, object)  # changes to the step, and the box that they were typed in

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""
        self._vary: dict[Setting[Any], tuple[Any, ...]] = {}
        self.seed = tick_box("Each variant has its own seed")
        self.setting = Combo("Setting to vary")
        self._summary = Text(italic=True)
        self.values = line_box("Values", "Its values in turn, such as 0.1; 0.2; 0.3")
        self.setLayout(column(self.seed, self.setting, self.values, self._summary, gap=4))
        self.seed.clicked.connect(lambda on: self.edited.emit({"vary_seed": on}, None))
        self.setting.activated.connect(self._choose_setting)
        self.values.textEdited.connect(self._take)

    def fill(self, step: Step) -> None:
        self._vary = dict(step.vary)
        self.seed.setChecked(step.vary_seed)
        self.setting.clear()
        offered = (each for each in scene_of(step.answer).settings if each is not Shared.seed)
        for each in dict.fromkeys((*self._vary, *offered)):
            self.setting.addItem(each.title, each.path)
        self._show_values()

    def _choose_setting(self) -> None:
        self._show_values()
        self.edited.emit({}, None)

    def _show_values(self) -> None:
        setting = SETTINGS[self.setting.currentData()]
        self.problem = ""
        fill_line(self.values, _written(setting, self._vary.get(setting, ())))
        self._show_summary()

    def _show_summary(self) -> None:
        lines = (f"{each.title}: {_written(each, values)}" for each, values in self._vary.items())
        self._summary.set_text("\n".join(lines) or "No setting varies.", shrink=True)

    def _take(self, text: str) -> None:
        setting = SETTINGS[self.setting.currentData()]
        self.problem = ""
        try:
            self._vary[setting] = _read(setting, text)
        except LabError as error:
            self.problem = str(error)
        self._vary = {each: values for each, values in self._vary.items() if values}
        self._show_summary()
        self.edited.emit({"vary": tuple(self._vary.items())}, self.values)
