"""What a canvas offers its mouse and key events to."""

from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent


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
