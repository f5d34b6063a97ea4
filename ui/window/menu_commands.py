"""What the menus act on, and the commands that no single part of the window carries out."""

from dataclasses import dataclass

from app.data import table_points
from app.data.seen_points import fresh_layout
from app.model.layouts import PointLayout
from app.scenes.navigation import showing_points
from ui.appearance import Appearance
from ui.controls.run_control import RunControl
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document
from ui.files.exporting import Exporter
from ui.files.homework_export import HomeworkExporter
from ui.files.open_and_save import FileActions
from ui.home.home_page import Home
from ui.lesson_editor.lesson_editor import LessonEditor
from ui.lessons.lesson_panel import LessonPanel
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.pick_history import PickHistory
from ui.marking.marking_screen import MarkingScreen
from ui.plots.plot_grid import PlotGrid
from ui.window.key_order import KeyOrder
from ui.window.presenting import Presenting


@dataclass(frozen=True, kw_only=True)
class MenuTargets:
    """The parts of the window that the menus act on."""

    appearance: Appearance
    exporter: Exporter
    file_actions: FileActions
    home: Home
    homework: HomeworkExporter
    key_order: KeyOrder
    lesson_editor: LessonEditor
    lesson_panel: LessonPanel
    lesson_player: LessonPlayer
    marking: MarkingScreen
    picks: PickHistory
    player: TimelinePlayer
    plot_grid: PlotGrid
    presenting: Presenting
    run_control: RunControl


class MenuCommands:
    def __init__(self, document: Document, targets: MenuTargets) -> None:
        self._document = document
        self._targets = targets

    @property
    def can_undo(self) -> bool:
        """In marking, the Lab is out of sight, and Undo takes back a mark given by hand."""
        if self._targets.marking.isVisible():
            return self._targets.marking.can_undo
        return self._document.history.can_undo or self._targets.picks.can_undo

    @property
    def can_redo(self) -> bool:
        if self._targets.marking.isVisible():
            return False
        return self._document.history.can_redo or self._targets.picks.can_redo

    def undo(self) -> None:
        if self._targets.marking.isVisible():
            self._targets.marking.undo()
        elif self._targets.picks.can_undo:
            self._targets.picks.undo()
        else:
            self._document.undo()

    def redo(self) -> None:
        if self._targets.picks.can_redo:
            self._targets.picks.redo()
        else:
            self._document.redo()

    def load_iris(self) -> None:
        self._document.import_points(table_points.iris(self._document.lab.seed))

    def generate(self, layout: PointLayout) -> None:
        with self._document.reporting_errors():
            self._document.commit(showing_points(self._document.lab.edit(fresh_layout(layout))))

    def turn_page(self, direction: int) -> None:
        """Page Down and Page Up, which a remote control sends, turn a lesson or step a scene."""
        lesson_player = self._targets.lesson_player
        if self._targets.home.isVisible():
            self._targets.home.turn_page(direction)
        elif self._targets.marking.isVisible():
            self._targets.marking.turn_page(direction)
        elif lesson_player.lesson is None:
            self._targets.player.step(direction)
        elif direction > 0:
            lesson_player.go_forward()
        else:
            lesson_player.go_back()

    def change_student(self) -> None:
        lesson_player = self._targets.lesson_player
        lesson_player.change_student()
        if not lesson_player.needs_student:
            self._document.inform("The next lesson will ask whose work it is.")

    def zoom(self, factor: float) -> None:
        self._targets.plot_grid.active.canvas.zooming.zoom_by(factor)
