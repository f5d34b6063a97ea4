"""A choice, a number or words, and how such an answer is marked. An answer is kept as text."""

import hashlib
import math
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, Context, Decimal
from typing import NamedTuple

from app.data import typed_numbers
from app.data.tables.cells import quoted, readings, tidy
from app.errors import LabError
from app.lessons.text.bounds import Values, check_bound, is_within, names_among, side, value_of
from app.lessons.text.markup import escaped
from app.limits import MAX_CHOICES
from app.words import with_minus

LETTERS = "ABCDEFGH"[:MAX_CHOICES]


def read_number(text: str) -> float:
    """A number or a fraction, perhaps in per cent. Other text raises a LabError."""
    plain = tidy(text)
    if (value := typed_numbers.fraction(plain.removesuffix("%"))) is not None:
        return value / 100 if plain.endswith("%") else value
    number: float = typed_numbers.coordinate(plain).value
    if plain.endswith((")", "-")):  # as accountants write negative numbers
        raise LabError(f"{quoted(plain)} is unclear. Type the number alone, with any sign first.")
    return number


class MarkedAnswer(NamedTuple):
    """Both texts are markup. There is no verdict on words, nor before the numbers have arrived."""

    given: str
    right: str
    correct: bool | None


@dataclass(frozen=True)
class Choose:
    """The answer is the number of a choice as it is written, from 1."""

    choices: tuple[str, ...]
    right: int | str  # its number; or "min a b c" or "max a b c", with a number for each choice
    keep_order: bool = False
    order: tuple[int, ...] = ()  # the choices' numbers as a variant shows them, if it reorders them

    @property
    def numbers_named(self) -> set[str]:
        return set(str(self.right).split()[1:])

    @property
    def shown(self) -> list[tuple[int, str]]:
        """The number and the text of each choice, in the order in which they are shown."""
        numbers = self.order or range(1, len(self.choices) + 1)
        return [(number, self.choices[number - 1]) for number in numbers]

    def for_variant(self, variant: int) -> "Choose":
        """Shuffled by a hash, which is the same on every computer and in every release."""
        if self.keep_order:
            return self

        def rank(number: int) -> bytes:
            return hashlib.sha256(ascii((variant, self.choices[number - 1])).encode()).digest()

        return replace(self, order=tuple(sorted(range(1, len(self.choices) + 1), key=rank)))

    def check(self, numbers: set[str]) -> None:
        if not 2 <= len(self.choices) <= MAX_CHOICES or not all(self.choices):
            raise LabError(f"choices must list from 2 to {MAX_CHOICES} texts.")
        pick, *names = str(self.right).split() or [""]
        computed = (
            pick in ("min", "max") and len(names) == len(self.choices) and {*names} <= numbers
        )
        if not (computed or self.right in range(1, len(self.choices) + 1)):
            raise LabError(
                f"right must be the number of a choice, from 1 to {len(self.choices)}. It may also "
                'be "min" or "max", followed by one of the numbers for each choice.'
            )

    def right_choice(self, values: Values) -> int | None:
        if isinstance(self.right, int):
            return self.right
        pick, *names = self.right.split()
        found = [values.get(name, math.nan) for name in names]
        if math.isnan(sum(found)):
            return None
        return 1 + found.index(min(found) if pick == "min" else max(found))

    def right_choices(self, values: Values) -> list[int]:
        """Where the lab decides, every choice that has the winning number is right."""
        right = self.right_choice(values)
        if right is None:
            return []
        if isinstance(self.right, int):
            return [right]
        found = [values[name] for name in self.right.split()[1:]]
        return [n for n, each in enumerate(found, 1) if math.isclose(each, found[right - 1])]

    def _named(self, number: str) -> str:
        named = zip(LETTERS, self.shown, strict=False)
        return next((f"{letter}. {text}" for letter, (n, text) in named if str(n) == number), "")

    def mark(self, given: str, values: Values) -> MarkedAnswer:
        right = self.right_choice(values)
        correct = given in map(str, self.right_choices(values)) if given and right else None
        return MarkedAnswer(self._named(given), self._named(str(right)) or "…", correct)


