"""One view on screen: its title, legend and canvas."""

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from app.plotting.plot import Plot
from app.scenes.navigation import Navigation, visible_views
from app.scenes.view import Legends, View
from ui.appearance import Appearance
from ui.document import Document
from ui.icons import IconButton
from ui.plots.canvas import Canvas
from ui.plots.heading import Heading
from ui.plots.legend import Entry, Legend
from ui.plots.motion_player import MotionPlayer
from ui.theme import GAP, RADIUS
from ui.tips import meanings, show_tip
from ui.widgets import below, column, row

_LEAST_CANVAS_EMS = 10
_LEAST_PICTURE_EMS = 7  # with no axes
_LEAST_TITLE_EMS = 26
_NOTES_EMS = 7  # on both sides together, for the words round a picture with no axes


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
        self.enlarge = IconButton("enlarge", "Fill the tab", self.toggle_enlarged)
        self.menu = IconButton("menu", "Export, copy or read as a table", self._open_menu)
        header = row(self.title, self.enlarge, self.menu, gap=0, stretch=self.title)
        for part in (self.title, self.enlarge, self.menu):
            header.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        layout = column(header, self.legend, self.canvas, margin=GAP, gap=0, stretch=self.canvas)
        self.setLayout(layout)
        self.legend.toggled.connect(self._toggle_hidden)
        self.canvas.activated.connect(lambda: self.activated.emit(self.name))
        appearance.changed.connect(self._restyle)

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
        if not draft or self.plot is None:  # a drag changes no button
            self._show_buttons()
        self.canvas.show_status(status)
        if plot:
            self.title.draw(plot.title, plot.subtitle, steady)
            left_out = unnamed & plot.hidden
            self.legend.draw([m for m in plot.legend if m.name not in left_out], plot, steady)
            self._keep_shape(plot)
            self.canvas.draw(plot, draft)

    def _show_buttons(self) -> None:
        lab = self._document.lab
        enlarged = self.name in lab[Navigation.enlarged]
        can_change_size = enlarged or len(visible_views(lab)) > 1
        self.enlarge.setVisible(can_change_size and not self._appearance.presenting)
        self.menu.setVisible(not self._appearance.presenting)
        self.enlarge.show_as(*(("shrink", "Show all") if enlarged else ("enlarge", "Fill the tab")))

    def make_room(self) -> None:
        self.title.make_room()
        self.legend.flow(afresh=False)

    @property
    def least_height(self) -> int:
        """With less, the plot would be too low to read."""
        words = self.title.minimumHeight() + self.legend.minimumHeight()
        ems = _LEAST_PICTURE_EMS if self.plot and self.plot.bare else _LEAST_CANVAS_EMS
        return words + ems * self._appearance.em

    def _keep_shape(self, plot: Plot) -> None:
        """A square plot's title and legend stay above it, however wide the panel is."""
        em = self._appearance.em
        picture = plot.aspect * self.height() + (_NOTES_EMS * em if plot.bare else 0)
        useful = max(picture, _LEAST_TITLE_EMS * em)
        side = round(max(self.width() - useful, 0) / 2) if plot.square else 0
        self.setContentsMargins(side, 0, side, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.plot:
            self._keep_shape(self.plot)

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
            cut = "" if title.is_whole else f"{title.words}. {title.subtitle}"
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
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(self._appearance.colours.line))
                box = QRectF(self.contentsRect()).adjusted(0.5, 0.5, -0.5, -0.5)
                painter.drawRoundedRect(box, RADIUS, RADIUS)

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
        self.canvas.restyle()
        self.legend.flow()
