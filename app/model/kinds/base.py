"""What every kind does, and the helpers that kinds share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

T = TypeVar("T")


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


def require(condition: bool) -> None:
    """Refuse the value unless this holds. The Setting words the message."""
    if not condition:
        raise ValueError


def items_of(value: Any) -> list[Any]:
    """A single value counts as a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def parse_float(text: str) -> float:
    return float(text.replace("−", "-").replace(",", "."))


def split_list(text: str) -> list[str]:
    """Commas separate, unless semicolons do: then they are decimal commas."""
    return text.replace(";" if ";" in text else ",", " ").split()


def parse_floats(text: str) -> list[float]:
    return [parse_float(part) for part in split_list(text)]
