"""What the Line learner's scenes open on."""

import numpy as np
import pytest

from app.files.version_2 import old_defaults
from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.plotting.marks import Curve, Shade
from app.scenes.render import render


def drawn(view, changes):
    return render(view, DEFAULT.edit(by_name(changes)))


def mistakes(plot):
    return [int(column[0]) for column in plot.columns.values()]


def green_share(plot):
    (shade,) = (mark for mark in plot.marks if isinstance(mark, Shade))
    return np.mean(shade.values > 0.5)


def test_the_globe_frames_the_posterior_and_few_circles_are_bold():
    plot = drawn("line-plane", {})
    assert green_share(plot) > 0.03 > green_share(drawn("line-plane", {"line.zoom": False}))
    cuts = [mark for mark in plot.marks if mark.name == "cuts" and isinstance(mark, Curve)]
    faint, *bold = (np.sum(np.isfinite(cut.x[:-1]) & np.isnan(cut.x[1:])) for cut in cuts)
    assert faint > sum(bold) == 4
    furthest = [np.nanmax(np.hypot(cut.x, cut.y)) for cut in cuts]
    assert furthest == pytest.approx([plot.x.high / 1.02] * 3)


def test_the_vote_wins_in_a_new_lab_and_an_old_lab_keeps_its_draw():
    plot = drawn("line-vote", {})
    *alone, together = mistakes(plot)
    assert together < min(alone)
    first = drawn("line-vote", {"vote.draw": 1})
    assert mistakes(first) == [9, 5, 6, 6]
    assert first.values == plot.values and len(plot.values) == 2
    assert mistakes(render("line-vote", old_defaults())) == [5, 3, 2, 2]


@pytest.mark.parametrize("rule", ["perceptron", "pocket", "logistic", "margin"])
def test_only_the_perceptron_rule_is_titled_by_its_mistakes(rule):
    title = drawn("line-rule", {"rule.name": rule}).title
    assert ("mistake" in title) == (rule == "perceptron")


def test_hidden_labels_leave_no_trace_of_the_test_mistakes():
    shown = drawn("line-questions", {"holdout.seen": 3})
    hidden = drawn("line-questions", {"holdout.seen": 3, "view.hide_unseen": True})
    assert "Mistake" in [mark.label for mark in shown.legend]
    assert "Mistake" not in [mark.label for mark in hidden.legend]
    assert dict(hidden.values)["Test mistakes"] == "hidden"


@pytest.mark.parametrize("largest", [40, 1000])
def test_the_examples_needed_are_the_fewest_that_reach_the_level(largest):
    (value,) = drawn("line-trained", {"trained.m": [largest]}).values
    least, most = (int(value.text.split()[end]) for end in (0, -1))
    before, after = drawn("line-curves", {"line.m": [least - 1, most]}).columns["p_beta3"]
    assert before < 0.9 <= after
    assert "never" in drawn("line-trained", {"line.beta": 1}).values[0].text


@pytest.mark.parametrize("noise", [0.225, 0.4])
def test_the_likely_lines_are_green_when_the_very_best_fall_between_the_pixels(noise):
    assert 0.005 < green_share(drawn("line-plane", {"noise": noise})) < 0.1
