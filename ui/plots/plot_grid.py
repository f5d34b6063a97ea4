"""The plots of the scene on show. No plot moves under the pointer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from app.model.lab import Lab
from app.plotting.plot import Plot
from app.running.scheduler import Scheduler
from app.scenes.figures import figures
from app.scenes.navigation import layout_of, scene_of, visible_views
from app.scenes.plot_cache import PlotCache
from app.scenes.scene import Layout
from app.scenes.tool import Hover, Tool
from app.scenes.view import View, hidden_in
from ui.appearance import Appearance
from ui.document import Document
from ui.plots.panel import Panel
from ui.plots.tool_adapter import ToolAdapter
from ui.theme import GAP, styled

_COVERED = Layout((), widths=(1,), heights=(1,))  # no plots: the cover stands in their place


class PlotGrid(QWidget):
    menu_wanted = Signal(QPoint)
    activated = Signal()
    failed = Signal(object)
    left = Signal()  # by the pointer, so that the plots may move again

    def __init__(
        self,
        document: Document,
        scheduler: Scheduler,
        plot_cache: PlotCache,
        appearance: Appearance,
        *,
        tool_of: Callable[[View], Tool],
        with_answer: Callable[[View, Plot], Plot],
    ) -> None:
        """Through `tool_of` and `with_answer`, a lesson can take and show an answer on a plot."""
        super().__init__()
        self._document = document
        self._scheduler = scheduler
        self._plot_cache = plot_cache
        self._appearance = appearance
        self._tool_of = tool_of
        self._with_answer = with_answer
        self.panels: dict[str, Panel] = {}
        self.cover = styled(QLabel(self, wordWrap=True), "subheading")
        self.cover.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.cover.hide()
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._grid)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._layout = Layout(())
        self._lesson_lab: Lab | None = None
        self._active = ""
        self._page: object = None  # the layout and the like; while it lasts, the plots hold still
        self._place: object = None  # the scene and the like; while it lasts, a zoom does
        self._settled: set[View] = set()  # the views that have been drawn on this page

    @property
    def active(self) -> Panel:
        """The panel that the menus act on: the one last clicked or focused."""
        views = visible_views(self._document.lab)
        return self._panel(next((view for view in views if view.name == self._active), views[0]))

    def toggle_enlarged(self) -> None:
        self.active.toggle_enlarged()

    @property
    def _pointed_at(self) -> bool:
        """Whether the pointer is over the plots, unless someone left it there to type in a box."""
        return self.underMouse() and not isinstance(self.window().focusWidget(), QLineEdit)

    def _left_out_of_legend(self, view: View) -> frozenset[str]:
        """What a lesson's step or a paper's figure hides is no part of its picture."""
        visit = self._document.history.visit
        if visit and visit.figure:
            return hidden_in(view.name, figures()[visit.figure].lab)
        return hidden_in(view.name, self._lesson_lab) if self._lesson_lab else frozenset()

    def _draw_panel(self, view: View) -> None:
        try:
            if plot := self._plot_cache.plot(view):
                plot = self._with_answer(view, plot)
            behind = self._plot_cache.is_behind(view)
        except Exception as error:  # the controls must go on working, or nobody could undo it
            plot = None
            behind = True
            self.failed.emit(error)
        busy = self._scheduler.jobs or self._scheduler.dragging
        working = "updating…" if plot or self._panel(view).plot else "computing…"
        status = working if busy and not self._scheduler.stopped else "out of date"
        status = status if behind else ""
        steady = self._pointed_at and view in self._settled
        unnamed = self._left_out_of_legend(view)
        self._panel(view).draw(plot, status, self._scheduler.dragging, steady, unnamed)
        if plot:
            self._panel(view).motion.follow(
                self._document.lab,
                plot,
                dragging=self._scheduler.dragging,
                outdated=self._plot_cache.is_outdated(view),
            )
        if plot and not behind:
            self._settled.add(view)

    @property
    def plots(self) -> dict[View, Plot]:
        """Those on show that have been drawn."""
        views = visible_views(self._document.lab)
        return {view: plot for view in views if (plot := self._panel(view).plot)}

    def draw(self, *, asking: bool, covered: bool, lesson_lab: Lab | None) -> bool:
        """Return whether the plots must hold still, because the pointer is over them.

        `lesson_lab` is the Lab as a lesson's step set it. What it hides is not in the legends.
        """
        lab = self._document.lab
        views = visible_views(lab)
        self._lesson_lab = lesson_lab
        self._reset_zoom_on_arrival()
        self._turn_to_page(_COVERED if covered else layout_of(lab), asking)
        steady = self._pointed_at and self._settled.issuperset(views)
        for view in views:
            self._panel(view).canvas.speech.withholds_results = asking
            self._draw_panel(view)
        self._outline()
        if not steady:
            self._keep_plots_readable()
        for view in views:
            self._panel(view).canvas.hover_again()
        return steady

    def _keep_plots_readable(self) -> None:
        """Ask for the height that the rows need. If the window lacks it, the plots scroll."""
        rows = self._layout.grid
        needs = [0] * self._grid.rowCount()
        for view in self._layout.views:
            spanned = [index for index, row in enumerate(rows) if view in row]
            for index in spanned:
                needs[index] = max(needs[index], self._panel(view).least_height // len(spanned))
        for index, need in enumerate(needs):
            if need != self._grid.rowMinimumHeight(index):
                self._grid.setRowMinimumHeight(index, need)
        self.setMinimumHeight(sum(needs) + GAP * max(len(rows) - 1, 0))

    def _reset_zoom_on_arrival(self) -> None:
        """Another lab, scene, figure or step of a lesson opens with its plots whole."""
        history = self._document.history
        visit = history.visit
        place = history, scene_of(history.lab), visit and (visit.lesson, visit.step, visit.figure)
        if place != self._place:
            self._place = place
            for panel in self.panels.values():
                panel.canvas.zooming.reset()

    def _turn_to_page(self, layout: Layout, asking: bool) -> None:
        """On a new page the plots may take new sizes."""
        if layout != self._layout:
            self._arrange(layout)
        page = layout, asking, self._lesson_lab is None, self._appearance.em
        if page != self._page:
            self._page = page
            self._settled = set()

    def showEvent(self, event: QShowEvent) -> None:
        """The plots may come back with other words, and the pointer over them only by chance."""
        self._settled = set()

    def leaveEvent(self, event: QEvent) -> None:
        for view in self._settled:
            self._panel(view).make_room()
        self._keep_plots_readable()
        self.left.emit()

    def _arrange(self, layout: Layout) -> None:
        self._layout = layout
        rows = layout.grid
        for panel in self.panels.values():
            panel.canvas.end_hover()
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                widget.hide()
        for view in layout.views:
            spanned = [index for index, row in enumerate(rows) if view in row]
            panel = self._panel(view)
            top = rows[spanned[0]]
            self._grid.addWidget(panel, spanned[0], top.index(view), len(spanned), top.count(view))
            panel.show()
        if layout is _COVERED:
            self._grid.addWidget(self.cover, 0, 0)
            self.cover.show()
        widths = layout.widths or (1,) * len(rows[0])
        heights = layout.heights or (1,) * len(rows)
        for index in range(self._grid.rowCount()):
            self._grid.setRowStretch(index, heights[index] if index < len(heights) else 0)
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, widths[index] if index < len(widths) else 0)

    def _panel(self, view: View) -> Panel:
        if view.name not in self.panels:
            panel = self.panels[view.name] = Panel(view, self._document, self._appearance)
            panel.setParent(self)
            panel.hide()  # until it is laid out, or it would appear whenever the grid is next shown
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            adapter = ToolAdapter(
                partial(self._tool_of, view),
                panel.canvas,
                self._document,
                result=partial(self._plot_cache.for_tool, view),
                show_elsewhere=partial(self._show_elsewhere, view),
            )
            panel.canvas.handlers.append(adapter)
            panel.activated.connect(self._activate)
            panel.menu_wanted.connect(self.menu_wanted)
        return self.panels[view.name]

    def _show_elsewhere(self, source: View, hover: Hover) -> None:
        """Draw in the other plots what hovering in one has to show there."""
        for panel in self.panels.values():
            if panel.view is not source and panel.plot and not panel.isHidden():
                panel.canvas.highlight(hover.elsewhere(panel.plot, panel.view.tool))

    def _activate(self, name: str) -> None:
        self._active = name
        self._outline()
        self.activated.emit()

    def _outline(self) -> None:
        several = len(visible_views(self._document.lab)) > 1 and not self._appearance.presenting
        active = self.active
        for panel in self.panels.values():
            panel.outline(several and panel is active)
