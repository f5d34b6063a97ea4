"""Too simple, too flexible: the U, what softens it, and awkward points."""

import json
from pathlib import Path

import numpy as np
import pytest

from app import cli
from app.model.lab import DEFAULT, Shared
from app.model.points import Point, Points
from app.model.settings import by_name
from app.scenes import runs
from app.scenes.render import render
from app.topics.beyond_a_line.family_holdout_run import FAMILY_HOLDOUT, LOGISTIC_HOLDOUT
from app.topics.beyond_a_line.too_simple_too_flexible import EXAMPLE

DATA = Path(__file__).parents[3] / "data"
NOISY_XOR = DEFAULT.edit(EXAMPLE.changes(DEFAULT))


def errors(run, changes):
    lab = NOISY_XOR.edit(by_name({"curved.degrees": [1, 2, 8], "fitting.trials": 20, **changes}))
    return render(run.name, runs.started(lab, run))


def rise(plot, column="test_logistic"):
    """From degree 2 to degree 8."""
    return plot.columns[column][2] - plot.columns[column][1]


def test_the_errors_agree_with_those_of_scikit_learn():
    cases = json.loads((DATA / "models.json").read_text())["family-holdout"]
    x, y, labels = np.loadtxt(DATA / "shapes/moons.csv", delimiter=",", skiprows=1).T
    points = Points(tuple(map(Point, x, y, labels.astype(int))))
    changes = {"curved.degrees": [1, 3, 8], "fitting.m": 40, "fitting.trials": 80}
    lab = DEFAULT.edit(by_name(changes), Shared.points.to(points))
    found = LOGISTIC_HOLDOUT.final(runs.started(lab, LOGISTIC_HOLDOUT))

    def agrees(column, reference):
        gaps = found[column] - [case[reference] for case in cases]
        return np.all(np.abs(gaps) < 4 * np.hypot(found[f"{column}_se"], 0.0015))

    assert agrees("train_logistic", "train_logistic") and agrees("test_logistic", "test_logistic")
    assert not agrees("train_logistic", "test_logistic")


def test_the_example_makes_a_u_which_a_penalty_or_more_points_soften():
    plot = errors(LOGISTIC_HOLDOUT, {})
    assert plot.columns["test_logistic"] == pytest.approx([0.49, 0.23, 0.32], abs=0.04)
    assert np.all(np.diff(plot.columns["train_logistic"]) < 0)
    assert "makes a U" in plot.caption
    penalised = errors(LOGISTIC_HOLDOUT, {"fitting.penalty": 1})
    assert rise(penalised) < 0.02 and "no clear harm" in penalised.caption
    assert rise(errors(LOGISTIC_HOLDOUT, {"fitting.m": 180})) < 0.7 * rise(plot)


def test_the_vote_removes_the_u_on_the_same_splits():
    plot = errors(FAMILY_HOLDOUT, {"fitting.trials": 10})
    alone = errors(LOGISTIC_HOLDOUT, {"fitting.trials": 10})
    assert np.array_equal(plot.columns["test_logistic"], alone.columns["test_logistic"])
    assert rise(plot, "test_bayes") < 0.03 < rise(plot)
    assert np.all(plot.columns["test_bayes"][1:] < plot.columns["test_gibbs"][1:])
    assert "less often" in plot.caption


def test_on_a_noisy_line_the_caption_claims_no_u():
    assert "rises" in errors(LOGISTIC_HOLDOUT, {"data.layout": "uniform"}).caption


@pytest.mark.parametrize("labels", [[], [1], [1, 1, 1], [1, -1, 1, -1]])
def test_few_points_in_one_place_work_or_get_a_message(labels):
    points = Points(tuple(Point(0.3, 0.6, label) for label in labels))
    lab = DEFAULT.edit(by_name({"fitting.m": 2, "fitting.trials": 2}), Shared.points.to(points))
    assert bool(render("family-vote", lab).values) == bool(labels)
    plot = render("family-holdout", runs.started(lab, FAMILY_HOLDOUT))
    if len(labels) < 2:
        assert "at least two points" in plot.notice
    else:
        assert np.all(plot.columns["test_logistic"] == 0) == (-1 not in labels)


def test_the_command_keeps_points_for_the_test(capsys):
    assert cli.main(["run", "family-holdout", "--m", "40"]) == 2
    assert "--m: m = 40 leaves none of the 40 points" in capsys.readouterr().err
    assert cli.main(["run", "family-holdout", "--count", "10", "--trials", "1"]) == 0
    assert "Using --m 5" in capsys.readouterr().err
