"""The kinds of value that a setting can take.

A kind checks a value (from a file or a widget), parses it (from a flag or a box) and writes it
back as text. A value that does not fit raises ValueError.
"""

from __future__ import annotations

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar, cast

import numpy as np

from app.limits import MAX_LIST

T = TypeVar("T")
K = TypeVar("K", bound=str)  # the options of a choice, best given as a Literal


class Kind(ABC, Generic[T]):
    @property
    @abstractmethod
    def accepts(self) -> str:
        """Completes the sentence "It accepts …"."""

    @abstractmethod
    def check(self, value: Any) -> T: ...

    def parse(self, text: str) -> T:
        return self.check(text.strip().lower())

    def format(self, value: T) -> str:
        return str(value)

    @property
    def presets(self) -> Mapping[str, T]:
        """Values with titles of their own, which the editor "named" offers."""
        return {}


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _items(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _float(text: str) -> float:
    return float(text.replace("−", "-").replace(",", "."))


def _split(text: str) -> list[str]:
    """Commas separate, unless semicolons do: then they are decimal commas."""
    return text.replace(";" if ";" in text else ",", " ").split()


def _floats(text: str) -> list[float]:
    return [_float(part) for part in _split(text)]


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
        _require(isinstance(value, int | float) and not isinstance(value, bool))
        _require(self.low <= value <= self.high)
        if self.whole:
            _require(value == int(value) and (value % 2 == 1 or not self.odd))
            return cast(T, int(value))
        return cast(T, float(value) + 0.0)  # the sum turns −0 into 0

    def parse(self, text: str) -> T:
        if self.blank and text.strip().lower() in ("", self.blank):
            return self.check(None)
        # 1,000 is a thousand to some and one to others.
        _require(not (self.whole and "," in text))
        return self.check(_float(text))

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
        items = _items(value)
        _require((0 if self.empty else 1) <= len(items) <= self.most)
        values = tuple(self.item.check(item) for item in items)
        _require(not self.named or len({f"{value:g}" for value in values}) == len(set(values)))
        return values

    def parse(self, text: str) -> tuple[T, ...]:
        if text.strip().lower() == self.empty:
            return self.check(())
        if ":" not in text:
            return self.check(_floats(text))
        start, stop, count = (_float(part) for part in text.split(":"))
        _require(1 <= count <= self.most and count.is_integer())
        _require(all(self.item.low <= end <= self.item.high for end in (start, stop)))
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


@dataclass(frozen=True)
class Options(Kind[T], Generic[K, T]):
    """What Choice and Choices have in common."""

    options: Mapping[K, object]  # each value; the window shows `str` of what it maps to

    def _option(self, value: Any) -> K:
        _require(isinstance(value, str) and value in self.options)
        return cast(K, str(value))


class Choice(Options[K, K]):
    """One of the options."""

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(self.options)

    def check(self, value: Any) -> K:
        return self._option(value)


class Choices(Options[K, tuple[K, ...]]):
    """Any number of the options."""

    @property
    def accepts(self) -> str:
        return f"any of {','.join(self.options)}; or none"

    def check(self, value: Any) -> tuple[K, ...]:
        chosen = {self._option(item) for item in _items(value)}
        return tuple(option for option in self.options if option in chosen)

    def parse(self, text: str) -> tuple[K, ...]:
        return self.check([word for word in _split(text.lower()) if word != "none"])

    def format(self, value: tuple[K, ...]) -> str:
        return ",".join(value) or "none"


class Switch(Kind[bool]):
    accepts = "true or false"

    def check(self, value: Any) -> bool:
        _require(isinstance(value, bool))
        return bool(value)

    def parse(self, text: str) -> bool:
        return self.check({"true": True, "false": False}.get(text.strip().lower()))

    def format(self, value: bool) -> str:
        return str(value).lower()


class Names(Kind[tuple[str, ...]]):
    """Names of things on screen. One that matches nothing has no effect."""

    accepts = "names separated by commas"

    def check(self, value: Any) -> tuple[str, ...]:
        _require(all(isinstance(item, str) and item.isascii() for item in _items(value)))
        return tuple(sorted(set(_items(value))))

    def parse(self, text: str) -> tuple[str, ...]:
        return self.check(_split(text))

    def format(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Words(Kind[tuple[str, ...]]):
    """Names from a user's table, written like a row of CSV. A blank list leaves it to the lab."""

    most: int = 1000
    accepts = "names separated by commas, with double quotes around a name that has a comma"

    def check(self, value: Any) -> tuple[str, ...]:
        items = _items(value)
        _require(len(items) <= self.most)
        _require(all(type(item) in (str, int) and str(item).isprintable() for item in items))
        return tuple(dict.fromkeys(name for item in items if (name := str(item).strip())))

    def parse(self, text: str) -> tuple[str, ...]:
        _require(text.strip().isprintable() and len(text) < csv.field_size_limit())
        return self.check(next(csv.reader([text.strip()], skipinitialspace=True), []))

    def format(self, value: tuple[str, ...]) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()


_COEFFICIENTS = Numbers(Number(-100, 100), most=2)


class Line(Kind[tuple[float, float]]):
    accepts = "a slope and an intercept A,B, each from -100 to 100"

    def check(self, value: Any) -> tuple[float, float]:
        first, second = _COEFFICIENTS.check(value)
        return first, second

    def parse(self, text: str) -> tuple[float, float]:
        return self.check(_floats(text))

    def format(self, value: tuple[float, float]) -> str:
        return _COEFFICIENTS.format(value)


class Slope(Line):
    """A range of slopes. A fixed slope is a range with equal ends."""

    accepts = "one slope A, or a range LOW,HIGH, from -100 to 100"

    def check(self, value: Any) -> tuple[float, float]:
        ends = _COEFFICIENTS.check(value)
        _require(ends[0] <= ends[-1])
        return ends[0], ends[-1]

    def format(self, value: tuple[float, float]) -> str:
        return _COEFFICIENTS.format(tuple(dict.fromkeys(value)))


@dataclass(frozen=True)
class Vector(Kind[tuple[float, ...]]):
    size: int

    @property
    def accepts(self) -> str:
        return f"{self.size} numbers, each from -100 to 100"

    def check(self, value: Any) -> tuple[float, ...]:
        _require(len(_items(value)) == self.size)
        return tuple(map(_COEFFICIENTS.item.check, _items(value)))

    def parse(self, text: str) -> tuple[float, ...]:
        return self.check(_floats(text))

    def format(self, value: tuple[float, ...]) -> str:
        return ",".join(map(_COEFFICIENTS.item.format, value))


@dataclass(frozen=True)
class Vectors(Kind[tuple[tuple[float, ...], ...]]):
    item: Vector
    most: int = 200

    @property
    def accepts(self) -> str:
        return f"up to {self.most} rows with / between, each {self.item.accepts}; or none"

    def check(self, value: Any) -> tuple[tuple[float, ...], ...]:
        _require(len(_items(value)) <= self.most)
        return tuple(map(self.item.check, _items(value)))

    def parse(self, text: str) -> tuple[tuple[float, ...], ...]:
        rows = [] if text.strip().lower() == "none" else text.split("/")
        return self.check([self.item.parse(row) for row in rows])

    def format(self, value: tuple[tuple[float, ...], ...]) -> str:
        return "/".join(map(self.item.format, value)) or "none"


class Intercept(Kind[tuple[str, float, float]]):
    """A family of distributions and its two parameters."""

    accepts = (
        "uniform:LOW,HIGH (LOW below HIGH, within ±100), normal:MEAN,SD (SD from 0.0001 to 100) "
        "or beta:A,B (each from 0.05 to 1000)"
    )

    def check(self, value: Any) -> tuple[str, float, float]:
        family, *parameters = _items(value)
        numbers = Numbers(Number(0.05, 1000)) if family == "beta" else _COEFFICIENTS
        first, second = numbers.check(parameters)
        _require(
            family == "beta"
            or (family == "uniform" and second - first > 1e-9)
            or (family == "normal" and second >= 1e-4)
        )
        return family, first, second

    def parse(self, text: str) -> tuple[str, float, float]:
        family, parameters = text.split(":")
        return self.check([family.strip().lower(), *_floats(parameters)])

    def format(self, value: tuple[str, float, float]) -> str:
        return f"{value[0]}:{_COEFFICIENTS.format(value[1:])}"
