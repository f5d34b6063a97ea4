"""Pointer tools for the two linked planes: editing points, and seeing each plane in the other."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from app.errors import LabError
from app.model.lab import Lab
from app.model.layouts import Data
from app.model.points import Point, Points
from app.plotting.globe import great_circles, surface
from app.plotting.plot import Curve, Dots, Mark, Plot, floats
from app.scenes.navigation import scene_of
from app.topics.line.marks import across
from app.topics.line.planes import cuts
from app.topics.line.posterior import split
from app.topics.line.prior import (
    prior_of,
)
from app.topics.line.settings import LineLearner
from app.topics.line.square import what_if
from app.topics.line.stacks import stack_lines
from app.topics.line.units import in_words
from app.words import counted, shortened, with_minus
from numerics.arrays import Floats
from numerics.line.lines import Lines, inputs_of
from ui.document import Document
from ui.plots.canvas import Canvas, Tool

Highlighter = Callable[[Callable[[Plot], Sequence[Mark]]], None]  # given the marks for a Plot


def _cut_in(plot: Plot, lab: Lab, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    if plot.globe is None:
        return cuts(lab, x, y)
    return great_circles(plot.globe, inputs_of(x, y), plot.x.high)


class PointEditor(Tool):
    """Adds, drags, relabels and deletes points in the data square, and drags the true line."""

    def __init__(
        self,
        canvas: Canvas,
        document: Document,
        results: Callable[[str], Any],
        in_plane: Highlighter,
    ) -> None:
        self._canvas, self._document, self._results = canvas, document, results
        self._in_plane = in_plane
        self._chosen: Point | None = None  # the point under the pointer, for the keys
        self._dragged: int | None = None
        self._line_grip: tuple[float, float, int] | None = None
        self._line_moved = self._just_added = False
        document.jumped.connect(self._let_go)

    def _let_go(self) -> None:
        self._dragged = self._line_grip = None

    def _reach(self) -> float:
        """How near the pointer must be, as a share of the square."""
        return float(0.7 * self._canvas.look.em / max(self._canvas.box.width(), 1))

    def _point_at(self, x: float, y: float) -> int | None:
        points = self._document.lab.points
        distances = np.hypot(points.x - x, points.y - y)
        return int(distances.argmin()) if distances.min(initial=9) < self._reach() else None

    def _on_true_line(self, x: float, y: float) -> bool:
        lab = self._document.lab
        slope, intercept = lab[Data.true_line]
        near = abs(y - slope * x - intercept) / np.hypot(1, slope) < 0.6 * self._reach()
        drawn = self._canvas.drawn
        return bool(near and drawn and any(mark.name == "truth" for mark in drawn.visible))

    def hover(self, x: float, y: float) -> None:
        lab, index, shapes = self._document.lab, self._point_at(x, y), Qt.CursorShape
        self._chosen = point = None if index is None else lab.points.items[index]
        grabs = point is not None or self._on_true_line(x, y)
        self._canvas.viewport().setCursor(shapes.OpenHandCursor if grabs else shapes.CrossCursor)
        if point is None:
            posterior = self._results("posterior")
            self.leave()
            self._canvas.read_off(what_if(posterior, x, y) if posterior else "", x, y)
            return
        where = floats(point.x), floats(point.y)
        self._canvas.highlight([Dots("hover", "ink", *where, hollow=True, size=2.4)])
        self._in_plane(lambda plot: [Curve("hover", "ink", *_cut_in(plot, lab, *where))])
        scales = (lab.points.x_scale, point.x), (lab.points.y_scale, point.y)
        lines = [f"{shortened(scale.name)} = {scale.text(at, 4)}" for scale, at in scales]
        if drawn := self._canvas.drawn:
            lines += stack_lines(drawn, lab.points, point.x, point.y)
        self._canvas.read_off("\n".join(lines), x, y)

    def leave(self) -> None:
        self._chosen = None
        self._canvas.read_off("")
        self._canvas.highlight([])
        self._in_plane(lambda _: [])

    def press(self, x: float, y: float, event: QMouseEvent) -> None:
        index, right = self._point_at(x, y), event.button() == Qt.MouseButton.RightButton
        other = right or bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        label = -self._document.pen if other else self._document.pen
        again = event.type() == QEvent.Type.MouseButtonDblClick and not self._just_added
        self._dragged, self._line_grip, self._just_added = None, None, False
        self._document.end_gesture()
        if index is None and self._on_true_line(x, y) and not right:
            self._line_grip, self._line_moved = (x, y, label), False
        elif index is None:
            self._add(x, y, label)
        elif right:
            self._open_menu(
                self._document.lab.points.items[index], event.globalPosition().toPoint()
            )
        elif again:
            self._document.set_points(self._document.lab.points.relabelled(index))
        else:
            self._dragged, self._chosen = index, self._document.lab.points.items[index]

    def _add(self, x: float, y: float, label: int) -> None:
        with self._document.refusing():
            points = self._document.lab.points.added(Point(x, y, label))
            self._document.set_points(points, gesture=self)
            self._dragged, self._chosen, self._just_added = len(points) - 1, points.items[-1], True

    def drag(self, x: float, y: float) -> None:
        points = self._document.lab.points
        if self._line_grip:
            self._drag_line(self._line_grip[0], x, y)
        elif self._dragged is not None and self._dragged < len(points):
            points = points.moved(self._dragged, x, y)
            self._chosen = points.items[self._dragged]
            self._document.set_points(points, gesture=self)

    def _drag_line(self, grip: float, x: float, y: float) -> None:
        """Held near the middle, the line slides. Held near an end, it turns about the other."""
        lab, self._line_moved = self._document.lab, True
        slope, intercept = lab[Data.true_line]
        pivot = 1 if grip < 1 / 3 else 0
        if not 1 / 3 <= grip <= 2 / 3 and abs(x - pivot) > 0.1:
            slope = (y - slope * pivot - intercept) / (x - pivot)
        line = round(slope, 3), round(y - slope * x, 3)
        with suppress(LabError):  # where the layout has no room, the line stays behind
            self._document.commit(lab.edit({Data.true_line: line}), gesture=self)

    def release(self, x: float, y: float) -> None:
        if self._line_grip and not self._line_moved:
            self._add(*self._line_grip)
        self._dragged = self._line_grip = None
        self._document.end_gesture()

    def _change(self, point: Point | None, change: Callable[[Points, int], Points]) -> None:
        points = self._document.lab.points
        if point in points.items:
            index = points.items.index(point)
            changed = change(points, index)
            self._document.set_points(changed)
            self.leave()
            if len(changed) == len(points) and self._canvas.underMouse():
                self._chosen = changed.items[index]

    def _relabel(self, point: Point | None) -> None:
        self._change(point, lambda points, index: points.relabelled(index))

    def _delete(self, point: Point | None) -> None:
        self._change(point, lambda points, index: points.without([index]))

    def _open_menu(self, point: Point, position: QPoint) -> None:
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Relabel\tL", lambda: self._relabel(point))
        menu.addAction("&Delete\tDel", lambda: self._delete(point))
        menu.popup(position)

    def key(self, event: QKeyEvent) -> bool:
        keys, modifiers = Qt.Key, Qt.KeyboardModifier
        actions = {keys.Key_L: self._relabel}
        actions |= dict.fromkeys((keys.Key_Delete, keys.Key_Backspace), self._delete)
        plain = not event.modifiers() & ~(modifiers.ShiftModifier | modifiers.KeypadModifier)
        if action := actions.get(keys(event.key())) if plain else None:
            action(self._chosen)
        return action is not None


class LinePicker(Tool):
    """The map of all lines: the line under the pointer is drawn over the data, with its errors."""

    def __init__(self, canvas: Canvas, document: Document, over_data: Highlighter) -> None:
        self._canvas, self._document, self._over_data = canvas, document, over_data

    def hover(self, x: float, y: float) -> None:
        lab, plot = self._document.lab, self._canvas.drawn
        if plot and plot.globe is not None:
            if np.hypot(x, y) > 1:
                self.leave()
                return
            weights, place = surface(plot.globe, x, y), []
        else:
            prior = prior_of(lab)
            slope, intercept = (prior.slope[0], x) if prior.fixed_slope else (x, y)
            (weights,) = Lines(floats(slope), floats(intercept)).weights
            place = [with_minus(f"a = {slope:z.3f}, b = {intercept:z.3f}")]
        seen = split(lab)[0] if LineLearner.seen in scene_of(lab).settings else slice(None)
        xs, ys, labels = lab.points.labelled(lab.noise, seen)
        wrong = (inputs_of(xs, ys) @ weights > 0) != (labels > 0)
        marks = [
            Curve("hover", "ink", *across(weights)),
            Dots("wrong", "ink", xs[wrong], ys[wrong], shape="cross", size=1.3),
        ]
        self._over_data(lambda _: marks)
        words = [*place, in_words(lab.points, weights), counted(int(wrong.sum()), "error")]
        self._canvas.read_off("\n".join(words), x, y)

    def leave(self) -> None:
        self._canvas.read_off("")
        self._over_data(lambda _: [])
