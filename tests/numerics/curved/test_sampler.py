"""Sequential Monte Carlo, against plain draws from the prior and against the exact Line learner."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from scipy.special import logsumexp

from numerics.curved.estimates import (
    RUNS,
    Evidence,
    clear_winner,
    combine_evidence,
    combine_predictions,
)
from numerics.curved.family import Family
from numerics.curved.moves import move
from numerics.curved.sampler import (
    FULL,
    QUICK,
    STEADY_STUDENTS,
    Posterior,
    follow_drag,
    sample_posterior,
    sample_prediction,
)
from numerics.curved.vote import count_errors, vote
from numerics.line.histogram import exact_log_masses
from numerics.line.prediction import posterior_masses, prediction_probability
from numerics.line.prior import AnyLine
from numerics.steps import finish
from tests.numerics.line.brute_force import as_arrays, grid_points, read_points, seeded

DATA = Path(__file__).parents[2] / "data"
FAMILIES = json.loads((DATA / "models.json").read_text())["families"]
RING = read_points(DATA / "shapes/ring.csv")
LINES = Family(1)


def posteriors(examples, beta, rng, effort=FULL, runs=RUNS):
    return [finish(sample_posterior(examples, beta, rng, effort=effort)) for _ in range(runs)]


def prediction(examples, beta, m, rng):
    runs = [finish(sample_prediction(examples, beta, m, rng)) for _ in range(4)]
    return combine_predictions(runs)


def exact_ln_z(log_masses, beta):
    return logsumexp(log_masses - 2 * beta * np.arange(len(log_masses)))


@pytest.mark.parametrize("row", FAMILIES, ids=lambda row: f"degree {row['degree']}")
def test_evidence_and_prediction_agree_with_the_reference(row):
    examples = Family(row["degree"]).examples(*RING)
    evidence = combine_evidence(posteriors(examples, row["beta"], seeded()))
    assert evidence.trusted
    assert evidence.se < 0.05
    assert abs(evidence.ln_z - row["ln_z"]) < 3.5 * math.hypot(evidence.se, row["se"])
    predicted = prediction(examples, row["beta"], row["m"], seeded())
    assert predicted.trusted
    assert predicted.p == pytest.approx(row["p"], abs=0.006)


@pytest.mark.parametrize("seed", range(24))
def test_degree_one_is_the_line_learner_on_degenerate_points(seed):
    rng = seeded(seed)
    points = as_arrays(grid_points(rng, most=12))
    beta = [0.3, 1.0, 3.0, 50.0][seed % 4]
    log_masses = finish(exact_log_masses(*points, AnyLine()))
    examples = LINES.examples(*points)

    runs = posteriors(examples, beta, rng, runs=4)
    assert combine_evidence(runs).ln_z == pytest.approx(exact_ln_z(log_masses, beta), abs=0.2)
    errors = np.concatenate([run.errors for run in runs])
    shares = np.bincount(errors, minlength=len(log_masses)) / len(errors)
    assert shares == pytest.approx(posterior_masses(log_masses, beta), abs=0.05)
    m = np.array([30, 0, 3, 1000])
    exact_p = prediction_probability(log_masses, beta, m)
    assert prediction(examples, beta, m, rng).p == pytest.approx(exact_p, abs=0.015)


def test_error_bars_of_the_evidence_are_honest():
    log_masses = finish(exact_log_masses(*RING, AnyLine()))
    examples = LINES.examples(*RING)
    found = [combine_evidence(posteriors(examples, 1, seeded(seed), QUICK)) for seed in range(20)]

    def scatter(beta):
        gaps = [(each.ln_z - exact_ln_z(log_masses, beta)) / each.se for each in found]
        return np.sqrt(np.mean(np.square(gaps)))

    assert 0.7 < scatter(1) < 1.6  # Student's t with 7 degrees of freedom has 1.18
    assert scatter(1.03) > 3


def test_moves_keep_the_posterior_and_a_wrong_cost_does_not():
    examples = Family(3).examples(*RING)
    rng = seeded()
    drawn = rng.normal(size=(200_000, 10))
    errors = count_errors(drawn, examples)
    weights = np.exp(-0.7 * errors)
    mean_errors = np.average(errors, weights=weights)

    def after_moves(cost):
        students = finish(move(drawn[:4000], examples, cost * np.arange(25.0), 400, rng))
        return count_errors(students, examples).mean()

    assert after_moves(0.7) == pytest.approx(mean_errors, abs=0.15)
    assert after_moves(0.8) != pytest.approx(mean_errors, abs=0.15)


def test_with_nothing_to_learn_the_evidence_is_exactly_one():
    for points, beta in (RING, 0.0), (as_arrays([]), 3.0):
        runs = posteriors(Family(4).examples(*points), beta, seeded(), QUICK)
        assert combine_evidence(runs) == Evidence(0, 0, trusted=True)


def test_one_place_in_both_classes_costs_one_mistake():
    examples = Family(8).examples(*as_arrays([(0.3, 0.7, 1), (0.3, 0.7, -1)]))
    assert combine_evidence(posteriors(examples, 2, seeded(), QUICK)).ln_z == pytest.approx(-4)
    impossible = combine_evidence(posteriors(examples, math.inf, seeded(), QUICK))
    assert impossible.ln_z == -math.inf


def test_one_point_repeated_halves_the_family():
    examples = Family(5).examples(*as_arrays([(0.3, 0.7, 1)] * 500))
    evidence = combine_evidence(posteriors(examples, math.inf, seeded(), QUICK))
    assert evidence.trusted
    assert evidence.ln_z == pytest.approx(math.log(0.5), abs=0.1)


def test_evidence_is_not_trusted_from_few_runs_scattered_runs_or_too_high_a_beta():
    def trusted(*values):
        return combine_evidence([Posterior(None, np.ones(1), ln_z, 1) for ln_z in values]).trusted

    assert trusted(-5.0, -5.1, -5.2, -5.3)
    assert not trusted(-5.0, -5.1, -5.2)
    assert not trusted(-5.0, -5.1, -5.2, -105.0)
    no_line_fits = LINES.examples(*RING)
    assert not combine_evidence(posteriors(no_line_fits, 50, seeded(), runs=4)).trusted


def test_at_a_high_beta_the_runs_must_find_equally_good_fits():
    def trusted(beta, *fewest_errors):
        runs = [Posterior(None, np.array([errors, 9]), -5.0, beta) for errors in fewest_errors]
        return combine_evidence(runs).trusted

    assert trusted(3, 7, 7, 7, 7)
    assert not trusted(3, 7, 7, 7, 6)
    assert trusted(1, 7, 7, 7, 6)


def test_a_winner_needs_the_support_of_the_errors():
    first = Evidence(-10, 0.1, trusted=True)
    assert clear_winner([first, Evidence(-9, 0.1, trusted=True)]) == 1
    assert clear_winner([first, Evidence(-9.8, 0.1, trusted=True)]) is None
    assert clear_winner([first, Evidence(-9, 0.1, trusted=False)]) is None


def test_a_drag_ends_near_the_vote_of_a_fresh_run():
    family = Family(3)
    rng = seeded()
    x, y, labels = (column.copy() for column in RING)
    grid = family.inputs(*np.mgrid[0:1:12j, 0:1:12j])
    (start,) = posteriors(family.examples(x, y, labels), 2, rng, runs=1)
    dragged = start
    for point in np.flatnonzero(labels < 0)[:3]:
        for place in np.linspace((x[point], y[point]), (0.5, 0.7), 20):
            x[point], y[point] = place
            dragged = finish(follow_drag(dragged, family.examples(x, y, labels), 2, rng))
    (fresh,) = posteriors(family.examples(x, y, labels), 2, rng, runs=1)

    def gap(posterior):
        return np.abs(vote(posterior.students, grid) - vote(fresh.students, grid)).max()

    assert gap(dragged) < 0.12
    assert gap(start) > 0.3


def test_the_drawn_students_stand_still_while_nothing_tells_against_them():
    examples = Family(3).examples(*RING)
    (before,) = posteriors(examples, 2, seeded(), QUICK, runs=1)
    after = finish(follow_drag(before, examples, 2, seeded(1)))
    is_unmoved = np.all(after.students == before.students, axis=1)
    assert list(np.flatnonzero(is_unmoved)) == list(range(STEADY_STUDENTS))
