"""A setting is declared once. Its control, flag, check and saved form all follow from that.

    class Simulation(Section, prefix="simulation"):
        dimension = Setting(100, DIMENSION, "Dimension", "The number of weights.")

Code reads it as `lab[Simulation.dimension]`, and changes it with
`lab.edit(Simulation.dimension.to(50))`. Users and their files call it `simulation.dimension`.
"""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from app.errors import LabError
from app.model.kinds import Kind, Options

if TYPE_CHECKING:
    from app.model.lab import Lab

T = TypeVar("T")

# The controls that a setting can ask for, in place of the one that its kind suggests.
EditorName = Literal["box", "categories", "classes", "features", "layout", "named", "table"]

# What the user can bring into a Lab. See `Field.reset_by`.
Import = Literal["points", "table"]


class Changes(Mapping["Field[Any]", Any]):
    """New values for some fields. Make them with `Field.to`, and join them with `|`."""

    def __init__(self, values: Mapping[Field[Any], Any]) -> None:
        self._values = dict(values)

    def __getitem__(self, field: Field[T]) -> T:
        return self._values[field]

    def __iter__(self) -> Iterator[Field[Any]]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __or__(self, later: Changes) -> Changes:
        return Changes(self._values | later._values)

    def __repr__(self) -> str:
        return f"Changes({self._values})"


NO_CHANGES = Changes({})


class Suggestion(NamedTuple, Generic[T]):
    """A button beside a setting's control, which gives the setting a computed value."""

    label: str
    tip: str
    value: Callable[[Lab], T]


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
    # Importing this puts the field back to its default, since its value was meant for other data.
    reset_by: tuple[Import, ...] = ()
    path: str = ""  # its Section fills this in

    def __repr__(self) -> str:
        return self.path

    def to(self, value: T) -> Changes:
        """The change that gives this field a value."""
        return Changes({self: value})


@dataclass(eq=False, repr=False)
class Setting(Field[T]):
    """A field that users can set by name."""

    kind: Kind[T]
    label: str
    help: str
    _: KW_ONLY
    flag: str = ""
    symbol: str = ""  # how a legend abbreviates it
    editor: EditorName | None = None
    remark: Callable[[T], str] | None = None  # a few words under its control, on what a value means
    suggestion: Suggestion[T] | None = None
    ends_with: Setting[Any] | None = None  # for a list: it takes the last value given to the flag
    applies: Callable[[Lab], bool] | None = None  # its control is hidden while this is false
    frames_plot: bool = False  # held curves follow its live value, as they share the axes

    @property
    def title(self) -> str:
        return f"{self.label} {self.symbol}".strip()

    def check(self, value: object, name: str = "") -> T:
        try:
            return self.kind.check(value)
        except ValueError:
            shown = reprlib.repr(value)
            if isinstance(value, str) and not isinstance(self.kind, Options):
                shown = f"the text {shown}"
            raise self._refusal(shown, name) from None

    def parse(self, text: str, name: str = "") -> T:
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
    # The values of the whole for which `applies` is false, in words that end a refusal.
    absent_from: str = ""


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


def find_setting(path: str) -> Setting[Any]:
    if path not in SETTINGS:
        raise LabError(f"There is no setting named {path!r}.")
    return SETTINGS[path]


def by_name(values: Mapping[str, object]) -> Changes:
    """Changes to settings that a user has named, in a file or a command."""
    return Changes({find_setting(path): value for path, value in values.items()})


def defaults_of(*fields: Field[Any]) -> Changes:
    """The changes that put these fields back to their defaults."""
    return Changes({field: field.default for field in fields})


def resets_for(imported: Import) -> Changes:
    """The changes that make way for newly imported data."""
    return defaults_of(*(field for field in FIELDS.values() if imported in field.reset_by))


def components_of(whole: Field[Any]) -> list[Component[Any]]:
    components = (each for each in SETTINGS.values() if isinstance(each, Component))
    return [each for each in components if each.whole is whole]
