"""What only computing can tell the author of a step, such as that its goal is met at the start."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from app.errors import LabError
from app.lessons.answer_marking import MarkingInputs, Results
from app.lessons.goal_probes import GoalProbes
from app.lessons.model import Step
from app.lessons.on_plot.answer_marks import right_marks
from app.lessons.responses.goals import Goal
from app.lessons.responses.kinds import OnPlot
from app.lessons.responses.sketches import Sketch, sketch_text
from app.plotting.marks import Mark
from app.plotting.plot import Plot
from app.running.experiment import Request
from app.scenes.registry import VIEWS


class Findings(NamedTuple):
    plot: Plot | None = None  # the one on which a pick or a sketch is marked
    right_marks: tuple[Mark, ...] = ()
    start: str = ""  # a goal's number before the student has changed anything
    warning: str = ""
    mistake: str = ""


class FindingsInputs:
    def __init__(self, step: Step, checked: Step | None) -> None:
        """`checked` is None while the step has a mistake. Its plot is computed even then."""
        self.step = step
        self._is_sound = checked is not None
        self._inputs: MarkingInputs | None = None
        self._probes = GoalProbes(Step())
        response = step.response
        with suppress(LabError):  # the step's review names it
            if isinstance(response, Goal) and checked:
                untouched = response.text_of(checked.question, checked.question)
                self._inputs = MarkingInputs(checked, untouched)
                self._probes = GoalProbes(checked)
            elif isinstance(response, OnPlot) and step.plot_name in VIEWS:
                self._inputs = MarkingInputs(checked or replace(step, recipes=()), "")
            elif checked and response and response.numbers_named:
                deciding = checked.recipes_for(response.numbers_named)
                self._inputs = MarkingInputs(replace(checked, recipes=deciding), "")

    @property
    def requests(self) -> dict[str, Request[Any]]:
        return self._inputs.requests | self._probes.requests if self._inputs else {}

    def findings(self, results: Results) -> Findings:
        if self._inputs is None:
            return Findings()
        response = self.step.response
        plot = None
        try:
            plot = self._inputs.plot(results)
            if not self._is_sound:
                return Findings(plot)
            verdict = self._inputs.verdict(results)
            scatter = self._inputs.scatter_warning(results)
            if isinstance(response, Goal):
                met = "The goal is met at the start. Tighten it, or change the question's view."
                warning = met if verdict.correct else self._probes.warning(results) or scatter
                return Findings(start=verdict.given, warning=warning)
            if plot is None or response is None:
                return Findings(warning=scatter)
            marks = tuple(right_marks(response, verdict.values, plot, plot))
            if isinstance(response, Sketch) and _passes_level_line(response, plot):
                return Findings(plot, warning="A level line would pass. Lower the tolerance.")
            return Findings(plot, marks, warning=scatter)
        except LabError as error:
            return Findings(plot, mistake=str(error))


def _passes_level_line(sketch: Sketch, plot: Plot) -> bool:
    x, y = sketch.true_curve(plot)
    height = float(np.median(y))
    level = sketch_text([(x[0], height), (x[-1], height)])
    return bool(sketch.mark(level, {}, plot).correct)
