"""The results that a view is drawn from. They are declared together, and so each has a type.

    class CurvesNeeds(Needs):
        theory = required(THEORY.of)
        run = optional(SIMULATION.if_started)

    def draw(lab: Lab, given: CurvesNeeds) -> Plot:
        ...  # given.theory is a Theory, and given.run is a Simulation or None

Each is declared with a function that makes a Request from the Lab.
"""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

from app.model.lab import Lab
from app.running.experiment import Computed, Request, Result

T = TypeVar("T")
R = TypeVar("R", bound=Result)

Requests = dict[str, Request[Any]]  # by the names of their needs


class Need(Generic[T]):
    """One attribute of a Needs class. Make it with `required`, `if_asked` or `optional`."""

    def __init__(self, ask: Callable[[Lab], Request[Any] | None], *, waits: bool) -> None:
        self.ask = ask
        self.waits = waits  # whether the view is drawn only once the result is there

    def __set_name__(self, owner: type["Needs"], name: str) -> None:
        self._name = name
        owner.declared = {**owner.declared, name: self}

    def __get__(self, given: "Needs", owner: type["Needs"]) -> T:
        result: Any = given.results.get(self._name)
        return result


def required(ask: Callable[[Lab], Request[R]]) -> Need[R]:
    """The view waits for this result."""
    return Need(ask, waits=True)


def if_asked(ask: Callable[[Lab], Request[R] | None]) -> Need[R | None]:
    """The view waits for this result, unless `ask` gives None."""
    return Need(ask, waits=True)


def optional(ask: Callable[[Lab], Request[R] | None]) -> Need[R | None]:
    """The view is drawn without this result at first, and again when it arrives."""
    return Need(ask, waits=False)


class Needs:
    """A subclass declares what is needed, and an instance holds the results."""

    declared: ClassVar[Mapping[str, Need[Any]]] = {}

    def __init__(self, results: Mapping[str, Any]) -> None:
        self.results = results

    @classmethod
    def requests(cls, lab: Lab) -> Requests:
        asked = {name: need.ask(lab) for name, need in cls.declared.items()}
        return {name: request for name, request in asked.items() if request}

    @classmethod
    def if_ready(cls, results: Mapping[str, Any]) -> Self | None:
        """`results` has a result for each request, or None where that has not arrived."""
        missing = (name for name, result in results.items() if result is None)
        return None if any(cls.declared[name].waits for name in missing) else cls(results)

    @classmethod
    def compute(cls, lab: Lab, computed: Computed) -> Self:
        """Compute every result on the spot."""
        return cls({name: computed.get(request) for name, request in cls.requests(lab).items()})
