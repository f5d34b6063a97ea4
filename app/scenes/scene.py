"""A Scene is what a tab shows at one time. A Topic is the scenes and commands that it offers.

General code asks a scene what it needs, and never tests its name.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes, Setting, Settings
from app.running.experiment import Experiment, Request, Result
from app.running.trials import TrialExperiment
from app.scenes.learners import Rule
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View

R = TypeVar("R", bound=Result)

FIRST_MODE = "first"  # stands for a scene's first mode, whatever its name


@dataclass(frozen=True, eq=False)
class Tab:
    name: str
    title: str
    _: KW_ONLY
    about_points: bool = False  # its scenes learn from the Lab's points
    about_table: bool = False  # its scenes learn from the Lab's table


@dataclass(frozen=True)
class Layout:
    """Where a scene's plots lie."""

    grid: tuple[tuple[View, ...], ...]  # rows; a view that is repeated spans them
    _: KW_ONLY
    widths: tuple[int, ...] = ()  # the shares of the columns, if they are not equal
    heights: tuple[int, ...] = ()  # the shares of the rows
    captions: tuple[View, ...] = ()  # the views whose captions are shown, if not all
    more: tuple[View, ...] = ()  # further plots, which the user can add

    @cached_property
    def views(self) -> list[View]:
        """Those that are shown at first."""
        return list(dict.fromkeys(view for row in self.grid for view in row))


def alone(view: View) -> Layout:
    """The layout of a scene with one view."""
    return Layout(((view,),))


class Action(NamedTuple):
    """A button among a scene's controls."""

    label: Callable[[Lab], str]
    changes: Callable[[Lab], Changes | None]  # None while it has nothing to do
    tip: str
    for_drawing: bool = False  # a pad needs it, so a lesson shows it once a step is answered


@dataclass(frozen=True, eq=False)
class Controls:
    """What the user can change in a scene."""

    main: Settings  # the few that matter
    _: KW_ONLY
    more: Settings = ()  # folded away at first
    actions: tuple[Action, ...] = ()
    implies: Mapping[Setting[Any], Changes] = field(default_factory=dict)  # what else one sets
    by_hand: Settings = ()  # what the pointer sets in the scene's pictures
    resets: Changes = NO_CHANGES  # what New sample sets, besides the seed
    # A control that does something only at times is shown only then.
    only_with: Mapping[Setting[Any], Callable[[Lab], bool]] = field(default_factory=dict)

    def shows(self, setting: Setting[Any], lab: Lab) -> bool:
        """Whether one of these controls is of any use in this Lab."""
        conditions = (setting.applies, self.only_with.get(setting))
        return all(condition(lab) for condition in conditions if condition)


@dataclass(frozen=True, eq=False)
class Run:
    """What the button Run starts."""

    experiment: TrialExperiment[Any]
    _: KW_ONLY
    theory_first: bool = False  # it only adds points to curves that are there without it
    starts_itself: bool = False  # it is quick, and starts when the scene is opened


@dataclass(frozen=True)
class ComputedLength(Generic[R]):
    """The length of a timeline, where that takes an experiment to find."""

    request: Callable[[Lab], Request[R]]
    length: Callable[[R], int]


@dataclass(frozen=True, eq=False)
class Timeline:
    """A setting that Play counts up, one step at a time.

    If the setting may be None, that stands for the last step, however many steps there are.
    """

    position: Setting[Any]
    length: Callable[[Lab], int] | ComputedLength[Any]
    _: KW_ONLY
    noun: str = "point"  # what one step brings
    slowest_ms: int = 600
    whole_ms: int = 24_000  # the pace quickens, as far as it can, to end within this
    stride: Callable[[int], int] = lambda _: 1  # the steps that Play takes at once, from this one

    def request(self, lab: Lab) -> Request[Any] | None:
        """What must be computed before `steps` is known."""
        return self.length.request(lab) if isinstance(self.length, ComputedLength) else None

    def steps(self, lab: Lab, result: Any) -> int:
        """The number of steps, given the result of `request`."""
        if isinstance(self.length, ComputedLength):
            return self.length.length(result) if result else 0
        return self.length(lab)


