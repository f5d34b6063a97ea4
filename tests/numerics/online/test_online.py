"""The online rules: their theory, and students that never read it."""

import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from numerics.learners.message_passing import surprise
from numerics.online import RULES, students, theory
from numerics.online.students import online_trial
from numerics.online.theory import large_alpha_law, online_error, query_decay
from numerics.perceptron.committee import bayes_error
from numerics.perceptron.inputs import draw_vectors
from numerics.perceptron.overlap import sphere_overlap
from numerics.roots import NoConvergence
from numerics.steps import finish
from tests.paths import DATA

REFERENCE = json.loads((DATA / "beyond.json").read_text())["online"]
ALPHA = np.append([0, 1e-300, 1], np.geomspace(1e-3, 1e4, 50))


def trial(counts, noise=0.0, rate=1.0, seed=0, dimension=200, rules=RULES):
    rng = np.random.default_rng(seed)
    teacher = draw_vectors("sphere", 1, dimension, rng)[0]
    return online_trial(rules, teacher, np.array(counts), noise, rate, rng)


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: str(row["noise"]))
@pytest.mark.parametrize("rule", RULES[1:])
def test_the_theory_matches_the_reference(rule, row):
    found = online_error(rule, np.array(row["alpha"], float), row["noise"], row["rate"])
    assert found == pytest.approx(row[f"delta_{rule}"], rel=1e-6)


@pytest.mark.filterwarnings("ignore:Excess work")
@pytest.mark.parametrize("rule", ["perceptron", "adatron", "best"])
def test_a_solver_that_gives_up_gives_no_curve(rule, monkeypatch):
    monkeypatch.setattr(theory, "_MOST_STEPS", 5)
    with pytest.raises(NoConvergence, match="could not be integrated"):
        online_error(rule, np.array([1.0, 100.0]), 0.1, 1.0)


@pytest.mark.parametrize("rule", RULES)
def test_with_no_examples_every_rule_guesses(rule):
    assert online_error(rule, np.zeros(2), 0.1, 1.0) == pytest.approx(0.5)


@pytest.mark.parametrize("noise", [0, 1e-9, 0.1, 0.4999, 0.5])
@pytest.mark.parametrize("rate", [0.05, 2])
def test_only_queries_beat_bayes_and_a_draft_is_close(noise, rate):
    bayes = bayes_error(sphere_overlap(ALPHA, noise))
    for rule in RULES:
        delta = online_error(rule, ALPHA, noise, rate)
        assert delta[0] == 0.5 and np.all((delta >= 0) & (delta <= 0.5))
        assert rule == "queries" or np.all(delta >= bayes - 1e-9)
        assert online_error(rule, ALPHA, noise, rate, True) == pytest.approx(delta, rel=0.01)


@pytest.mark.parametrize(("noise", "rate"), [(0, 1), (0, 1.7), (0.1, 1)])
def test_the_curves_meet_their_laws(noise, rate):
    far = np.array([1e4])
    for rule in RULES[:-1]:
        delta = online_error(rule, far, noise, rate)
        if law := large_alpha_law(rule, noise, rate):
            assert delta == pytest.approx(law[0] / far ** law[1], rel=0.01)
        else:
            assert delta == pytest.approx({"perceptron": 0.205, "adatron": 0.208}[rule], abs=5e-4)
    bayes = bayes_error(sphere_overlap(far, noise))
    assert online_error("best", far, noise, rate) == pytest.approx(2 * bayes, rel=0.01)
    asking = online_error("queries", np.array([60.0]), noise, rate)
    assert np.log(np.pi * asking) == pytest.approx(-60 * query_decay(noise))


@pytest.mark.parametrize(("noise", "rate"), [(0, 1), (0.1, 1), (0.1, 0.3)])
def test_students_land_on_the_theory_but_not_on_that_of_another_rate(noise, rate):
    alpha = np.array([0.5, 1, 2, 5, 10])
    counts = (200 * alpha).astype(int)
    found = np.array([finish(trial(counts, noise, rate, seed)) for seed in range(30)])
    means, allowed = found.mean(axis=0), 3 * found.std(axis=0, ddof=1) / np.sqrt(30) + 0.01
    for rule, mean, within in zip(RULES, means, allowed, strict=True):
        assert np.all(np.abs(mean - online_error(rule, alpha, noise, rate)) < within), rule
        if rule in ("perceptron", "adatron"):
            assert np.any(np.abs(mean - online_error(rule, alpha, noise, rate / 3)) > within), rule


@pytest.mark.parametrize("noise", [0.0, 1e-9, 0.1, 0.5])
def test_the_kernel_is_as_surprised_as_message_passing(noise):
    s = np.linspace(-60, 8, 69)
    found = [students._surprise(each, noise) for each in s]
    assert found == pytest.approx(surprise(s, noise), rel=1e-7)


@pytest.mark.parametrize("noise", [0, 1e-300, 0.1, 0.5])
def test_a_long_run_of_a_tiny_student_stays_finite(noise):
    for dimension, rate in (2, 1), (3, 2), (8, 0.05):
        errors = finish(trial([0, 10_000 * dimension], noise, rate, dimension=dimension))
        assert np.all((errors >= 0) & (errors <= 1))


def test_a_student_depends_on_neither_its_company_nor_the_tests():
    alone = finish(trial([900], 0.1, rules=["adatron"]))
    assert alone[0, 0] == finish(trial([5, 900], 0.1))[2, 1]


def test_a_long_run_takes_no_more_memory_and_can_be_stopped():
    finish(trial([1]))
    tracemalloc.start()
    try:
        chances_to_stop = sum(1 for _ in trial([100_000], dimension=100))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100_000 and chances_to_stop >= 10
    assert len(students._teach.signatures) == 1


def test_threads_get_the_curves_that_one_thread_gets():
    def curve(noise):
        return online_error("best", ALPHA, noise, 1)

    noises = np.linspace(0, 0.4, 8)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(curve, noises))
    assert np.array_equal(together, [curve(noise) for noise in noises])
