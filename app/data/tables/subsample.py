"""A seeded sample of the points of a table that has too many."""

import heapq
from typing import NamedTuple

from app.data.tables.decimals import NumberCell
from app.limits import MAX_POINTS
from app.model.streams import stream


class Record(NamedTuple):
    """A row that is a point, before its decimal mark and its sign are settled."""

    line: int
    x: NumberCell
    y: NumberCell
    label: str  # as it is spelled
    key: str  # of its class


class Reservoir:
    """Reservoir sampling: each point gets a random score, and a heap keeps the highest."""

    def __init__(self, seed: int) -> None:
        self._count = 0  # of the points to draw from
        self._random = stream(seed, "sample").random
        self._next_score = self._random()
        self._kept: list[tuple[float, Record]] = []
        self._first_of_class: dict[str, Record] = {}

    @property
    def drawn_from(self) -> int:
        """How many points there were, or 0 if all of them are kept."""
        return self._count if self._count > MAX_POINTS else 0

    def wants_next(self) -> bool:
        """Whether the next point would be kept. If not, it need only be counted, with `skip`."""
        return len(self._kept) < MAX_POINTS or self._next_score > self._kept[0][0]

    def skip(self) -> None:
        self._count += 1
        self._next_score = self._random()

    def offer(self, point: Record) -> None:
        self._first_of_class.setdefault(point.key, point)
        heapq.heappush(self._kept, (self._next_score, point))
        if len(self._kept) > MAX_POINTS:
            heapq.heappop(self._kept)
        self.skip()

    def points(self) -> list[Record]:
        """The sample, in the table's order.

        If chance has left a class out, its first point replaces the one with the lowest score.
        """
        best = [point for _, point in sorted(self._kept, reverse=True)]
        firsts = self._first_of_class.values()
        safe = {point.key for point in best[: MAX_POINTS - len(firsts)]}
        missed = {point.line: point for point in firsts if point.key not in safe}
        others = [point for point in best if point.line not in missed]
        return sorted([*missed.values(), *others][:MAX_POINTS])
