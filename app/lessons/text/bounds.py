"""A bound is a constant, or the name of one of the step's numbers."""

import math
from collections.abc import Mapping

from app.errors import LabError
from app.words import with_minus

Bound = str | float
Values = Mapping[str, float]


def value_of(bound: Bound, values: Values) -> float:
    """NaN while the number has not arrived."""
    return values.get(bound, math.nan) if isinstance(bound, str) else bound


def names_among(*bounds: Bound | None) -> set[str]:
    return {bound for bound in bounds if isinstance(bound, str)}


def check_bound(key: str, bound: Bound | None, numbers: set[str]) -> None:
    if bound is None or (bound in numbers if isinstance(bound, str) else math.isfinite(bound)):
        return
    raise LabError(f"{key} must be a number, or the name of one in this step, not {bound!r}.")


def is_within(value: float, target: float, tolerance: float) -> bool:
    """A rounding error does not count against an answer."""
    return abs(value - target) <= tolerance + 1e-12 * abs(target)


def side(value: float, target: float) -> str:
    """The key of the hint for a value that misses its target."""
    return "low" if value < target else "high"


def written(value: float, digits: int = 3) -> str:
    if not math.isfinite(value):
        return "…"
    whole_digits = len(f"{abs(value):.0f}")
    rounded = float(f"{value:.{max(digits, whole_digits)}g}")
    return with_minus(f"{rounded:z.15g}")
