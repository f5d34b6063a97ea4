"""The plots of the scene on show, and the words under them. No plot moves under the pointer."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from app.model.lab import Lab
from app.plotting.plot import Plot
from app.running.scheduler import Scheduler
from app.scenes.navigation import Navigation, layout_of, scene_of, visible_cells, visible_views
from app.scenes.plot_cache import PlotCache
from app.scenes.scene import Layout
from app.scenes.tool import Hover
from app.scenes.view import POINTS_TABLE, Cell, View, hidden_in
from ui.appearance import Appearance
from ui.controls.points_table import PointsTable
from ui.document import Document
from ui.plots.footer import Footer
from ui.plots.panel import Panel
from ui.plots.run_button import awaits_run
from ui.plots.tool_adapter import ToolAdapter

_COVER = Cell("cover")
_GAP = 4  # between the plots and the footer


class PlotGrid(QWidget):
    menu_wanted = Signal(QPoint)
    activated = Signal()
    failed = Signal(object)

    def __init__(
        self,
        document: Document,
        scheduler: Scheduler,
        plot_cache: PlotCache,
        appearance: Appearance,
    ) -> None:
        super().__init__()
        self._document = document
        self._scheduler = scheduler
        self._plot_cache = plot_cache
        self._appearance = appearance
        self.panels: dict[str, Panel] = {}
        self.table = PointsTable(document)
        self.table.setParent(self)
        self.table.hide()
        self.footer = Footer(document, self)
        self.cover = QLabel(self, wordWrap=True)
        self.cover.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.cover.hide()
        self._grid = QGridLayout()
        self._grid.setSpacing(5)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._grid)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._layout = Layout(())
        # Whether a lesson's step has picked the controls. Its text then replaces the captions.
        self._in_step = False
        self._lesson_lab: Lab | None = None
        self._active = ""
        self._room = 0  # the height that is kept for the footer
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

    def _draw_panel(self, view: View) -> None:
        try:
            plot = self._plot_cache.plot(view)
            behind = self._plot_cache.is_behind(view)
        except Exception as error:  # the controls must go on working, or nobody could undo it
            plot = None
            behind = True
            self.failed.emit(error)
        busy = self._scheduler.jobs or self._scheduler.dragging
        status = "updating…" if busy and not self._scheduler.stopped else "out of date"
        status = status if behind else ""
        steady = self._pointed_at and view in self._settled
        unnamed = hidden_in(view.name, self._lesson_lab) if self._lesson_lab else frozenset()
        self._panel(view).draw(plot, status, self._scheduler.dragging, steady, unnamed)
        if plot and not behind:
            self._settled.add(view)

    def draw(self, asking: bool, covered: bool, lesson_lab: Lab | None) -> None:
        """While a lesson is asking, there are no captions, since they would give the answer.

        `lesson_lab` is the Lab as the lesson's step set it. What it hides is not in the legends.
        """
        lab = self._document.lab
        views = visible_views(lab)
        self._in_step = self._document.in_lesson and bool(lab[Navigation.controls])
        self._lesson_lab = lesson_lab if self._in_step else None
        self._reset_zoom_on_arrival()
        self._turn_to_page(Layout(((_COVER,),)) if covered else layout_of(lab), asking)
        steady = self._pointed_at and self._settled.issuperset(views)
        offer_run = not asking and awaits_run(lab)
        for view in views:
            self._draw_panel(view)
            self._panel(view).run_button.setVisible(offer_run and view is views[0])
        self._outline()
        if POINTS_TABLE in visible_cells(lab):
            self.table.show_lab(lab, self._scheduler.dragging)
        self._draw_footer([] if asking else views)
        self._place_footer(steady)
        for view in views:
            self._panel(view).canvas.hover_again()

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
        """On a new page the plots and the footer may take new sizes."""
        if layout != self._layout:
            self._arrange(layout)
        page = layout, asking, self._in_step, self._appearance.em
        if page != self._page:
            self._page = page
            self._settled = set()
            self._room = 0

    def _draw_footer(self, views: list[View]) -> None:
        plots = {view: plot for view in views if (plot := self._panel(view).plot)}
        captioned = self._captioned(plots)
        if self._in_step:
            plots = {view: replace(plot, caption="", hint="") for view, plot in plots.items()}
        warning = next((plot for plot in plots.values() if plot.notice), None)
        self.footer.draw({view: plots[view] for view in captioned}, warning)

    def _captioned(self, plots: dict[View, Plot]) -> list[View]:
        """The views whose words stand in the footer. Where room is short, that is only one."""
        if self._appearance.presenting or self.window().height() < 40 * self._appearance.em:
            with_caption = [view for view, plot in plots.items() if plot.caption]
            return [self.active.view] if self.active.view in with_caption else with_caption[:1]
        lab = self._document.lab
        whole = scene_of(lab).layout
        if whole.captions and visible_cells(lab) == whole.cells:
            return [view for view in whole.captions if view in plots]
        return list(plots)

    def _place_footer(self, steady: bool) -> None:
        """The footer's room never shrinks within a page, and does not grow while `steady`."""
        if not steady:
            needed = self.footer.reserved if self._in_step else self.footer.height_at(self.width())
            if needed > self._room:
                self._room = needed
                self._grid.setContentsMargins(0, 0, 0, needed + _GAP)
        self.footer.place(self.width(), self.height(), self._room)

    def leaveEvent(self, event: QEvent) -> None:
        self._place_footer(steady=False)
        for view in self._settled:
            self._panel(view).make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._room = 0
        self._place_footer(steady=False)

    def _arrange(self, layout: Layout) -> None:
        self._layout = layout
        rows = layout.grid
        for panel in self.panels.values():
            panel.canvas.end_hover()
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                widget.hide()
        others: dict[Cell, QWidget] = {_COVER: self.cover, POINTS_TABLE: self.table}
        for cell in dict.fromkeys(cell for row in rows for cell in row):
            spanned = [index for index, row in enumerate(rows) if cell in row]
            widget = self._panel(cell) if isinstance(cell, View) else others[cell]
            self._grid.addWidget(widget, spanned[0], rows[spanned[0]].index(cell), len(spanned), 1)
            widget.show()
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
            panel.stackUnder(self.footer)
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            adapter = ToolAdapter(
                view.tool,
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