@dataclass(frozen=True, eq=False)
class Mode:
    """One of a scene's few alternatives, such as two weights or three."""

    name: str
    label: str
    layout: Layout
    controls: Controls
    run: Run | None = None
    timeline: Timeline | None = None


# What a scene with modes has, until one of them is applied.
_NO_LAYOUT = Layout(())
_NO_CONTROLS = Controls(())


@dataclass(frozen=True, eq=False)
class Scene:
    """A scene with modes takes its layout, controls, run and timeline from one of them."""

    name: str
    title: str
    tab: Tab
    _: KW_ONLY
    layout: Layout = _NO_LAYOUT
    controls: Controls = _NO_CONTROLS
    run: Run | None = None
    timeline: Timeline | None = None
    modes: tuple[Mode, ...] = ()  # the first is the default
    mode: Mode | None = None  # the one that is applied; see `in_mode`
    question: str = ""  # its heading: the plain question that its picture answers
    numbers_from: tuple[str, ...] = ()  # commands that it does not draw, but whose numbers fit it
    about_lines: bool = False  # symbols such as β have the line paper's meaning here

    def __post_init__(self) -> None:
        if self.tab.about_points:
            object.__setattr__(self, "about_lines", True)
        if self.modes:
            mode = self.mode or self.modes[0]
            object.__setattr__(self, "mode", mode)
            for name in ("layout", "controls", "run", "timeline"):
                object.__setattr__(self, name, getattr(mode, name))

    @cached_property
    def in_each_mode(self) -> list["Scene"]:
        """This scene with each of its modes applied, or just itself if it has none."""
        applied = [self if mode is self.mode else replace(self, mode=mode) for mode in self.modes]
        return applied or [self]

    @property
    def mode_name(self) -> str:
        return self.mode.name if self.mode else FIRST_MODE

    @cached_property
    def _by_mode_name(self) -> dict[str, "Scene"]:
        return {each.mode_name: each for each in self.in_each_mode}

    def in_mode(self, name: str) -> "Scene":
        """With the mode of this name applied, or else with the first."""
        return self._by_mode_name.get(name, self.in_each_mode[0])

    @property
    def views(self) -> list[View]:
        """Those that are shown at first, and then those that the user can add."""
        return [*self.layout.views, *self.layout.more]

    @property
    def settings(self) -> Settings:
        return self.controls.main + self.controls.more

    @property
    def experiment(self) -> TrialExperiment[Any] | None:
        """The one that Run starts."""
        return self.run.experiment if self.run else None

    @cached_property
    def edits_points(self) -> bool:
        return any(view.tool.edits_points for view in self.views)

    @property
    def cursors(self) -> Settings:
        """The settings that the cursors of its plots show."""
        tools = (view.tool for view in self.views)
        return tuple(tool.setting for tool in tools if isinstance(tool, MoveCursor))

    def requests(self, lab: Lab) -> list[Request[Any]]:
        """All that its views are drawn from."""
        return [request for view in self.views for request in view.requests(lab).values()]

    @property
    def runs_when_plotted(self) -> bool:
        """Whether the command `plot` starts its run unasked."""
        return self.run is not None and (self.run.starts_itself or not self.run.theory_first)

    def __str__(self) -> str:
        return self.title


class Command(NamedTuple):
    """An experiment that `run` offers, and the view that draws it."""

    experiment: Experiment[Any]
    summary: str
    view: View
    adviser: Experiment[Any] | None = None  # its notices apply to this command as well
    defaults: Changes = NO_CHANGES  # where they differ from the window's; a saved lab has its own
    report: Callable[[Any], str] | None = None  # a sentence about the result, for standard error


@dataclass(frozen=True)
class Topic:
    """What one module hands to the registry."""

    commands: tuple[Command, ...] = ()
    scenes: tuple[Scene, ...] = ()
    rules: tuple[Rule, ...] = ()
