"""What a topic is made of. General code asks these what they need, and never tests their names."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from app.model.lab import Lab
from app.model.settings import Changes, Fields, Setting, Settings
from app.plotting.plot import Offer, Plot
from app.running.experiment import Experiment, Request
from app.running.trials import TrialExperiment
from app.topics.learners import Rule

# What a view asks for, by the name of the argument that takes the result. None asks for nothing.
Needs = Mapping[str, Request | None]

# What the pointer does in a view: read off values, edit the points, try out lines, or pick spots.
Pointer = Literal["read", "points", "lines", "spots"]


# The groups of the Contents page.
Group = Literal["first steps", "perceptron paper", "line paper", "real data", "further"]

Drag = Callable[[float, float], Changes]  # from where the pointer is now


class Touch(NamedTuple):
    """How a picture is worked by hand. Places are in the plot's own coordinates."""

    click: Callable[[Lab, float, float], Changes]
    grab: Callable[[Lab, float, float], Drag | None]  # what a drag from here would do


class Action(NamedTuple):
    """A button among a scene's controls."""

    label: Callable[[Lab], str]
    changes: Callable[[Lab], Changes | None]  # None while it has nothing to do
    tip: str


class Trait(NamedTuple):
    """Some fields that a legend names together."""

    fields: Fields
    describe: Callable[[Lab], str]


@dataclass(frozen=True, eq=False)
class Cell:
    """A place in a scene's grid."""

    name: str


POINTS_TABLE = Cell("table")


@dataclass(frozen=True, eq=False)
class View(Cell):
    """`draw(lab, **results)` is a pure function that gets the results of `needs(lab)`.

    During a drag a result may be for an earlier Lab, so words about it should use `result.lab`.
    """

    draw: Callable[..., Plot]
    needs: Callable[[Lab], Needs] = lambda _: {}
    _: KW_ONLY
    held_by: tuple[Setting[Any] | Trait, ...] = ()  # what tells held curves apart; none: no Hold
    when_held: Changes = field(default_factory=dict)  # what a held copy is drawn without
    pointer: Pointer = "read"
    pointer_needs: Callable[[Lab], Needs] = lambda _: {}  # for hovering, so never during a drag
    cursor: Setting[Any] | None = None  # what a drag of the plot's cursor sets
    touch: Touch | None = None


def hidden_in(view_name: str, lab: Lab) -> frozenset[str]:
    """The names of the view's hidden marks."""
    pairs = (entry.partition(":") for entry in lab.get("view.hidden"))
    return frozenset(mark for owner, _, mark in pairs if owner == view_name)


@dataclass(frozen=True, eq=False)
class Tab:
    name: str
    title: str
    summary: Callable[[Lab], str] = lambda lab: lab.weights  # the prior, for the run bar
    about_points: bool = False  # New sample draws the generated points again


class Timeline(NamedTuple):
    """A setting that Play counts up, one step at a time. At the end it is None, if it may be."""

    position: Setting[Any]
    length: Callable[..., int]  # of the Lab, and of the results of `needs` by their names
    needs: Callable[[Lab], Needs] = lambda _: {}
    noun: str = "point"  # what one step brings
    slowest_ms: int = 600
    whole_ms: int = 24_000  # the pace quickens, as far as it can, to end within this


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    title: str
    tab: Tab
    grid: tuple[tuple[Cell, ...], ...]  # rows; a cell that is repeated spans them
    controls: Settings  # the few that matter
    more: Settings = ()
    _: KW_ONLY
    question: str = ""  # the plain question that its picture answers, for the Contents page
    group: Group = "further"
    leads_to: tuple[str, ...] = ()  # the scenes to see next, each of which gets a button
    actions: tuple[Action, ...] = ()
    widths: tuple[int, ...] = ()  # of the columns, if they are not equal
    heights: tuple[int, ...] = ()  # of the rows
    captions: tuple[View, ...] = ()  # the views whose captions are shown, if not all
    # What else a control sets.
    implies: Mapping[Setting[Any], Changes] = field(default_factory=dict)
    by_hand: Settings = ()  # what the pointer sets in its pictures
    resets: Changes = field(default_factory=dict)  # what New sample sets, besides the seed
    summary: Callable[[Lab], str] | None = None  # for the run bar, if not the tab's
    timeline: Timeline | None = None
    run: TrialExperiment[Any] | None = None  # what Run starts
    theory_first: bool = False  # the run only adds points to curves that are there without it
    starts_itself: bool = False  # the run is quick, and starts when the scene is opened
    main_run: bool = False  # Run leads here from the tab's scenes that have no run

    @cached_property
    def cells(self) -> list[Cell]:
        return list(dict.fromkeys(cell for row in self.grid for cell in row))

    @property
    def views(self) -> list[View]:
        return [cell for cell in self.cells if isinstance(cell, View)]

    @property
    def runs_when_plotted(self) -> bool:
        """Whether the command `plot` starts its run unasked."""
        return self.starts_itself or not self.theory_first

    @property
    def about_lines(self) -> bool:
        """Whether symbols such as β have the line paper's meaning here."""
        return self.tab.about_points or self.group == "line paper"

    @property
    def settings(self) -> Settings:
        return self.controls + self.more

    def __str__(self) -> str:
        return self.title


def alone(view: View) -> tuple[tuple[Cell, ...], ...]:
    """The grid of a scene with one view."""
    return ((view,),)


class Command(NamedTuple):
    """An experiment that `run` offers, and the view that draws it."""

    experiment: Experiment[Any]
    summary: str
    view: View
    adviser: Experiment[Any] | None = None  # its notices apply to this command as well


@dataclass(frozen=True)
class Topic:
    commands: tuple[Command, ...] = ()
    scenes: tuple[Scene, ...] = ()
    rules: tuple[Rule, ...] = ()


def with_refusal(plot: Plot, run: TrialExperiment[Any], lab: Lab) -> Plot:
    """Say why the view's run cannot start, and offer the cure."""
    if refusal := run.refusal(lab):
        offer = Offer(refusal.offer, refusal.changes) if refusal.offer else None
        return replace(plot, notice=f"No simulation. {refusal}", offer=offer)
    return plot
