"""A finished Plot with its title and legend, apart from any Lab."""

from PySide6.QtWidgets import QWidget

from app.plotting.plot import Plot
from ui.appearance import Appearance
from ui.plots.canvas import Canvas
from ui.plots.heading import Heading
from ui.plots.legend import Legend
from ui.widgets import column


class PlotView(QWidget):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.title = Heading(appearance)
        self.legend = Legend(appearance)
        self.legend.setEnabled(False)  # it is there to be read, and hides no marks
        self.canvas = Canvas(appearance)
        self.setLayout(column(self.title, self.legend, self.canvas, gap=0, stretch=self.canvas))
        appearance.changed.connect(self._restyle)

    def draw(self, plot: Plot) -> None:
        self.title.draw(plot.title, plot.subtitle, steady=False)
        named = [mark for mark in plot.legend if mark.name not in plot.hidden]
        self.legend.draw(named, plot, steady=False)
        self.canvas.draw(plot)

    def _restyle(self) -> None:
        self.canvas.restyle()
        self.legend.flow()
