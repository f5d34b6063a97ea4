"""The lesson editor's state: the lesson, its file and its preview. EditorPanel shows it.

While the editor is open, the History holds a Visit that is `in_editor`. So the user's own Lab is
kept unchanged, as it is during any lesson.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app import RESOURCES
from app.errors import LabError
from app.files import labfile
from app.lessons import Lesson, Step, step_views
from app.lessons.editing.data_summary import data_held
from app.lessons.editing.edited_lesson import EditedLesson, review
from app.lessons.files import saving
from app.lessons.identity import new_id
from app.model.history import History
from app.model.lab import Lab
from app.scenes.navigation import Navigation
from ui.dialogs import file_choice, questions
from ui.document import Document
from ui.lesson_editor.take_steps_dialog import TakeStepsDialog
from ui.lessons.lesson_player import LessonPlayer


class LessonEditor(QObject):
    changed = Signal()  # the lesson has changed in any way
    refill_needed = Signal()  # it has changed other than by typing, so the boxes are out of date
    started = Signal()  # a new step or a new lesson is ready to be typed in

    def __init__(self, window: QWidget, document: Document, lesson_player: LessonPlayer) -> None:
        super().__init__(document)
        self._window = window
        self._document = document
        self.lesson_player = lesson_player
        self.edited = EditedLesson(Lesson("", (Step(),)))
        self.is_open = False
        self.unreadable = ""  # what is wrong with a box whose text the lesson could not take
        self.path: Path | None = None
        self._saved: Lesson | None = None
        self._on_disk = b""
        self._before_preview: tuple[History[Lesson], Lab] | None = None
        self.refill_needed.connect(self.changed)
        document.changed.connect(self._follow)

    @property
    def on_show(self) -> bool:
        return self.is_open and self.lesson_player.lesson is None

    @property
    def unsaved(self) -> bool:
        return self.is_open and self.edited.lesson != self._saved

    def holds(self, work: Lab) -> bool:
        """Whether a step of the lesson would be saved with the user's data in this Lab."""
        steps = (review(step).step or step for step in self.edited.lesson.steps)
        labs = (lab for step in steps for lab in (step.question, step.answer))
        return any(not work.has_data_beyond(lab) for lab in labs)

    def _follow(self) -> None:
        """Come back from a preview, and open again if undo leads back into the lesson's views."""
        history = self._document.history
        before = self._before_preview
        if self.lesson_player.lesson:
            return
        self._before_preview = None
        if history.visit and history.visit.in_editor and not self.is_open:
            self.is_open = True
            self.refill_needed.emit()
        elif self.is_open and not history.visit and not history.can_redo:
            self.show(before[1] if before and before[0] is history else history.lab)

    def show(self, lab: Lab) -> None:
        """Show a step's Lab with all the controls and values, whichever the step offers."""
        lab = lab.put(Navigation.controls.to(()), Navigation.values.to(()))
        if lab != self._document.lab or self.lesson_player.lesson or not self._document.in_lesson:
            self.lesson_player.keep()
            self._document.turn_to(lab, None, 0, revealed=False)

    def choose(self, index: int) -> None:
        self.edited.index = index
        self.show(self.edited.step.question)
        self.refill_needed.emit()

    def start(self, lesson: Lesson, index: int = 0, *, saved: bool = False) -> None:
        self.edited = EditedLesson(lesson, index)
        self.is_open = True
        self.path = None
        self._saved = self.edited.lesson if saved else None
        self._before_preview = None
        self.choose(index)
        self.started.emit()

    def add_view(self) -> None:
        step = step_views.new_step(self._document.lab)
        if not self.is_open:
            self.start(Lesson("", (step,)))
            return
        with self._document.reporting_errors():
            self.edited.add(step)
            self.choose(self.edited.index)
            self.started.emit()

    def take_steps(self) -> None:
        dialog = TakeStepsDialog(self._window)
        if dialog.exec():
            with self._document.reporting_errors():
                self.edited.take(dialog.steps)
                self.choose(self.edited.index)
        dialog.deleteLater()

    def edit_lesson(self) -> None:
        lesson = self.lesson_player.lesson
        index = self.lesson_player.index
        path = self.lesson_player.path
        if lesson is None:
            return
        lesson = lesson.as_written or lesson
        with suppress(LabError):
            previewing = self.is_open and self._before_preview and not path
            if previewing and lesson == self.edited.finished():
                self.choose(index)
                return
        if self.may_drop():
            if path and _is_built_in(path):
                lesson = replace(lesson, id=new_id())  # a copy is a lesson of its own
            self.start(lesson, index, saved=True)
            if path and not _is_built_in(path):
                with suppress(LabError):
                    self._on_disk = saving.dumps(lesson)
                    self.path = path

    def finished(self) -> Lesson:
        if self.unreadable:
            raise LabError(f"Mend step {self.edited.index + 1} first. {self.unreadable}")
        try:
            return self.edited.finished()
        except LabError:
            self.choose(self.edited.index)
            raise

    def preview(self) -> None:
        with self._document.reporting_errors():
            lesson = self.finished()
            before = (self._document.history, self._document.lab)
            self.lesson_player.start(lesson, preview=self.edited.index)
            self._before_preview = before
            self._document.inform("This is a preview, which keeps no answers.")

    def _may_overwrite(self, path: Path) -> bool:
        """False if the file has anything that would be lost, such as comments or later changes."""
        with suppress(LabError):
            return not _is_built_in(path) and labfile.read(path) == self._on_disk
        return False

    def _path_to_save(self, lesson: Lesson, *, rename: bool) -> Path | None:
        """The lesson's own file, or one that the user chooses. None after Cancel."""
        path = self.path
        if rename or path is None or not self._may_overwrite(path):
            name = path.stem if path else file_choice.file_name(lesson.title)
            path = file_choice.file_to_save(
                self._window, "Save lesson", name[:80], {"toml": "Lesson"}
            )
        if path and _is_built_in(path):
            raise LabError("That folder belongs to Perceptron Lab. Save in one of your own.")
        return path

    def save(self, *, rename: bool = False) -> bool:
        with self._document.reporting_errors():
            lesson = self.finished()
            if (path := self._path_to_save(lesson, rename=rename)) is None:
                return False
            if self.path and path.resolve() != self.path.resolve():
                if (is_new := questions.ask_if_new_lesson(self._window, self.path, path)) is None:
                    return False
                if is_new:
                    self.edited.make_new_lesson()
                    self.path = None  # in case the save fails, since that file is another lesson's
                    lesson = self.finished()
            saving.save(lesson, path)
            self._on_disk = labfile.read(path)
            self.path = path
            self._saved = self.edited.lesson
            self.changed.emit()
            self._document.inform(f"The lesson is saved as {path.name}. {data_held(lesson)}")
            return True
        return False

    def may_drop(self) -> bool:
        """Offer to save the lesson, if it is unsaved. Returns False after Cancel."""
        if not self.unsaved:
            return True
        question = "Save the lesson that you are writing first?"
        if all(review(step).step for step in self.edited.lesson.steps):
            with suppress(LabError):  # the window may be gone before saving can say this
                question += f" {data_held(self.edited.finished())}"
        return questions.save_or_discard(self._window, question, self.save)

    def close(self) -> None:
        if self.may_drop():
            self.is_open = False
            self._document.leave_visit()
            self.changed.emit()


def _is_built_in(path: Path) -> bool:
    return path.resolve().is_relative_to(RESOURCES.resolve())
