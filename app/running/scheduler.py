"""Decides what is computed, and when the window draws.

Whatever is on show asks for results, each under a name of its own. After an edit the scheduler
starts a job for every request that has changed, waits a moment for the quick ones, and then lets
the window draw once. Each name has at most one job running, and only its latest request waits.

Everything here runs in the window's thread. The workers touch only their Job.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from app.model.lab import Lab, Shared
from app.running.experiment import Request
from app.running.jobs import Clock, Job, JobQueues
from app.running.trials import TrialExperiment, forget_checkpoints

# A job that takes no longer than this is quick, and a frame waits for it.
FRAME_SECONDS = 0.03
# A pointer that has not moved for this long is at rest, so the exact picture follows the draft.
# A job that takes longer, and has no draft, waits for that rest.
REST_SECONDS = 0.15

REMEMBERED_RESULTS = 48

# Gives every request that is wanted now, by name. Its argument says whether a draft will do.
Wanted = Callable[[bool], Mapping[Hashable, Request]]


@dataclass(eq=False)
class _Slot:
    """What is known under one name: its request, the job that serves it, and its best result."""

    request: Request
    job: Job | None = None
    result: Any = None
    failed: Request | None = None
    last_seconds: float = 0.0
    last_was_draft: bool = False

    @property
    def expected_seconds(self) -> float:
        if self.request.experiment.streams or self.is_slow_step:
            return float("inf")
        return self.last_seconds if _is_draft(self.request) == self.last_was_draft else 0.0

    @property
    def is_slow_step(self) -> bool:
        wanted = self.request.inputs
        shown = wanted if self.result is None else self.result.lab
        return self.request.experiment.is_slow_step(shown, wanted)


def _is_draft(request: Request) -> bool:
    return Shared.draft in request.inputs.changed


def _may_finish(outdated: Job, wanted: Request) -> bool:
    """During a drag, drafts and quick jobs may end though outdated, so that plots keep moving."""
    return _is_draft(outdated.request) if _is_draft(wanted) else outdated.seconds < REST_SECONDS


class Scheduler:
    def __init__(self, wanted: Wanted, on_error: Callable[[Exception], None], clock: Clock) -> None:
        self.queues = JobQueues(turn=FRAME_SECONDS)
        self.jobs: list[Job] = []
        self.stopped = False  # by the user: nothing starts until the next edit
        self._wanted = wanted
        self._on_error = on_error
        self._clock = clock
        self._slots: dict[Hashable, _Slot] = {}
        self._finished: OrderedDict[Request, Any] = OrderedDict()
        self._stale = True  # something has changed since the slots were last asked
        self._draw_by: float | None = None  # while a frame waits for its quick jobs
        self._rest_at: float | None = None  # during a drag

    @property
    def dragging(self) -> bool:
        return self._rest_at is not None

    @property
    def up_to_date(self) -> bool:
        """Whether the last frame showed the last edit, if only as a draft."""
        return not self._stale and self._draw_by is None

    @property
    def idle(self) -> bool:
        """Whether the last frame is final."""
        return self.up_to_date and not self.jobs and not self.dragging

    @property
    def long_jobs(self) -> list[Job]:
        """Those that have run for so long that the user should be able to stop them."""
        return [job for job in self.jobs if self._age(job) > 2 * REST_SECONDS and not job.cancelled]

    def edited(self, dragging: bool = False) -> None:
        self.stopped = False
        self._stale = True
        self._rest_at = self._clock() + REST_SECONDS if dragging else None

    def refresh(self) -> None:
        """Ask for a frame, though the Lab is the same."""
        self._stale = True

    def advance(self) -> bool:
        """Take in what the workers did, and start what is due. Returns whether to draw now."""
        now = self._clock()
        news = self._collect()
        if self._rest_at is not None and now >= self._rest_at:
            self._rest_at = None
            self._stale = True
        if self._draw_by is None:
            if not (self._stale or news or self.jobs):
                return False
            self.ask()
        awaited = self._quick_job_runs() or self._draft_runs()
        if self._draw_by is not None and now < self._draw_by and awaited:
            return False
        self._draw_by = None
        if self._stale or any(self._lags_behind(slot) for slot in self._slots.values()):
            self.ask()  # for edits that came while the frame waited
        return True

    def next_advance(self) -> float | None:
        """In how many seconds `advance` is due, unless a worker has news sooner."""
        now = self._clock()
        if self._draw_by is not None:
            return max(self._draw_by - now, 0)
        if self._stale:
            return 0
        if self._rest_at is not None:
            return max(self._rest_at - now, 0)
        return REST_SECONDS if self.jobs else None  # to show that work goes on

    def result(self, name: Hashable) -> Any:
        """The best result under this name. It may be outdated, if its experiment allows that."""
        slot = self._slots.get(name)
        if slot is None or slot.result is None:
            return None
        request = slot.request
        return slot.result if request.experiment.may_show(slot.result, request.inputs) else None

    def is_outdated(self, name: Hashable) -> bool:
        """Whether the result is not yet the one that is wanted."""
        return not self._is_answered(self._slots[name])

    def is_behind(self, name: Hashable) -> bool:
        """Whether the result is outdated, and will be so for long enough to tell the user."""
        slot = self._slots[name]
        if slot.request.experiment.streams or self._is_answered(slot):
            return False
        return slot.job is None or self._age(slot.job) > REST_SECONDS

    def forget(self, run: TrialExperiment[Any], lab: Lab) -> None:
        """Make a run start again from its first trial."""
        forget_checkpoints()
        for request in [each for each in self._finished if each.experiment is run]:
            if run.same_run(request.inputs, lab):
                del self._finished[request]
        self._slots = {
            name: slot for name, slot in self._slots.items() if slot.request.experiment is not run
        }
        self._cancel_unwanted()

    def stop(self) -> None:
        self.stopped = True
        self._stale = True
        for slot in self._slots.values():
            slot.job = None
        self._cancel_unwanted()

    def ask(self) -> None:
        """Find out what is wanted now, start the jobs for it, and cancel all others."""
        self._stale = False
        wanted = self._wanted(self.dragging)
        old = self._slots
        self._slots = {}
        for name, request in wanted.items():
            slot = old.get(name)
            if slot is None or slot.request.experiment is not request.experiment:
                slot = _Slot(request)
            slot.request = request
            self._slots[name] = slot
        started = [new for slot in self._slots.values() if (new := self._serve(slot))]
        self._cancel_unwanted()
        # Only now, or a worker would take the interpreter while the views are still asking.
        for job, quick in started:
            (self.queues.quick if quick else self.queues.slow).put(job)
        if any(quick for _, quick in started) or self._draft_runs():
            self._draw_by = self._clock() + FRAME_SECONDS

    def _serve(self, slot: _Slot) -> tuple[Job, bool] | None:
        """Find the slot a result or a job. Returns a job that is new, and whether it is quick."""
        request = slot.request
        job = slot.job
        if request in self._finished:
            self._finished.move_to_end(request)
            slot.job = None
            slot.result = self._finished[request]
            return None
        live_jobs = (each for each in self.jobs if not each.cancelled)
        if same_job := next((each for each in live_jobs if each.request == request), None):
            slot.job = same_job
            slot.result = same_job.latest or slot.result
            return None
        if self.dragging and slot.is_slow_step:
            slot.job = None
            return None
        if job and not job.request.experiment.streams:
            if self.dragging and _may_finish(job, request):
                return None
            self._note_time(slot, job)
        slot.job = None
        slow = slot.expected_seconds >= REST_SECONDS and not _is_draft(request)
        if self.stopped or (slow and self.dragging) or slot.failed == request:
            return None
        slot.job = Job(request, self._clock)
        self.jobs.append(slot.job)
        return slot.job, slot.expected_seconds <= FRAME_SECONDS

    def _cancel_unwanted(self) -> None:
        wanted = {slot.job for slot in self._slots.values()}
        for job in self.jobs:
            job.cancelled |= job not in wanted

    def _collect(self) -> bool:
        """Returns whether anything has ended, or has a new result."""
        news = False
        for job in list(self.jobs):
            ended = job.ended
            latest = job.latest
            for slot in self._slots.values():
                if slot.job is job:
                    news |= latest is not None and latest is not slot.result
                    slot.result = latest or slot.result
                    if ended:
                        slot.job = None
                        slot.failed = job.request if job.error else None
                        self._note_time(slot, job)
            if ended:
                news = True
                self._retire(job)
        return news

    def _retire(self, job: Job) -> None:
        self.jobs.remove(job)
        if job.error:
            self._on_error(job.error)
        elif not job.cancelled:
            self._finished[job.request] = job.latest
            if len(self._finished) > REMEMBERED_RESULTS:
                self._finished.popitem(last=False)

    def _age(self, job: Job) -> float:
        return self._clock() - job.began

    def _note_time(self, slot: _Slot, job: Job) -> None:
        slot.last_seconds = job.seconds
        slot.last_was_draft = _is_draft(job.request)

    def _is_answered(self, slot: _Slot) -> bool:
        return slot.result is not None and slot.result.lab == slot.request.inputs

    def _lags_behind(self, slot: _Slot) -> bool:
        """Whether a request still waits, though the job before it has ended."""
        return slot.job is None and not self._is_answered(slot)

    def _draft_runs(self) -> bool:
        """Frames wait a moment even for a slow draft. Constant drawing would slow its worker."""
        return any(slot.job and _is_draft(slot.job.request) for slot in self._slots.values())

    def _quick_job_runs(self) -> bool:
        quick = (
            slot.job for slot in self._slots.values() if slot.expected_seconds <= FRAME_SECONDS
        )
        return any(job and self._age(job) < FRAME_SECONDS for job in quick)
