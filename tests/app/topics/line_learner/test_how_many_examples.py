"""How many examples?: curved families, the wanted level, and what the caption claims."""

import json
from pathlib import Path

import numpy as np
import pytest

from app import cli
from app.model.lab import DEFAULT, Shared
from app.model.points import Point, Points
from app.model.settings import by_name
from app.running.experiment import Computed
from app.scenes import runs
from app.scenes.render import render
from app.topics.line_learner.predicted_learning import Curves
from app.topics.line_learner.training_run import LINE_TRAINED
from app.topics.line_learner.wanted_level import needed, needed_value
from numerics.curved.family import Family
from numerics.line.prediction import ceiling, generalisation

DATA = Path(__file__).parents[3] / "data"
RING = {"data.layout": "ring", "data.count": 60}
COMPUTED = Computed()


def lab_with(changes):
    return DEFAULT.edit(by_name(changes))


def trained(changes):
    return render("line-trained", runs.started(lab_with(changes), LINE_TRAINED), COMPUTED)


def test_a_sampled_curve_agrees_with_plain_draws_from_the_prior():
    line, _, cubic, _ = json.loads((DATA / "models.json").read_text())["families"]
    x, y, labels = np.loadtxt(DATA / "shapes/ring.csv", delimiter=",", skiprows=1).T
    points = Points(tuple(map(Point, x, y, labels.astype(int))))
    lab = lab_with({"line.degree": 3, "line.beta": 1, "line.m": [5, 20]})
    found = render("line-curves", lab.put(Shared.points.to(points))).columns
    allowed = 4 * np.hypot(found["p_beta1_se"], 0.001)
    assert np.all(np.abs(found["p_beta1"] - cubic["p"]) < allowed)
    assert not np.all(np.abs(found["p_beta1"] - line["p"]) < allowed)


def test_trained_students_score_as_reweighted_draws_from_the_prior_do():
    changes = {**RING, "line.degree": 2, "line.beta": 1, "trained.m": [6], "trained.trials": 150}
    found = trained(changes).columns
    rng = np.random.default_rng(0)
    pool = Family(2).examples(*lab_with(RING).points.labelled(0))
    wrong = np.sign(rng.standard_normal((4000, 6)) @ pool.inputs.T) != pool.labels
    g = generalisation(60, 1)[wrong.sum(axis=1)]

    def mean_score(m):
        repeats = rng.multinomial(m, np.full(60, 1 / 60), size=500)
        weights = np.exp(-2.0 * repeats @ wrong.T)
        return np.mean(weights @ g / weights.sum(axis=1))

    allowed = 4 * found["p_trained_se"][0]
    assert found["p_trained"][0] == pytest.approx(mean_score(6), abs=allowed)
    assert found["p_trained"][0] != pytest.approx(mean_score(3), abs=allowed)


def test_no_line_learns_the_ring_and_both_plots_give_degree_2_the_same_answer():
    table = render("line-needed", lab_with(RING), COMPUTED)
    examples = table.columns["examples"]
    assert np.isinf(examples[0]) and examples[1] < examples[3] < examples[7]
    assert [mark.text for mark in table.marks if mark.name == "never"] == ["never"]
    assert render("line-trained", lab_with(RING)).values[0].text == "never"
    plot = render("line-trained", lab_with({**RING, "line.degree": 2, "trained.m": [80]}))
    assert plot.values[0].text == f"about {examples[1]:.0f}"
    curve = plot.marks[0]
    assert np.interp(examples[1], curve.x, curve.y) == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize(
    ("level", "trusted", "words"),
    [
        (0.7, True, "about 10"),
        (0.7, False, "perhaps 10"),
        (0.799, True, "perhaps 20"),
        (0.81, True, "perhaps never"),
        (0.9, True, "probably never"),
        (0.999, True, "never, at this β"),
    ],
)
def test_a_sampled_answer_says_how_sure_it_is(level, trusted, words):
    columns = {
        "m": np.array([0.0, 10, 20]),
        "p_beta3": np.array([0.5, 0.75, 0.8]),
        "p_beta3_se": np.full(3, 0.005),
    }
    curves = Curves(DEFAULT, columns, runs=8, trusted=trusted)
    assert needed_value(curves, level).text == words
    assert needed(curves, level).trusted == ("perhaps" not in words)


def test_an_answer_that_needs_the_very_best_border_is_in_doubt():
    columns = {"m": np.array([0.0, 100]), "p_beta3_se": np.zeros(2)}
    for highest, words in ((0.95, "perhaps 100"), (ceiling(3), "about 100")):
        curves = Curves(DEFAULT, {**columns, "p_beta3": np.array([0.5, highest])}, runs=8)
        assert needed_value(curves, 0.9).text == words


def test_the_caption_gives_the_side_and_the_size_of_the_gap():
    above = trained({"trained.m": [5], "trained.trials": 100})
    gap = above.columns["p_trained"][0] - above.columns["p"][0]
    assert f"land up to {gap:.3f} above it." in above.caption
    below = trained({**RING, "trained.m": [40], "trained.trials": 100})
    gap = below.columns["p"][0] - below.columns["p_trained"][0]
    assert f"land up to {gap:.3f} below it." in below.caption
    assert "may be chance" in trained({"trained.m": [0], "trained.trials": 20}).caption
    assert "too few" in trained({"trained.m": [5], "trained.trials": 3}).caption


@pytest.mark.parametrize(("labels", "words"), [([], "never"), ([1, 1], " 1"), ([1, -1], "never")])
def test_no_points_one_class_and_one_place_in_both(labels, words):
    points = Points(tuple(Point(0.3, 0.6, label) for label in labels))
    lab = lab_with({"line.degree": 3, "trained.m": [0, 4], "trained.trials": 2})
    lab = runs.started(lab.put(Shared.points.to(points)), LINE_TRAINED)
    plot = render("line-trained", lab)
    assert words in plot.values[0].text
    assert ("at least one point" in plot.notice) == (not labels)


def test_sizes_past_the_limits_are_refused_with_a_cure(capsys):
    assert cli.main(["run", "line-curves", "--degree", "2", "--count", "2001"]) == 2
    assert "2,000" in capsys.readouterr().err
    crowded = lab_with({"data.count": 2001})
    offer = render("line-needed", crowded).offer
    assert len(crowded.edit(offer.changes).points) == 2000
    lab = lab_with({"line.degree": 2, "trained.m": [5, 2001]})
    assert lab.edit(LINE_TRAINED.refusal(lab).changes).get("trained.m") == (5,)


def test_the_plots_about_priors_stay_with_straight_lines():
    curved = render("prior-effect", lab_with({"line.degree": 4}))
    assert np.array_equal(
        curved.columns["p_beta3"], render("prior-effect", DEFAULT).columns["p_beta3"]
    )
