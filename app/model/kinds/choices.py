"""Kinds for a choice among options."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from app.model.kinds.base import Kind, items_of, require, split_list

T = TypeVar("T")
K = TypeVar("K", bound=str)  # the options of a choice, best given as a Literal


@dataclass(frozen=True)
class Options(Kind[T], Generic[K, T]):
    """What Choice and Choices have in common."""

    options: Mapping[K, object]  # each value; the window shows `str` of what it maps to

    def _option(self, value: Any) -> K:
        require(isinstance(value, str) and value in self.options)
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
        chosen = {self._option(item) for item in items_of(value)}
        return tuple(option for option in self.options if option in chosen)

    def parse(self, text: str) -> tuple[K, ...]:
        return self.check([word for word in split_list(text.lower()) if word != "none"])

    def format(self, value: tuple[K, ...]) -> str:
        return ",".join(value) or "none"


class Switch(Kind[bool]):
    accepts = "true or false"

    def check(self, value: Any) -> bool:
        require(isinstance(value, bool))
        return bool(value)

    def parse(self, text: str) -> bool:
        return self.check({"true": True, "false": False}.get(text.strip().lower()))

    def format(self, value: bool) -> str:
        return str(value).lower()
