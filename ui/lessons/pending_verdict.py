"""The verdicts on answers in the window, from numbers that the workers compute."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from app.errors import LabError
from app.lessons import Step
from app.lessons.answer_marking import MarkingInputs, Verdict
from app.lessons.text.recipes import evaluate
from app.running.experiment import Request
from app.running.scheduler import Scheduler


class PendingVerdict:
    """The verdict on one answer to one step, as far as its numbers have arrived."""

    def __init__(self, step: Step, text: str, scheduler: Scheduler) -> None:
        self.step = step
        self.text = text
        self.problem = ""  # the author's mistake, if one keeps the numbers from being read
        self._scheduler = scheduler
        self._inputs = MarkingInputs(step, text)
        self._requests = self._inputs.requests
        self._last: tuple[list[Any], Verdict] | None = None  # with the results that it is from

    def _slot(self, name: str) -> Hashable:
        """Another try at the same step finds the step's numbers under the same names."""
        return PendingVerdict, id(self.step), name

    def wanted(self) -> dict[Hashable, Request]:
        return {self._slot(name): request for name, request in self._requests.items()}

    @property
    def is_computing(self) -> bool:
        return any(job.request in self._requests.values() for job in self._scheduler.jobs)

    def _result(self, name: str) -> Any:
        result = self._scheduler.result(self._slot(name))
        return result if result and result.lab == self._requests[name].inputs else None

    def _has_ended(self, request: Request) -> bool:
        is_running = any(job.request == request for job in self._scheduler.jobs)
        return not (request.experiment.streams and (is_running or self._scheduler.stopped))

    @property
    def verdict(self) -> Verdict:
        """The texts quote a run as it goes, but no answer is marked against it until it ends."""
        results = {name: self._result(name) for name in self._requests}
        ended = {
            name: results[name] if self._has_ended(request) else None
            for name, request in self._requests.items()
        }
        sources = [*results.values(), *ended.values()]
        if self._last is None or list(map(id, sources)) != list(map(id, self._last[0])):
            self._last = sources, self._from(results, ended)
        return self._last[1]

    def _from(self, results: dict[str, Any], ended: dict[str, Any]) -> Verdict:
        try:
            verdict = self._inputs.verdict(ended)
            so_far = evaluate(self.step.numbers, results)
        except LabError as error:
            self.problem = str(error)
            unknown = dict.fromkeys((*self.step.numbers, "reached"), math.nan)
            return Verdict(
                given="", right="…", correct=None, hint="", values=unknown, readable=True
            )
        missing = {name: so_far[name] for name in so_far if math.isnan(verdict.values[name])}
        return replace(verdict, values={**verdict.values, **missing})
