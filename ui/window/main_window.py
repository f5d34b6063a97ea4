"""The window: its parts, and the loop from an edit to the workers and back to the plots."""

import time
from collections.abc import Hashable
from functools import cached_property

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QWidget

from app.errors import LabError
from app.model.lab import Shared
from app.running.experiment import Request
from app.running.jobs import Clock
from app.running.scheduler import Scheduler
from app.scenes.figures import figures
from app.scenes.navigation import Navigation, showing_points
from app.scenes.plot_cache import PlotCache
from ui.appearance import Appearance
from ui.banner import Banner
from ui.controls.timeline_player import TimelinePlayer
from ui.dialogs.error_report import ErrorReport
from ui.document import Document
from ui.files.exporting import Exporter
from ui.files.homework_export import HomeworkExporter
from ui.files.importing import Importer
from ui.files.open_and_save import FileActions
from ui.files.recovery import LabRecovery, LessonRecovery, VisitRecovery
from ui.home.home_page import Home
from ui.lesson_editor.lesson_editor import LessonEditor
from ui.lesson_editor.step_trial import StepTrial
from ui.lessons.hand_in_page import HandInPage
from ui.lessons.last_page import LastPage
from ui.lessons.lesson_panel import LessonPanel
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.welcome import Welcome
from ui.marking.marking_screen import MarkingScreen
from ui.widgets import below, column, row
from ui.window.figure_bar import FigureBar
from ui.window.file_drop import accept_dragged_file
from ui.window.key_order import KeyOrder
from ui.window.memory_cleaner import keep_memory_level
from ui.window.menu_commands import MenuTargets
from ui.window.menus import Menus
from ui.window.message_strip import MessageStrip
from ui.window.pages import Pages
from ui.window.presenting import Presenting
from ui.window.title import show_title
from ui.window.top_bar import TopBar
from ui.window.workspace import Workspace
from ui.workers import Workers


