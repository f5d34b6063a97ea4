"""What a step says after a wrong first try: a box for each mistake that it can tell apart."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.lessons import Step, step_views
from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Estimate
from app.lessons.responses.sketches import Sketch
from app.plotting.marks import Curve, Dots
from app.plotting.plot import Plot
from app.words import shortened
from ui.lesson_editor.boxes import TextBox
from ui.widgets import Text, button, column

GENERAL = ""  # the key of the hint for any other wrong answer
_SIDES = {"low": "If it is too low", "high": "If it is too high"}


def _mistakes(step: Step, plot: Plot | None) -> dict[str, str]:
    """The key and the label of each hint that is offered."""
    match step.response:
        case Choose(choices, right):
            wrong = (pair for pair in enumerate(choices, 1) if pair[0] != right)
            return {str(number): f"After “{shortened(text)}”" for number, text in wrong}
        case PickCurve(among, right):
            labels = step_views.marks_of(plot, Curve, Dots, also=among)
            wrong = (pair for pair in enumerate(among, 1) if pair[0] != right)
            return {name: f"After “{labels[name]}”" for _, name in wrong}
        case Estimate() | Goal() | Sketch():
            return _SIDES
        case PickPlace(x, y) | PickPoint(x, y) if (x is None) != (y is None):
            return _SIDES
    return {}


class HintsForm(QWidget):
    edited = Signal(object, object)  # changes to the step, and the box that they were typed in
    focused = Signal(object)  # a box
    pick_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, TextBox] = {}
        self._made: dict[str, tuple[Text, TextBox]] = {}
        self._step = Step()
        self._picked: list[str] = []  # numbers whose hints may still be empty
        self.add = button("Add a hint for a likely wrong number…", self.pick_wanted.emit)
        self._rows = column(gap=2)
        self.setLayout(column(self._rows, self.add, gap=4))

    def forget(self) -> None:
        """Another step is chosen."""
        self._picked = []
        self._make_boxes([])

    def add_number(self, name: str) -> None:
        self._picked.append(name)

    def draw(self, step: Step, plot: Plot | None) -> None:
        """A box stays while it is typed in, even if that empties it."""
        self._step = step
        texts = {**dict(step.hints), GENERAL: step.hint}
        labels = dict(_mistakes(step, plot))
        in_use = (key for key, box in self.boxes.items() if box.hasFocus())
        marks = step_views.marks_of(plot, Curve, Dots)
        for key in sorted({*texts, *self._picked, *in_use} - {GENERAL, *labels}):
            is_number = key in dict(step.recipes) and not isinstance(step.response, Sketch)
            labels[key] = f"If it is near {key}" if is_number else f"After “{marks.get(key, key)}”"
        labels[GENERAL] = "After any other wrong answer" if labels else "After a wrong answer"
        if list(labels) != list(self.boxes):
            self._make_boxes(list(labels))
        for key, box in self.boxes.items():
            self._made[key][0].set_text(labels[key], shrink=True)
            box.setAccessibleName(f"Hint: {labels[key]}")
            if box.toPlainText() != texts.get(key, ""):
                box.fill(texts.get(key, ""))
        self.add.setVisible("low" in labels and not isinstance(step.response, Sketch | PickPoint))

    def _make_boxes(self, keys: list[str]) -> None:
        """A box is made once for each key, and is hidden while no hint has that key."""
        for label, box in self._made.values():
            self._rows.removeWidget(label)
            self._rows.removeWidget(box)
        for key in keys:
            if key not in self._made:
                self._made[key] = Text(), self._new_box(key)
            for widget in self._made[key]:
                self._rows.addWidget(widget)
        for key, widgets in self._made.items():
            for widget in widgets:
                widget.setVisible(key in keys)
        self.boxes = {key: self._made[key][1] for key in keys}

    def _new_box(self, key: str) -> TextBox:
        box = TextBox("Hint", "No hint", lines=1)
        box.textChanged.connect(partial(self._take, key, box))
        box.focused.connect(partial(self.focused.emit, box))
        return box

    def _take(self, key: str, box: TextBox) -> None:
        text = box.toPlainText()
        if key == GENERAL:
            self.edited.emit({"hint": text}, box)
            return
        hints = {**dict(self._step.hints), key: text}
        self.edited.emit({"hints": tuple(pair for pair in hints.items() if pair[1])}, box)
