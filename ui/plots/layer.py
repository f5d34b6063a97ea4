"""One item of the plot, which paints a list of marks. It keeps the drawings of those that stay."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from app.plotting.marks import Mark, Note
from ui.plots.drawings import Drawing, Setup, drawings_of
from ui.plots.view_box import ViewBox

# The kind of mark, its name, and how many such marks come before it.
_Key = tuple[type[Mark], str, int]


def _are_alike(one: Mark, other: Mark) -> bool:
    if one is other:
        return True
    return all(map(_are_equal, vars(one).values(), vars(other).values()))


def _are_equal(one: object, other: object) -> bool:
    if one is other:
        return True
    if isinstance(one, np.ndarray) and isinstance(other, np.ndarray):
        # Unlike ==, this finds NaN equal to NaN. The first rows of two maps mostly differ already.
        return (
            one.shape == other.shape
            and one[:1].tobytes() == other[:1].tobytes()
            and one.tobytes() == other.tobytes()
        )
    return type(one) is type(other) and one == other


class _Drawn(NamedTuple):
    mark: Mark
    drawings: list[Drawing]
    draft: bool


class Layer(QGraphicsItem):
    """An item for each mark costs more: see docs/architecture.md.

    Its coordinates are pixels. It lies under the axes, and above a layer with a lower `depth`.
    """

    def __init__(self, box: ViewBox, *, depth: int) -> None:
        super().__init__()
        self._drawn: dict[_Key, _Drawn] = {}
        self._drawn_for: object = None  # the axes and the like
        self.drawings: list[Drawing] = []  # from the bottom up
        self._bounds = QRectF()
        self.setZValue(depth)
        self.hide()
        box.scene().addItem(self)

    def forget(self) -> None:
        """Make the next `show_marks` draw every mark anew, as a new theme needs."""
        self._drawn = {}

    def show_marks(self, marks: Sequence[Mark], setup: Setup) -> None:
        """A mark that has not changed keeps its drawings, unless they are a mere draft."""
        wanted = setup.x, setup.to_pixels, setup.outline, setup.pixel_ratio
        if wanted != self._drawn_for:
            self._drawn_for = wanted
            self.forget()
            self.prepareGeometryChange()
            self._bounds = setup.outline.adjusted(0, 0, 0.5, 0.5)  # as pyqtgraph clips to a box
        self._drawn = {key: self._draw(key, mark, setup) for key, mark in _by_key(marks).items()}
        drawings = [drawing for drawn in self._drawn.values() for drawing in drawn.drawings]
        drawings.sort(key=attrgetter("depth"))  # among those of one depth, the later lies on top
        if drawings != self.drawings:
            self.drawings = drawings
            self.setVisible(bool(drawings))
            self.update()

    def _draw(self, key: _Key, mark: Mark, setup: Setup) -> _Drawn:
        old = self._drawn.get(key)
        if old and (setup.draft or not old.draft) and _are_alike(mark, old.mark):
            return old
        return _Drawn(mark, drawings_of(mark, setup), setup.draft)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setClipRect(self._bounds)
        for drawing in self.drawings:
            drawing.paint(painter)


def _by_key(marks: Sequence[Mark]) -> dict[_Key, Mark]:
    counts: Counter[tuple[type[Mark], str]] = Counter()
    keyed = {}
    for mark in marks:
        if len(mark.x) and not isinstance(mark, Note):
            kind = type(mark)
            keyed[kind, mark.name, counts[kind, mark.name]] = mark
            counts[kind, mark.name] += 1
    return keyed
