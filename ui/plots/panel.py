"""One view on screen: its title, legend and canvas."""

from PySide6.QtCore import QEvent, QPoint, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.plotting.plot import Plot
from app.scenes.navigation import Navigation, scene_of, visible_cells
from app.scenes.view import Legends, View
from ui.appearance import Appearance
from ui.document import Document
from ui.icons import IconButton
from ui.plots.canvas import Canvas
from ui.plots.heading import Heading
from ui.plots.legend import Entry, Legend
from ui.plots.motion_player import MotionPlayer
from ui.plots.run_button import RunButton
from ui.plots.tips import meanings, show_tip
from ui.widgets import below, column, row, set_colours


class Panel(QWidget):
    activated = Signal(str)
    menu_wanted = Signal(QPoint)

    def __init__(self, view: View, document: Document, appearance: Appearance) -> None:
        super().__init__()
        self.view = view
        self.name = view.name
        self._document = document
        self._appearance = appearance
        self._outlined = False
        self.title = Heading(appearance)
        self.legend = Legend(appearance)
        self.canvas = Canvas(appearance)
        self.motion = MotionPlayer(self.canvas, view.motion)
        self.run_button = RunButton(self.canvas, document, appearance)
        self.enlarge = IconButton("enlarge", "Fill the tab", self.toggle_enlarged)
        self.menu = IconButton("menu", "Export, copy or read as a table", self._open_menu)
        for tool in (self.enlarge, self.menu):
            tool.setAutoRaise(True)
        header = row(self.title, self.enlarge, self.menu, gap=0, stretch=self.title)
        layout = column(header, self.legend, self.canvas, margin=5, gap=0, stretch=self.canvas)
        self.setLayout(layout)
        self.legend.toggled.connect(self._toggle_hidden)
        self.canvas.activated.connect(lambda: self.activated.emit(self.name))
        appearance.changed.connect(self._restyle)
        set_colours(self, appearance.palette["paper"], appearance.palette["ink"])

    @property
    def plot(self) -> Plot | None:
        return self.canvas.drawn

    @property
    def plot_on_screen(self) -> Plot | None:
        """The plot within the range that the user has zoomed to."""
        return self.canvas.on_screen

    def draw(
        self, plot: Plot | None, status: str, draft: bool, steady: bool, unnamed: frozenset[str]
    ) -> None:
        """With no plot yet, the last one stays, and the status says that it is out of date.

        While `steady`, the title and the legend keep their heights until `make_room`, so that the
        plot does not move under the pointer. Hidden marks in `unnamed` are left out of the legend.
        """
        lab = self._document.lab
        self.enlarge.setVisible(len(scene_of(lab).cells) > 1 and not self._appearance.presenting)
        self.menu.setVisible(not self._appearance.presenting)
        alone = len(visible_cells(lab)) == 1
        self.enlarge.show_as(*(("shrink", "Show all") if alone else ("enlarge", "Fill the tab")))
        self.canvas.show_status(status)
        if plot:
            self.title.draw(plot.title, plot.subtitle, steady)
            named = [m for m in plot.legend if m.name not in unnamed & plot.hidden]
            self.legend.draw(named, plot.hidden, steady)
            self.canvas.draw(plot, draft)
            self.motion.follow(lab, plot, dragging=draft, behind=bool(status))
            self.canvas.setAccessibleName(plot.title)
            words = plot.subtitle, plot.caption, plot.numbers
            self.canvas.setAccessibleDescription("\n".join(filter(None, words)))

    def make_room(self) -> None:
        self.title.make_room()
        self.legend.flow(afresh=False)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        show_tip(event, self, self._tip_at(event.pos()))
        return True

    def _tip_at(self, point: QPoint) -> list[str]:
        under = self.childAt(point)
        title = self.title
        if isinstance(under, Entry):
            label = under.mark.label
            return [label, *meanings(label, self.view), "Click to show or hide it."]
        if under is title:
            cut = title.subtitle if title.shown_subtitle != title.subtitle else ""
            return [cut, *meanings(f"{title.words}. {title.subtitle}", self.view)]
        return meanings(self.canvas.words_at(self.canvas.mapFrom(self, point)), self.view)

    def outline(self, outlined: bool) -> None:
        """Mark the panel that the menus act on."""
        if outlined != self._outlined:
            self._outlined = outlined
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.canvas.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._outlined:
            with QPainter(self) as painter:
                painter.setPen(QPen(QColor(self._appearance.palette["sky"]), 3))
                painter.drawRect(self.rect())

    def toggle_enlarged(self) -> None:
        lab = self._document.lab
        enlarged = () if self.name in lab[Navigation.enlarged] else (self.name,)
        self.activated.emit(self.name)
        self._document.amend(lab.put(Navigation.enlarged.to(enlarged)))

    def _open_menu(self) -> None:
        self.activated.emit(self.name)
        self.menu_wanted.emit(below(self.menu))

    def _toggle_hidden(self, mark: str) -> None:
        self.activated.emit(self.name)
        hidden = set(self._document.lab[Legends.hidden]) ^ {f"{self.name}:{mark}"}
        self._document.edit(Legends.hidden.to(tuple(hidden)))

    def _restyle(self) -> None:
        set_colours(self, self._appearance.palette["paper"], self._appearance.palette["ink"])
        self.canvas.restyle()
        self.legend.flow()
