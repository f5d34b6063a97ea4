"""The points taken from a table."""

from dataclasses import dataclass

from app.tables.encodings import HOW_TO_CHOOSE
from app.tables.words import quoted
from app.words import counted
from numerics.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Sample:
    """Finite coordinates in the table's own units, with labels ±1."""

    x: Floats
    y: Floats
    labels: Integers
    x_name: str
    y_name: str
    positive: str
    negative: str
    skipped: int = 0  # rows with a missing value
    left_out: int = 0  # rows of other classes
    old_encoding: str = ""

    def summary(self) -> str:
        parts = [f"Read {counted(len(self.x), 'point')}"]
        if self.skipped:
            parts.append(f"skipped {counted(self.skipped, 'row')} with a missing value")
        if self.left_out:
            parts.append(f"left out {counted(self.left_out, 'row')} of other classes")
        classes = f"{quoted(self.positive)} is positive and {quoted(self.negative)} is negative"
        doubt = f" The file was read as {self.old_encoding}. If names look wrong, {HOW_TO_CHOOSE}."
        return f"{', '.join(parts)}; {classes}.{doubt if self.old_encoding else ''}"
