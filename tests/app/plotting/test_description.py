"""A plot in words, and what its legend lists."""

from dataclasses import replace

from app.plotting.description import describe, describe_result
from app.plotting.marks import Curve, Dots, Note, floats, legend_entry
from app.plotting.plot import Axis, Plot, Value

PLOT = Plot(
    "Errors",
    Axis("α", 0, 4),
    Axis("Error", 0.01, 1, log=True),
    (
        Curve("fit", "sky", floats(0, 1, 4, 9), floats(0.5, 0.6, 0.12345, 0), label="Fit"),
        Dots("fit", "sky", floats(1, 2), floats(0.6, 0.3)),
        Curve("secret", "ink", floats(0, 4), floats(1, 1), label="Secret"),
        Dots("wrong", "ink", floats(), floats(), label="Mistake"),
        legend_entry("training", "grey", "dashed", 1, "Training"),
        Note("peak", "ink", floats(1), floats(0.6), "Too few examples"),
    ),
    caption="The error peaks.",
    values=(Value("Best error", "12%"),),
    hidden=frozenset({"secret"}),
)


def test_the_legend_lists_only_what_can_be_drawn():
    assert [mark.label for mark in PLOT.legend] == ["Fit", "Secret", "Training"]


def test_a_description_has_all_that_is_on_show():
    assert describe(PLOT).splitlines() == [
        "Best error: 12%.",
        "The error peaks.",
        "Across: α, from 0 to 4.",
        "Up: Error, from 0.01 to 1, on a log scale.",
        "Fit: from 0.5 at 0, up to 0.6 at 1, to 0.123 at 4, 2 points.",
        "Training.",
        "Written on it: Too few examples.",
    ]
    assert describe(PLOT, with_results=False).startswith("Across")


def test_the_result_is_the_values_or_else_the_caption():
    assert describe_result(PLOT) == "Best error: 12%."
    assert describe_result(replace(PLOT, values=(), notice="No run")) == "No run. The error peaks."
