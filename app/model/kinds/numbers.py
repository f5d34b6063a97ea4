"""Kinds for a number, and for a list of numbers."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

from app.limits import MAX_LIST
from app.model.kinds.base import Kind, items_of, parse_float, parse_floats, require

T = TypeVar("T")


@dataclass(frozen=True)
class Numeric(Kind[T]):
    """What Number and WholeNumber have in common."""

    low: float
    high: float
    _: KW_ONLY
    odd: bool = False
    slider: tuple[float, float] | None = None  # the useful part of the range
    log: bool = False  # the slider's scale
    blank: str = ""  # the word for None, if that is allowed; see `or_blank`

    whole: ClassVar[bool]

    def or_blank(self, word: str) -> Numeric[T | None]:
        """This kind, which also takes None, written as `word`."""
        return cast("Numeric[T | None]", replace(self, blank=word))

    @property
    def accepts(self) -> str:
        noun = "an odd number" if self.odd else "a whole number" if self.whole else "a number"
        text = f"{noun} from {self.format(self.low)} to {self.format(self.high)}"
        return f"{text}, or {self.blank}" if self.blank else text

    def check(self, value: Any) -> T:
        if value is None and self.blank:
            return cast(T, None)
        require(isinstance(value, int | float) and not isinstance(value, bool))
        require(self.low <= value <= self.high)
        if self.whole:
            require(value == int(value) and (value % 2 == 1 or not self.odd))
            return cast(T, int(value))
        return cast(T, float(value) + 0.0)  # the sum turns −0 into 0

    def parse(self, text: str) -> T:
        if self.blank and text.strip().lower() in ("", self.blank):
            return self.check(None)
        # 1,000 is a thousand to some and one to others.
        require(not (self.whole and "," in text))
        return self.check(parse_float(text))

    def format(self, value: Any) -> str:
        return self.blank if value is None else repr(float(value)).removesuffix(".0")


class Number(Numeric[float]):
    whole = False


class WholeNumber(Numeric[int]):
    whole = True


@dataclass(frozen=True)
class Numbers(Kind[tuple[T, ...]]):
    """A list, typed as `0.5,1,2` or `start:stop:count`."""

    item: Numeric[T]
    _: KW_ONLY
    most: int = MAX_LIST
    empty: str = ""  # if set, the word for the empty list, which is then allowed
    named: bool = False  # each value names a column, by its first six digits

    @property
    def accepts(self) -> str:
        text = f"up to {self.most} values (a,b,c or start:stop:count), each {self.item.accepts}"
        if self.named:
            text += ", told apart by six digits"
        return f"{text}; or {self.empty}" if self.empty else text

    def check(self, value: Any) -> tuple[T, ...]:
        items = items_of(value)
        require((0 if self.empty else 1) <= len(items) <= self.most)
        values = tuple(self.item.check(item) for item in items)
        require(not self.named or len({f"{value:g}" for value in values}) == len(set(values)))
        return values

    def parse(self, text: str) -> tuple[T, ...]:
        if text.strip().lower() == self.empty:
            return self.check(())
        if ":" not in text:
            return self.check(parse_floats(text))
        start, stop, count = (parse_float(part) for part in text.split(":"))
        require(1 <= count <= self.most and count.is_integer())
        require(all(self.item.low <= end <= self.item.high for end in (start, stop)))
        return self.check(self._spread(start, stop, int(count)))

    def _spread(self, start: float, stop: float, count: int) -> list[float]:
        values = np.linspace(start, stop, count)
        return [round(v) if self.item.whole else float(f"{v:.15g}") for v in values]

    def format(self, value: tuple[Any, ...]) -> str:
        if len(value) > 5 and list(value) == self._spread(value[0], value[-1], len(value)):
            return f"{self.item.format(value[0])}:{self.item.format(value[-1])}:{len(value)}"
        return ",".join(map(self.item.format, value)) or self.empty


class Grid(Numbers[T]):
    """Where to evaluate a curve. A table keeps the order given, and a plot sorts it."""
