"""A student number, which may hold letters, and the variant of a homework that it gets."""

import hashlib
import unicodedata

from app.errors import LabError
from app.limits import MAX_STUDENT_NUMBER


def checked_number(text: str) -> str:
    """The number as it was typed, less surplus spaces."""
    number = " ".join(text.split())
    if not number:
        raise LabError("Type your student number.")
    if len(number) > MAX_STUDENT_NUMBER:
        raise LabError(
            f"A student number may have {MAX_STUDENT_NUMBER} characters, not {len(number):,}."
        )
    if not number.isprintable():
        raise LabError("The student number holds a character that cannot be seen. Type it again.")
    return number


def normalised(number: str) -> str:
    """Case and spaces make no difference, but zeros do."""
    return "".join(unicodedata.normalize("NFKC", number).casefold().split())


def variant_of(number: str, count: int) -> int:
    """From 1 to `count`. It is the same on every computer and in every release."""
    hashed = hashlib.sha256(normalised(number).encode(errors="replace")).digest()
    return 1 + int.from_bytes(hashed, "big") % count
