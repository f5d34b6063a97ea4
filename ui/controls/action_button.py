"""The button for one of a scene's Actions."""

from PySide6.QtWidgets import QWidget

from app.model.lab import Lab
from app.scenes.scene import Action
from ui.document import Document
from ui.widgets import button, column, without_mnemonic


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

    def show_lab(self, lab: Lab, *, only_named: bool) -> None:
        """With `only_named`, a lesson's step has named the controls that it wants."""
        self.button.setText(without_mnemonic(self._action.label(lab)))
        changes = self._action.changes(lab)
        self.button.setEnabled(changes is not None)
        visit = self._document.history.visit
        if lock := self._document.find_lock():
            self.setVisible(bool(changes and all(map(lock.has_control_for, changes))))
        elif only_named and visit:
            self.setVisible(self._action.for_drawing and visit.revealed)
        else:
            self.setVisible(True)
