"""What an experiment is: a generator from a Lab to ever better results."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from app.model.lab import Lab
from app.model.settings import Field, Fields

Columns = Mapping[str, NDArray[Any]]

SCATTER_IN_ERRORS = 3  # how many standard errors another computer's result may be away


@dataclass(frozen=True, eq=False)
class Result:
    """The whole result so far. An experiment adds fields for what is drawn but has no column."""

    lab: Lab  # the inputs that gave it, which may lag behind the window's
    columns: Columns

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.columns[name]

    def scatter(self, name: str) -> NDArray[Any]:
        """How far each row of a column may be from that of a computer that samples differently."""
        errors = self.columns.get(f"{name}_se", np.zeros(len(self[name])))
        return SCATTER_IN_ERRORS * errors

    @property
    def alert(self) -> str:
        """A notice that should not wait for the end of a run."""
        return ""

    @property
    def notices(self) -> list[str]:
        """What a reader of the columns alone should be told."""
        return []


R = TypeVar("R", bound=Result)
Stream = Generator[R | None, None, None]  # None is a chance to stop, with nothing new to show


@dataclass(frozen=True)
class Request(Generic[R]):
    """An experiment with its inputs. Equal requests have equal results."""

    experiment: Experiment[R]
    inputs: Lab


@dataclass(frozen=True, eq=False)
class Experiment(Generic[R]):
    name: str
    reads: Fields  # `compute` gets these alone, and to read another raises
    compute: Callable[[Lab], Stream[R]]
    # The reads that have no effect at a Lab's settings, each with what would give it one, or "".
    unused: Callable[[Lab], Mapping[Field[Any], str]] = lambda _: {}
    # Whether the step from the inputs on show to new ones is known to be slow. Such a step gets no
    # time during a drag, and no frame waits for it. With nothing on show, both are the new inputs.
    is_slow_step: Callable[[Lab, Lab], bool] = lambda _shown, _wanted: False

    streams: ClassVar[bool] = False  # whether a result so far is as good to show as the last one

    def used(self, lab: Lab) -> list[Field[Any]]:
        unused = self.unused(lab)
        return [read for read in self.reads if read not in unused]

    def inputs(self, lab: Lab) -> Lab:
        """The Lab without what this experiment ignores. Equal inputs give equal results."""
        return lab.only(self.used(lab))

    def of(self, lab: Lab) -> Request[R]:
        return Request(self, self.inputs(lab))

    def may_show(self, result: R, inputs: Lab) -> bool:
        """Whether an outdated result can stand in until the new one arrives."""
        return True

    def final(self, lab: Lab, on_result: Callable[[R], None] = lambda _: None) -> R:
        return Computed(on_result).get(self.of(lab))


class Computed:
    """Finished results, computed on the spot. A script uses this, and the window a Scheduler."""

    def __init__(
        self,
        on_result: Callable[[Any], None] = lambda _: None,
        on_step: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_step` is called at every chance to stop, and stops the work by raising."""
        self._on_result = on_result
        self.on_step = on_step
        self._known: dict[Request[Any], Any] = {}

    def get(self, request: Request[R]) -> R:
        if request not in self._known:
            with closing(request.experiment.compute(request.inputs)) as stream:
                for step in stream:
                    self.on_step()
                    if step:
                        result = step
                        self._on_result(result)
            self._known[request] = result
        return self._known[request]


def named(prefix: str, value: float) -> str:
    """A column's name, such as p_beta0.8."""
    return f"{prefix}{value:g}"
