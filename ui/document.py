"""The open Lab: its history, its file, and one signal for every change to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from app.data.seen_points import SeenPoints
from app.errors import LabError
from app.files import labfile
from app.lessons import Lesson
from app.lessons.on_plot.lock import Lock
from app.model.history import History
from app.model.lab import DEFAULT, Lab, Shared
from app.model.points import Points
from app.model.settings import Changes, Part
from app.scenes import runs
from app.scenes.figures import figures
from app.scenes.importing import with_new_points
from app.scenes.navigation import on_tab, showing, showing_points
from ui.banner import NO_BUTTON, ButtonSpec, Tone
from ui.widgets import finish_typing


class Document(QObject):
    changed = Signal()
    jumped = Signal()  # another Lab is about to be shown, so whatever is editing this one must stop
    gesture_ended = Signal()  # a drag or a click is over, or another begins
    message = Signal(str, str, object)  # its text, its tone, and its button
    table_wanted = Signal()  # the user should be asked for a table of features

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self.dragging = False  # whether the last change continued a drag of the mouse
        self.pen = 1  # the class that a click adds
        self.history = History[Lesson](DEFAULT)
        self.find_lock: Callable[[], Lock | None] = lambda: None  # a lesson's step may have one
        self.withholds_play: Callable[[], bool] = lambda: False  # so may a step that is asking
        self.withholds_run: Callable[[], bool] = lambda: False
        self._saved: Lab | None = DEFAULT
        self._on_disk = b""  # what the file held when it was last opened or saved
        self._refusal = ""
        self._show_error: Callable[[str], None] | None = None

    @property
    def lab(self) -> Lab:
        return self.history.lab

    @property
    def own_lab(self) -> Lab:
        """The user's own Lab, even while that of a lesson or a figure is on show."""
        return self.history.own_lab

    @property
    def visiting(self) -> bool:
        """Whether a lesson, a figure or the lesson editor is on show."""
        return self.history.visit is not None

    @property
    def figure(self) -> str:
        """The name of the figure that is being visited, if any."""
        return visit.figure if (visit := self.history.visit) else ""

    @property
    def in_lesson(self) -> bool:
        """Whether a lesson is being read or written."""
        return self.visiting and not self.figure

    @property
    def unsaved(self) -> bool:
        """Only settings and data count. Going to a scene or pressing Run does not."""
        saved = self._saved
        return saved is None or self.own_lab.part(Part.SUBJECT) != saved.part(Part.SUBJECT)

    @property
    def file_has_changed(self) -> bool:
        """Whether another lab or another program has written the file since, or it is gone."""
        return self.path is not None and _content(self.path) != self._on_disk

    def check_file(self) -> None:
        """A lab whose file no longer holds it is unsaved."""
        if self._saved is not None and self.file_has_changed:
            self._saved = None
            self._announce()

    def finish_typing(self) -> bool:
        """Take what was typed without Enter. Returns False if it was refused."""
        self._refusal = ""
        finish_typing()
        if self._refusal:
            self.inform(f"{self._refusal} So nothing else was done. Please try again.", "error")
        return not self._refusal

    @contextmanager
    def reporting_errors(self, show: Callable[[str], None] | None = None) -> Iterator[None]:
        """Turn bad input within this block into a message, or hand its words to `show`."""
        outer = self._show_error
        self._show_error = show = show or outer
        try:
            yield
        except LabError as error:
            self._refusal = str(error)
            if show:
                show(str(error))
            else:
                self.inform(str(error), "error")
        finally:
            self._show_error = outer

    def inform(self, text: str, tone: Tone = "info", offer: ButtonSpec = NO_BUTTON) -> None:
        self.message.emit(text, tone, offer)

    def _limited(self, lab: Lab) -> Lab | None:
        """As much of a change as a lesson's step allows. If that is nothing, the user is told."""
        lock = self.find_lock()
        try:
            return lock.limited(self.lab, lab) if lock else lab
        except LabError as refusal:
            self.inform(str(refusal))
            return None

    def commit(self, lab: Lab, gesture: object = None) -> None:
        """A change that undo takes back. Changes that name the same `gesture` make one step."""
        if (allowed := self._limited(lab)) is None:
            return
        dragging = self.history.continues(gesture) and bool(QGuiApplication.mouseButtons())
        before = self.lab.points
        self.history.push(runs.without_outdated_pauses(self.lab, allowed), gesture)
        self._announce(dragging)
        if before.imported and allowed.points.generated:
            self.inform("Generated points have replaced the table's.", offer=("Undo", self.undo))

    def end_gesture(self) -> None:
        self.history.end_gesture()
        self.gesture_ended.emit()
        if self.dragging:
            self._announce()

    def _announce(self, dragging: bool = False) -> None:
        self.dragging = dragging
        self.changed.emit()

    def edit(self, changes: Changes, gesture: object = None) -> None:
        with self.reporting_errors():
            self.commit(self.lab.edit(changes), gesture)

    def set_points(self, points: Points, gesture: object = None) -> None:
        """If the learner has seen only some of the points, it sees the added ones too."""
        seen = self.lab[SeenPoints.seen]
        added = len(points) - len(self.lab.points)
        if seen is not None and added > 0:
            seen = min(max(seen + added, len(points.by_hand)), len(points))
        self.commit(self.lab.put(Shared.points.to(points), SeenPoints.seen.to(seen)), gesture)

    def load_points(self, points: Points) -> None:
        """Show these points, all of them seen."""
        self.commit(
            showing_points(self.lab.put(Shared.points.to(points), SeenPoints.seen.to(None)))
        )

    def import_points(self, points: Points) -> None:
        self.commit(with_new_points(self.lab, points))

    def amend(self, lab: Lab) -> None:
        """A change that makes no step of Undo, such as going to another scene."""
        if allowed := self._limited(lab):
            self.history.amend(runs.on_arrival(self.lab, allowed))
            self._announce()

    def go_to_scene(self, scene: str) -> None:
        self.amend(showing(self.lab, scene))

    def go_to_tab(self, tab: str) -> None:
        if (lab := on_tab(self.lab, tab)) is not self.lab:
            self.amend(lab)

    def undo(self) -> None:
        self.jumped.emit()
        self.history.undo()
        self._announce()

    def redo(self) -> None:
        self.jumped.emit()
        self.history.redo()
        self._announce()

    def start(self, lab: Lab, path: Path | None = None, saved: bool = True) -> None:
        """Begin anew with this Lab, and with nothing to undo."""
        self.jumped.emit()
        self.history = History(lab)
        self.path = path
        self._saved = lab if saved else None
        self._on_disk = _content(path)
        self._announce()

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self._saved = self.own_lab
        self._on_disk = _content(path)
        self._announce()

    def turn_to(self, lab: Lab, lesson: Lesson | None, step: int, *, revealed: bool) -> None:
        """Show the Lab of a lesson's step. With no lesson, the step is in the editor."""
        self.jumped.emit()
        self.history.turn_to(lab, lesson=lesson, step=step, revealed=revealed)
        self._announce()

    def visit_figure(self, name: str) -> None:
        self.jumped.emit()
        self.history.turn_to(figures()[name].lab, figure=name)
        self._announce()

    def leave_visit(self) -> None:
        """Go back to the user's own Lab."""
        self.jumped.emit()
        self.history.leave_visit()
        self._announce()


def _content(path: Path | None) -> bytes:
    try:
        return labfile.read(path) if path else b""
    except LabError:
        return b""
