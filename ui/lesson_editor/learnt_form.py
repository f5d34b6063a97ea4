"""The lines with which a lesson's last page says what was learnt."""

from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.lessons.files.loading import MOST_LEARNT
from ui.lesson_editor.boxes import TextBox
from ui.widgets import Text, column


class LearntForm(QWidget):
    edited = Signal(object)  # the lines

    def __init__(self) -> None:
        super().__init__()
        self.boxes = [
            TextBox(f"What was learnt, line {number}", f"Line {number}", lines=1)
            for number in range(1, MOST_LEARNT + 1)
        ]
        heading = Text("What was learnt in the whole lesson", bold=True)
        self.setLayout(column(heading, *self.boxes, gap=4))
        for box in self.boxes:
            box.textChanged.connect(self._emit_edited)

    def fill(self, lines: tuple[str, ...]) -> None:
        for box, line in zip_longest(self.boxes, lines):
            box.fill(line or "")

    def _emit_edited(self) -> None:
        lines = (box.toPlainText().strip() for box in self.boxes)
        self.edited.emit(tuple(filter(None, lines)))
