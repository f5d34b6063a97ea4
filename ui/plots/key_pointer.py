"""The pointer that the keys move, in place of the mouse's."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF

from app.scenes.tool import Key
from ui.plots.view_box import ViewBox

Place = tuple[float, float]  # as data

DIRECTIONS: dict[Key, tuple[int, int]] = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, -1),
    "down": (0, 1),
}
_STEP = 1 / 40  # of the box
_SMALL_STEP = 1 / 200


class KeyPointer:
    """It never leaves the range on show."""

    def __init__(self, box: ViewBox) -> None:
        self._box = box
        self._place: Place | None = None
        self._last_stop: int | None = None

    @property
    def place(self) -> Place:
        """It starts in the middle."""
        if self._place is None:
            return self._box.data_at(self._box.area.center())
        if self._is_on_show(self._place):
            return self._place
        return self._box.data_at(self._pixel_at(self._place))

    def go_to(self, place: Place) -> None:
        self._place = place

    def step(self, arrow: Key, *, small: bool) -> None:
        across, down = DIRECTIONS[arrow]
        area = self._box.area
        share = _SMALL_STEP if small else _STEP
        move = QPointF(across * area.width(), down * area.height()) * share
        self._place = self._box.data_at(self._pixel_at(self.place) + move)

    def jump(self, stops: Sequence[Place], *, back: bool) -> None:
        """Go to the next of the stops that are on show, or to the one before."""
        order = list(range(len(stops)))
        if self._last_stop is not None:
            first = self._last_stop if back else self._last_stop + 1
            order = order[first:] + order[:first]
        for index in reversed(order) if back else order:
            if self._is_on_show(stops[index]):
                self._last_stop = index
                self._place = float(stops[index][0]), float(stops[index][1])
                return

    def _pixel_at(self, place: Place) -> QPointF:
        across, down = self._box.to_pixels()(*place)
        return QPointF(float(across), float(down))

    def _is_on_show(self, place: Place) -> bool:
        return self._box.outline.adjusted(-0.5, -0.5, 0.5, 0.5).contains(self._pixel_at(place))
