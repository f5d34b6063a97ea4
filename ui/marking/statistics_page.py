"""How the class did, as plots for a lecture. Nothing on this page names a student."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from app.homework.marking.class_plots import class_plots
from app.plotting import export
from app.plotting.plot import Plot
from app.words import shortened
from ui.appearance import Appearance
from ui.dialogs import file_choice
from ui.marking.plot_view import PlotView
from ui.marking.session import MarkingSession
from ui.theme import GAP, styled
from ui.widgets import Text, button, column, named, row


class StatisticsPage(QWidget):
    def __init__(self, session: MarkingSession, appearance: Appearance) -> None:
        super().__init__()
        self._session = session
        self.plots: list[Plot] = []
        self.chooser = named(QComboBox(), "Plot")
        self.chooser.activated.connect(self._draw_plot)
        self.back = button("← Back", partial(self.turn_page, -1), "Page Up")
        self.forward = button("Next →", partial(self.turn_page, 1), "Page Down")
        self.export = button("Export plot…", self.export_plot)
        self.plot = PlotView(appearance)
        self.caption = styled(Text(), "lead")
        buttons = row(self.chooser, self.back, self.forward, None, self.export, gap=GAP)
        self.setLayout(column(self.plot, self.caption, buttons, gap=GAP, stretch=self.plot))

    def draw(self) -> None:
        assert self._session.marking
        place = max(self.chooser.currentIndex(), 0)
        self.plots = class_plots(self._session.marking)
        self.chooser.clear()
        self.chooser.addItems([shortened(plot.title, 50) for plot in self.plots])
        self._go_to(place)

    def take_focus(self) -> None:
        self.chooser.setFocus()

    def turn_page(self, direction: int) -> None:
        self._go_to(self.chooser.currentIndex() + direction)

    def _go_to(self, place: int) -> None:
        self.chooser.setCurrentIndex(min(max(place, 0), len(self.plots) - 1))
        self._draw_plot()

    def _draw_plot(self) -> None:
        place = self.chooser.currentIndex()
        self.plot.draw(self.plots[place])
        self.caption.set_text(self.plots[place].caption)
        self.back.setEnabled(place > 0)
        self.forward.setEnabled(place < len(self.plots) - 1)

    def export_plot(self) -> None:
        plot = self.plots[self.chooser.currentIndex()]
        name = file_choice.file_name(plot.title[:40]) or "statistics"
        if path := file_choice.file_to_save(self, "Export plot", name, file_choice.PICTURES):
            with self._session.document.reporting_errors():
                export.save(plot, path)
                self._session.document.inform(f"Exported {path.name}.")