class Window(QMainWindow):
    def __init__(self, clock: Clock = time.perf_counter) -> None:
        super().__init__()
        keep_memory_level(self)
        self.appearance = appearance = Appearance(self)
        self.document = document = Document(self)
        self.scheduler = scheduler = Scheduler(self._wanted, self.report, clock)
        self.plot_cache = PlotCache(scheduler)
        self.workers = Workers(scheduler, self)
        appearance.set_pixel_ratio(self.devicePixelRatioF())
        self.player = TimelinePlayer(document, scheduler)
        self.lesson_player = LessonPlayer(document, appearance, scheduler)
        self.lesson_editor = LessonEditor(self, document, self.lesson_player)

        self.lesson_panel = LessonPanel(self.lesson_player, document, appearance)
        self.marking = MarkingScreen(document, appearance)
        self.top_bar = TopBar(self.lesson_panel.bar, self.marking.bar)
        self.tabs = self.top_bar.tabs
        self.menu_button = self.top_bar.menu_button
        self.presenting = Presenting(self, appearance, self.menu_button)
        self.offer = Banner()  # what is offered at the start, under the tabs
        self.figure_bar = FigureBar(document)
        self.home = Home(document, appearance, self.lesson_player)
        self._trial = trial = StepTrial(self.lesson_editor, document, scheduler)
        self.workspace = Workspace(
            document, scheduler, self.plot_cache, appearance, self.player, self.lesson_player, trial
        )
        self.sidebar = self.workspace.sidebar
        self.heading = self.workspace.heading
        self.plot_grid = self.workspace.plot_grid
        self.table = self.workspace.table
        self.run_bar = self.workspace.run_bar
        self.run_control = self.workspace.run_control
        self.welcome = Welcome()
        self.hand_in_page = HandInPage(self.lesson_player, appearance)
        self.last_page = LastPage(self.lesson_player, appearance)
        self._lay_out()
        self.message = MessageStrip(self.pages, self.run_bar, self.marking.exit, appearance)
        self.key_order = KeyOrder(
            self.workspace,
            before=(self.top_bar, self.offer, self.figure_bar),
            after=(self.lesson_panel, self.home, self.marking, self.message),
        )

        self.recovery = LabRecovery(document)
        self.visit_recovery = VisitRecovery(document)
        self.lesson_recovery = LessonRecovery(document, self.lesson_editor)
        self.importer = Importer(self, document, appearance)
        self.file_actions = FileActions(self, document, self.lesson_editor, self.importer)
        self.exporter = Exporter(document, self.plot_grid)
        self.homework = HomeworkExporter(self, document, self.lesson_player, self.lesson_editor)
        self.menus = Menus(self.menuBar(), document, self._menu_targets())
        self.setAcceptDrops(True)
        self._connect_drawing()
        self._connect_navigation()
        show_title(self, document, None, unsaved=False)

    def start(self) -> None:
        """Make the rest, draw the scene and start the workers. Before this, only Home is ready."""
        self._fill_plots_page()
        self.redraw_now()
        self.pages.take_focus()
        self.workers.start()

    def _fill_plots_page(self) -> None:
        """The scene or a lesson's own pages, with a lesson's panel or the editor beside them."""
        from ui.lesson_editor.editor_panel import EditorPanel  # Home need not wait for its forms

        self.editor_panel = EditorPanel(
            self.lesson_editor, self.document, self.scheduler, self.appearance, self._trial
        )
        self.editor_panel.changed.connect(self._refresh)
        self.key_order.insert(self.editor_panel, behind=self.lesson_panel)
        work = row(gap=0)
        for part in (self.hand_in_page, self.last_page, self.welcome, self.workspace):
            work.addWidget(part, 1)
        work.addWidget(self.lesson_panel)
        work.addWidget(self.editor_panel)
        self._plots_page.setLayout(column(self.figure_bar, work, gap=0, stretch=work))

    def _lay_out(self) -> None:
        self._plots_page = QWidget()  # empty until `start`
        self.pages = Pages(
            self.document,
            self.lesson_player,
            top_bar=self.top_bar,
            offer=self.offer,
            home=self.home,
            marking=self.marking,
            plots_page=self._plots_page,
            plot_grid=self.plot_grid,
        )
        self.setCentralWidget(self.pages)
        room = self.screen().availableSize() - QSize(8, 40)  # for the window's frame
        self.setMinimumSize(QSize(760, 520).boundedTo(room))

    def _menu_targets(self) -> MenuTargets:
        return MenuTargets(
            appearance=self.appearance,
            exporter=self.exporter,
            file_actions=self.file_actions,
            home=self.home,
            homework=self.homework,
            key_order=self.key_order,
            lesson_editor=self.lesson_editor,
            lesson_panel=self.lesson_panel,
            lesson_player=self.lesson_player,
            marking=self.marking,
            picks=self.workspace.plot_answers.picks,
            player=self.player,
            plot_grid=self.plot_grid,
            presenting=self.presenting,
            run_control=self.run_control,
        )

    def _connect_drawing(self) -> None:
        self.workers.frame_due.connect(self._take_verdicts)
        self.workers.frame_due.connect(self._redraw)
        self.document.changed.connect(self._on_edit)
        self.run_control.resumed.connect(self._on_edit)
        self.run_control.stopped.connect(self._stop)
        self.appearance.changed.connect(self._refresh)
        self.plot_grid.activated.connect(self._refresh)
        self.sidebar.layout_changed.connect(self._refresh)
        self.lesson_player.changed.connect(self._refresh)
        self.player.paused.connect(self._refresh)
        self.workspace.rebuilt.connect(self.key_order.arrange)
        self.document.message.connect(self.message.announce)
        self.plot_grid.failed.connect(self.report)

    def _connect_navigation(self) -> None:
        self.plot_grid.menu_wanted.connect(self.menus.plot.popup)
        self.lesson_panel.menu_wanted.connect(self.menus.lesson.popup)
        self.menus.quit_wanted.connect(self.close)
        self.menus.points_table_wanted.connect(self._toggle_points_table)
        self.menus.tab_chosen.connect(self.pages.go_to_tab)
        self.top_bar.menus_wanted.connect(self._open_menus)
        self.lesson_panel.bar.home_wanted.connect(self.home.open)
        self.hand_in_page.home_wanted.connect(self.lesson_panel.bar.leave)
        self.hand_in_page.hand_in_wanted.connect(self._hand_in)
        self.last_page.home_wanted.connect(self.lesson_panel.bar.leave)
        self.last_page.export_wanted.connect(self.homework.export_answers)
        self.presenting.switched.connect(self.pages.take_focus)
        self.lesson_editor.started.connect(self.pages.go_to_plots)
        self.pages.plots_hidden.connect(self._leave_plots)
        self.pages.plots_shown.connect(self._refresh)
        self.home.table_wanted.connect(self.file_actions.choose_table)
        self.document.table_wanted.connect(
            self.file_actions.choose_table, Qt.ConnectionType.QueuedConnection
        )
        self.home.figure_chosen.connect(self._show_figure)

    # From an edit to the screen

    @property
    def idle(self) -> bool:
        """Whether the plots are final: nothing is running, and nothing waits to be drawn."""
        is_changing = self.player.playing or self.appearance.is_resizing_text
        return self.scheduler.idle and not is_changing

    def _wanted(self, draft: bool) -> dict[Hashable, Request]:
        lab = self.document.lab.put(Shared.draft.to(draft))
        numbers = self.lesson_player.checker.wanted() | self.editor_panel.wanted()
        numbers |= self.workspace.plot_answers.wanted()
        return self.plot_cache.wanted(lab) | self.player.wanted(lab) | numbers

    def _on_edit(self) -> None:
        self.message.hide()
        self.scheduler.edited(self.document.dragging)
        self.workers.wake()

    def _refresh(self) -> None:
        self.scheduler.refresh()
        self.workers.wake()

    def _stop(self) -> None:
        self.scheduler.stop()
        self.workers.wake()

    def redraw_now(self) -> None:
        """Draw the Lab as it is, without waiting for any result."""
        self.scheduler.ask()
        self._redraw()
        self.workers.wake()

    def _hand_in(self) -> None:
        self.homework.hand_in(when_written=self.hand_in_page.show_handed_in)

    def _take_verdicts(self) -> None:
        """A verdict turns to the answer's picture, which would close Home or the marking."""
        if not self._plots_page.isHidden():
            self.lesson_player.checker.take_results()

    def _redraw(self) -> None:
        focused = self.focusWidget()
        lesson = self.lesson_player.lesson
        is_signing_in = self.lesson_player.needs_student
        self.welcome.draw(lesson if is_signing_in else None)
        self.last_page.draw()
        self.hand_in_page.draw()
        self.workspace.setVisible(not (is_signing_in or self.lesson_player.on_last_page))
        self.workspace.draw()
        self.lesson_panel.draw()
        self.editor_panel.draw(self.plot_grid.plots.values())
        if self.document.visiting or self.appearance.presenting:
            self._withdraw_offer()
        if not self.scheduler.dragging:
            self.pages.draw_top_bar()
            self.menus.refresh()
        if not self.message.isHidden():
            QTimer.singleShot(0, self.message, self.message.place)  # once the bar is laid out
        if focused and not focused.isVisibleTo(self) and not self.sidebar.modes_have_focus:
            self.pages.take_focus()  # Qt would pick the next button, which Space would press
        elif focused and focused.isVisibleTo(self) and focused is not self.focusWidget():
            focused.setFocus()  # it was hidden for a moment, while the plots were rearranged
        unsaved = self.document.unsaved or self.lesson_editor.unsaved
        show_title(self, self.document, lesson, unsaved=unsaved)

    @cached_property
    def error_report(self) -> ErrorReport:
        return ErrorReport(self)

    def report(self, error: BaseException) -> None:
        if isinstance(error, LabError):
            self.document.inform(str(error), "error")
        else:
            self.error_report.report(error)

    # Going from place to place

    def _leave_plots(self) -> None:
        self.player.pause()  # each of its steps is an edit, which would close Home
        self._withdraw_offer()

    def _withdraw_offer(self) -> None:
        """An offer to restore lost work is a warning, and stays."""
        if self.offer.tone == "info":
            self.offer.hide()

    def _show_figure(self, name: str) -> None:
        """Visit a figure. In the lesson editor it becomes the view from which to make a step."""
        if self.lesson_player.lesson:
            self.lesson_player.leave()
        if self.lesson_editor.on_show:
            self.lesson_editor.show(figures()[name].lab)
        else:
            self.document.visit_figure(name)

    def _toggle_points_table(self) -> None:
        opening = not self.table.isVisible()
        self.document.amend(showing_points(self.document.lab).put(Navigation.table.to(opening)))
        self.redraw_now()
        if opening:
            self.table.view.setFocus()

    def _open_menus(self) -> None:
        self.menus.all.popup(below(self.menu_button))

    # Events

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange:
            self.presenting.follow(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:  # moved to a projector, say
            self.appearance.set_pixel_ratio(self.devicePixelRatioF())
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space and Escape are not menu shortcuts, so a focused button or box gets them first."""
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat() and self.home.isHidden():
            self.run_control.run_or_pause()
        elif event.key() == Qt.Key.Key_Escape and self.home.isVisible():
            self.home.leave()
        elif event.key() == Qt.Key.Key_Escape and self.appearance.presenting:
            self.presenting.toggle()
        elif event.key() == Qt.Key.Key_Escape:
            self.message.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_dragged_file(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_dragged_file(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := accept_dragged_file(event):
            # Opening may ask a question, so the drag must end first.
            QTimer.singleShot(0, self, lambda: self.file_actions.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.lesson_editor.may_drop() and self.file_actions.may_drop_work()):
            event.ignore()
            return
        self.player.pause()
        self.lesson_player.close()
        self.workers.close()
        self.recovery.close()
        self.lesson_recovery.close()
        self.visit_recovery.close()
