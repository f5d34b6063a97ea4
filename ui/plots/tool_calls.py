"""Calls a view's Tool and applies its answers, for the mouse and the keys alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QPointF, Signal

from app.errors import LabError
from app.model.settings import Changes
from app.scenes.tool import Hover, Pointer, Tool
from ui.document import Document
from ui.plots.canvas import Canvas
from ui.plots.key_pointer import Place


class ToolCalls(QObject):
    grip_lost = Signal()  # whatever is being dragged may be gone

    def __init__(
        self,
        find_tool: Callable[[], Tool],
        canvas: Canvas,
        document: Document,
        *,
        result: Callable[[], Any],
        show_elsewhere: Callable[[Hover], None],
    ) -> None:
        super().__init__(canvas)
        self._find_tool = find_tool
        self.canvas = canvas
        self.document = document
        self._result = result
        self._show_elsewhere = show_elsewhere
        self.mouse: QPointF | None = None  # where it is on the canvas
        self._hover: Hover | None = None
        document.jumped.connect(self.grip_lost)

    @property
    def tool(self) -> Tool:
        """The view's own, unless a lesson's step limits or replaces it."""
        return self._find_tool()

    @property
    def mouse_place(self) -> Place | None:
        """Where the mouse is, if that is over the plot."""
        if self.mouse is not None and self.canvas.is_inside(self.mouse):
            return self.canvas.box.data_at(self.mouse)
        return None

    def pointer_at(self, place: Place) -> Pointer:
        canvas = self.canvas
        assert canvas.drawn
        to_pixels = canvas.box.to_pixels()
        em = canvas.appearance.em

        def to_ems(x: Any, y: Any) -> tuple[Any, Any]:
            across, down = to_pixels(x, y)
            return across / em, down / em

        return Pointer(
            *place,
            self.document.lab,
            canvas.drawn,
            to_ems,
            pen=self.document.pen,
            result=self._result(),
        )

    # Hovering

    @property
    def hover_text(self) -> str:
        return self._hover.text if self._hover else ""

    def hover(self, place: Place) -> Hover:
        self._hover = self.tool.hover(self.pointer_at(place))
        self._show(self._hover, place)
        return self._hover

    def end_hover(self) -> None:
        if self._hover:
            self._hover = None
            self._show(Hover(), (0, 0))

    def _show(self, hover: Hover, place: Place) -> None:
        self.canvas.highlight(hover.marks)
        self.canvas.show_readout(hover.text, *(hover.at or place))
        self._show_elsewhere(hover)

    # Editing. All from a press to `document.end_gesture` is one step of Undo.

    def edit(self, changes: Changes, gesture: object = None) -> None:
        if changes:
            self.document.edit(changes, gesture)

    def press(self, pointer: Pointer) -> None:
        self.document.end_gesture()
        with self.document.reporting_errors():
            self.edit(self.tool.press(pointer), gesture=self)

    def click(self, pointer: Pointer) -> None:
        with self.document.reporting_errors():
            self.edit(self.tool.click(pointer), gesture=self)

    def drag(self, start: Pointer, to: Place) -> bool:
        """Returns False if there is nothing to drag."""
        now = replace(self.pointer_at(to), secondary=start.secondary)
        # Where a move is refused, what is dragged stays behind, and no message interrupts.
        with suppress(LabError):
            changes = self.tool.drag(start, now)
            if changes is None:
                return False
            self.document.commit(now.lab.edit(changes), gesture=self)
        return True
