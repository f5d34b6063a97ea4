"""Turns a canvas's mouse events into calls of its view's Tool. The keys go to tool_keys.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from app.scenes.tool import Cursor, Hover, MenuItem, Pointer, Tool
from ui.document import Document
from ui.plots.canvas import Canvas
from ui.plots.input_handler import InputHandler
from ui.plots.tool_calls import ToolCalls
from ui.plots.tool_keys import ToolKeys

CLICK_PIXELS = 4  # a press that moves no further than this is a click

_CURSORS: dict[Cursor, Qt.CursorShape] = {
    "arrow": Qt.CursorShape.ArrowCursor,
    "cross": Qt.CursorShape.CrossCursor,
    "hand": Qt.CursorShape.PointingHandCursor,
    "grab": Qt.CursorShape.OpenHandCursor,
}
_SHIFT = Qt.KeyboardModifier.ShiftModifier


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
        find_tool: Callable[[], Tool],
        canvas: Canvas,
        document: Document,
        *,
        result: Callable[[], Any],
        show_elsewhere: Callable[[Hover], None],
    ) -> None:
        self._canvas = canvas
        self._document = document
        self._calls = ToolCalls(
            find_tool, canvas, document, result=result, show_elsewhere=show_elsewhere
        )
        self._keys = ToolKeys(self._calls)
        self._hovering = False  # from a move of the mouse until the next press
        self._press: _Press | None = None
        self._last_press_edited = False
        self._calls.grip_lost.connect(self._let_go)

    def _let_go(self) -> None:
        self._press = None

    # Hovering

    def refresh(self) -> None:
        if self._keys.has_pointer:
            self._keys.refresh()
        elif self._hovering and (place := self._calls.mouse_place):
            hover = self._calls.hover(place)
            self._canvas.viewport().setCursor(_CURSORS[hover.cursor])
        else:
            self._calls.end_hover()

    def leave(self) -> None:
        self._calls.mouse = None
        self._hovering = False
        self.refresh()

    # The mouse

    def press(self, event: QMouseEvent) -> bool:
        self._keys.hide_pointer()
        self._calls.mouse = event.position()
        if (place := self._calls.mouse_place) is None:
            return False
        self._hovering = False
        self._calls.end_hover()
        self._let_go()
        right = event.button() == Qt.MouseButton.RightButton
        second = event.type() == QEvent.Type.MouseButtonDblClick
        pointer = replace(
            self._calls.pointer_at(place),
            secondary=right or bool(event.modifiers() & _SHIFT),
            double=second and not self._last_press_edited,
        )
        if right and (items := self._calls.tool.menu(pointer)):
            self._open_menu(items, pointer, event.globalPosition().toPoint())
        else:
            self._press = _Press(pointer, event.position())
            self._calls.press(pointer)
        return True

    def move(self, event: QMouseEvent) -> bool:
        if self._keys.is_dragging:
            return True  # a nudge of the mouse does not spoil that drag
        self._keys.hide_pointer()
        self._calls.mouse = event.position()
        if not event.buttons():
            self._finish_press(click=False)  # a menu or a dialog may have taken the release
            self._hovering = True
            self.refresh()
        elif self._press:
            self._drag(self._press, event.position())
        return True

    def _drag(self, press: _Press, pixel: QPointF) -> None:
        if not press.dragged and (pixel - press.pixel).manhattanLength() <= CLICK_PIXELS:
            return
        if self._calls.drag(press.pointer, self._canvas.box.data_at(pixel)):
            press.dragged = True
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
            self._calls.click(press.pointer)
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
        for item in self._calls.tool.menu(replace(pointer, lab=self._document.lab)):
            if item.label == label:
                self._calls.edit(item.changes)

    # The keys

    def key(self, event: QKeyEvent) -> bool:
        return self._keys.key(event)

    def tabbed_to(self) -> None:
        self._keys.show_pointer()

    def focus_lost(self) -> None:
        self._keys.hide_pointer()
