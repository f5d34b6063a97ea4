"""A View is one plot: what it is drawn from, how it is drawn, and what the pointer does in it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, overload

from app.model.kinds import Names
from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes, Fields, Section, Setting
from app.plotting.plot import Offer, Plot
from app.running.trials import TrialExperiment
from app.scenes.motion import Motion, no_motion
from app.scenes.needs import Needs, Requests
from app.scenes.standard_tools import ReadValues
from app.scenes.tool import Tool

N = TypeVar("N", bound=Needs)


class Legends(Section, prefix="view"):
    hidden = Setting[tuple[str, ...]]((), Names(), "Hidden", "Hidden curves, each as VIEW:NAME.")


class Trait(NamedTuple):
    """Some fields that a legend names together."""

    fields: Fields
    describe: Callable[[Lab], str]


# The settings and traits by which a legend tells held curves apart.
HeldBy = tuple[Setting[Any] | Trait, ...]


_READ_VALUES = ReadValues()


class View:
    """`draw` is a pure function of the Lab, and of the results of `needs` if there are any.

    During a drag a result may be for an earlier Lab, so words about it should use `result.lab`.
    A view with no `held_by` shows no held curves. A held Lab is drawn with `when_held` applied.
    """

    @overload
    def __init__(
        self,
        name: str,
        draw: Callable[[Lab], Plot],
        *,
        label: str = ...,
        tool: Tool = ...,
        motion: Motion = ...,
        held_by: HeldBy = ...,
        when_held: Changes = ...,
    ) -> None: ...

    @overload
    def __init__(
        self,
        name: str,
        draw: Callable[[Lab, N], Plot],
        needs: type[N],
        *,
        label: str = ...,
        tool: Tool = ...,
        motion: Motion = ...,
        held_by: HeldBy = ...,
        when_held: Changes = ...,
    ) -> None: ...

    def __init__(
        self,
        name: str,
        draw: Callable[..., Plot],
        needs: type[Needs] = Needs,
        *,
        label: str = "",
        tool: Tool = _READ_VALUES,
        motion: Motion = no_motion,
        held_by: HeldBy = (),
        when_held: Changes = NO_CHANGES,
    ) -> None:
        self.name = name
        self._draw = draw
        self.needs = needs
        self.label = label  # its name among the ticks for further plots
        self.tool = tool
        self.motion = motion
        self.held_by = held_by
        self.when_held = when_held

    def __repr__(self) -> str:
        return self.name

    def requests(self, lab: Lab) -> Requests:
        return self.needs.requests(lab)

    def draw(self, lab: Lab, given: Needs) -> Plot:
        return self._draw(lab) if self.needs is Needs else self._draw(lab, given)


def hidden_in(view_name: str, lab: Lab) -> frozenset[str]:
    """The names of the view's hidden marks."""
    pairs = (entry.partition(":") for entry in lab[Legends.hidden])
    return frozenset(mark for owner, _, mark in pairs if owner == view_name)


def with_refusal(plot: Plot, run: TrialExperiment[Any], lab: Lab) -> Plot:
    """Say why the view's run cannot start, and offer the cure."""
    if refusal := run.refusal(lab):
        offer = Offer(refusal.offer, refusal.changes) if refusal.offer else None
        return replace(plot, notice=f"No simulation. {refusal}", offer=offer)
    return plot
