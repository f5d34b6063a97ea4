"""Answers on the picture are kept as JSON. It may come from anyone, so it is read with care."""

import json
from typing import Any

from app.errors import LabError
from app.limits import MAX_ANSWER_TEXT
from app.model.kinds import Number

UNREADABLE = "The answer cannot be read"
_COORDINATE = Number(-1e100, 1e100)


def decoded(text: str) -> Any:
    if len(text) > MAX_ANSWER_TEXT:
        raise LabError(f"{UNREADABLE}: it has over {MAX_ANSWER_TEXT:,} characters.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise LabError(f"{UNREADABLE}.") from None


def coordinates(values: Any) -> tuple[float, float]:
    """Anything but two finite numbers raises a ValueError or a TypeError."""
    x, y = map(_COORDINATE.check, values)
    return x, y


def short(value: float) -> float:
    """To six digits, which is finer than any pointer."""
    return float(f"{value:.6g}")
