"""Turns a canvas's mouse and key events into calls of its view's Tool, and applies the answers."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from app.errors import LabError
from app.model.settings import Changes
from app.scenes.tool import Cursor, Hover, Key, MenuItem, Pointer, Tool
from ui.document import Document
from ui.plots.canvas import Canvas
from ui.plots.input_handler import InputHandler

CLICK_PIXELS = 4  # a press that moves no further than this is a click

_KEYS: dict[int, Key] = {
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Return: "enter",
    Qt.Key.Key_Enter: "enter",
    Qt.Key.Key_Delete: "delete",
    Qt.Key.Key_Backspace: "delete",
    Qt.Key.Key_L: "l",
}
_ARROWS: tuple[Key, ...] = "left", "right", "up", "down"
_CURSORS: dict[Cursor, Qt.CursorShape] = {
    "arrow": Qt.CursorShape.ArrowCursor,
    "cross": Qt.CursorShape.CrossCursor,
    "hand": Qt.CursorShape.PointingHandCursor,
    "grab": Qt.CursorShape.OpenHandCursor,
}
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_NOWHERE = math.nan, math.nan


@dataclass
class _Press:
    """A button that is down."""

    pointer: Pointer
    pixel: QPointF
    dragged: bool = False


class ToolAdapter(InputHandler):
    """A Tool keeps no state, so this remembers where the pointer is and what is held.

    `result` gives the result of the tool's request. `show_elsewhere` is handed each Hover, for
    the scene's other plots.
    """

    def __init__(
        self,
        tool: Tool,
        canvas: Canvas,
        document: Document,
        *,
        result: Callable[[], Any],
        show_elsewhere: Callable[[Hover], None],
    ) -> None:
        self._tool = tool
        self._canvas = canvas
        self._document = document
        self._result = result
        self._show_elsewhere = show_elsewhere
        self._mouse: QPointF | None = None  # where it is on the canvas
        self._stop: int | None = None  # the stop that the keys have taken the pointer to
        self._hovering = False  # from a move of the pointer until the next press
        self._shows_hover = False
        self._press: _Press | None = None
        self._last_press_edited = False
        document.jumped.connect(self._let_go)

    def _let_go(self) -> None:
        self._press = None

    def _pointer_at(self, x: float, y: float) -> Pointer:
        canvas = self._canvas
        assert canvas.drawn
        to_pixels = canvas.box.to_pixels()
        em = canvas.appearance.em

        def to_ems(x: Any, y: Any) -> tuple[Any, Any]:
            across, down = to_pixels(x, y)
            return across / em, down / em

        return Pointer(
            x,
            y,
            self._document.lab,
            canvas.drawn,
            to_ems,
            pen=self._document.pen,
            result=self._result(),
        )

    def _stops(self) -> Sequence[tuple[float, float]]:
        return self._tool.stops(self._pointer_at(*_NOWHERE))

    def _place(self) -> tuple[float, float] | None:
        """Where the keys or the mouse have put the pointer, if that is over the plot."""
        if self._canvas.drawn is None:
            return None
        if self._stop is not None and self._stop < len(stops := self._stops()):
            return stops[self._stop]
        if self._mouse is not None and self._canvas.is_inside(self._mouse):
            return self._canvas.box.data_at(self._mouse)
        return None

    def _edit(self, changes: Changes, gesture: object = None) -> None:
        if changes:
            self._document.edit(changes, gesture)

    # Hovering

    def refresh(self) -> None:
        if self._hovering and (place := self._place()):
            hover = self._tool.hover(self._pointer_at(*place))
            self._canvas.viewport().setCursor(_CURSORS[hover.cursor])
            self._show(hover, place)
            self._shows_hover = True
        elif self._shows_hover:
            self._show(Hover(), _NOWHERE)
            self._shows_hover = False

    def _show(self, hover: Hover, place: tuple[float, float]) -> None:
        self._canvas.highlight(hover.marks)
        self._canvas.show_readout(hover.text, *(hover.at or place))
        self._show_elsewhere(hover)

    def _end_hover(self) -> None:
        self._hovering = False
        self._stop = None
        self.refresh()

    def leave(self) -> None:
        self._mouse = None
        self._end_hover()

    # The mouse

    def press(self, event: QMouseEvent) -> bool:
        self._mouse = event.position()
        if not self._canvas.is_inside(self._mouse):
            return False
        self._end_hover()
        self._let_go()
        self._document.end_gesture()
        right = event.button() == Qt.MouseButton.RightButton
        second = event.type() == QEvent.Type.MouseButtonDblClick
        pointer = replace(
            self._pointer_at(*self._canvas.box.data_at(self._mouse)),
            secondary=right or bool(event.modifiers() & _SHIFT),
            double=second and not self._last_press_edited,
        )
        if right and (items := self._tool.menu(pointer)):
            self._open_menu(items, pointer, event.globalPosition().toPoint())
            return True
        self._press = _Press(pointer, self._mouse)
        with self._document.reporting_errors():
            self._edit(self._tool.press(pointer), gesture=self)
        return True

    def move(self, event: QMouseEvent) -> bool:
        self._mouse = event.position()
        if not event.buttons():
            self._finish_press(click=False)  # a menu or a dialog may have taken the release
            self._hovering = True
            self._stop = None
            self.refresh()
        elif self._press:
            self._drag(self._press, self._mouse)
        return True

    def _drag(self, press: _Press, pixel: QPointF) -> None:
        if not press.dragged and (pixel - press.pixel).manhattanLength() <= CLICK_PIXELS:
            return
        now = self._pointer_at(*self._canvas.box.data_at(pixel))
        now = replace(now, secondary=press.pointer.secondary)
        # Where a move is refused, what is dragged stays behind, and no message interrupts.
        with suppress(LabError):
            changes = self._tool.drag(press.pointer, now)
            if changes is not None:
                press.dragged = True
                self._document.commit(now.lab.edit(changes), gesture=self)
            elif self._canvas.box.is_zoomed and not press.dragged:
                self._finish_press(click=False)  # there is nothing to drag, so the plot pans
                self._canvas.zooming.start_pan(press.pixel)
                self._canvas.zooming.pan_to(pixel)

    def release(self, event: QMouseEvent) -> bool:
        self._finish_press(click=True)
        return True

    def _finish_press(self, *, click: bool) -> None:
        if (press := self._press) is None:
            return
        self._let_go()
        if click and not press.dragged:
            with self._document.reporting_errors():
                self._edit(self._tool.click(press.pointer), gesture=self)
        self._last_press_edited = self._document.lab != press.pointer.lab
        self._document.end_gesture()

    def _open_menu(self, items: Sequence[MenuItem], pointer: Pointer, position: QPoint) -> None:
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for item in items:
            key = "Del" if item.key == "delete" else (item.key or "").capitalize()
            menu.addAction(f"&{item.label}\t{key}", partial(self._choose, item.label, pointer))
        menu.popup(position)

    def _choose(self, label: str, pointer: Pointer) -> None:
        """The tool is asked again, since the Lab may have changed while the menu was open."""
        for item in self._tool.menu(replace(pointer, lab=self._document.lab)):
            if item.label == label:
                self._edit(item.changes)

    # The keys

    def key(self, event: QKeyEvent) -> bool:
        key = _KEYS.get(event.key())
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if key is None or modifiers & ~_SHIFT:
            return False
        pointer = self._pointer_at(*(self._place() or _NOWHERE))
        pointer = replace(pointer, secondary=bool(modifiers))
        with self._document.reporting_errors():
            changes = self._tool.key(pointer, key)
            if changes is None:
                return self._visit_stops(pointer, key)
            if changes:
                self._let_go()  # what was held may be gone
            # A series of moves with the arrow keys is one step of Undo, as a drag is.
            self._edit(changes, gesture=(self, _ARROWS) if key in _ARROWS else None)
        return True

    def _visit_stops(self, pointer: Pointer, key: Key) -> bool:
        if key in ("left", "right") and (count := len(self._stops())):
            if key == "right":
                self._stop = 0 if self._stop is None else (self._stop + 1) % count
            else:
                self._stop = ((self._stop or 0) - 1) % count
            self._hovering = True
            self.refresh()
            return True
        if key == "enter" and self._stop is not None and self._place():
            self._end_hover()
            self._document.end_gesture()
            self._edit(self._tool.press(pointer), gesture=self)
            self._edit(self._tool.click(pointer), gesture=self)
            self._document.end_gesture()
            return True
        return False
