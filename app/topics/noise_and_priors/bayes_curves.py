"""Bayes's learning curve at the Lab's settings, beside the curve for one alternative."""

from app.model.lab import Lab
from app.plotting.marks import Curve
from app.plotting.plot import Axis, Plot
from app.running.experiment import Request, Result
from app.scenes.learners import BAYES
from app.topics.perceptron import THEORY_SUBTITLE, Curves, LearningCurves, with_true_noise


def learning_curves(lab: Lab) -> Request[LearningCurves]:
    """The theory along the whole α axis, with no committees."""
    return with_true_noise(lab.put(Curves.alpha.to(()), Curves.committee.to(())))


def bayes_beside(title: str, now: Result, other: Result, *, label: str, other_label: str) -> Plot:
    alternative = other["alpha"], other["delta_bayes"]
    marks = (
        Curve("now", BAYES.colour, now["alpha"], now["delta_bayes"], dash=BAYES.dash, label=label),
        Curve("other", BAYES.colour, *alternative, dash="dashed", weight=0.7, label=other_label),
    )
    x = Axis("Examples per weight α", 0, now["alpha"][-1])
    y = Axis("Bayes's error δ", 0, 0.52)
    return Plot(title, x, y, marks, columns=now.columns, subtitle=THEORY_SUBTITLE)
