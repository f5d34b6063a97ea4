"""The posterior of a perceptron with two or three weights, and the plot "Errors in this run"."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from app.model.lab import Lab, Shared
from app.model.settings import Changes
from app.model.streams import stream
from app.plotting.marks import Curve
from app.plotting.plot import Axis, Plot, Value
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import BAYES, GIBBS, PERCEPTRON
from app.scenes.needs import Needs, required
from app.scenes.view import View, hidden_in
from app.topics.perceptron.small_perceptron import CIRCLE, GLOBE, SmallPerceptron
from app.words import percent
from numerics.arrays import Floats
from numerics.perceptron.small import Arcs, Cloud, disagreement

Posterior = TypeVar("Posterior", Arcs, Cloud)  # on the circle, or on the globe


@dataclass(frozen=True, eq=False)
class SmallPosterior(Result, Generic[Posterior]):
    posterior: Posterior
    students: Floats  # a few draws from the last posterior


def _scored(
    lab: Lab, posterior: Posterior, teacher: tuple[float, ...], *, students: int
) -> SmallPosterior[Posterior]:
    gibbs, bayes = posterior.errors(np.array(teacher))
    columns = {"m": np.arange(len(gibbs)), "delta_gibbs": gibbs, "delta_bayes": bayes}
    quantiles = stream(lab.seed, "students").random(students)
    return SmallPosterior(lab, columns, posterior, posterior.draw(quantiles))


def _on_the_circle(lab: Lab) -> Stream[SmallPosterior[Arcs]]:
    arcs = Arcs.after(*CIRCLE.examples(lab), lab.noise)
    yield _scored(lab, arcs, lab[CIRCLE.teacher], students=5)


def _on_the_globe(lab: Lab) -> Stream[SmallPosterior[Cloud]]:
    count = 512 if lab.draft else 6144
    cloud = Cloud.after(*GLOBE.examples(lab), lab.noise, count, stream(lab.seed, "cloud"))
    yield None
    yield _scored(lab, cloud, lab[GLOBE.teacher], students=12)


CIRCLE_RUN = Experiment("circle-run", CIRCLE.example_reads, _on_the_circle)
GLOBE_RUN = Experiment("globe-run", (*GLOBE.example_reads, Shared.draft), _on_the_globe)


def _all_errors(perceptron: SmallPerceptron, lab: Lab, run: Result) -> dict[str, Floats]:
    """The run's columns, and the perceptron rule's errors on the same examples."""
    same_examples = Changes({field: run.lab[field] for field in perceptron.example_reads})
    training = perceptron.training(lab.put(same_examples))
    return {
        **run.columns,
        "delta_perceptron": disagreement(training.path, training.teacher),
        "mistakes": np.searchsorted(training.mistakes, run["m"]).astype(float),
    }


def _two_weights(lab: Lab) -> Stream[Result]:
    yield Result(lab, _all_errors(CIRCLE, lab, CIRCLE_RUN.final(lab)))


TWO_WEIGHTS = Experiment("two-weights", (*CIRCLE.example_reads, CIRCLE.student), _two_weights)


def _errors_plot(view_name: str, perceptron: SmallPerceptron, lab: Lab, run: Result) -> Plot:
    columns = _all_errors(perceptron, lab, run)
    m = run["m"].astype(float)
    errors = {each: columns[f"delta_{each.key}"] for each in (PERCEPTRON, GIBBS, BAYES)}
    shown = [each for each in (GIBBS, BAYES) if each.key not in hidden_in(view_name, lab)]
    curves = [
        Curve(each.key, each.colour, m, y, dash=each.dash, label=each.label)
        for each, y in errors.items()
    ]
    return Plot(
        "Errors in this run",
        Axis("Examples", 0, max(10, 10 * np.ceil(m[-1] / 10)), whole=True),
        Axis("Error", 0, 0.52, grows=True),
        tuple(curves),
        caption="Gibbs follows a random green student, and Bayes the vote of them all.",
        columns=columns,
        coloured_words={"Gibbs": GIBBS.colour, "Bayes": BAYES.colour},
        values=tuple(Value(f"Error of {each}", percent(errors[each][-1], 1)) for each in shown),
    )


class CircleNeeds(Needs):
    run = required(CIRCLE_RUN.of)


class GlobeNeeds(Needs):
    run = required(GLOBE_RUN.of)


def _draw_circle_errors(lab: Lab, given: CircleNeeds) -> Plot:
    return _errors_plot(CIRCLE_ERRORS.name, CIRCLE, lab, given.run)


def _draw_globe_errors(lab: Lab, given: GlobeNeeds) -> Plot:
    return _errors_plot(GLOBE_ERRORS.name, GLOBE, lab, given.run)


CIRCLE_ERRORS: View = View(
    "circle-errors", _draw_circle_errors, CircleNeeds, label="Errors against examples"
)
GLOBE_ERRORS: View = View("globe-errors", _draw_globe_errors, GlobeNeeds)
