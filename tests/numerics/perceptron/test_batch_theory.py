"""The batch rules: their theory against reference values and laws, and their fits against both."""

import json

import numpy as np
import pytest

from app.scenes.learners import Beliefs
from app.topics.perceptron.batch_rules import TOPIC
from numerics.learners.examples import Examples
from numerics.learners.ridge import pseudo_inverse, ridge_regression
from numerics.perceptron import batch_theory, cube
from numerics.perceptron.committee import bayes_error
from numerics.perceptron.overlap import sphere_overlap
from numerics.steps import finish
from tests.benchmarks.rules import gaps

RULES = {rule.key: rule for rule in TOPIC.rules}


def theory(key, alpha, noise=0.0, penalty=0.1, draft=False):
    beliefs = Beliefs(noise, "sphere", penalty, draft)
    return RULES[key].theory(np.atleast_1d(np.asarray(alpha, dtype=float)), beliefs)


def test_the_theory_matches_the_reference(data):
    for row in json.loads((data / "beyond.json").read_text())["rules"]:
        given = [row.pop(name) for name in ("alpha", "noise", "penalty")]
        for name, expected in row.items():
            part, key = name.split("_")
            assert theory(key, *given)[part == "train"][0] == pytest.approx(expected, abs=1e-6), (
                name
            )


@pytest.mark.parametrize("noise", [0, 1e-9, 0.01, 0.2, 0.4999, 0.5])
def test_no_rule_is_undefined_or_better_than_bayes_anywhere(noise):
    alpha = np.array([0, 1e-9, 1 - 1e-9, 1, 2, 1e6, *np.geomspace(1e-3, 1e4, 29)])
    bound = bayes_error(sphere_overlap(alpha, noise))
    for key, rule in RULES.items():
        for penalty in np.geomspace(1e-4, 1e4, 9) if rule.penalised else [1]:
            if errors := theory(key, alpha, noise, penalty):
                assert np.all((bound - 1e-9 <= errors.test) & (errors.test <= 0.5)), key
                assert np.all((errors.train >= 0) & (errors.train <= 0.5 + 1e-9)), key
                draft = theory(key, alpha, noise, penalty, draft=True)
                assert draft.test == pytest.approx(errors.test, abs=0.004), key


def test_the_known_laws_hold():
    assert 1e4 * theory("margin", 1e4).test == pytest.approx(0.5005, abs=2e-4)
    assert 1e2 * theory("hebb", 1e4).test == pytest.approx(0.40, abs=2e-3)
    assert theory("pinv", [0.5, 1]).train.tolist() == [0, 0]
    assert theory("pinv", 1).test == pytest.approx(0.5, abs=1e-12)
    for key in ("ridge", "logistic"):  # a large penalty leaves the first step, which is Hebb's
        assert np.ravel(theory(key, 2, 0.1, 1e4)) == pytest.approx(
            np.ravel(theory("hebb", 2, 0.1)), abs=1e-4
        )
    assert batch_theory.bayes(sphere_overlap(1e4, 0.1), 0.1).train == pytest.approx(0.1, abs=1e-3)


@pytest.mark.parametrize("count", [0, 5, 12, 30])
def test_least_squares_match_numpys(count):
    rng = np.random.default_rng(count)
    inputs, labels = rng.normal(size=(count, 12)), rng.choice([-1.0, 1.0], count)
    scaled, examples = inputs / np.sqrt(12), Examples(inputs, labels)
    expected = np.linalg.solve(scaled.T @ scaled + 0.3 * np.eye(12), labels @ scaled)
    assert finish(ridge_regression(examples, 0.3)).weights == pytest.approx(expected, abs=1e-5)
    assert finish(pseudo_inverse(examples)).weights == pytest.approx(
        np.linalg.pinv(scaled) @ labels, rel=1e-4
    )


@pytest.mark.parametrize(("alpha", "noise"), [(0.5, 0.1), (2, 0), (4, 0.1)])
def test_simulated_rules_land_on_their_theory(alpha, noise):
    assert max(gaps(alpha, noise, trials=10).values()) < 1


def test_a_wrong_penalty_is_caught():
    found = gaps(1.25, 0.1, trials=10, fitted_penalty=1)
    assert min(found["ridge"], found["logistic"]) > 1


@pytest.mark.parametrize("noise", [0, 0.2])
def test_on_the_cube_message_passing_keeps_to_the_poor_branch_to_its_end(noise):
    alpha, branch = cube.metastable_branch(noise, count=9)
    assert cube.reachable_overlap(alpha[:-1], noise).q == pytest.approx(branch.q[:-1], abs=1e-6)
    assert cube.reachable_overlap(1.001 * alpha[-1], noise).q == 1
