"""The labelled points of the Line learner, in the unit square. Every edit returns a new set."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from app.errors import LabError
from app.limits import MAX_POINTS
from app.model.streams import stream
from app.words import distinct, shortened
from numerics.arrays import Floats, Integers
from numerics.rounding import to_decimals

BY_HAND = -1


class Point(NamedTuple):
    x: float
    y: float
    label: int  # before noise
    rank: int = BY_HAND  # noise flips the lowest ranks first, and never a point placed by hand


class Scale(NamedTuple):
    """An axis of the square as the user knows it: its name, and its values at 0 and at 1."""

    name: str
    low: float = 0.0
    high: float = 1.0
    log: bool = False  # if so, `low` and `high` are log₁₀ of the values

    def to_linear(self, position: Any) -> Any:
        """What runs evenly along the axis: the value, or its log₁₀."""
        return self.low + position * (self.high - self.low)

    def to_units(self, position: Any) -> Any:
        return 10.0 ** self.to_linear(position) if self.log else self.to_linear(position)

    def to_square(self, value: float) -> float:
        if self.log and value <= 0:
            raise LabError(
                f"The axis “{shortened(self.name)}” is logarithmic, so it cannot show {value:g}. "
                "Give a number above 0."
            )
        return ((math.log10(value) if self.log else value) - self.low) / (self.high - self.low)

    def values(self, positions: Floats) -> Floats:
        """As they were typed, without the rounding errors of their way through the square."""
        values = self.to_units(positions)
        if self.log:
            return to_decimals(values, 11 - np.floor(self.to_linear(positions)))
        if (self.low, self.high) == (0, 1):
            return values
        error = 3e-14 * (self.high - self.low) + 4e-16 * max(-self.low, self.high)
        return to_decimals(values, -math.ceil(math.log10(error)))

    def value(self, position: float) -> float:
        return float(self.values(np.array([position], dtype=float))[0])

    def text(self, position: float, digits: int) -> str:
        """The value to so many digits, beyond the leading ones that the whole axis shares."""
        size = 1 if self.log else max(-self.low, self.high)
        shared = max(math.floor(math.log10(size / (self.high - self.low))), 0)
        return f"{self.value(position):.{min(digits + shared, 15)}g}"


def ranked(x: Floats, y: Floats, labels: Integers, seed: int) -> tuple[Point, ...]:
    """Points that noise can flip, in a seeded order."""
    ranks = stream(seed, "ranks").permutation(len(x))
    return tuple(map(Point, x.tolist(), y.tolist(), labels.tolist(), ranks.tolist()))


@lru_cache(maxsize=4)
def _random_keys(seed: int) -> Floats:
    """A random number for each rank. To sort by them is to shuffle."""
    return stream(seed, "feeding").random(MAX_POINTS)


@dataclass(frozen=True)
class Points:
    items: tuple[Point, ...] = ()
    generated: bool = False  # by the Lab's layout
    x_scale: Scale = Scale("x")
    y_scale: Scale = Scale("y")
    positive: str = "+1"
    negative: str = "−1"
    label_name: str = "label"  # of the column of classes

    def __post_init__(self) -> None:
        if len(self.items) > MAX_POINTS:
            raise LabError(f"A lab holds at most {MAX_POINTS:,} points.")

    def __len__(self) -> int:
        return len(self.items)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.items)

    @cached_property
    def _columns(self) -> Floats:
        return np.array(list(zip(*self.items, strict=True)), dtype=float).reshape(4, -1)

    @property
    def x(self) -> Floats:
        return self._columns[0]

    @property
    def y(self) -> Floats:
        return self._columns[1]

    @cached_property
    def in_units(self) -> tuple[Floats, Floats]:
        """x and y as the user knows them."""
        return self.x_scale.values(self.x), self.y_scale.values(self.y)

    @property
    def column_names(self) -> tuple[str, ...]:
        """Of x, y and the label, all different."""
        return distinct([self.x_scale.name, self.y_scale.name, self.label_name])

    @property
    def has_class_names(self) -> bool:
        return (self.positive, self.negative) != (Points.positive, Points.negative)

    @cached_property
    def by_hand(self) -> tuple[Point, ...]:
        return tuple(point for point in self.items if point.rank == BY_HAND)

    @property
    def imported(self) -> bool:
        """Whether some points came from a table, and neither from a layout nor from clicks."""
        return not self.generated and len(self.by_hand) < len(self.items)

    def class_name(self, label: int) -> str:
        return self.positive if label > 0 else self.negative

    @cached_property
    def _flip_order(self) -> Integers:
        ranks = self._columns[3]
        ranked = np.flatnonzero(ranks != BY_HAND)
        return ranked[np.argsort(ranks[ranked], kind="stable")]

    def flip_count(self, noise: float) -> int:
        return round(noise * len(self._flip_order))

    def flipped(self, noise: float) -> Integers:
        """The points whose labels this noise flips. More noise only adds to them."""
        return self._flip_order[: self.flip_count(noise)]

    def with_flips(
        self, flips: int, among: Integers | slice = slice(None)
    ) -> tuple[Floats, Floats, Integers]:
        labels = self._columns[2].astype(np.int64)
        labels[self._flip_order[:flips]] *= -1
        return self.x[among], self.y[among], labels[among]

    def labelled(
        self, noise: float, among: Integers | slice = slice(None)
    ) -> tuple[Floats, Floats, Integers]:
        """x, y and the labels as a learner sees them."""
        return self.with_flips(self.flip_count(noise), among)

    def feeding_order(self, seed: int) -> Integers:
        """The points placed by hand, and then a shuffle of the rest that edits do not disturb."""
        ranks = self._columns[3].astype(np.int64)
        return np.argsort(np.where(ranks == BY_HAND, -1, _random_keys(seed)[ranks]), kind="stable")

    def added(self, *points: Point) -> "Points":
        return replace(self, items=self.items + points)

    def moved(self, index: int, x: float, y: float) -> "Points":
        return self._replaced(index, self.items[index]._replace(x=x, y=y))

    def relabelled(self, index: int) -> "Points":
        return self._replaced(index, self.items[index]._replace(label=-self.items[index].label))

    def swapped(self) -> "Points":
        """The same points, with the other class as the positive one."""
        items = tuple(point._replace(label=-point.label) for point in self.items)
        if not self.has_class_names:
            return replace(self, items=items, generated=False)
        return replace(self, items=items, positive=self.negative, negative=self.positive)

    def without(self, indices: Iterable[int]) -> "Points":
        gone = set(indices)
        return replace(self, items=tuple(p for i, p in enumerate(self.items) if i not in gone))

    def _replaced(self, index: int, point: Point) -> "Points":
        return replace(self, items=(*self.items[:index], point, *self.items[index + 1 :]))
