"""All that lies under the menus: the top bar, and then Home, marking or the plots."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.scenes.navigation import scene_of
from ui.banner import Banner
from ui.document import Document
from ui.home.home_page import Home
from ui.lessons.lesson_player import LessonPlayer
from ui.marking.marking_screen import MarkingScreen
from ui.plots.plot_grid import PlotGrid
from ui.widgets import column
from ui.window.top_bar import TopBar


class Pages(QWidget):
    """It shows one of the three pages at a time, and the top bar that goes with it."""

    plots_hidden = Signal()
    plots_shown = Signal()

    def __init__(
        self,
        document: Document,
        lesson_player: LessonPlayer,
        *,
        top_bar: TopBar,
        offer: Banner,
        home: Home,
        marking: MarkingScreen,
        plots_page: QWidget,
        plot_grid: PlotGrid,
    ) -> None:
        super().__init__()
        self._document = document
        self._lesson_player = lesson_player
        self._top_bar = top_bar
        self._home = home
        self._marking = marking
        self._plots_page = plots_page
        self._plot_grid = plot_grid
        layout = column(top_bar, offer, gap=0)
        for page in (plots_page, home, marking):
            layout.addWidget(page, 1)
        self.setLayout(layout)
        top_bar.tab_chosen.connect(self.go_to_tab)
        top_bar.home_chosen.connect(home.open)
        home.opening.connect(self._prepare_for_home)
        home.closed.connect(self._show_plots)
        marking.opening.connect(self._prepare_for_marking)
        marking.closed.connect(self._show_plots)

    def go_to_plots(self) -> None:
        self._home.leave()
        self._marking.leave()

    def go_to_tab(self, tab: str) -> None:
        if self._home.isVisible() and self._lesson_player.lesson:
            self._lesson_player.leave()
        self.go_to_plots()
        self._document.go_to_tab(tab)

    def draw_top_bar(self) -> None:
        if not self._home.isHidden():
            self._top_bar.show_tab(None)
        elif not self._marking.isHidden():
            self._top_bar.show_marking_bar()
        elif self._lesson_player.lesson:
            self._top_bar.show_lesson_bar()
        else:
            self._top_bar.show_tab(scene_of(self._document.lab).tab)

    def take_focus(self) -> None:
        """Give the keyboard to the page on show."""
        if self._home.isVisible():
            self._home.take_focus()
        elif self._marking.isVisible():
            self._marking.take_focus()
        else:
            window = self.window()
            canvas = self._plot_grid.active.canvas
            (canvas if canvas.isVisibleTo(window) else window).setFocus()

    def _prepare_for_home(self) -> None:
        self._marking.leave()
        self._hide_plots()
        self._top_bar.show_tab(None)

    def _prepare_for_marking(self) -> None:
        self._home.leave()
        self._hide_plots()
        self._top_bar.show_marking_bar()

    def _hide_plots(self) -> None:
        self.window().setFocus()
        self._plots_page.hide()
        self.plots_hidden.emit()

    def _show_plots(self) -> None:
        self._plots_page.show()
        self.take_focus()
        self.plots_shown.emit()
