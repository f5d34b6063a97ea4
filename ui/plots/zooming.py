"""What the wheel, the mouse and the keys do to zoom and pan a canvas."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from ui.plots.input_handler import InputHandler, is_shifted, is_shortcut

if TYPE_CHECKING:
    from ui.plots.canvas import Canvas

STEP = 1.25  # the magnification for a notch of the wheel, or a key
_NOTCH = 120  # in Qt's units
_PAN_SHARE = 0.1  # of the box, for a key

_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: STEP,
    Qt.Key.Key_Equal: STEP,
    Qt.Key.Key_Minus: 1 / STEP,
}
_RESET_KEYS = Qt.Key.Key_0, Qt.Key.Key_Home
# Which way the picture moves, in pixels, to show what lies in the key's direction.
_PAN_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Zooming(InputHandler):
    """Zooms and pans one canvas, unless it shows a picture with no axes."""

    def __init__(self, canvas: "Canvas") -> None:
        self._canvas = canvas
        self._box = canvas.box
        self._last_pixel: QPointF | None = None  # where the pointer last was in a pan

    @property
    def is_panning(self) -> bool:
        return self._last_pixel is not None

    @property
    def _has_axes(self) -> bool:
        return self._canvas.drawn is not None and not self._canvas.drawn.bare

    def reset(self) -> None:
        if self._box.is_zoomed:
            self._box.reset()
            self._canvas.show_range()

    def zoom_by(self, factor: float) -> None:
        """About the keys' pointer if it shows, or else the middle of the range on show."""
        marker = self._canvas.key_marker
        around = marker.geometry().toRectF() if marker.isVisible() else self._box.area
        if self._has_axes:
            self._zoom(factor, around.center())

    def start_pan(self, pixel: QPointF) -> None:
        self._canvas.end_hover()
        self._last_pixel = pixel
        self._canvas.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def pan_to(self, pixel: QPointF) -> None:
        if self._last_pixel is not None:
            self._pan(pixel - self._last_pixel)
            self._last_pixel = pixel

    def _zoom(self, factor: float, pixel: QPointF) -> None:
        self._box.zoom(factor, pixel)
        self._canvas.show_range()

    def _pan(self, pixels: QPointF) -> None:
        self._box.pan(pixels)
        self._canvas.show_range()

    def wheel(self, event: QWheelEvent) -> bool:
        notches = event.angleDelta().y() / _NOTCH
        inside = self._canvas.is_inside(event.position())
        if not (self._has_axes and inside and notches) or event.buttons():
            return False
        self._zoom(STEP**notches, event.position())
        return True

    def press(self, event: QMouseEvent) -> bool:
        middle = event.button() == Qt.MouseButton.MiddleButton
        control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if not (middle or (control and event.button() == Qt.MouseButton.LeftButton)):
            return False
        if self._box.is_zoomed:
            self.start_pan(event.position())
        return True  # even with nowhere to pan to, it must not edit

    def move(self, event: QMouseEvent) -> bool:
        if not event.buttons():
            self.release(event)  # a menu or a dialog may have taken the real one
        self.pan_to(event.position())
        return self.is_panning

    def release(self, event: QMouseEvent) -> bool:
        if self._last_pixel is not None:
            self._last_pixel = None
            self._canvas.viewport().unsetCursor()
            self._canvas.show_range()
        return False

    def key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if not self._has_axes or is_shortcut(event):
            return False
        area = self._box.area
        if key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif key in _RESET_KEYS:
            self.reset()
        elif key in _PAN_KEYS and is_shifted(event) and self._box.is_zoomed:
            across, down = _PAN_KEYS[key]
            self._pan(QPointF(across * area.width(), down * area.height()) * _PAN_SHARE)
        else:
            return False
        return True
