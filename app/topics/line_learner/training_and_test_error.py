"""The plots Training and test error, and Asking against chance: means over many splits."""

from collections.abc import Callable

import numpy as np

from app.model.lab import Lab
from app.plotting.marks import Dots
from app.plotting.plot import Axis, Plot
from app.running.trials import (
    TrialExperiment,
    TrialResult,
)
from app.scenes.learners import BAYES, GIBBS, Learner
from app.scenes.needs import Needs, optional
from app.scenes.standard_tools import MoveCursor
from app.scenes.view import View, with_refusal
from app.topics.line_learner.holdout_run import (
    LINE_ASKING,
    LINE_HOLDOUT,
    Holdout,
    asks,
    values_of_m,
)
from app.topics.line_learner.settings import HELD_BY
from app.words import counted

ASKER = Learner("asking", "Bayes, asking", "cyan", shape="star")


def _means(run: TrialResult | None, column: str, learner: Learner, label: str) -> Dots:
    """Filled for a training error, and hollow for a test error."""
    names = "m", column, f"{column}_se"
    m, mean, error = (run[name].astype(float) if run else np.empty(0) for name in names)
    hollow = "test" in column
    return Dots(
        column,
        learner.colour,
        m,
        mean,
        error=error,
        shape=learner.shape,
        hollow=hollow,
        size=1.2,
        label=label,
    )


def _curves_view(
    experiment: TrialExperiment[TrialResult], is_asking: Callable[[Lab], bool]
) -> View:
    class RunNeeds(Needs):
        run = optional(experiment.if_started)

    def draw(lab: Lab, given: RunNeeds) -> Plot:
        run = given.run
        asking = is_asking(lab)
        if asking:
            title = "Asking against chance"
            caption = "Both learners are tested on the half of the points that was set aside."
            marks = [
                _means(run, "test_bayes", ASKER, ASKER.label),
                _means(run, "random_test_bayes", BAYES, "Bayes, random order"),
            ]
        else:
            title = "Training and test error"
            caption = "Filled marks are errors on the points seen, and hollow ones on the others."
            marks = [
                _means(run, f"{part}_{each.key}", each, f"{each.label}, {part}")
                for each in (GIBBS, BAYES)
                for part in ("test", "train")
            ]
        largest_m = max(*values_of_m(lab, asking=asking), 1)
        plot = Plot(
            title,
            Axis("Training points m", 0, 1.03 * largest_m, whole=True),
            Axis("Test error" if asking else "Error", -0.02, 0.55, grows=True),
            tuple(marks),
            caption=caption,
            columns=run.columns if run else None,
            cursor=lab[Holdout.seen],
            subtitle=f"means over {counted(run.done, 'split')}" if run else "",
        )
        return with_refusal(plot, experiment, lab)

    return View(experiment.name, draw, RunNeeds, tool=MoveCursor(Holdout.seen), held_by=HELD_BY)


HOLDOUT_CURVES = _curves_view(LINE_HOLDOUT, asks)
ASKING_CURVES = _curves_view(LINE_ASKING, lambda _: True)
