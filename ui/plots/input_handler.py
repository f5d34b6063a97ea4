"""What a canvas offers its mouse and key events to."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

_Modifier = Qt.KeyboardModifier
# They are listed, since on Windows `~ShiftModifier` leaves them out too.
_SHORTCUT_MODIFIERS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


def is_shortcut(event: QKeyEvent) -> bool:
    """Whether the key is meant for the window or the system, and not for a plot."""
    return bool(event.modifiers() & _SHORTCUT_MODIFIERS)


def is_shifted(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & _Modifier.ShiftModifier)


class InputHandler:
    """A method returns True if it has used the event. The next handler then does not get it."""

    def press(self, event: QMouseEvent) -> bool:
        return False

    def move(self, event: QMouseEvent) -> bool:
        return False

    def release(self, event: QMouseEvent) -> bool:
        return False

    def wheel(self, event: QWheelEvent) -> bool:
        return False

    def key(self, event: QKeyEvent) -> bool:
        return False

    def tabbed_to(self) -> None:
        """The Tab key has given the canvas the keyboard."""

    def focus_lost(self) -> None:
        """The keyboard has gone elsewhere."""

    def leave(self) -> None:
        """The pointer has left the canvas, or the canvas has left the screen."""

    def refresh(self) -> None:
        """What lies under the pointer may have changed, though the pointer has not moved."""
