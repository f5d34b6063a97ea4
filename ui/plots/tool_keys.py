"""Lets the keys do whatever the mouse does with a Tool: point, click and drag."""

from dataclasses import replace
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from app.scenes.tool import Key, Pointer
from app.words import with_minus
from ui.plots.input_handler import is_shifted, is_shortcut
from ui.plots.key_pointer import DIRECTIONS, KeyPointer
from ui.plots.tool_calls import ToolCalls

_Command = Key | Literal["next stop", "drag", "escape"]
_COMMANDS: dict[int, _Command] = {
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Return: "enter",
    Qt.Key.Key_Enter: "enter",
    Qt.Key.Key_Delete: "delete",
    Qt.Key.Key_Backspace: "delete",
    Qt.Key.Key_L: "l",
    Qt.Key.Key_N: "next stop",
    Qt.Key.Key_D: "drag",
    Qt.Key.Key_Escape: "escape",
}


class ToolKeys:
    """Its pointer and its hint show from a Tab or a key, until the mouse is used again."""

    def __init__(self, calls: ToolCalls) -> None:
        self._calls = calls
        self._canvas = calls.canvas
        self._document = calls.document
        self._pointer = KeyPointer(self._canvas.box)
        self.has_pointer = False
        self._held: Pointer | None = None  # where the drag began
        self._follows_cursor = False  # the last arrow moved the plot's own cursor
        calls.grip_lost.connect(self._let_go)

    @property
    def is_dragging(self) -> bool:
        return self._held is not None

    # Showing the pointer

    def show_pointer(self) -> None:
        self.has_pointer = True
        self.refresh()

    def hide_pointer(self) -> None:
        if self.has_pointer:
            self.has_pointer = False
            self._put_down()
            self._canvas.key_marker.hide()
            self._canvas.show_key_hint("")
            self._calls.end_hover()

    def refresh(self) -> None:
        plot = self._canvas.drawn
        if plot is None or not self.has_pointer:
            return
        if self._follows_cursor and plot.cursor is not None:
            self._pointer.go_to((plot.cursor, self._pointer.place[1]))
        place = self._pointer.place
        self._canvas.key_marker.show_at(self._canvas.pixel_at(*place), holding=bool(self._held))
        self._canvas.show_key_hint(self._hint())
        if self._held:
            self._calls.end_hover()
        else:
            self._calls.hover(place)

    def _hint(self) -> str:
        if self._held:
            return "Arrows drag it. D puts it down."
        parts = ["Arrows move."]
        if len(self._calls.tool.stops(self._here())):
            parts.append("N jumps.")
        if self._calls.tool.takes_clicks:
            parts.append("Enter clicks.")
        if self._calls.tool.takes_drags:
            parts.append("D drags.")
        return " ".join(parts)

    def _here(self, *, secondary: bool = False) -> Pointer:
        return replace(self._calls.pointer_at(self._pointer.place), secondary=secondary)

    def _say_what_is_here(self) -> None:
        plot = self._canvas.drawn
        assert plot
        x, y = self._pointer.place
        across = f"{plot.x.label or 'x'} = {plot.x.in_units(x):z.3g}"
        up = f"{plot.y.label or 'y'} = {plot.y.in_units(y):z.3g}"
        self._canvas.speech.say(self._calls.hover_text or with_minus(f"{across}, {up}"))

    # The keys

    def key(self, event: QKeyEvent) -> bool:
        """Returns whether the key has a use here."""
        command = _COMMANDS.get(event.key())
        if command is None or is_shortcut(event) or (command == "escape" and not self._held):
            return False
        if command == "drag" and event.isAutoRepeat():
            return True
        if self.has_pointer:
            self._obey(command, shift=is_shifted(event))
        else:
            self._take_over(command, shift=is_shifted(event))
        return True

    def _take_over(self, command: _Command, *, shift: bool) -> None:
        """Delete and L act where the mouse is. Other keys start the keys' pointer from there."""
        mouse = self._calls.mouse_place
        if mouse:
            self._pointer.go_to(mouse)
            self._follows_cursor = False
        if mouse and command in ("delete", "l"):
            self._offer_to_tool(command, shift=shift)
            return
        self._calls.mouse = None
        self.show_pointer()
        # Nothing is clicked or picked up before the user can see where.
        if command in DIRECTIONS or command == "next stop":
            self._obey(command, shift=shift)

    def _obey(self, command: _Command, *, shift: bool) -> None:
        self._follows_cursor = False
        match command:
            case "drag" | "enter" | "escape" if self._held:
                self._put_down()
                self._canvas.speech.say("Put down.")
            case "drag" if self._calls.tool.takes_drags:
                self._pick_up(self._here(secondary=shift))
            case "next stop":
                self._pointer.jump(self._calls.tool.stops(self._here()), back=shift)
                self._moved()
            case "left" | "right" | "up" | "down":
                if self._held or not self._offer_to_tool(command, shift=shift):
                    self._pointer.step(command, small=shift)
                    self._moved()
                else:
                    self._follows_cursor = True
            case "enter":
                if not self._offer_to_tool(command, shift=shift):
                    self._click(self._here(secondary=shift))
            case "delete" | "l":
                self._offer_to_tool(command, shift=shift)
        self.refresh()

    def _moved(self) -> None:
        if self._held is None:
            self.refresh()
            self._say_what_is_here()
        elif not self._calls.drag(self._held, self._pointer.place):
            self._put_down()
            self._canvas.speech.say("There is nothing to drag there.")

    def _offer_to_tool(self, key: Key, *, shift: bool) -> bool:
        """Whether the tool has its own use for the key."""
        with self._document.reporting_errors():
            changes = self._calls.tool.key(self._here(secondary=shift), key)
            if changes is None:
                return False
            if changes:
                self._calls.grip_lost.emit()  # what was held may be gone
            # A series of moves with the arrow keys is one step of Undo, as a drag is.
            self._calls.edit(changes, gesture=(self, "arrows") if key in DIRECTIONS else None)
        return True

    def _click(self, pointer: Pointer) -> None:
        self._calls.press(pointer)
        self._calls.click(pointer)
        self._document.end_gesture()

    def _pick_up(self, pointer: Pointer) -> None:
        self._calls.press(pointer)
        self._held = pointer
        self._canvas.speech.say(f"Picked up. {self._hint()}")

    def _put_down(self) -> None:
        if self._held:
            self._let_go()
            self._document.end_gesture()

    def _let_go(self) -> None:
        self._held = None
