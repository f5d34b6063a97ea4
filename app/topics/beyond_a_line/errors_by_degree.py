"""The plot Training and test error, against the degree: means over many splits."""

from dataclasses import replace

import numpy as np

from app.limits import MAX_DEGREE
from app.model.lab import Lab, Shared
from app.plotting.marks import Curve, Dots, Mark
from app.plotting.plot import Axis, Plot, Value
from app.running.trials import TrialExperiment, TrialResult
from app.scenes.learners import BAYES, LOGISTIC, Learner
from app.scenes.needs import Needs, optional
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import HeldBy, Trait, View, with_refusal
from app.topics.beyond_a_line.family_holdout_run import FAMILY_HOLDOUT, LOGISTIC_HOLDOUT, Fitting
from app.topics.beyond_a_line.settings import Curved
from app.words import counted, percent

FEWEST_SPLITS_TO_JUDGE = 10
_NAMES = {LOGISTIC: "Logistic", BAYES: "Bayes"}
_VALUE_LABELS = {LOGISTIC: "Mean test error, fit", BAYES: "Mean test error, vote"}
_AT_FIRST = "Hollow marks give the test error, and filled ones the training error."
_HELD_BY: HeldBy = (
    Fitting.penalty,
    Fitting.m,
    Shared.noise,
    Trait((Shared.points,), lambda lab: counted(len(lab.points), "point")),
)


def _means(run: TrialResult, learner: Learner, part: str) -> list[Mark]:
    """Hollow marks on a bold line for the test error, and small filled ones for training."""
    column = f"{part}_{learner.key}"
    order = np.argsort(run["degree"])
    degrees = run["degree"][order].astype(float)
    means = run[column][order]
    is_test = part == "test"
    joined = Curve(column, learner.colour, degrees, means, weight=1.5, guide=True)
    if not is_test:
        joined = replace(joined, colour="grey", dash="dashed", weight=0.7)
    dots = Dots(
        column,
        learner.colour,
        degrees,
        means,
        error=run[f"{column}_se"][order],
        shape=learner.shape,
        hollow=is_test,
        size=1.7 if is_test else 1,
        label=f"{_NAMES[learner]}, {part}",
    )
    return [joined, dots] if len(degrees) > 1 else [dots]


def _is_above(run: TrialResult, one: tuple[str, int], other: tuple[str, int]) -> bool:
    """Whether one mean, given by its column and row, is two standard errors above another."""
    means = [run[column][row] for column, row in (one, other)]
    errors = [run[f"{column}_se"][row] for column, row in (one, other)]
    return bool(means[0] - means[1] > 2 * np.hypot(*errors))


def _shape_of_the_test_error(run: TrialResult) -> str:
    lowest = "test_logistic", int(run["test_logistic"].argmin())
    falls = _is_above(run, ("test_logistic", int(run["degree"].argmin())), lowest)
    rises = _is_above(run, ("test_logistic", int(run["degree"].argmax())), lowest)
    if falls and rises:
        return "The test error makes a U: low degrees are too simple, and high ones too flexible."
    if falls:
        return "The test error falls: low degrees are too simple, and high ones do no clear harm."
    if rises:
        return "The test error rises: the lowest degree is enough, and high ones are too flexible."
    return "Here the degree makes no clear difference to the test error."


def _effect_of_the_vote(run: TrialResult) -> str:
    row = int(run["degree"].argmax())
    fit = "test_logistic", row
    vote = "test_bayes", row
    verdict = "about as often as"
    if _is_above(run, fit, vote):
        verdict = "less often than"
    elif _is_above(run, vote, fit):
        verdict = "more often than"
    return f"At degree {run['degree'][row]}, the vote errs {verdict} one fit on the test points."


def _test_error(run: TrialResult, learner: Learner, degree: int) -> list[Value]:
    """Nothing, if this degree is not among those compared."""
    errors = run[f"test_{learner.key}"][run["degree"] == degree]
    return [Value(_VALUE_LABELS[learner], percent(error, 1)) for error in errors[:1]]


def _errors_view(experiment: TrialExperiment[TrialResult], *learners: Learner) -> View:
    describe = _effect_of_the_vote if BAYES in learners else _shape_of_the_test_error
    coloured_words = {"test error": LOGISTIC.colour}
    if BAYES in learners:
        coloured_words = {"one fit": LOGISTIC.colour, "the vote": BAYES.colour}

    class RunNeeds(Needs):
        run = optional(experiment.if_started)

    def draw(lab: Lab, given: RunNeeds) -> Plot:
        run = given.run
        degree = lab[Curved.degree]
        marks: list[Mark] = []
        values: list[Value] = []
        if run:
            for learner in learners:
                marks += [*_means(run, learner, "test"), *_means(run, learner, "train")]
                values += _test_error(run, learner, degree)
        plot = Plot(
            "Training and test error",
            Axis("Degree", 0.5, MAX_DEGREE + 0.5, whole=True),
            Axis("Error", -0.02, 0.55, grows=True),
            tuple(marks),
            caption=describe(run) if run and run.done >= FEWEST_SPLITS_TO_JUDGE else _AT_FIRST,
            hint="Try a larger penalty, or more training points.",
            coloured_words=coloured_words,
            columns=run.columns if run else None,
            cursor=degree,
            subtitle=f"means over {counted(run.done, 'split')}" if run else "",
            values=tuple(values),
        )
        return with_refusal(plot, experiment, lab)

    held_by = (*_HELD_BY, Curved.beta) if BAYES in learners else _HELD_BY
    return View(experiment.name, draw, RunNeeds, tool=MoveCursor(Curved.degree), held_by=held_by)


LOGISTIC_ERRORS = _errors_view(LOGISTIC_HOLDOUT, LOGISTIC)
VOTE_ERRORS = _errors_view(FAMILY_HOLDOUT, LOGISTIC, BAYES)
