"""Pointer tools for curves: hovering reads off values, and a drag moves the cursor."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from app.model.kinds import Number
from app.model.settings import Setting
from app.plotting.plot import Curve, Dots, Mark, floats
from app.words import shortened, with_minus
from ui.document import Document
from ui.plots.canvas import Canvas, Tool


class Reader(Tool):
    def __init__(self, canvas: Canvas, document: Document) -> None:
        self.canvas, self.document = canvas, document

    def _nearest_on(self, mark: Mark, x: float) -> tuple[float, float, str] | None:
        """The point of a mark at or next to x, and its error bar in words."""
        real, plot = np.isfinite(mark.y), self.canvas.drawn
        if plot and isinstance(mark, Dots):
            real &= ~(plot.x.hides(mark.x) | plot.y.hides(mark.y))
        if mark.guide or not real.any():
            return None
        if isinstance(mark, Dots):
            index = int(np.argmin(np.where(real, np.abs(mark.x - x), np.inf)))
            error = np.nan if mark.error is None else mark.error[index]
            return mark.x[index], mark.y[index], f" ± {error:.2g}" if np.isfinite(error) else ""
        xs, ys = mark.x[real], mark.y[real]
        if isinstance(mark, Curve) and xs[0] <= x <= xs[-1] and np.all(np.diff(xs) >= 0):
            return x, float(np.interp(x, xs, ys)), ""
        return None

    def hover(self, x: float, y: float) -> None:
        plot, canvas = self.canvas.drawn, self.canvas
        assert plot
        pointer = canvas.pixel_at(x, y)
        found = [
            # A simulated point wins over the curve that runs through it.
            ((canvas.pixel_at(*at[:2]) - pointer).manhattanLength() - 10 * bool(at[2]), mark, at)
            for mark in plot.visible
            if (at := self._nearest_on(mark, x))
        ]
        if plot.bare or not found:
            self.leave()
            return
        _, mark, (x, y, error) = min(found, key=lambda candidate: candidate[0])
        names = [entry.label for entry in plot.legend if entry.name == mark.name]
        values = f"{plot.x.label} = {x:.4g}", f"{plot.y.label} = {y:.4g}{error}"
        lines = [*names, *map(with_minus, values)]
        canvas.highlight([Dots("read", "ink", floats(x), floats(y), hollow=True, size=1.4)])
        canvas.read_off("\n".join(map(shortened, lines)), x, y)

    def leave(self) -> None:
        self.canvas.highlight([])
        self.canvas.read_off("")


class CursorMover(Reader):
    def __init__(self, canvas: Canvas, document: Document, setting: Setting[float]) -> None:
        super().__init__(canvas, document)
        self._setting = setting
        self._held = False
        document.jumped.connect(self._let_go)

    def _let_go(self) -> None:
        self._held = False

    def press(self, x: float, y: float, event: QMouseEvent) -> None:
        self._held = True
        self._move_to(x)

    def drag(self, x: float, y: float) -> None:
        if self._held:
            self._move_to(x)

    def _move_to(self, x: float) -> None:
        kind = self._setting.kind
        if self.canvas.drawn and self.canvas.drawn.cursor is not None and isinstance(kind, Number):
            value = round(x) if kind.whole else float(f"{x:.3g}")
            self.document.edit({self._setting: min(value, kind.high)}, gesture=self)

    def release(self, x: float, y: float) -> None:
        self.document.end_gesture()

    def key(self, event: QKeyEvent) -> bool:
        direction = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()), 0)
        if direction and self.canvas.drawn:
            axis, now = self.canvas.drawn.x, self.document.lab[self._setting]
            step = 1 if axis.whole else axis.high / 60
            moved = now * 1.1**direction if axis.log else now + direction * step
            self._move_to(min(max(moved, axis.low), axis.high))
        return bool(direction)
