"""All that a scene shows: its controls, its heading, its plots and the bottom bar."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from app.plotting.plot import Plot
from app.running.scheduler import Scheduler
from app.scenes.navigation import Navigation, scene_of, table_is_open, visible_views
from app.scenes.plot_cache import PlotCache
from app.scenes.view import View
from ui.appearance import Appearance
from ui.controls.points_table import PointsTable
from ui.controls.run_bar import RunBar
from ui.controls.run_control import RunControl
from ui.controls.sidebar import Sidebar
from ui.controls.timeline_player import TimelinePlayer
from ui.document import Document
from ui.lesson_editor.step_trial import StepTrial
from ui.lessons.answer_status import AnswerStatus
from ui.lessons.lesson_player import LessonPlayer
from ui.lessons.plot_answers import PlotAnswers
from ui.plots.panel import Panel
from ui.plots.plot_grid import PlotGrid
from ui.plots.scene_heading import SceneHeading
from ui.theme import GAP, LARGE_GAP, MARGIN, SMALL_GAP
from ui.widgets import ScrollArea, column, row

_PLOT_COMES_LATER = "Predict first.\nThe plot comes with the answer."
_NO_PLOT = "This step has no plot."


class Workspace(QWidget):
    rebuilt = Signal()  # it has new controls or other plots

    def __init__(
        self,
        document: Document,
        scheduler: Scheduler,
        plot_cache: PlotCache,
        appearance: Appearance,
        player: TimelinePlayer,
        lesson_player: LessonPlayer,
        trial: StepTrial,
    ) -> None:
        super().__init__()
        self._document = document
        self._scheduler = scheduler
        self._appearance = appearance
        self._lesson_player = lesson_player
        self.sidebar = Sidebar(document, appearance, player)
        self.plot_answers = PlotAnswers(document, scheduler, lesson_player)
        self.answer_status = AnswerStatus(self.plot_answers.start_over)
        self.plot_grid = PlotGrid(
            document,
            scheduler,
            plot_cache,
            appearance,
            tool_of=lambda view: trial.tool_of(view) or self.plot_answers.tool_of(view),
            with_answer=lambda view, plot: trial.with_answer(
                view, self.plot_answers.with_answer(view, plot)
            ),
        )
        self.table = PointsTable(document)
        self.table.hide()
        self.run_control = RunControl(document, scheduler, plot_cache, player)
        self.run_bar = RunBar(document, self.run_control, appearance, self.answer_status)
        policy = self.run_bar.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # messages lie in its place
        self.run_bar.setSizePolicy(policy)
        scene_area = QWidget()
        self.heading = SceneHeading(document, appearance, scene_area, self.run_bar)
        self.plot_area = ScrollArea(self.plot_grid)  # so that no plot is squeezed
        plots = row(self.plot_area, self.table, gap=LARGE_GAP, stretch=self.plot_area)
        plots.setContentsMargins(MARGIN - GAP, 0, MARGIN - GAP, 0)
        parts = self.heading, plots, self.run_bar
        scene_area.setLayout(column(*parts, gap=SMALL_GAP, stretch=plots))
        self._body = row(self.sidebar, scene_area, gap=0, stretch=scene_area)
        self.setLayout(self._body)
        self.plot_grid.left.connect(self._make_room)
        self._panels_drawn: list[Panel] = []

    @property
    def panels_on_show(self) -> list[Panel]:
        panels = self.plot_grid.panels
        views = visible_views(self._document.lab)
        return [panels[view.name] for view in views if view.name in panels]

    def draw(self) -> None:
        """While a lesson is asking there are no words, and no values but those that it names."""
        lab = self._document.lab
        lesson_player = self._lesson_player
        in_step = self._document.in_lesson and bool(lab[Navigation.controls])
        keeps_hidden = self.plot_answers.lock() is not None or lesson_player.answer_is_open
        has_new_controls = self._draw_sidebar()
        self.sidebar.setVisible(not lesson_player.has_no_picture)
        self.run_bar.setVisible(not lesson_player.has_no_picture)
        self.plot_grid.cover.setText(_NO_PLOT if lesson_player.is_homework else _PLOT_COMES_LATER)
        steady = self.plot_grid.draw(
            asking=lesson_player.asking,
            covered=lesson_player.covering,
            lesson_lab=lesson_player.lab if in_step or keeps_hidden else None,
        )
        plots = {} if lesson_player.asking else self.plot_grid.plots
        warning = next((plot for plot in plots.values() if plot.notice), None)
        has_words = not (in_step or lesson_player.lesson)  # a lesson's text replaces the scene's
        self.heading.draw(scene_of(lab) if has_words else None, self._captioned(plots), warning)
        self._draw_bar(plots)
        if not steady:
            self._make_room()
        self._draw_table()
        panels = self.panels_on_show
        if has_new_controls or panels != self._panels_drawn:
            self._panels_drawn = panels
            self.rebuilt.emit()

    def _draw_bar(self, plots: dict[View, Plot]) -> None:
        lab = self._document.lab
        player = self._lesson_player
        named = lab[Navigation.values] if self._document.in_lesson else ()
        self.run_bar.draw(self.plot_grid.plots if named and not player.covering else plots, named)
        answers = self.plot_answers
        self.answer_status.draw(
            answers.lock(),
            lab,
            can_start_over=answers.can_start_over,
            awaits_points=answers.awaits_points,
        )

    def _make_room(self) -> None:
        self.heading.make_room()
        self.run_bar.make_room()

    def _captioned(self, plots: dict[View, Plot]) -> list[Plot]:
        """The plots whose sentences stand under the heading."""
        captions = scene_of(self._document.lab).layout.captions
        chosen = [plots[view] for view in captions if view in plots]
        return chosen or [plot for plot in plots.values() if plot.caption][:1]

    def _draw_sidebar(self) -> bool:
        """Return whether the controls were made anew."""
        if self._scheduler.dragging:
            self.sidebar.show_values(self._document.lab)
            return False
        in_lesson = self._lesson_player.lesson is not None
        is_new = self.sidebar.show_lab(self._document.lab, in_lesson=in_lesson)
        if is_new:
            ways = QBoxLayout.Direction
            self._body.setDirection(ways.TopToBottom if self.sidebar.is_strip else ways.LeftToRight)
        return is_new

    def _draw_table(self) -> None:
        lab = self._document.lab
        is_open = table_is_open(lab) and not self._lesson_player.covering
        self.table.setVisible(is_open)
        if is_open:
            self.table.setFixedWidth(min(21 * self._appearance.em, self.width() * 3 // 10))
            self.table.show_lab(lab, self._scheduler.dragging)
