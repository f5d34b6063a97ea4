"""The list "A click adds", which chooses the class of a point that a click adds."""

from PySide6.QtWidgets import QLabel, QWidget

from app.model.lab import Lab
from app.words import shortened
from ui.controls.inputs import QuietCombo
from ui.document import Document
from ui.widgets import row

_LABELS = (1, -1)  # in the order of the list


class PenChooser(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setObjectName("pen")
        self.combo = QuietCombo("Class that a click adds")
        self.combo.addItems(["", ""])
        self.combo.activated.connect(self._choose)
        self.setToolTip("Right-click or Shift-click adds the other class.")
        self.setLayout(row(QLabel("A click adds"), self.combo, stretch=self.combo))

    def _choose(self, index: int) -> None:
        self._document.pen = _LABELS[index]

    def show_lab(self, lab: Lab) -> None:
        for index, text in enumerate((f"● {lab.points.positive}", f"▲ {lab.points.negative}")):
            if self.combo.itemText(index) != shortened(text):
                self.combo.setItemText(index, shortened(text))
        self.combo.setCurrentIndex(_LABELS.index(self._document.pen))
