"""Keeps a pyqtgraph item alive for each mark in a list, and updates those whose marks change."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.plotting.marks import Mark
from ui.plots.mark_items import MarkItem, Setup, item_kinds
from ui.plots.view_box import ViewBox

# The kind of item, the mark's name, and how many such marks come before it.
_Key = tuple[type[MarkItem], str, int]


def _are_alike(one: Mark, other: Mark | None) -> bool:
    if one is other:
        return True
    if type(one) is not type(other):
        return False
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


@dataclass
class _Slot:
    """An item, and what it shows now."""

    item: MarkItem
    mark: Mark | None = None
    context: object = None  # the axes and the like
    draft: bool = False


class Layer:
    """Its items lie above those of a layer with a lower `depth`."""

    def __init__(self, box: ViewBox, *, depth: int) -> None:
        self._box = box
        self._depth = depth
        self._slots: dict[_Key, _Slot] = {}
        self._spare: dict[type[MarkItem], list[MarkItem]] = defaultdict(list)  # hidden

    def forget(self) -> None:
        """Make the next `show_marks` update every item, as a new theme needs."""
        for slot in self._slots.values():
            slot.mark = None

    def show_marks(self, marks: Sequence[Mark], setup: Setup) -> None:
        """An item whose mark has not changed is left alone, unless it shows a mere draft."""
        wanted = _by_key(marks)
        context = setup.x, setup.y, setup.stretch, self._box.bounds
        for key in self._slots.keys() - wanted.keys():
            item = self._slots.pop(key).item
            item.hide()
            self._spare[type(item)].append(item)
        for order, (key, mark) in enumerate(wanted.items()):
            if key not in self._slots:
                self._slots[key] = _Slot(self._free_item(key[0]))
            slot = self._slots[key]
            # Among marks of one depth, the later lies on top.
            depth = self._depth + slot.item.depth + order / (order + 1)
            if depth != slot.item.zValue():
                slot.item.setZValue(depth)
            is_current = slot.context == context and _are_alike(mark, slot.mark)
            if not is_current or (slot.draft and not setup.draft):
                slot.item.show_mark(mark, setup)  # type: ignore[arg-type]
                slot.item.set_bounds(self._box.bounds)
                slot.mark = mark
                slot.context = context
                slot.draft = setup.draft

    def _free_item(self, kind: type[MarkItem]) -> MarkItem:
        if self._spare[kind]:
            item = self._spare[kind].pop()
            item.show()
        else:
            item = kind()
            self._box.addItem(item, ignoreBounds=True)
        return item


def _by_key(marks: Sequence[Mark]) -> dict[_Key, Mark]:
    counts: Counter[tuple[type[MarkItem], str]] = Counter()
    keyed = {}
    for mark in marks:
        for kind in item_kinds(mark) if len(mark.x) else ():
            keyed[kind, mark.name, counts[kind, mark.name]] = mark
            counts[kind, mark.name] += 1
    return keyed
