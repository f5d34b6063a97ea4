"""How a class did, as plots for the next lecture. They hold counts, and nothing of any student."""

from typing import NamedTuple

import numpy as np

from app.homework.marking.class_marking import Marking
from app.homework.marking.class_results import Outcome, QuestionResult, class_results
from app.homework.marking.mistake_labels import for_every_variant
from app.plotting.marks import Colour, Mark, Note, Region, floats
from app.plotting.plot import Axis, Plot
from app.words import counted, percent, shortened

QUESTIONS_IN_A_PLOT = 10
_LEAST_ROWS = 4  # so that a few bars do not swell to fill the plot
_LONGEST_TITLE = 36
_LONGEST_LABEL = 72
_TYPE = 1.35  # the size of the words, for the back row
_COLOURS: dict[Outcome, Colour] = {"right": "blue", "wrong": "vermilion", "unanswered": "grey"}


class _Bar(NamedTuple):
    share: float
    colour: Colour
    text: str  # at its end
    bottom: float
    top: float


def _bar_marks(name: str, bar: _Bar) -> list[Mark]:
    """The bar lies on a faint one for the whole class, which is 1 long."""
    ends = floats(0, 1, 1, 0)
    y = floats(bar.bottom, bar.bottom, bar.top, bar.top)
    middle = floats((bar.bottom + bar.top) / 2)
    return [
        Region(f"class {name}", "grey", ends, y, opacity=0.15, guide=True),
        Region(f"bar {name}", bar.colour, bar.share * ends, y, guide=True),
        Note(f"share {name}", "ink", floats(1.02), middle, bar.text, towards=(1, 0), size=_TYPE),
    ]


def _heading(result: QuestionResult) -> str:
    title = result.step.title
    return f"{result.number}. {title}" if title else f"Step {result.number}"


def share_right_plot(results: list[QuestionResult], students: int) -> Plot:
    marks: list[Mark] = []
    for row, result in enumerate(results):
        name = str(result.number)
        share = result.share_right
        text = percent(share) if result.marked else "to mark"
        marks += _bar_marks(name, _Bar(share, _COLOURS["right"], text, -row - 0.82, -row - 0.18))
        title = shortened(_heading(result), _LONGEST_TITLE)
        place = floats(-0.03), floats(-row - 0.5)
        marks.append(Note(f"title {name}", "ink", *place, title, towards=(-1, 0), size=_TYPE))
    waiting = sum(result.students - result.marked for result in results)
    caption = f"The shares leave out {counted(waiting, 'answer')} not yet marked."
    return Plot(
        "The share that got each question right",
        Axis("", -1.3, 1.35),
        Axis("", -max(len(results), _LEAST_ROWS), 0),
        tuple(marks),
        bare=True,
        subtitle=counted(students, "student"),
        caption=caption if waiting else "",
        columns={
            "step": np.array([result.number for result in results]),
            "title": np.array([result.step.title for result in results]),
            "marked": np.array([result.marked for result in results]),
            "right": np.array([result.right for result in results]),
        },
    )


def answers_plot(result: QuestionResult) -> Plot:
    """Each label stands above its bar, where it has the whole width."""
    marks: list[Mark] = []
    for row, group in enumerate(result.groups):
        share = group.students / max(result.marked, 1)
        text = f"{percent(share)} ({group.students:,})" if result.marked else "to mark"
        bar = _Bar(share, _COLOURS[group.outcome], text, -row - 0.9, -row - 0.52)
        marks += _bar_marks(str(row), bar)
        label = shortened(group.label, _LONGEST_LABEL)
        place = floats(0), floats(-row - 0.5)
        marks.append(Note(f"answer {row}", "ink", *place, label, towards=(1, 1), size=_TYPE))
    subtitle = counted(result.students, "student")
    if result.marked < result.students:
        subtitle = f"{result.marked:,} of {subtitle} marked so far"
    task = result.step.ask.split("\n\n")[-1]
    return Plot(
        shortened(_heading(result)),
        Axis("", 0, 1.3),
        Axis("", -max(len(result.groups), _LEAST_ROWS), 0),
        tuple(marks),
        bare=True,
        subtitle=subtitle,
        caption=shortened(for_every_variant(task, result.step), 300),
        columns={
            "answer": np.array([group.label for group in result.groups]),
            "students": np.array([group.students for group in result.groups]),
        },
    )


def class_plots(marking: Marking) -> list[Plot]:
    """The shares that were right, and then the answers to each question."""
    results = class_results(marking)
    starts = range(0, max(len(results), 1), QUESTIONS_IN_A_PLOT)
    parts = [results[start : start + QUESTIONS_IN_A_PLOT] for start in starts]
    shares = [share_right_plot(part, len(marking.rows)) for part in parts]
    return [*shares, *map(answers_plot, results)]
