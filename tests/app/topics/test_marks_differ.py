"""In every view, marks can be told apart without their colours, and a learner keeps its look."""

from itertools import combinations

import pytest

from app.plotting.marks import Curve, Dots, Note, floats
from app.plotting.plot import Axis, Plot
from app.scenes.learners import PERCEPTRON, RULES, voters
from app.topics.line_learner.other_learners import LINE_RULES
from app.topics.perceptron.online_run import LEARNERS as ONLINE_RULES
from tests.app.topics.shown import Shown
from tests.app.topics.test_marks_are_columns import CASES

MUCH = 1.75  # a line that is so many times as thick, or a dot as wide, is of another kind
COMPANIES = {
    "committees": voters([3, 5, 7, 9, 11, 13, 21]),
    "batch rules": [*voters([]), *RULES.values(), PERCEPTRON],
    "online rules": [*voters([]), *ONLINE_RULES.values()],
    "line rules": [*voters([]), *LINE_RULES.values()],
}
LEARNERS = {each.label: each for company in COMPANIES.values() for each in company}


def look_alike(one, other):
    """Whether they would, in grey."""
    if isinstance(one, Curve) and isinstance(other, Curve):
        return one.dash == other.dash and 1 / MUCH < one.weight / other.weight < MUCH
    if isinstance(one, Dots) and isinstance(other, Dots):
        same_shape = (one.shape, one.hollow) == (other.shape, other.hollow)
        return same_shape and 1 / MUCH < one.size / other.size < MUCH
    return False


def told_apart_by_colour_alone(plot):
    """Names beside curves do not count, since they need room. A Note of the mark's name does.

    Guides are left out unless they have a label, and so are the crosses on unreliable points.
    """
    named = {mark.name for mark in plot.marks if isinstance(mark, Note)}
    marks = [
        mark
        for mark in plot.marks
        if len(mark.x) and (mark.label or not mark.guide) and mark.name not in named
        if getattr(mark, "shape", "") != "cross" or mark.label
    ]
    return {
        f"{type(one).__name__} {one.name} and {other.name}"
        for one, other in combinations(marks, 2)
        if one.name != other.name and one.colour != other.colour and look_alike(one, other)
    }


def out_of_character(plot):
    """The legend's entries that have a learner's name, but not its look."""
    wrong = []
    for mark in plot.legend:
        if learner := LEARNERS.get(mark.label):
            part = "dash" if isinstance(mark, Curve) else "shape"
            if (mark.colour, getattr(mark, part)) != (learner.colour, getattr(learner, part)):
                wrong.append(f"{type(mark).__name__} {mark.label}")
    return wrong


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_marks_of_a_view(case):
    plot = Shown(case.view, case.changes, case.run).plot
    assert (told_apart_by_colour_alone(plot), out_of_character(plot)) == (set(), [])


@pytest.mark.parametrize("company", COMPANIES)
@pytest.mark.parametrize("part", ["colour", "dash", "shape"])
def test_learners_that_share_a_plot_differ(company, part):
    looks = [getattr(learner, part) for learner in COMPANIES[company]]
    assert len(set(looks)) == len(looks)


def test_the_checks_find_two_plain_curves():
    line = floats(0, 1), floats(0, 1)
    marks = Curve("a", "gibbs", *line, label="Gibbs"), Curve("b", "bayes", *line, label="Bayes")
    plot = Plot("", Axis("", 0, 1), Axis("", 0, 1), marks)
    assert told_apart_by_colour_alone(plot) == {"Curve a and b"}
    assert out_of_character(plot) == ["Curve Gibbs"]
