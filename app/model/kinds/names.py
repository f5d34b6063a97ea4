"""Kinds for a list of names."""

from __future__ import annotations

import csv
import io
from dataclasses import dataclass
from typing import Any

from app.model.kinds.base import Kind, items_of, require, split_list


class Names(Kind[tuple[str, ...]]):
    """Names of things on screen. One that matches nothing has no effect."""

    accepts = "names separated by commas"

    def check(self, value: Any) -> tuple[str, ...]:
        require(all(isinstance(item, str) and item.isascii() for item in items_of(value)))
        return tuple(sorted(set(items_of(value))))

    def parse(self, text: str) -> tuple[str, ...]:
        return self.check(split_list(text))

    def format(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Words(Kind[tuple[str, ...]]):
    """Names from a user's table, written like a row of CSV. A blank list leaves it to the lab."""

    most: int = 1000
    accepts = "names separated by commas, with double quotes around a name that has a comma"

    def check(self, value: Any) -> tuple[str, ...]:
        items = items_of(value)
        require(len(items) <= self.most)
        require(all(type(item) in (str, int) and str(item).isprintable() for item in items))
        return tuple(dict.fromkeys(name for item in items if (name := str(item).strip())))

    def parse(self, text: str) -> tuple[str, ...]:
        require(text.strip().isprintable() and len(text) < csv.field_size_limit())
        return self.check(next(csv.reader([text.strip()], skipinitialspace=True), []))

    def format(self, value: tuple[str, ...]) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()
