"""A setting is declared once. Its control, flag, check and saved form all follow from that.

    class Simulation(Section, prefix="simulation"):
        dimension = Setting(100, DIMENSION, "Dimension", "The number of weights.")

Code reads it as `lab[Simulation.dimension]`. Users and their files call it `simulation.dimension`.
"""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from app.errors import LabError
from app.model.kinds import Choice, Kind

if TYPE_CHECKING:
    from app.model.lab import Lab

T = TypeVar("T")

# New values, each under its Field or under that field's path.
Changes = Mapping[Any, Any]


class Part(Enum):
    SUBJECT = auto()  # what is taught; only a change to this is work that can be lost
    NAVIGATION = auto()  # what is on show
    RUNS = auto()  # what is running


@dataclass(eq=False, repr=False)
class Field(Generic[T]):
    """Any value that a Lab holds."""

    default: T
    _: KW_ONLY
    part: Part = Part.SUBJECT
    # For a field that can hold the user's own data: the part of a value that they made or brought.
    users_data: Callable[[T], object] | None = None
    path: str = ""  # its Section fills this in

    def __repr__(self) -> str:
        return self.path


@dataclass(eq=False, repr=False)
class Setting(Field[T]):
    """A field that users can set by name."""

    kind: Kind
    label: str
    help: str
    _: KW_ONLY
    flag: str = ""
    symbol: str = ""  # how a legend abbreviates it
    editor: str = ""  # a control other than the one that its kind suggests
    ends_with: Setting[Any] | None = None  # for a list: it takes the last value given to the flag
    applies: Callable[[Lab], bool] | None = None  # its control is hidden while this is false
    frames_plot: bool = False  # held curves follow its live value, as they share the axes

    @property
    def title(self) -> str:
        return f"{self.label} {self.symbol}".strip()

    def check(self, value: Any, name: str = "") -> Any:
        try:
            return self.kind.check(value)
        except ValueError:
            shown = reprlib.repr(value)
            if isinstance(value, str) and not isinstance(self.kind, Choice):
                shown = f"the text {shown}"
            raise self._refusal(shown, name) from None

    def parse(self, text: str, name: str = "") -> Any:
        try:
            return self.kind.parse(text)
        except ValueError:
            raise self.refusal(text, name) from None

    def refusal(self, text: str, name: str = "") -> LabError:
        return self._refusal(reprlib.repr(text), name)

    def _refusal(self, shown: str, name: str) -> LabError:
        return LabError(f"{name or self.title} accepts {self.kind.accepts}, not {shown}.")


@dataclass(eq=False, repr=False)
class Component(Setting[T]):
    """A name for one component of another setting's value. A Lab stores only that whole value."""

    _: KW_ONLY
    whole: Setting[Any]
    extract: Callable[[Any], T]  # from the whole value
    insert: Callable[[Any, T], Any]  # into the whole value, which gives a new one


Fields = tuple[Field[Any], ...]
Settings = tuple[Setting[Any], ...]

FIELDS: dict[str, Field[Any]] = {}
SETTINGS: dict[str, Setting[Any]] = {}


class Section:
    """Some fields that belong together. Their paths are part of the saved format."""

    def __init_subclass__(cls, prefix: str = "") -> None:
        for name, member in vars(cls).items():
            if isinstance(member, Field):
                member.path = f"{prefix}.{name}" if prefix else name
                if FIELDS.setdefault(member.path, member) is not member:
                    raise ValueError(f"{member.path} is declared twice")
            if isinstance(member, Setting):
                SETTINGS[member.path] = member


def find_setting(key: Setting[Any] | str) -> Setting[Any]:
    if isinstance(key, Setting):
        return key
    if key not in SETTINGS:
        raise LabError(f"There is no setting named {key!r}.")
    return SETTINGS[key]


def components_of(whole: Field[Any]) -> list[Component[Any]]:
    components = (each for each in SETTINGS.values() if isinstance(each, Component))
    return [each for each in components if each.whole is whole]
