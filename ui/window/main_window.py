"""The window: its parts, and the loop from an edit to the workers and back to the plots."""

import time
from collections.abc import Hashable

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QResizeEvent,
    QWindowStateChangeEvent,
)
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QTabBar, QWidget

from app.errors import LabError
from app.model.lab import Shared
from app.running.experiment import Request
from app.running.jobs import Clock
from app.running.scheduler import Scheduler
from app.scenes.navigation import home_of, scene_of
from app.scenes.plot_cache import PlotCache
from app.scenes.registry import TABS
from app.scenes.view import POINTS_TABLE
from app.words import shortened
from ui.appearance import Appearance
from ui.banner import Banner, ButtonSpec, Tone
from ui.controls.run_bar import RunBar
from ui.controls.sidebar import Sidebar
from ui.controls.timeline_player import TimelinePlayer
from ui.dialogs.error_report import ErrorReport
from ui.document import Document
from ui.files.exporting import Exporter
from ui.files.homework_export import HomeworkExporter
from ui.files.importing import Importer
from ui.files.open_and_save import FileActions
from ui.files.recovery import LabRecovery, LessonRecovery, VisitRecovery
from ui.lesson_editor.editor_panel import EditorPanel
from ui.lesson_editor.lesson_editor import LessonEditor
from ui.lessons.lesson_panel import LessonPanel
from ui.lessons.lesson_player import LessonPlayer
from ui.plots.plot_grid import PlotGrid
from ui.widgets import below, button, column, named, order_tab_key, row
from ui.window.contents_page import Contents
from ui.window.figure_bar import FigureBar
from ui.window.file_drop import accept_dragged_file
from ui.window.memory_cleaner import MemoryCleaner
from ui.window.menus import Menus, MenuTargets
from ui.workers import Workers


