"""The monkey's dialogs and files, and the rule that no work is gone unless the user agreed."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from app.files import labfile
from app.model.lab import DEFAULT, Shared
from app.model.settings import Part
from tests.ui.driver import naming
from tests.ui.monkey.moves import click
from ui.dialogs.export_plot import ExportDialog
from ui.dialogs.open_table.dialog import TableDialog
from ui.dialogs.plot_table import ColumnsModel
from ui.dialogs.progress import ProgressDialog
from ui.lesson_editor.take_steps_dialog import TakeStepsDialog

Button = QMessageBox.StandardButton
AGREEMENTS = Button.Discard, Button.Yes
_KINDS = {QMessageBox: "question", QFileDialog: "file", ProgressDialog: "progress"}


def name_of(dialog):
    kind = next((word for each, word in _KINDS.items() if isinstance(dialog, each)), "dialog")
    title = dialog.windowTitle()
    if isinstance(dialog, TableDialog):  # its title is the file's name
        title = "Open a table"
    elif dialog.findChild(ColumnsModel):  # its title is the plot's
        title = "Read as a table"
    return f"{kind}: {title}"


class Watchdog:
    def __init__(self, window, random, seen):
        """`seen` counts the dialogs that have opened, by their names."""
        self.document, self.author = window.document, window.lesson_editor
        self.sign_in = window.lesson_player.sign_in
        self.random = random
        self.seen = seen
        self._first_lab = self.document.lab  # it counts as saved, though it has no file
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self._outside = {}  # what another program wrote, and nobody has agreed to replace
        self._is_agreeing = False
        self._wanted_path = None
        self._timer = QTimer(self.document, interval=5)
        self._timer.timeout.connect(self._answer)
        self._timer.start()
        self.document.destroyed.connect(self._folder.cleanup)

    @contextmanager
    def agreeing(self, path=None):
        """Go through with every dialog, and choose this file. At other times, chance decides."""
        self._is_agreeing, self._wanted_path = True, path
        yield
        self._is_agreeing, self._wanted_path = False, None

    def take_note(self, dialog):
        """Returns whether the dialog is new."""
        if is_new := not dialog.property("seen"):
            dialog.setProperty("seen", True)
            self.seen[name_of(dialog)] += 1
        return is_new

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None:
            return
        is_new = self.take_note(dialog)
        if isinstance(dialog, QMessageBox):
            self._answer_a_question(dialog)
        elif isinstance(dialog, ProgressDialog):
            if not self._is_agreeing or self._wants_a_gif:
                dialog.reject()
        elif isinstance(dialog, TableDialog):
            pass  # It does not block, so the monkey works it and closes it.
        elif is_new and (self._is_agreeing or isinstance(dialog, QFileDialog)):
            # A timer of its own, since this one must go on to answer the dialogs that follow.
            QTimer.singleShot(0, dialog, lambda: self._go_through_with(dialog))
        elif not dialog.property("busy"):
            dialog.reject()

    @property
    def _wants_a_gif(self):
        return self._wanted_path is not None and self._wanted_path.suffix == ".gif"

    def _answer_a_question(self, box):
        buttons = box.buttons()
        agreeing = [each for each in buttons if box.standardButton(each) in AGREEMENTS]
        button = self.random.choice(agreeing if self._is_agreeing and agreeing else buttons)
        self._agreed |= button in agreeing
        button.click()

    def _go_through_with(self, dialog):
        dialog.setProperty("busy", True)
        if isinstance(dialog, QFileDialog):
            name = self.random.choice(["one.plab", "two.plab", "noise 0.1"])
            naming(self._wanted_path or self.folder / name)(dialog)
        elif isinstance(dialog, ExportDialog):
            click(dialog.animate if self._wants_a_gif else dialog.save)
        elif isinstance(dialog, TakeStepsDialog):
            dialog.list.item(0).setCheckState(Qt.CheckState.Checked)
            click(dialog.add)
        else:
            click(dialog.ok_button)
        dialog.setProperty("busy", False)

    def change_the_file(self):
        if path := self.document.path:
            labfile.save(DEFAULT.edit(Shared.seed.to(self.random.randrange(2, 10**9))), path)
            self._outside[path] = path.read_bytes()

    def before(self):
        self._agreed, self._history = False, self.document.history
        self._by_hand = self.document.lab.points.by_hand
        if self.document.in_lesson and not self._history.visit.edited:
            self._by_hand = ()  # they come with the step, or with its stored answer
        self._was_in_lesson, self._students = self.document.in_lesson, self._signed_in()

    def _signed_in(self):
        return self.sign_in.student, self.sign_in.homework_student

    def after(self, move):
        if self.document.history is not self._history:  # what was opened is the user's to change
            self._outside.pop(self.document.path, None)
        if self._agreed:
            self._outside = {p: old for p, old in self._outside.items() if p.read_bytes() == old}
            return
        assert all(path.read_bytes() == content for path, content in self._outside.items())
        reachable = self.document.history.labs
        if self.document.history is not self._history:
            reachable += [DEFAULT, self._first_lab, *map(labfile.load, self.folder.glob("*.plab"))]
            dropped = self._history.own_lab  # with any number that was still being typed
            assert dropped.part(Part.SUBJECT) in {lab.part(Part.SUBJECT) for lab in reachable}
            self._by_hand = self._history.lab.points.by_hand  # likewise, with any cell
        if self._was_in_lesson and self._signed_in() != self._students:
            return  # Undo must not lead a student into another's work, so that is out of reach
        is_saved = self.author.path and self.author.edited.lesson == self.author._saved
        if self.author.is_open or is_saved:  # an edited lesson outlasts New and Open
            steps = self.author.edited.lesson.steps
            reachable += [lab for step in steps for lab in (step.question, step.answer)]
        assert not self._by_hand or any(
            lab.points.by_hand == self._by_hand for lab in reversed(reachable)
        ), f"{move} lost {self._by_hand}; in a lesson before: {self._was_in_lesson}"
