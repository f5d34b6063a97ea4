"""A lesson file as TOML, with a plain cause where it cannot be read."""

import re
import tomllib
from pathlib import Path
from typing import Any

from app import disk
from app.errors import LabError
from app.limits import MAX_LAB_BYTES

DEEPEST = 100
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# The parser's time and memory grow with the square of a key's length.
_DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,\[])[ \t]*+(?:{_PART}[ \t]*+\.[ \t]*+){{{DEEPEST}}}")
_QUOTED_FORMULA = re.compile(r'formula\s*=\s*"[^\n]*\\')


def _is_too_deep(document: dict[str, Any]) -> bool:
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        nests = (each for each in level if isinstance(each, dict | list))
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    return bool(level)


def _hint(text: str, error: ValueError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else text.rpartition("\n")[2]
    if _QUOTED_FORMULA.match(line.lstrip()):
        return r" Put the formula in single quotes, as in formula = '\delta'."
    return " Put text that has a backslash in single quotes." if "\\" in line else ""


def read(path: Path) -> dict[str, Any]:
    try:
        text = disk.read_bytes(path, MAX_LAB_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise LabError(f"{path.name} must be saved as UTF-8.") from None
    try:
        document = None if _DEEP_KEY.search(text) else tomllib.loads(text)
    except RecursionError:
        document = None
    except ValueError as error:
        raise LabError(f"{path.name} is not valid TOML: {error}.{_hint(text, error)}") from None
    if document is None or _is_too_deep(document):
        raise LabError(
            f"{path.name} has keys or lists nested about {DEEPEST} deep or more. "
            "A lesson needs only a few levels, as in set.view.scene."
        )
    return document
