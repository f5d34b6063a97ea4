"""A step's numbers and plots, computed on the spot."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from app.errors import LabError
from app.homework.printing.paper import Section
from app.lessons import Step
from app.lessons.responses.kinds import OnPlot
from app.lessons.text.bounds import Values
from app.lessons.text.markup import filled
from app.model.lab import Lab
from app.plotting.plot import Plot
from app.running.experiment import Computed
from app.scenes.navigation import Navigation, visible_views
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

    @contextmanager
    def working_on(self, number: int) -> Iterator[None]:
        """Begin a step, and name it in any message."""
        self.begin(number)
        try:
            yield
        except LabError as error:
            raise LabError(f"Step {number}: {error}") from None

    def plots(self, lab: Lab) -> dict[str, Plot]:
        return {view.name: render(view.name, lab, self) for view in visible_views(lab)}


def asked(number: int, step: Step, values: Values) -> Section:
    """The step's title, question and choices."""
    return Section(
        f"{number}. {step.title}" if step.title else f"Step {number}",
        filled(step.ask, values, step.question),
        [filled(choice, values, step.question) for _, choice in step.shown_choices],
        large_plots=isinstance(step.response, OnPlot),
    )


def place_of_choice(step: Step, number: str) -> int | None:
    """Where this variant prints the choice that has this number as written."""
    numbers = [str(each) for each, _ in step.shown_choices]
    return numbers.index(number) if number in numbers else None


def named_values(lab: Lab, plots: Iterable[Plot]) -> list[str]:
    """A line with the labelled values that a step asks to have shown, if there are any."""
    texts = {label: text for plot in plots for label, text in plot.values}
    named = [f"{label}: {texts[label]}" for label in lab[Navigation.values] if label in texts]
    return [f"Values in the plot. {'; '.join(named)}"] if named else []


def plots_of(step: Step, solver: Solver, *, revealed: bool) -> list[Plot]:
    """The plots of the question's or the answer's view. That of a pick or sketch comes first."""
    plots = solver.plots(step.answer if revealed else step.question)
    if not isinstance(step.response, OnPlot):
        return list(plots.values())
    first = plots.pop(step.plot_name, None) or solver.plots(step.question)[step.plot_name]
    return [first, *plots.values()]
