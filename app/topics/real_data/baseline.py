"""The baseline of a table, as a number, a line and a sentence."""

from app.data.selection import Selection
from app.data.tables.cells import quoted
from app.plotting.marks import Curve, floats
from app.plotting.plot import Axis, Value


def _class_size(selection: Selection, label: int) -> int:
    return int(selection.table.class_sizes[list(selection.side(label))].sum())


def baseline_of(selection: Selection) -> float:
    """The error of always guessing the larger class."""
    return min(_class_size(selection, 1), _class_size(selection, -1)) / selection.size


def baseline_value(baseline: float) -> Value:
    return Value("Baseline", f"{baseline:.1%}")


def on_test_rows(count: int) -> str:
    """The baseline of some test rows differs a little from that of the whole table."""
    return "on this test row" if count == 1 else f"on these {count:,} test rows"


def baseline_line(baseline: float, across: Axis) -> Curve:
    x = floats(across.low, across.high)
    y = floats(baseline, baseline)
    return Curve("baseline", "grey", x, y, dash="dashed", label="Baseline: guess the larger class")


def not_beaten(
    selection: Selection | None, baseline: float, *, opening: str = "No learner beats"
) -> str:
    """Without a selection, the labels are not the table's own, and the class has no name."""
    guess = "the larger class"
    if selection:
        larger = max((1, -1), key=lambda label: _class_size(selection, label))
        guess = quoted(selection.name(larger))
    return (
        f"{opening} the baseline by more than chance: always guessing {guess} "
        f"has an error of {baseline:.1%}."
    )
