"""The order in which the Tab key goes through some widgets."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def _in_layout_order(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Those of the widgets that lie in this layout, or in a layout within it.

    `itemAt` must not be used for this. PySide keeps its wrapper of an item after Qt has deleted
    the item with its widget, and crashes when another object is given the same address.
    """
    inner = [child for child in layout.children() if isinstance(child, QLayout)]
    places: dict[int, QWidget | QLayout] = {layout.indexOf(each): each for each in widgets}
    places |= {layout.indexOf(each): each for each in inner}
    for part in (places[place] for place in sorted(places) if place >= 0):
        yield from _in_layout_order(part, widgets) if isinstance(part, QLayout) else [part]


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
        return
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    layout = widget.layout()
    for child in _in_layout_order(layout, children) if layout else children:
        yield from _in_reading_order(child)


def tab_stops(root: QWidget) -> list[QWidget]:
    """The widgets that Tab can reach, in the order of the layout."""
    return [each for each in _in_reading_order(root) if each.window() is root.window()]


def set_tab_order(stops: Iterable[QWidget]) -> None:
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def order_tab_key(root: QWidget) -> None:
    """Make Tab follow the layout, whatever the order in which its widgets were made."""
    set_tab_order(tab_stops(root))
