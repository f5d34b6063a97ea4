"""The posterior over a teacher's examples, and the errors of this one run."""

from dataclasses import dataclass

import numpy as np

from app.model.lab import Lab, Shared
from app.model.streams import stream
from app.plotting.marks import Curve
from app.plotting.plot import Axis, Plot
from app.running.experiment import Experiment, Result, Stream
from app.scenes.learners import BAYES, GIBBS, PERCEPTRON
from app.scenes.view import View, hidden_in
from app.topics.perceptron.small_perceptron import CIRCLE, GLOBE, SmallPerceptron
from app.words import percent
from numerics.arrays import Floats
from numerics.perceptron.small import Arcs, Cloud, disagreement


@dataclass(frozen=True, eq=False)
class SmallPosterior(Result):
    posterior: Arcs | Cloud
    students: Floats  # a few draws from the last posterior


def _run(
    lab: Lab, posterior: Arcs | Cloud, teacher: tuple[float, ...], draws: int
) -> SmallPosterior:
    gibbs, bayes = posterior.errors(np.array(teacher))
    columns = {"m": np.arange(len(gibbs)), "delta_gibbs": gibbs, "delta_bayes": bayes}
    return SmallPosterior(
        lab, columns, posterior, posterior.draw(stream(lab.seed, "students").random(draws))
    )


def _on_the_circle(lab: Lab) -> Stream[SmallPosterior]:
    yield _run(lab, Arcs.after(*CIRCLE.examples(lab), lab.noise), lab[CIRCLE.teacher], 5)


def _on_the_globe(lab: Lab) -> Stream[SmallPosterior]:
    count, rng = 512 if lab.draft else 6144, stream(lab.seed, "cloud")
    cloud = Cloud.after(*GLOBE.examples(lab), lab.noise, count, rng)
    yield None
    yield _run(lab, cloud, lab[GLOBE.teacher], 12)


CIRCLE_RUN = Experiment("circle-run", CIRCLE.example_reads, _on_the_circle)
GLOBE_RUN = Experiment("globe-run", (*GLOBE.example_reads, Shared.draft), _on_the_globe)


def _all_errors(perceptron: SmallPerceptron, lab: Lab, run: SmallPosterior) -> dict[str, Floats]:
    training = perceptron.training(
        lab.put({field: run.lab[field] for field in perceptron.example_reads})
    )
    return {
        **run.columns,
        "delta_perceptron": disagreement(training.path, training.teacher),
        "mistakes": np.searchsorted(training.mistakes, run["m"]).astype(float),
    }


def _two_weights(lab: Lab) -> Stream[Result]:
    yield Result(lab, _all_errors(CIRCLE, lab, CIRCLE_RUN.final(lab)))


TWO_WEIGHTS = Experiment("two-weights", (*CIRCLE.example_reads, CIRCLE.student), _two_weights)


def _errors_view(
    name: str, perceptron: SmallPerceptron, experiment: Experiment[SmallPosterior]
) -> View:
    def draw(lab: Lab, run: SmallPosterior) -> Plot:
        columns = _all_errors(perceptron, lab, run)
        m = run["m"].astype(float)
        errors = {each: columns[f"delta_{each.key}"] for each in (PERCEPTRON, GIBBS, BAYES)}
        shown = [each for each in errors if each.key not in hidden_in(name, lab)]
        return Plot(
            "Errors in this run",
            Axis("Examples", 0, max(10, 10 * np.ceil(m[-1] / 10)), whole=True),
            Axis("Error", 0, 0.52, grows=True),
            tuple(
                Curve(each.key, each.colour, m, y, label=each.label) for each, y in errors.items()
            ),
            caption="Gibbs follows a random green student, and Bayes the vote of them all.",
            columns=columns,
            readout=tuple(f"{each.label} {percent(errors[each][-1], 1)}" for each in shown),
        )

    return View(name, draw, lambda lab: {"run": experiment.of(lab)})


CIRCLE_ERRORS = _errors_view("circle-errors", CIRCLE, CIRCLE_RUN)
GLOBE_ERRORS = _errors_view("globe-errors", GLOBE, GLOBE_RUN)
