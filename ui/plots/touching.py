"""Pointer tools for pictures: one for clicks and drags anywhere, and one for marked spots."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from app.plotting.plot import Curve, Spot, floats
from app.topics.topic import Drag, Touch
from ui.document import Document
from ui.plots.canvas import Canvas, Tool

CLICK_PIXELS = 4  # a press that moves no further than this is a click


class TouchTool(Tool):
    """Passes clicks and drags to the functions in a view's Touch."""

    def __init__(self, canvas: Canvas, document: Document, touch: Touch) -> None:
        self._canvas, self._document, self._touch = canvas, document, touch
        self._click: tuple[float, float] | None = None
        self._drag: Drag | None = None
        document.jumped.connect(self._let_go)

    def _let_go(self) -> None:
        self._click = self._drag = None

    def hover(self, x: float, y: float) -> None:
        grabs, shapes = self._touch.grab(self._document.lab, x, y), Qt.CursorShape
        self._canvas.viewport().setCursor(shapes.OpenHandCursor if grabs else shapes.CrossCursor)

    def press(self, x: float, y: float, event: QMouseEvent) -> None:
        self._document.end_gesture()
        self._click, self._drag = (x, y), self._touch.grab(self._document.lab, x, y)

    def drag(self, x: float, y: float) -> None:
        if self._drag is None:
            return
        if self._click:
            moved = self._canvas.pixel_at(x, y) - self._canvas.pixel_at(*self._click)
            if moved.manhattanLength() <= CLICK_PIXELS:
                return
        self._click = None
        self._document.edit(self._drag(x, y), gesture=self)

    def release(self, x: float, y: float) -> None:
        self._document.end_gesture()
        if self._click:
            with self._document.refusing():
                self._document.edit(self._touch.click(self._document.lab, *self._click))
        self._click = self._drag = None


class SpotPicker(Tool):
    """The arrow keys go from spot to spot, and Enter is a click."""

    def __init__(self, canvas: Canvas, document: Document) -> None:
        self._canvas, self._document = canvas, document
        self._place = -1

    @property
    def _spots(self) -> tuple[Spot, ...]:
        return self._canvas.drawn.spots if self._canvas.drawn else ()

    def _show(self, spot: Spot) -> None:
        left, bottom, right, top = spot.box
        outline = floats(left, right, right, left, left), floats(bottom, bottom, top, top, bottom)
        self._canvas.highlight([Curve("spot", "ink", *outline, weight=1.3)])
        self._canvas.read_off(spot.words, right, top)

    def hover(self, x: float, y: float) -> None:
        spot = next((spot for spot in self._spots if spot.holds(x, y)), None)
        shapes, viewport = Qt.CursorShape, self._canvas.viewport()
        viewport.setCursor(
            shapes.PointingHandCursor if spot and spot.changes else shapes.ArrowCursor
        )
        if spot:
            self._show(spot)
        else:
            self.leave()

    def leave(self) -> None:
        self._place = -1
        self._canvas.highlight([])
        self._canvas.read_off("")

    def press(self, x: float, y: float, event: QMouseEvent) -> None:
        for spot in self._spots:
            if spot.changes and spot.holds(x, y):
                self._document.edit(spot.changes)

    def key(self, event: QKeyEvent) -> bool:
        spots, key = self._spots, Qt.Key(event.key())
        if spots and (step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key)):
            self._place = (self._place + step) % len(spots)
            self._show(spots[self._place])
            return True
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and 0 <= self._place < len(spots):
            self._document.edit(spots[self._place].changes)
            self.leave()
            return True
        return False
