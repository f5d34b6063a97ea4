"""A step's numbers and plots, computed on the spot."""

from collections.abc import Callable

from app.homework.paper import Section
from app.lessons import Step
from app.lessons.markup import filled
from app.lessons.questions import Values
from app.model.lab import Lab
from app.plotting.plot import Plot
from app.running.experiment import Computed
from app.scenes.navigation import visible_views
from app.scenes.render import render


class Solver(Computed):
    """`watch` is told the step's number at every chance to stop, and may raise to do so."""

    def __init__(self, watch: Callable[[int], None] = lambda _: None) -> None:
        super().__init__(on_step=lambda: watch(self._number))
        self._watch = watch
        self._number = 0

    def begin(self, number: int) -> None:
        self._number = number
        self._watch(number)

    def plots(self, lab: Lab) -> dict[str, Plot]:
        return {view.name: render(view.name, lab, self) for view in visible_views(lab)}


def asked(number: int, step: Step, values: Values) -> Section:
    """The step's title, question and choices."""
    return Section(
        f"{number}. {step.title}" if step.title else f"Step {number}",
        filled(step.ask, values, step.question),
        [filled(choice, values, step.question) for choice in step.choices],
    )
