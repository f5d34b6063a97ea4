"""Choosing steps of other lessons, to put them into the one that is being written."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from app import lessons
from app.errors import LabError
from app.lessons import Step
from app.lessons.identity import words_of
from app.words import shortened
from ui.banner import Banner
from ui.controls.inputs import Combo
from ui.dialogs.lesson_choice import built_in_titles, lesson_to_open
from ui.widgets import Text, button, column, named, row


class TakeStepsDialog(QDialog):
    """The ticks stay while another lesson is chosen."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Take steps from other lessons")
        self._paths = list(lessons.BUILT_IN)
        self._loaded: dict[Path, tuple[Step, ...]] = {}
        self._ticked: dict[Path, list[int]] = {}
        self.lesson = Combo("Lesson")
        self.lesson.addItems(built_in_titles())
        self.file = button("A file…", self._open_file, "Take steps from a lesson of your own")
        self.file.setAutoDefault(False)
        self.list = named(QListWidget(), "Steps")
        self.problem = Banner(closable=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add = buttons.addButton("Add", QDialogButtonBox.ButtonRole.AcceptRole)
        self.add.setDefault(True)
        help_text = Text("Tick the steps that you want, in one lesson after another.")
        source = row(self.lesson, self.file, stretch=self.lesson)
        self.setLayout(column(help_text, source, self.list, self.problem, buttons, margin=12))
        self.resize(34 * self.fontMetrics().height(), 20 * self.fontMetrics().height())
        self.lesson.currentIndexChanged.connect(self._list_steps)
        self.list.itemChanged.connect(self._take_ticks)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._list_steps()

    @property
    def steps(self) -> list[Step]:
        """Lessons come in the order of their first tick, and their steps in their own."""
        return [self._loaded[path][row] for path, rows in self._ticked.items() for row in rows]

    @property
    def _path(self) -> Path:
        return self._paths[self.lesson.currentIndex()]

    def _load(self, path: Path) -> bool:
        try:
            if path not in self._loaded:
                lesson = lessons.load(path)
                lesson.require_answers("give steps to another lesson")
                self._loaded[path] = lesson.steps
        except LabError as error:
            self.problem.show_message(str(error), "error")
            return False
        self.problem.show_message("", "error")
        return True

    def _open_file(self) -> None:
        path = lesson_to_open(self, "Take steps from a lesson")
        if path and self._load(path):
            if path not in self._paths:
                self._paths.append(path)
                self.lesson.addItem(path.name)
            self.lesson.setCurrentIndex(self._paths.index(path))

    def _list_steps(self) -> None:
        steps = self._loaded[self._path] if self._load(self._path) else ()
        with QSignalBlocker(self.list):
            self.list.clear()
            for index, step in enumerate(steps):
                name = step.title or shortened(words_of(step.ask)) or "A step with no title"
                item = QListWidgetItem(f"{index + 1}. {name}", self.list)
                is_ticked = index in self._ticked.get(self._path, ())
                item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self._take_ticks()

    def _take_ticks(self) -> None:
        states = (self.list.item(index).checkState() for index in range(self.list.count()))
        self._ticked[self._path] = [
            index for index, state in enumerate(states) if state == Qt.CheckState.Checked
        ]
        self._ticked = {path: rows for path, rows in self._ticked.items() if rows}
        count = len(self.steps)
        self.add.setText(f"Add {count} step{'' if count == 1 else 's'}" if count else "Add")
        self.add.setEnabled(count > 0)
