"""New, Open and Save, and the question before unsaved work is dropped."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from app import lessons
from app.errors import LabError
from app.files import labfile
from app.model.lab import DEFAULT, Lab
from ui.dialogs import file_choice, questions
from ui.dialogs.lesson_choice import lesson_to_open
from ui.document import Document
from ui.files.importing import TABLE_FILES, Importer
from ui.lesson_editor.lesson_editor import LessonEditor

MOST_RECENT = 8
_LAB = {"plab": "Perceptron Lab"}
_SAVE = "Save the changes to your lab first?"
_SAVE_VISIT = "Save the data that you added to a lesson or a figure first?"
_SAVE_VISITS = "You added data to {} figures or steps of lessons. Save each as a lab first?"


class FileActions:
    def __init__(
        self, window: QWidget, document: Document, lesson_editor: LessonEditor, importer: Importer
    ) -> None:
        self._window = window
        self._document = document
        self._lesson_editor = lesson_editor
        self._importer = importer
        self._visit_files: list[Path] = []  # where the Labs of lessons and figures were saved

    @property
    def recent(self) -> list[Path]:
        names = QSettings().value("recent") or []
        return [Path(name) for name in (names if isinstance(names, list) else [str(names)])]

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent]))[:MOST_RECENT]
        QSettings().setValue("recent", [str(each) for each in paths])

    def may_drop_work(self) -> bool:
        """Offer to save the data that were added during a visit, and then the user's own lab."""
        window = self._window
        document = self._document
        if not document.finish_typing():
            return False
        unsaved = [work for work in document.history.visit_work if not self._is_kept(work)]
        question = _SAVE_VISITS.format(len(unsaved)) if len(unsaved) > 1 else _SAVE_VISIT
        save_all = partial(self._save_visited_labs, unsaved)
        if unsaved and not questions.save_or_discard(window, question, save_all):
            return False
        document.check_file()
        return not document.unsaved or questions.save_or_discard(window, _SAVE, self._save_own)

    def _is_kept(self, work: Lab) -> bool:
        """Whether its data are in the edited lesson, or still in a file that they were saved to."""
        for path in self._visit_files:
            with suppress(LabError):
                if not work.has_data_beyond(labfile.load(path)):
                    return True
        return self._lesson_editor.holds(work)

    def new(self) -> None:
        if self.may_drop_work():
            self._document.start(DEFAULT)

    def save(self, *, rename: bool = False) -> bool:
        """Save what is on show. The Lab of a lesson or a figure is saved as a copy."""
        if self._lesson_editor.on_show:
            return self._lesson_editor.save(rename=rename)
        if self._document.visiting:
            return self._save_visited_lab(self._document.lab, self._document.figure or "lesson")
        return self._save_own(rename=rename)

    def _save_own(self, *, rename: bool = False) -> bool:
        path = self._document.path
        if path and not rename and path.exists() and self._document.file_has_changed:
            if (replaces := questions.ask_to_replace(self._window, path)) is None:
                return False
            rename = not replaces
        if rename or path is None:
            path = file_choice.file_to_save(
                self._window, "Save lab", path.stem if path else "lab", _LAB
            )
        if path is None or not self._write(self._document.own_lab, path):
            return False
        self._document.mark_saved(path)
        return True

    def _save_visited_labs(self, labs: list[Lab]) -> bool:
        return all(self._save_visited_lab(lab, f"added-data-{n}") for n, lab in enumerate(labs, 1))

    def _save_visited_lab(self, lab: Lab, name: str) -> bool:
        path = file_choice.file_to_save(self._window, "Save lab", name, _LAB)
        if path is None or not self._write(lab, path):
            return False
        self._visit_files.append(path)
        self._document.inform(f"A copy of this lab is saved as {path.name}.")
        self._document.check_file()
        return True

    def _write(self, lab: Lab, path: Path) -> bool:
        with self._document.reporting_errors():
            labfile.save(lab, path)
            self._remember(path)
            return True
        return False

    def choose_and_open(self) -> None:
        kinds = f"Labs, tables and lessons (*.plab {TABLE_FILES} *.toml)"
        if path := file_choice.file_to_open(self._window, "Open", kinds):
            self.open(path)

    def choose_lesson(self) -> None:
        if path := lesson_to_open(self._window, "Open lesson"):
            self.open(path)

    def choose_table(self) -> None:
        if path := file_choice.file_to_open(
            self._window, "Open a table", f"Tables ({TABLE_FILES})"
        ):
            with self._document.reporting_errors():
                self._importer.open(path, always_ask=True)
                self._remember(path)

    def open(self, path: Path) -> None:
        """Open a saved lab or a lesson. Any other file is imported as a table."""
        with self._document.reporting_errors():
            if labfile.is_lab(path):
                # A damaged file is refused before the question, whose Save may then rewrite it.
                labfile.load(path)
                if self.may_drop_work():
                    self._document.start(labfile.load(path), path)
            elif path.suffix.lower() == lessons.SUFFIX:
                self._lesson_editor.lesson_player.open(path)
            else:
                self._importer.open(path)
            self._remember(path)
