"""What the words under the line's, the first steps' and the priors' plots claim is true."""

import re

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.running.experiment import Computed
from app.scenes import set_tables
from app.scenes.render import render

BETAS = st.floats(0.001, 50) | st.sampled_from([0, 0.001, 3, 50])
NOISES = st.floats(0, 0.5) | st.sampled_from([0, 0.4999, 0.5])
PRIORS = st.sampled_from(["any", "uniform", "peaked", "skewed"])
SEEDS = st.integers(0, 99)
quick = settings(max_examples=12)


def line_lab(beta, noise, prior, seen, seed):
    changes = {"line.beta": beta, "line.seen": seen, "data.count": 12}
    return set_tables.apply(DEFAULT, {**changes, "noise": noise, "prior": prior, "seed": seed})


LABS = st.builds(line_lab, BETAS, NOISES, PRIORS, st.none() | st.integers(0, 12), SEEDS)


def drawn(lab, *views):
    computed = Computed()
    plots = [render(view, lab, computed) for view in views]
    for plot in plots:
        words = " ".join([plot.caption, *map(" ".join, plot.values), plot.notice, plot.x.label])
        assert not re.search(
            r"(?<!e)-\d|−0\.0+\b(?!\d)|\bnan\b|(?<![.\d])1 (points|mistakes)|= over", words
        )
    return plots


@quick
@given(LABS)
@example(line_lab(0, 0, "any", None, 1))
@example(line_lab(0.001, 0, "uniform", 0, 1))
@example(line_lab(5, 0, "peaked", None, 1))
def test_the_posterior_and_the_run(lab):
    views = "line-histogram", "line-evidence", "line-score", "line-plane", "line-curves"
    histogram, evidence, score, plane, curves = drawn(lab, *views)
    beta, seen = lab.get("line.beta"), lab.get("line.seen")
    if seen in (None, 12, 0):
        assert ("favours" in histogram.caption) == (beta > 0 and seen != 0)
    assert ("stays at 0" in evidence.caption) == (beta == 0)
    assert np.all(evidence.columns["ln_y"] < 1e-9)
    assert beta or np.allclose(evidence.columns["ln_z"], 0)
    assert ("guess" in score.caption) == (0.5 in score.columns["right"])
    assert (plane.values[0].text == "1") == (beta == 0)
    assert "1.000" not in dict(curves.values + histogram.values).values()


@quick
@given(LABS)
@example(line_lab(3, 0, "uniform", 11, 1))
def test_the_vote_on_the_next_point_and_the_best_line(lab):
    square, vote = drawn(lab, "line-points", "line-vote")
    if match := re.search(r"(\d+)% of the vote: Bayes (\w+)", square.caption):
        assert match[2] == {1: "predicts", 0: "must", -1: "gets"}[np.sign(int(match[1]) - 50)]
    assert not square.notice or "Best in the prior" in dict(square.values)
    *alone, together = (errors[0] for errors in vote.columns.values())
    assert ("outvote" in vote.caption) == (together < np.mean(alone))


@quick
@given(LABS, st.sampled_from([1, 3, 200]))
def test_the_rule_is_said_to_settle_only_where_it_does(lab, passes):
    rule, globe, square = drawn(
        lab.edit(by_name({"rule.passes": passes})), "line-rule", "line-walk", "line-points"
    )
    assert ("No line fits" in rule.caption) != (
        ("Best of all lines", "0 mistakes") in square.values
    )
    assert "has settled" not in rule.caption or rule.columns["errors"][-1] == 0
    counts = {label: text.replace(",", "") for label, text in rule.values}
    bound = counts["Novikoff's bound"]
    assert bound == "none" or int(counts["Mistakes made"]) <= int(bound)
    assert ("fewest errors" in globe.caption) == (lab.get("line.beta") > 0)


@quick
@given(LABS)
@example(line_lab(0, 0.4999, "peaked", None, 1))
@example(line_lab(0.001, 0, "peaked", None, 1))
def test_the_priors_and_the_noise(lab):
    prior, levels, noise, _ = drawn(
        lab, "prior-effect", "line-noise", "noise-effect", "prior-picture"
    )
    flat = lab.get("line.beta") == 0
    assert ("head start" in prior.caption) != flat
    assert ("a noise of 0.5" in levels.subtitle) == flat
    error = float(noise.values[0].text)
    assert (error == 0.5) == (noise.columns["delta_bayes"][-1] == 0.5)


@quick
@given(NOISES, st.integers(0, 100), SEEDS)
@example(0.5, 5, 1)
def test_the_circle_and_the_globe(noise, seen, seed):
    lab = DEFAULT.edit(
        by_name({"noise": noise, "circle.seen": seen, "globe.seen": seen % 9, "seed": seed})
    )
    ring, globe, *_ = drawn(lab, "students", "globe", "teacher", "circle-errors")
    assert ("equally probable" in ring.caption) == (noise == 0.5)
    assert ("amber" in globe.caption) == (noise < 0.5 and seen % 9 > 0)


@pytest.mark.parametrize(("weight", "share"), [(0.001, "under 1%"), (0, "0%")])
def test_a_small_error_is_not_called_none(weight, share):
    changes = {"circle.seen": 0, "circle.teacher": (1, 0), "circle.student": ((0, 1, weight),)}
    assert ("Student's error", share) in render("teacher", DEFAULT.edit(by_name(changes))).values
