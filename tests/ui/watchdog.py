"""The monkey's dialogs and files, and the rule that no work is gone unless the user agreed."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from app.files import labfile
from app.model.lab import DEFAULT, Shared
from app.model.settings import Part
from tests.ui.driver import naming
from ui.dialogs.open_table.dialog import TableDialog

AGREEMENTS = QMessageBox.StandardButton.Discard, QMessageBox.StandardButton.Yes


class Watchdog:
    def __init__(self, document, author, random):
        self.document, self.author, self.random = document, author, random
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self._outside = {}  # what another program wrote, and nobody has agreed to replace
        self._timer = QTimer(document, interval=5)
        self._timer.timeout.connect(self._answer)
        self._timer.start()
        document.destroyed.connect(self._folder.cleanup)

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            button = self.random.choice(dialog.buttons())
            self._agreed |= dialog.standardButton(button) in AGREEMENTS
            button.click()
        elif isinstance(dialog, QFileDialog) and not dialog.property("tried"):
            dialog.setProperty("tried", True)
            name = self.random.choice(["one.plab", "two.plab", "noise 0.1"])
            QTimer.singleShot(0, dialog, lambda: naming(self.folder / name)(dialog))
        elif isinstance(dialog, TableDialog):
            pass  # It does not block, so the monkey works it and closes it.
        elif dialog:  # a file dialog that refused its name, or a form such as Export my answers
            dialog.reject()

    def change_the_file(self):
        if path := self.document.path:
            labfile.save(DEFAULT.edit(Shared.seed.to(self.random.randrange(2, 10**9))), path)
            self._outside[path] = path.read_bytes()

    def before(self):
        self._agreed, self._history = False, self.document.history
        self._by_hand = self.document.lab.points.by_hand

    def after(self, move):
        if self.document.history is not self._history:  # what was opened is the user's to change
            self._outside.pop(self.document.path, None)
        if self._agreed:
            self._outside = {p: old for p, old in self._outside.items() if p.read_bytes() == old}
            return
        assert all(path.read_bytes() == content for path, content in self._outside.items())
        reachable = self.document.history.labs
        if self.document.history is not self._history:
            reachable += [DEFAULT, *map(labfile.load, self.folder.glob("*.plab"))]
            dropped = self._history.own_lab  # with any number that was still being typed
            assert dropped.part(Part.SUBJECT) in {lab.part(Part.SUBJECT) for lab in reachable}
            self._by_hand = self._history.lab.points.by_hand  # likewise, with any cell
        is_saved = self.author.path and self.author.edited.lesson == self.author._saved
        if self.author.is_open or is_saved:  # an edited lesson outlasts New and Open
            steps = self.author.edited.lesson.steps
            reachable += [lab for step in steps for lab in (step.question, step.answer)]
        assert not self._by_hand or any(
            lab.points.by_hand == self._by_hand for lab in reversed(reachable)
        ), f"{move} lost points"
