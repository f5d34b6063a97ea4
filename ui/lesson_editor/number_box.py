"""A box for a number that is typed, or else picked from those that the lab computes."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from app.errors import LabError
from app.lessons.files.loading import tolerance
from app.lessons.responses.questions import read_number
from app.lessons.text.bounds import Bound
from ui.lesson_editor.boxes import fill_line, line_box
from ui.widgets import button, row

UNREADABLE = -1  # in place of a tolerance or a count; the step's review names the mistake


def read_tolerance(text: str) -> tuple[float, bool]:
    """Its size, and whether it was typed in per cent."""
    with suppress(LabError):
        return tolerance(text) if text.strip().endswith("%") else (read_number(text), False)
    return UNREADABLE, False


class NumberBox(QWidget):
    edited = Signal(object)  # a constant, the name of one of the step's numbers, or None
    pick_wanted = Signal(object)  # this box

    def __init__(self, label: str, hint: str = "A number") -> None:
        super().__init__()
        self.label = QLabel(label)
        self.box = line_box(label, hint)
        self.pick = button("Pick…", lambda: self.pick_wanted.emit(self), "Let the lab compute it")
        self.pick.setAccessibleName(f"Pick a computed number for: {label}")
        self.setLayout(row(self.label, self.box, self.pick))
        self.box.textEdited.connect(self._take)

    def fill(self, value: Bound | None) -> None:
        fill_line(self.box, f"{value:.15g}" if isinstance(value, int | float) else value or "")

    def enter(self, text: str) -> None:
        """As if it had been typed."""
        fill_line(self.box, text)
        self._take(text)

    def _take(self, text: str) -> None:
        value: Bound | None = text.strip() or None
        with suppress(LabError):
            value = read_number(text)
        self.edited.emit(value)


def align(*labels: QLabel) -> None:
    """Give the labels one width, so that their boxes stand in a column."""
    width = max(label.sizeHint().width() for label in labels)
    for label in labels:
        label.setMinimumWidth(width)
