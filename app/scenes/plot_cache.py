"""The plots on show. Each is built again only when something that it was made from has changed."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from app.model.lab import Lab
from app.model.settings import Field
from app.plotting.plot import Plot
from app.running.experiment import Request
from app.running.scheduler import Scheduler
from app.running.trials import TrialExperiment
from app.scenes.navigation import visible_views
from app.scenes.render import PlotInputs
from app.scenes.view import View


@dataclass(frozen=True)
class _Built:
    plot: Plot | None
    given: tuple[Any, ...]  # the results, the held Labs, the hidden names and the figure's note
    read: dict[Field[Any], Any]  # what the view read from the Lab

    def agrees_with(self, lab: Lab) -> bool:
        return all(lab[field] is value or lab[field] == value for field, value in self.read.items())


class PlotCache:
    """In each frame, `wanted` tells the Scheduler what to compute, and `plot` uses the answers."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._inputs: dict[View, PlotInputs] = {}
        self._built: dict[View, _Built] = {}

    def wanted(self, lab: Lab) -> dict[Hashable, Request[Any]]:
        self._inputs = {view: PlotInputs(view, lab) for view in visible_views(lab)}
        self._built = {view: b for view, b in self._built.items() if view in self._inputs}
        requests: dict[Hashable, Request[Any]] = {}
        for view, inputs in self._inputs.items():
            requests |= {(view, key): request for key, request in inputs.requests.items()}
        if not lab.draft:
            for view in self._inputs:
                if request := view.tool.request(lab):
                    requests[view, view.tool] = request
        return requests

    def plot(self, view: View) -> Plot | None:
        """The very same Plot as before, if nothing that it depends on has changed."""
        inputs = self._inputs[view]
        built = self._built.get(view)
        results = {key: self._scheduler.result((view, key)) for key in inputs.requests}
        given = results, inputs.held_labs, inputs.hidden, inputs.note
        if built and built.given == given and built.agrees_with(inputs.lab):
            return built.plot
        read: set[Field[Any]] = set()
        plot = inputs.build(results, read)
        self._built[view] = _Built(plot, given, {field: inputs.lab[field] for field in read})
        return plot

    def is_outdated(self, view: View) -> bool:
        return any(self._scheduler.is_outdated((view, key)) for key in self._inputs[view].requests)

    def is_behind(self, view: View) -> bool:
        return any(self._scheduler.is_behind((view, key)) for key in self._inputs[view].requests)

    def for_tool(self, view: View) -> Any:
        """The result of the request of the view's tool, or None."""
        return self._scheduler.result((view, view.tool))

    def shows(self, run: TrialExperiment[Any]) -> bool:
        """Whether a plot on show asks for this run. It may not, if only some plots are shown."""
        requests = (each for inputs in self._inputs.values() for each in inputs.requests.values())
        return any(request.experiment is run for request in requests)

    def trials_done(self, run: TrialExperiment[Any], lab: Lab) -> int:
        """How many of the trials that the Lab asks for are on show."""
        for view, inputs in self._inputs.items():
            for key, request in inputs.requests.items():
                live = request.experiment is run and key[0] == 0
                result = self._scheduler.result((view, key)) if live else None
                if result and run.same_run(result.lab, lab):
                    return int(min(result.done, run.wanted(lab)))
        return 0
