"""What a printed document says, before anything is drawn."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from app.lessons.text.markup import Span
from app.plotting.plot import Plot

Words = list[Span]


class Entry(NamedTuple):
    """A paragraph, perhaps with a label before it and a verdict after it."""

    words: Words
    label: str = ""
    right: bool | None = None


class Blank(NamedTuple):
    """A short line on which to write a value."""

    label: str
    after: str = ""  # its unit, or what there is to choose from


@dataclass
class Section:
    """One step. Its parts are printed in this order."""

    title: str
    question: Words = field(default_factory=list)
    choices: list[Words] = field(default_factory=list)
    ticked: int | None = None  # the place of a choice in `choices`
    blanks: list[Blank] = field(default_factory=list)
    lines: int = 0  # to write on
    entries: list[Entry] = field(default_factory=list)
    formula: str = ""
    remarks: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    large_plots: bool = False  # the first row is to be read from or drawn on


@dataclass
class Paper:
    kind: str  # at the head and the foot of every page
    title: str
    variant: int
    sections: list[Section]
    name: str | None = None  # if it is empty, there is a line to write it on
    date: str = ""
    entries: list[Entry] = field(default_factory=list)  # under the name
    attachment: tuple[str, str] | None = None  # the name and the text of a JSON file inside the PDF
    warnings: list[str] = field(default_factory=list)  # for the lecturer, and never printed


def uncaptioned(plot: Plot) -> Plot:
    """Without the words that say what to see in it, and without its hidden curves."""
    return replace(plot, caption="", values=(), notice="", marks=tuple(plot.visible))
