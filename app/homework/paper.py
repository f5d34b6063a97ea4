"""What a printed document says, before anything is drawn."""

from dataclasses import dataclass, field, replace

from app.lessons.markup import Span
from app.plotting.plot import Plot

Words = list[Span]


@dataclass
class Section:
    """One step. Its parts are printed in this order."""

    title: str
    question: Words = field(default_factory=list)
    choices: list[Words] = field(default_factory=list)
    ticked: int | None = None  # the number of a choice, from 1
    blank: str | None = None  # the unit after a short line for a number
    lines: int = 0  # to write on
    texts: list[Words] = field(default_factory=list)
    formula: str = ""
    remarks: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)


@dataclass
class Paper:
    kind: str  # at the head and the foot of every page
    title: str
    variant: int
    sections: list[Section]
    name: str | None = None  # if it is empty, there is a line to write it on
    date: str = ""
    warnings: list[str] = field(default_factory=list)  # for the lecturer, and never printed


def uncaptioned(plot: Plot) -> Plot:
    """Without the words that say what to see in it, and without its hidden curves."""
    return replace(plot, caption="", values=(), notice="", marks=tuple(plot.visible))


def labelled(label: str, words: Words) -> Words:
    return [Span(f"{label}: ", style="bold"), *words]
