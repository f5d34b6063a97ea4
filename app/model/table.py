"""A table of features with a class for each row. Labs share it, and never copy it."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from numerics.arrays import Floats, Integers

MISSING = "missing"
_PIXEL = re.compile(r"pixel[ _]([0-7])[ _]([0-7])", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    """A feature holds numbers or words. In `values`, a word is its place among its `words`."""

    name: str
    features: tuple[str, ...]  # all different
    label: str  # the name of the column of classes
    classes: tuple[str, ...]  # all different
    values: Floats  # indexed [row, feature]; finite, or NaN for a gap
    members: Integers  # for each row, the place of its class in `classes`
    words: tuple[tuple[str, ...], ...] = ()  # for each feature; one of numbers has none

    def __post_init__(self) -> None:
        if not self.words:
            object.__setattr__(self, "words", ((),) * len(self.features))
        self.values.flags.writeable = self.members.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Table({self.name!r}, {len(self.members)} rows)"

    @cached_property
    def digest(self) -> str:
        """Equal for equal tables, so that comparing Labs never reads the numbers twice."""
        digest = hashlib.sha256(repr((self.name, self.features, self.label, self.classes)).encode())
        if any(self.words):
            digest.update(repr(self.words).encode())
        digest.update(np.ascontiguousarray(self.values, "<f8").data)
        digest.update(np.ascontiguousarray(self.members, "<i8").data)
        return digest.hexdigest()

    @cached_property
    def class_sizes(self) -> Integers:
        return np.bincount(self.members, minlength=len(self.classes))

    @cached_property
    def gaps(self) -> Integers:
        """How many gaps each feature has."""
        return np.array(np.isnan(self.values).sum(axis=0))

    def different_values(self, column: int) -> int:
        """How many different values a feature has. Its gaps count as one."""
        if column not in self._different_values:
            self._different_values[column] = len(np.unique(self.values[:, column]))
        return self._different_values[column]

    @cached_property
    def _different_values(self) -> dict[int, int]:
        return {}

    def cell_text(self, column: int, value: float, *, digits: int = 12) -> str:
        """A value of this feature as the user knows it: a word, a number or "missing"."""
        words = self.words[column]
        if np.isnan(value):
            return f"({MISSING})" if MISSING in words else MISSING
        return words[int(value)] if words else f"{value:.{digits}g}"

    @cached_property
    def pixel_places(self) -> Integers | None:
        """If every feature is named like pixel_2_5, their places in an 8×8 picture, row by row."""
        found = [match for name in self.features if (match := _PIXEL.fullmatch(name))]
        if len(found) < len(self.features) or any(self.words):
            return None
        return np.array([8 * int(match[1]) + int(match[2]) for match in found])
