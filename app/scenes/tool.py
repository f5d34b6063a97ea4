"""What the pointer and the keys do in a view. A tool knows nothing of Qt, and keeps no state.

A subclass overrides what it needs. Each method is given a Pointer, and returns what to show or
the Changes to make. All the changes from a press to its release are one step of Undo. The keys
move a pointer of their own, with which they hover, click and drag, just as the mouse does.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from app.model.lab import Lab
from app.model.settings import NO_CHANGES, Changes
from app.plotting.marks import Mark
from app.plotting.plot import Plot
from app.running.experiment import Request

# The keys that reach a tool. Others belong to the menus, or zoom the plot.
Key = Literal["left", "right", "up", "down", "enter", "delete", "l"]

# The look of the mouse cursor: "cross" where a click adds something, "hand" where it picks
# something, and "grab" where a drag moves something.
Cursor = Literal["arrow", "cross", "hand", "grab"]

REACH = 0.7  # how near the pointer must be to take hold of something, in ems


@dataclass(frozen=True)
class Pointer:
    """Where the pointer is, in the plot's coordinates."""

    x: float
    y: float
    lab: Lab
    plot: Plot
    # From the plot's coordinates to the screen's, in ems. An em is the size of the text.
    to_screen: Callable[[Any, Any], tuple[Any, Any]]
    _: KW_ONLY
    secondary: bool = False  # the right button, or Shift
    double: bool = False  # the second press of a double click, whose first changed nothing
    pen: int = 1  # the class that a click adds
    result: Any = None  # of the tool's `request`, once that has arrived

    def distance_to(self, x: Any, y: Any) -> Any:
        """How far away these places are on the screen, in ems. This allows for any zoom."""
        here_x, here_y = self.to_screen(self.x, self.y)
        there_x, there_y = self.to_screen(x, y)
        return np.hypot(there_x - here_x, there_y - here_y)

    def nearest(self, x: Any, y: Any) -> int | None:
        """The index of the nearest of these places, if it is within reach."""
        distances = np.atleast_1d(self.distance_to(x, y))
        near = np.flatnonzero(distances < REACH)
        return int(near[distances[near].argmin()]) if len(near) else None


@dataclass(frozen=True)
class Hover:
    """What to show while the pointer rests. It is no part of the Plot, and is not exported."""

    text: str = ""
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    at: tuple[float, float] | None = None  # where the text goes, if not beside the pointer
    cursor: Cursor = "arrow"
    # The marks to draw in another plot of the scene, given that plot and its tool.
    elsewhere: Callable[[Plot, "Tool"], Sequence[Mark]] = lambda plot, tool: ()


class MenuItem(NamedTuple):
    label: str
    changes: Changes
    key: Key | None = None  # the key that does the same


class Tool:
    edits_points = False  # the scene then offers a choice of the class that a click adds

    @property
    def takes_clicks(self) -> bool:
        return type(self).press is not Tool.press or type(self).click is not Tool.click

    @property
    def takes_drags(self) -> bool:
        return type(self).drag is not Tool.drag

    def request(self, lab: Lab) -> Request[Any] | None:
        """What to compute for `Pointer.result`. It is never computed during a drag."""
        return None

    def hover(self, pointer: Pointer) -> Hover:
        return Hover()

    def menu(self, pointer: Pointer) -> Sequence[MenuItem]:
        """The menu of a right click. If it is empty, the click goes to `press` like any other."""
        return ()

    def press(self, pointer: Pointer) -> Changes:
        """A button has gone down. This may become a click or a drag."""
        return NO_CHANGES

    def drag(self, start: Pointer, now: Pointer) -> Changes | None:
        """None if there is nothing to drag at `start`, whose Lab is the one before the press."""
        return None

    def click(self, pointer: Pointer) -> Changes:
        """The button has come up, and nothing was dragged. The pointer is that of the press."""
        return NO_CHANGES

    def key(self, pointer: Pointer, key: Key) -> Changes | None:
        """None if the tool has no use for this key. An arrow then moves the pointer."""
        return None

    def stops(self, pointer: Pointer) -> Sequence[tuple[float, float]]:
        """Places that the N key takes the pointer to: each handle, and whatever takes a click."""
        return ()
