"""The whole state of the lab, as one immutable value.

A saved file, a figure, a lesson step and an entry in the undo history are each just a Lab. It has
three parts: what is taught, what is on show, and what is running.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any, Literal, NamedTuple, TypeVar

from app.limits import MAX_ALPHA
from app.model.kinds import Choice, Number, WholeNumber
from app.model.layouts import LAYOUT_SETTINGS, Data, generated
from app.model.points import Points
from app.model.settings import (
    FIELDS,
    NO_CHANGES,
    Changes,
    Component,
    Field,
    Part,
    Section,
    Setting,
)
from numerics.line.shapes import SHAPES

T = TypeVar("T")

Weights = Literal["sphere", "cube"]

NOISE = Number(0, 0.5)
ALPHA = Number(0, MAX_ALPHA, slider=(0.05, 50), log=True)


class Held(NamedTuple):
    """A Lab whose curves stay on a tab, faintly, to compare with."""

    tab: str
    lab: Lab


# fmt: off
class Shared(Section):
    """What belongs to no one topic."""

    noise = Setting(
        0.0, NOISE, "Label noise", "The chance that a label is flipped.",
        flag="--noise", symbol="λ", reset_by=("points",))
    weights = Setting[Weights](
        "sphere", Choice({"sphere": "On the sphere", "cube": "On the cube (±1)"}),
        "Weights", "The perceptron's prior: any direction, or every weight ±1.", flag="--weights")
    alpha = Setting(
        2.0, ALPHA, "Examples per weight", "The number of examples m, over N.",
        flag="--alpha", symbol="α")
    seed = Setting(
        1, WholeNumber(0, 2**32 - 1), "Seed",
        "The same seed repeats a result on this computer and release. Elsewhere, simulated values "
        "may differ within their errors.",
        flag="--seed", editor="box")
    points = Field(
        generated(Data.layout.default, Data.count.default, Data.true_line.default, seed.default),
        users_data=lambda points: points.items if points.imported else points.by_hand)
    held = Field[tuple[Held, ...]](())
    # Set in what the window asks for during a drag. An experiment that reads it may be coarser.
    draft = Field(False, part=Part.RUNS)
# fmt: on


class UndeclaredRead(Exception):
    """An experiment read a field that is not among its `reads`. This is a fault in its code."""


class Lab:
    __slots__ = ("_hash", "_on_read", "_values")

    def __init__(
        self, values: dict[Field[Any], Any], on_read: Callable[[Field[Any]], None] | None = None
    ) -> None:
        self._values = values  # only those that differ from their defaults
        self._on_read = on_read
        self._hash: int | None = None

    def __getitem__(self, field: Field[T]) -> T:
        if isinstance(field, Component):
            return field.extract(self[field.whole])
        if self._on_read:
            self._on_read(field)
        return self._values.get(field, field.default)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lab) and self._values == other._values

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self._values.items()))
        return self._hash

    def __repr__(self) -> str:
        return f"Lab({self._values})"

    def get(self, path: str) -> Any:
        """The value of a field that a user has named."""
        return self[FIELDS[path]]

    @property
    def noise(self) -> float:
        return self[Shared.noise]

    @property
    def weights(self) -> Weights:
        return self[Shared.weights]

    @property
    def alpha(self) -> float:
        return self[Shared.alpha]

    @property
    def seed(self) -> int:
        return self[Shared.seed]

    @property
    def points(self) -> Points:
        return self[Shared.points]

    @property
    def has_true_line(self) -> bool:
        """Whether the true line gave the points their labels."""
        return self.points.generated and self[Data.layout] not in SHAPES

    @property
    def held(self) -> tuple[Held, ...]:
        return self[Shared.held]

    @property
    def draft(self) -> bool:
        return self[Shared.draft]

    @property
    def changed(self) -> list[Field[Any]]:
        """The fields that differ from their defaults."""
        return list(self._values)

    def users_data(self) -> dict[Field[Any], object]:
        """What the user has made or brought, such as points, a table and drawings."""
        parts = {f: f.users_data(value) for f, value in self._values.items() if f.users_data}
        return {field: part for field, part in parts.items() if part}

    def has_data_beyond(self, other: Lab) -> bool:
        """Whether this Lab has any data of the user's that the other lacks."""
        return not self.users_data().items() <= other.users_data().items()

    def part(self, part: Part) -> Lab:
        """This Lab with its other two parts at their defaults."""
        return Lab({field: value for field, value in self._values.items() if field.part is part})

    def put(self, *changes: Changes) -> Lab:
        """Store values, with no checks and no consequences."""
        values = self._values.copy()
        new = reduce(or_, changes, NO_CHANGES)
        # A component goes into its setting's new value, if that is given too.
        for field in sorted(new, key=lambda each: isinstance(each, Component)):
            value = new[field]
            if isinstance(field, Component):
                value = field.insert(values.get(field.whole, field.whole.default), value)
                field = field.whole
            values[field] = value
            if value == field.default:
                del values[field]
        return Lab(values, self._on_read)

    def edit(self, *changes: Changes) -> Lab:
        """Change fields as a user does: settings are checked, and points follow their layout."""
        new = reduce(or_, changes, NO_CHANGES)
        checked: dict[Field[Any], Any] = {
            each: each.check(new[each]) for each in new if isinstance(each, Setting)
        }
        lab = self.put(new, Changes(checked))
        return lab.regenerated() if new.keys() & LAYOUT_SETTINGS else lab

    def generated_points(self) -> Points:
        return generated(self[Data.layout], self[Data.count], self[Data.true_line], self.seed)

    def regenerated(self) -> Lab:
        """Draw the points again. Those placed by hand stay, and with them the axes and names."""
        points = self.generated_points()
        kept = self.points.by_hand
        if kept:
            points = replace(self.points, items=points.items + kept, generated=True)
        return self.put(Shared.points.to(points))

    def only(self, fields: Iterable[Field[Any]]) -> Lab:
        """A Lab of just these fields. To read any other from it is an error."""
        readable = frozenset(fields)

        def check(field: Field[Any]) -> None:
            if field not in readable:
                raise UndeclaredRead(f"{field.path} is read, but is not declared in `reads`")

        if self._on_read:
            for field in readable:
                self._on_read(field)
        return Lab({field: v for field, v in self._values.items() if field in readable}, check)

    def watched(self, read: set[Field[Any]]) -> Lab:
        """This Lab, which adds to `read` each field that is read from it."""
        return Lab(self._values, read.add)


DEFAULT = Lab({})
