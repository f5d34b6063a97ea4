"""The scene and the run of the online rules."""

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.plotting.columns import csv_text
from app.plotting.marks import Dots
from app.running.trials import forget_checkpoints
from app.scenes import runs
from app.scenes.navigation import showing
from app.scenes.render import render
from app.topics.perceptron.online_run import ONLINE

OPENED = runs.on_arrival(DEFAULT, showing(DEFAULT, "online"))
SMALL = OPENED.edit(by_name({"simulation.dimension": 20, "online.trials": 5}))


def test_it_starts_itself_and_draws_every_student_behind_the_summary():
    plot = render("online", SMALL)
    assert [mark.name for mark in plot.legend][-3:] == ["queries", "gibbs", "bayes"]
    assert plot.x.log and plot.y.log and not plot.notice
    students, _, dots = (mark for mark in plot.marks if mark.name == "hebb")
    at_the_end = students.y[students.x == 1000]
    assert len(at_the_end) == 5 and dots.y[-1] == pytest.approx(at_the_end.mean())
    assert plot.columns["delta_hebb_median"][-1] == np.median(at_the_end)


def test_the_median_of_those_that_ask_follows_the_theory_below_bayes():
    changes = {"online.alpha": [30, 10], "online.rules": ["queries"], "simulation.dimension": 200}
    plot = render("online", OPENED.edit(by_name(changes)))
    (dots,) = (mark for mark in plot.marks if isinstance(mark, Dots))
    assert dots.y.tolist() == plot.columns["delta_queries_median"].tolist()
    assert dots.y == pytest.approx(plot.columns["delta_queries_theory"], rel=0.3)
    bayes = plot.legend[-1]
    assert np.all(dots.y < np.interp(dots.x, bayes.x, bayes.y))


def test_a_resumed_run_has_the_medians_of_an_unbroken_one():
    forget_checkpoints()
    ONLINE.final(runs.stopped_at(SMALL, ONLINE, 2))
    resumed = csv_text(ONLINE.final(SMALL).columns)
    forget_checkpoints()
    assert resumed == csv_text(ONLINE.final(SMALL).columns)


def test_a_rule_that_stalls_is_given_no_law():
    clean = SMALL.edit(by_name({"online.laws": True, "online.stop_at": 0}))
    noisy = clean.edit(by_name({"noise": 0.1}))
    assert "AdaTron → 1.5/α" in [mark.label for mark in render("online", clean).legend]
    assert "AdaTron stalls" in [mark.label for mark in render("online", noisy).legend]


def test_the_values_are_the_errors_that_the_large_alpha_laws_give():
    best, bayes = render("online", DEFAULT).values
    assert best == ("Best online rule at α = 1000", "δ = 0.00088")  # 0.88/α
    assert bayes == ("Bayes at α = 1000", "δ = 0.00044")


@pytest.mark.parametrize(
    "changes",
    [
        {"online.rules": []},
        {"simulation.dimension": 1},
        {"simulation.dimension": 317, "online.alpha": [10_000]},
    ],
)
def test_a_refusal_leaves_the_theory_and_offers_a_cure(changes):
    lab = OPENED.edit(by_name(changes))
    plot = render("online", lab)
    assert plot.notice.startswith("No simulation.") and plot.legend
    assert ONLINE.refusal(lab.edit(plot.offer.changes)) is None
