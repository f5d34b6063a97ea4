"""Giving points to one answer: by a button, by its key, or by typing any number."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.homework.marking.class_rows import Cell, written_points
from ui.theme import SMALL_GAP, styled
from ui.widgets import Text, button, column, named, row

_MOST_BY_KEY = 9  # beyond it, the 1 of 10 would be taken for the whole mark


class PointsRow(QWidget):
    given = Signal(float)
    taken_back = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._most = 0.0
        self.none = button("0", partial(self.given.emit, 0))
        self.half = button("", lambda: self.given.emit(self._most / 2), "Half the points (H)")
        self.full = button("", lambda: self.given.emit(self._most), "Full points (F)")
        self.box = named(QLineEdit(placeholderText="Other", maxLength=8), "Points")
        self.box.returnPressed.connect(self._give_typed)
        self.take_back = styled(button("Take back", self.taken_back.emit, "Delete"), "link")
        self.keys = styled(Text(), "small")
        buttons = row(self.none, self.half, self.full, self.box, self.take_back, None)
        self.setLayout(column(buttons, self.keys, gap=SMALL_GAP))

    def draw(self, cell: Cell) -> None:
        self._most = cell.question.points
        self.half.setText(written_points(self._most / 2))
        self.full.setText(written_points(self._most))
        self.take_back.setEnabled(cell.by_hand)
        self.box.clear()
        self.box.setFixedWidth(4 * self.fontMetrics().height())
        if self._most <= _MOST_BY_KEY:
            digits = f"Press 0 to {int(self._most)}" if self._most >= 1 else "Press 0"
        else:
            digits = "Type the points and Enter"
        self._say(f"{digits}, H for half or F for full.")

    def _say(self, text: str, *, is_refusal: bool = False) -> None:
        styled(self.keys, "bad-text" if is_refusal else "small").set_text(text)

    def _give(self, text: str) -> None:
        try:
            points = float(text.replace(",", "."))
        except ValueError:
            points = -1
        if 0 <= points <= self._most:
            self.given.emit(points)
        else:
            self._say(f"Give from 0 to {written_points(self._most)} points.", is_refusal=True)

    def _give_typed(self) -> None:
        self._give(self.box.text())

    def take_key(self, event: QKeyEvent) -> bool:
        """Returns whether the key is one of its own. A key that is held down acts only once."""
        text = event.text().lower()
        is_digit = text.isdecimal()
        is_delete = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
        if not (is_digit or is_delete or text in ("h", "f")):
            return False
        if event.isAutoRepeat():
            return True
        if is_delete:
            self.take_back.click()
        elif not is_digit:
            (self.half if text == "h" else self.full).click()
        elif self._most <= _MOST_BY_KEY:
            self._give(text)
        else:
            self.box.setFocus()
            self.box.setText(text)
        return True
