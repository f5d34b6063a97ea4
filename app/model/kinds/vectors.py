"""Kinds for a few numbers that belong together, such as a line or a vector."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from app.model.kinds.base import Kind, items_of, parse_floats, require
from app.model.kinds.numbers import Number, Numbers

_COEFFICIENTS = Numbers(Number(-100, 100), most=2)


class Line(Kind[tuple[float, float]]):
    accepts = "a slope and an intercept A,B, each from -100 to 100"

    def check(self, value: Any) -> tuple[float, float]:
        first, second = _COEFFICIENTS.check(value)
        return first, second

    def parse(self, text: str) -> tuple[float, float]:
        return self.check(parse_floats(text))

    def format(self, value: tuple[float, float]) -> str:
        return _COEFFICIENTS.format(value)


class Slope(Line):
    """A range of slopes. A fixed slope is a range with equal ends."""

    accepts = "one slope A, or a range LOW,HIGH, from -100 to 100"

    def check(self, value: Any) -> tuple[float, float]:
        ends = _COEFFICIENTS.check(value)
        require(ends[0] <= ends[-1])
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
        require(len(items_of(value)) == self.size)
        return tuple(map(_COEFFICIENTS.item.check, items_of(value)))

    def parse(self, text: str) -> tuple[float, ...]:
        return self.check(parse_floats(text))

    def format(self, value: tuple[float, ...]) -> str:
        return ",".join(map(_COEFFICIENTS.item.format, value))


@dataclass(frozen=True)
class TwoPlaces(Vector):
    size: int = 4

    @property
    def accepts(self) -> str:
        return "two different places X1,Y1,X2,Y2, with each number from 0 to 1"

    def check(self, value: Any) -> tuple[float, ...]:
        numbers = super().check(value)
        require(all(0 <= number <= 1 for number in numbers))
        require(math.dist(numbers[:2], numbers[2:]) >= 0.001)
        return numbers


@dataclass(frozen=True)
class Vectors(Kind[tuple[tuple[float, ...], ...]]):
    item: Vector
    most: int = 200

    @property
    def accepts(self) -> str:
        return f"up to {self.most} rows with / between, each {self.item.accepts}; or none"

    def check(self, value: Any) -> tuple[tuple[float, ...], ...]:
        require(len(items_of(value)) <= self.most)
        return tuple(map(self.item.check, items_of(value)))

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
        family, *parameters = items_of(value)
        numbers = Numbers(Number(0.05, 1000)) if family == "beta" else _COEFFICIENTS
        first, second = numbers.check(parameters)
        require(
            family == "beta"
            or (family == "uniform" and second - first > 1e-9)
            or (family == "normal" and second >= 1e-4)
        )
        return family, first, second

    def parse(self, text: str) -> tuple[str, float, float]:
        family, parameters = text.split(":")
        return self.check([family.strip().lower(), *parse_floats(parameters)])

    def format(self, value: tuple[str, float, float]) -> str:
        return f"{value[0]}:{_COEFFICIENTS.format(value[1:])}"