@dataclass(frozen=True)
class Estimate:
    """The answer is a number, as it was typed."""

    right: str | float  # the name of one of the step's numbers, or a constant
    within: float = 0.05
    relative: bool = True  # whether `within` is a share of the right number
    percent: bool = False  # whether the answer is given in per cent

    @property
    def numbers_named(self) -> set[str]:
        return names_among(self.right)

    def check(self, numbers: set[str]) -> None:
        check_bound("right", self.right, numbers)
        if not 0 <= self.within < math.inf:
            raise LabError('within must be a number such as 0.01, or a share such as "5%".')

    def read(self, given: str) -> float:
        """Raises a LabError if it is no number."""
        return self._as_share(read_number(given), given)

    def _as_share(self, value: float, given: str) -> float:
        return value / 100 if self.percent and "%" not in given else value

    def meanings(self, given: str) -> list[float]:
        """The likeliest first. Where a point sets off thousands, 1.200 means 1200.

        The two differ a thousandfold, so the right answer shows which of them was meant.
        """
        others = sorted(readings(tidy(given)).values(), key=abs)
        meanings = [self._as_share(each, given) for each in others]
        with suppress(LabError):
            meanings.insert(0, self.read(given))
        return meanings

    def doubt(self, given: str) -> str:
        """What to ask before locking an answer that may be a share, where per cent is wanted."""
        share = self.read(given)
        if not self.percent or "%" in given or not 0 < share < 0.01:
            return ""
        taken = self.written(share, 10)
        meant = self.written(100 * share, 10)
        return f"That is {taken}. For {meant}, type {meant[:-1]}."

    def written(self, value: float, digits: int = 3) -> str:
        shown = value * (100 if self.percent else 1)
        rounded = float(f"{shown:.{digits}g}")  # written again, so that 1200 is not 1.2e+03
        return with_minus(f"{rounded:.15g}") + ("%" if self.percent else "")

    def _written_tolerance(self, tolerance: float) -> str:
        """It is never rounded up, which would make a wrong answer look allowed."""
        exact = Decimal(f"{tolerance:.10g}")
        shown = Context(prec=3, rounding=ROUND_DOWN).plus(exact) if self.relative else exact
        written = self.written(float(shown), 10)
        return written.replace(
            "%", " percentage point" if written == "1%" else " percentage points"
        )

    @property
    def allowance(self) -> str:
        """What the student is told before answering."""
        if not self.within:
            return "Give the exact number."
        tolerance = (
            f"{100 * self.within:g}% of its size"
            if self.relative
            else self._written_tolerance(self.within)
        )
        return f"It may be off by {tolerance}."

    def _tolerance(self, right: float) -> float:
        return self.within * (abs(right) if self.relative else 1)

    def right_text(self, values: Values) -> str:
        right = value_of(self.right, values)
        return f"{100 * right:.14e}%" if self.percent else f"{right:.14e}"

    def hint_keys(self, given: str, values: Values) -> list[str]:
        """The step's numbers that the answer fits, and then the side on which it misses."""
        meanings = self.meanings(given)
        slips = [
            name
            for name, value in values.items()
            if any(is_within(each, value, self._tolerance(value)) for each in meanings)
        ]
        return [*slips, side(meanings[0], value_of(self.right, values))] if meanings else []

    def mark(self, given: str, values: Values) -> MarkedAnswer:
        right = value_of(self.right, values)
        tolerance = self._tolerance(right)
        meanings = self.meanings(given)
        fitting = [each for each in meanings if is_within(each, right, tolerance)]
        number = (fitting or meanings or [math.nan])[0]
        yours = self.written(number, 10) if meanings else escaped(given)
        if not math.isfinite(right):
            return MarkedAnswer(yours, "…", None)
        digits = 6
        if right and tolerance:  # enough digits to show where the tolerance begins to matter
            digits = min(max(3, math.ceil(math.log10(abs(right) / tolerance)) + 1), 10)
        told = self.written(right, digits)
        if tolerance:
            told += f" ± {self._written_tolerance(tolerance)}"
        return MarkedAnswer(yours, told, bool(fitting) if given else None)


@dataclass(frozen=True)
class Describe:
    """The answer is a few words, which the student compares with a model answer."""

    model_answer: str = ""  # if not the step's explanation

    @property
    def numbers_named(self) -> set[str]:
        return set()

    def check(self, numbers: set[str]) -> None: ...

    def mark(self, given: str, values: Values) -> MarkedAnswer:
        return MarkedAnswer(escaped(given), "", None)