class Window(QMainWindow):
    def __init__(self, clock: Clock = time.perf_counter) -> None:
        super().__init__()
        self._state_before = Qt.WindowState.WindowNoState  # before presenting
        self._memory = MemoryCleaner(self)
        self.appearance = Appearance(self)
        self.document = Document(self)
        self.scheduler = Scheduler(self._wanted, self.report, clock)
        self.plot_cache = PlotCache(self.scheduler)
        self.workers = Workers(self.scheduler, self)
        self.appearance.set_pixel_ratio(self.devicePixelRatioF())
        self.player = TimelinePlayer(self.document, self.scheduler)
        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Tabs")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for tab in TABS.values():
            self.tabs.addTab(tab.title)
        self.offer = Banner()  # what is offered at the start, under the tabs
        self.message = Banner()  # any other message, beside the tabs
        self.figure_bar = FigureBar(self.document)
        self.sidebar = Sidebar(self.document, self.appearance, self.player)
        self.plot_grid = PlotGrid(self.document, self.scheduler, self.plot_cache, self.appearance)
        self.lesson_player = LessonPlayer(self.document, self.appearance)
        self.lesson_panel = LessonPanel(
            self.lesson_player, self.document, self.scheduler, self.appearance
        )
        self.contents = Contents(self.document, self.appearance, self.lesson_player)
        self.run_bar = RunBar(self.document, self.scheduler, self.plot_cache, self.player)
        self.lesson_editor = LessonEditor(self, self.document, self.lesson_player)
        self.editor_panel = EditorPanel(
            self.lesson_editor, self.document, self.scheduler, self.appearance
        )
        self.recovery = LabRecovery(self.document)
        self.visit_recovery = VisitRecovery(self.document)
        self.lesson_recovery = LessonRecovery(self.document, self.lesson_editor)
        self.importer = Importer(self, self.document, self.appearance)
        self.file_actions = FileActions(self, self.document, self.lesson_editor, self.importer)
        self.exporter = Exporter(self.document, self.plot_grid)
        self.menus = Menus(self.menuBar(), self.document, self._menu_targets())
        self.error_report = ErrorReport(self)
        self.menu_button = button("Menu", self._open_menus, "Everything in the menu bar")
        self.menu_button.hide()
        self._lay_out()
        self.setAcceptDrops(True)
        self._connect()
        self.redraw_now()

    def _menu_targets(self) -> MenuTargets:
        return MenuTargets(
            appearance=self.appearance,
            contents=self.contents,
            exporter=self.exporter,
            file_actions=self.file_actions,
            homework=HomeworkExporter(self, self.document, self.lesson_player, self.lesson_editor),
            importer=self.importer,
            lesson_editor=self.lesson_editor,
            lesson_panel=self.lesson_panel,
            lesson_player=self.lesson_player,
            player=self.player,
            plot_grid=self.plot_grid,
            run_bar=self.run_bar,
        )

    def _connect(self) -> None:
        self.workers.frame_due.connect(self._redraw)
        self.document.changed.connect(self._on_edit)
        self.run_bar.resumed.connect(self._on_edit)
        self.appearance.changed.connect(self._refresh)
        self.plot_grid.activated.connect(self._refresh)
        self.sidebar.layout_changed.connect(self._refresh)
        self.editor_panel.changed.connect(self._refresh)
        self.lesson_player.changed.connect(self._refresh)
        self.lesson_editor.started.connect(self.contents.leave)
        self.player.paused.connect(self._refresh)
        self.run_bar.stopped.connect(self._stop)
        self.document.message.connect(self._show_message)
        self.plot_grid.failed.connect(self.report)
        self.plot_grid.menu_wanted.connect(self.menus.plot.popup)
        self.lesson_panel.menu_wanted.connect(self.menus.lesson.popup)
        self.menus.quit_wanted.connect(self.close)
        self.menus.points_table_wanted.connect(self._show_points_table)
        self.menus.presenting_toggled.connect(self.toggle_presenting)
        self.contents.opening.connect(self._hide_workspace)
        self.contents.closed.connect(self._show_workspace)
        self.tabs.tabBarClicked.connect(self.contents.leave)
        self.tabs.currentChanged.connect(lambda index: self.document.go_to_tab(list(TABS)[index]))

    def _lay_out(self) -> None:
        plots = row(
            self.plot_grid, self.lesson_panel, self.editor_panel, gap=8, stretch=self.plot_grid
        )
        self._body = row(self.sidebar, plots, stretch=plots)
        self._workspace = QWidget()  # all that the Contents page replaces
        self._workspace.setLayout(column(self._body, self.run_bar, stretch=self._body))
        top = row(self.contents.button, self.tabs, self.menu_button, stretch=self.tabs)
        strips = top, self.offer, self.figure_bar
        layout = column(*strips, self._workspace, margin=6, stretch=self._workspace)
        layout.addWidget(self.contents, 1)
        self._page = QWidget()
        self._page.setLayout(layout)
        self.message.setParent(self._page)
        self.setCentralWidget(self._page)
        room = self.screen().availableSize() - QSize(8, 40)  # for the window's frame
        self.setMinimumSize(QSize(760, 520).boundedTo(room))

    @property
    def idle(self) -> bool:
        """Whether the plots are final: nothing is running, and nothing waits to be drawn."""
        return self.scheduler.idle and not self.player.playing

    def _wanted(self, draft: bool) -> dict[Hashable, Request]:
        lab = self.document.lab.put(Shared.draft.to(draft))
        numbers = self.lesson_panel.wanted() | self.editor_panel.wanted()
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

    def _hide_workspace(self) -> None:
        self.setFocus()
        self.player.pause()  # each of its steps is an edit, which would close the Contents page
        self._workspace.hide()
        if self.offer.tone == "info":
            self.offer.hide()

    def _show_workspace(self) -> None:
        self._workspace.show()
        self._focus_plot()
        self._refresh()

    def _show_points_table(self) -> None:
        self.document.go_to_scene(home_of(POINTS_TABLE).name)
        self.redraw_now()
        self.plot_grid.table.view.setFocus()

    def redraw_now(self) -> None:
        """Draw the Lab as it is, without waiting for any result."""
        self.scheduler.ask()
        self._redraw()
        self.workers.wake()

    def _redraw(self) -> None:
        lab = self.document.lab
        focused = self.focusWidget()
        self.plot_grid.cover.setText(self.lesson_player.cover_text)
        self.plot_grid.draw(
            self.lesson_player.asking, self.lesson_player.covering, self.lesson_player.lab
        )
        self.lesson_panel.draw()
        self.editor_panel.draw()
        if (self.document.visiting or self.appearance.presenting) and self.offer.tone == "info":
            self.offer.hide()
        self.tabs.setCurrentIndex(list(TABS).index(scene_of(lab).tab.name))
        self._draw_sidebar()
        self.run_bar.refresh()
        self.menus.refresh()
        if focused and not focused.isVisibleTo(self):
            self._focus_plot()  # Qt would pick the next button, and Space would then press it
        elif focused and focused is not self.focusWidget():
            focused.setFocus()  # it was hidden for a moment, while the plots were rearranged
        self._draw_title()

    def _draw_sidebar(self) -> None:
        """The controls are a column beside the plots, or a strip above them if room is short."""
        if self.lesson_editor.on_show:
            ems_for_column = 100
        elif self.document.in_lesson:
            ems_for_column = 85
        else:
            ems_for_column = 55
        is_narrow = self.width() < self.appearance.em * ems_for_column
        if self.sidebar.show_lab(self.document.lab, self.appearance.presenting or is_narrow):
            ways = QBoxLayout.Direction
            self._body.setDirection(ways.TopToBottom if self.sidebar.is_strip else ways.LeftToRight)
            order_tab_key(self._page)

    def _draw_title(self) -> None:
        """Qt turns [*] into the mark of unsaved work."""
        name = self._name_on_show()
        self.setWindowTitle(f"{name} – Perceptron Lab[*]" if name else "Perceptron Lab[*]")
        unsaved = self.document.unsaved or self.lesson_editor.unsaved
        if unsaved != self.isWindowModified():  # setting it is slow, even to the same value
            self.setWindowModified(unsaved)

    def _name_on_show(self) -> str:
        if self.document.figure:
            return f"Figure {self.document.figure}"
        if lesson := self.lesson_player.lesson:
            return shortened(lesson.title).replace("[*]", "[*][*]")
        return self.document.path.name if self.document.path else ""

    def report(self, error: BaseException) -> None:
        if isinstance(error, LabError):
            self.document.inform(str(error), "error")
        else:
            self.error_report.report(error)

    def toggle_presenting(self) -> None:
        if not self.appearance.presenting:
            self._state_before = self.windowState()
        self._present(not self.appearance.presenting)
        full = self._state_before | Qt.WindowState.WindowFullScreen
        self.setWindowState(full if self.appearance.presenting else self._state_before)

    def _present(self, presenting: bool) -> None:
        self.menuBar().setVisible(not presenting)
        self.menu_button.setVisible(presenting)
        self.appearance.set_presenting(presenting, self.screen().size().height())
        self._focus_plot()

    def _open_menus(self) -> None:
        self.menus.all.popup(below(self.menu_button))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if isinstance(event, QWindowStateChangeEvent) and self.appearance.presenting:
            was_full = event.oldState() & Qt.WindowState.WindowFullScreen
            if was_full and not (self.isFullScreen() or self.isMinimized()):
                self._present(False)  # the system has left full screen

    def _focus_plot(self) -> None:
        if self.contents.isVisible():
            self.contents.take_focus()
            return
        canvas = self.plot_grid.active.canvas
        (canvas if canvas.isVisibleTo(self) else self).setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:  # moved to a projector, say
            self.appearance.set_pixel_ratio(self.devicePixelRatioF())
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_message()
        self._refresh()

    def _show_message(self, text: str, tone: Tone, offer: ButtonSpec) -> None:
        """Messages float beside the tabs, so that the plots need not move for them."""
        self.message.show_message(text, tone, offer)
        self._place_message()

    def _place_message(self) -> None:
        left = min(self.tabs.x() + self.tabs.sizeHint().width() + 10, self.width() * 3 // 5)
        right = self.menu_button.sizeHint().width() + 12 if self.appearance.presenting else 6
        self.message.float_at(left, 4, self._page.width() - left - right)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space and Escape are not menu shortcuts, so a focused button or box gets them first."""
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.run_bar.toggle()
        elif event.key() == Qt.Key.Key_Escape and self.contents.isVisible():
            self.contents.leave()
        elif event.key() == Qt.Key.Key_Escape and self.appearance.presenting:
            self.toggle_presenting()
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
