"""Experiments that average independent trials, on several threads.

Each trial has its own random stream and the trials are added up in order, so the result depends on
neither the number of threads nor their timing.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import TypeVar

import numpy as np

from app.limits import MAX_TRIALS, TRIAL_MEMORY_BYTES
from app.model.kinds import WholeNumber
from app.model.lab import Lab, Shared
from app.model.refusal import Refusal
from app.model.settings import Part, Setting
from app.model.streams import stream
from app.running.experiment import Columns, Experiment, Request, Result, Stream
from app.running.machine import lower_thread_priority
from numerics.arrays import Floats
from numerics.libraries import load_libraries
from numerics.steps import Steps
from numerics.tally import Tally

THREADS: ContextVar[int] = ContextVar("threads", default=os.cpu_count() or 1)
REPORT_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class TrialResult(Result):
    done: int  # trials finished at every case


T = TypeVar("T", bound=TrialResult)


def trials_setting(default: int) -> Setting[int]:
    kind = WholeNumber(1, MAX_TRIALS, slider=(10, 20_000), log=True)
    return Setting(default, kind, "Trials", "Independent trials to average.", flag="--trials")


def splits_setting(default: int) -> Setting[int]:
    """For a run whose trials are splits into training and test points."""
    return replace(trials_setting(default), label="Splits", help="Random splits to average.")


def stop_at_setting() -> Setting[int]:
    kind = WholeNumber(0, MAX_TRIALS)
    help = "0 before Run, the limit after it, less if paused."
    return Setting(0, kind, "Stop at trial", help, part=Part.RUNS)


@dataclass(frozen=True, eq=False, kw_only=True)
class TrialExperiment(Experiment[T]):
    trials: Setting[int]
    stop_at: Setting[int]
    check: Callable[[Lab], None]  # raises a Refusal at once where it cannot run

    streams = True

    def wanted(self, lab: Lab) -> int:
        """How many trials the Lab asks for now: none before Run, fewer than all if paused."""
        return min(lab[self.trials], lab[self.stop_at])

    def settings(self, lab: Lab) -> Lab:
        """The inputs, without the number of trials. A run is never a draft."""
        return lab.put(Shared.draft.to(False)).only(self.used(lab))

    def inputs(self, lab: Lab) -> Lab:
        lab = lab.put(Shared.draft.to(False), self.trials.to(self.wanted(lab)))
        return lab.only((*self.used(lab), self.trials))

    def same_run(self, one: Lab, other: Lab) -> bool:
        return self.settings(one) == self.settings(other)

    def may_show(self, result: T, inputs: Lab) -> bool:
        return self.same_run(result.lab, inputs)

    def refusal(self, lab: Lab) -> Refusal | None:
        try:
            self.check(lab)
        except Refusal as refusal:
            return refusal
        return None

    def if_started(self, lab: Lab) -> Request[T] | None:
        """A request for the trials so far, once Run has been pressed and the settings allow it."""
        return self.of(lab) if self.wanted(lab) and not self.refusal(lab) else None


@dataclass(frozen=True)
class Plan:
    """What to repeat. A trial at one case (a number of examples) gives `width` numbers."""

    cases: Sequence[int]
    width: int
    trial: Callable[[int, np.random.Generator], Steps[Floats]]
    bytes_each: int = 0
    parallel: bool = True  # worth it only for trials that release the GIL
    keeps_rows: bool = False  # for a report that needs single trials, and not only their mean
    streams_of: str = ""  # another run's name, if the trials are to draw the same random numbers


@lru_cache(maxsize=16)
def _checkpoints(name: str, settings: Lab) -> deque[Tally]:
    """The tallies last reported by a run. Pause, Hold and a longer run all go on from one."""
    return deque(maxlen=16)


def forget_checkpoints() -> None:
    _checkpoints.cache_clear()


def repeat(
    experiment: TrialExperiment[T], lab: Lab, plan: Plan, report: Callable[[Tally], T]
) -> Stream[T]:
    """Sweep over the cases once for each trial. The first sweep is reported case by case."""
    trials = lab[experiment.trials]
    saved = _checkpoints(experiment.name, experiment.settings(lab))
    start = Tally(len(plan.cases), plan.width, plan.keeps_rows)
    tally = max((t for t in [start, *saved] if t.sweeps <= trials), key=lambda t: t.sweeps).copy()
    tasks = (
        plan.trial(case, stream(lab.seed, plan.streams_of or experiment.name, trial, case))
        for trial in range(tally.sweeps, trials)
        for case in plan.cases
    )
    reported = 0.0
    with closing(_in_order(tasks, plan)) as outcomes:
        for outcome in outcomes:
            if outcome is not None:
                tally.add(outcome)
            due = tally.between_sweeps and time.monotonic() - reported > REPORT_SECONDS
            if outcome is None or not (due or tally.sweeps == 0):
                yield None
                continue
            if due:
                saved.append(tally.copy())
                reported = time.monotonic()
            yield report(tally.copy())
    saved.append(tally)
    yield report(tally)


def _in_order(tasks: Iterator[Steps[Floats]], plan: Plan) -> Stream:
    """The tasks' outcomes in order, with None while waiting. Closing this stops every thread."""
    fit_in_memory = max(1, TRIAL_MEMORY_BYTES // max(plan.bytes_each, 1))
    threads = min(THREADS.get() if plan.parallel else 1, fit_in_memory)
    stop = threading.Event()
    queue: deque[Future[Floats | None]] = deque()
    load_libraries()
    with ThreadPoolExecutor(threads, "trial", lower_thread_priority) as pool:
        try:
            while True:
                for task in islice(tasks, 4 * threads - len(queue)):
                    queue.append(pool.submit(_work, task, plan.bytes_each, stop))
                if not queue:
                    return
                yield queue.popleft().result() if wait([queue[0]], 0.02).done else None
        finally:
            stop.set()


def _work(task: Steps[Floats], size: int, stop: threading.Event) -> Floats | None:
    with _MEMORY.reserved(size, stop), closing(task):
        while not stop.is_set():
            try:
                next(task)
            except StopIteration as end:
                return np.asarray(end.value, dtype=float)
    return None


class _Memory:
    """The budget that all runs share, so that held runs cannot multiply it."""

    def __init__(self) -> None:
        self._used = 0
        self._freed = threading.Condition()

    @contextmanager
    def reserved(self, size: int, stop: threading.Event) -> Iterator[None]:
        with self._freed:
            while self._used and self._used + size > TRIAL_MEMORY_BYTES and not stop.is_set():
                self._freed.wait(0.02)
            self._used += size
        try:
            yield
        finally:
            with self._freed:
                self._used -= size
                self._freed.notify()


_MEMORY = _Memory()


def provenance(lab: Lab, counts: np.ndarray) -> Columns:
    """The two columns that every run has."""
    return {"trials": counts, "seed": np.full(len(counts), lab.seed)}
