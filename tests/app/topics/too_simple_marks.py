"""Which column each mark of the scene Too simple, too flexible must be."""

from functools import partial

import numpy as np

from app.plotting.marks import Curve, Dots
from tests.app.topics.shown import Case, shade_at

FEW_DEGREES = {"curved.degrees": (5, 1, 2), "noise": 0.2}


def split(learners, shown):
    """The shading is that of the last learner, and its border lies where it is neutral."""
    filled = []
    for name, label in (("positive", 1), ("negative", -1)):
        own = shown["label"] == label
        shown.has(Dots, name, shown["x"][own], shown["y"][own], colour=name)
        filled += list(shown.mark(Dots, name, hollow=False).x)
    assert len(filled) == shown.lab.get("fitting.m")
    assert set(shown.mark(Dots, "flipped").x) < set(filled)
    (shading,) = shown.shades("vote")
    border = [shown.mark(Curve, learner) for learner in learners][-1]
    drawn = np.isfinite(border.x)
    assert abs(np.median(shade_at(shading, border.x[drawn], border.y[drawn])) - 0.5) < 0.1
    wrong = (shade_at(shading, shown["x"], shown["y"]) > 0.5) != (shown["label"] > 0)
    test_mistakes = int(shown.plot.values[-1].text.split()[0])
    assert abs(wrong[~np.isin(shown["x"], filled)].sum() - test_mistakes) <= 1
    if learners == ["logistic"]:
        crossed = set(shown.mark(Dots, "wrong").x)
        assert crossed == set(shown["x"][wrong]) & set(filled)


def errors(learners, shown):
    for learner in learners:
        for part in ("train", "test"):
            column = f"{part}_{learner}"
            shown.has_means(column, shown["degree"], column, hollow=part == "test")


CASES = [
    Case("family-fit", partial(split, ["logistic"])),
    Case("family-vote", partial(split, ["logistic", "bayes"])),
    Case("logistic-holdout", partial(errors, ["logistic"]), FEW_DEGREES),
    Case("family-holdout", partial(errors, ["logistic", "bayes"]), FEW_DEGREES),
]
