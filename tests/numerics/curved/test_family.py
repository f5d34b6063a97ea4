"""The inputs of a degree, and what is learnt from them without sampling."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit

from numerics.curved.family import PRODUCT, U_SQUARED, V_SQUARED, Family
from numerics.curved.logistic import fit_logistic
from numerics.curved.vote import count_errors, gibbs_error, vote, vote_error
from numerics.learners.examples import Examples
from numerics.line.shapes import xor
from numerics.steps import finish
from tests.numerics.line.brute_force import read_points, seeded

DATA = Path(__file__).parents[2] / "data"
HOLDOUTS = json.loads((DATA / "models.json").read_text())["family-holdout"]


@pytest.mark.parametrize("degree", range(1, 9))
def test_inputs_overlap_as_the_power_of_a_lines_inputs(degree):
    x, y = seeded().random((2, 12))
    line = np.column_stack([2 * x - 1, 2 * y - 1, np.ones(12)])
    line /= np.linalg.norm(line, axis=1, keepdims=True)
    inputs = Family(degree).inputs(x, y)
    assert inputs.shape[1] == Family(degree).size == (degree + 1) * (degree + 2) // 2
    assert inputs @ inputs.T == pytest.approx((line @ line.T) ** degree)


@pytest.mark.parametrize("kept", [U_SQUARED, PRODUCT, V_SQUARED])
def test_only_the_product_lets_one_student_solve_xor(kept):
    family = Family(2, without=tuple({U_SQUARED, PRODUCT, V_SQUARED} - {kept}))
    examples = family.examples(*xor(80, seeded()))
    weights = finish(fit_logistic(examples, 1e-6))
    assert family.size == 4
    assert (gibbs_error(weights[None], examples) == 0) == (kept == PRODUCT)


def test_votes_and_errors_equal_plain_counts():
    rng = seeded()
    students = rng.normal(size=(301, 6))
    examples = Family(2).examples(*rng.random((2, 700)), rng.choice([-1, 1], 700))
    answers = np.sign(students @ examples.inputs.T)
    wrong = answers != examples.labels
    assert vote(students, examples.inputs) == pytest.approx(np.mean(answers > 0, axis=0))
    assert np.array_equal(count_errors(students, examples), wrong.sum(axis=1))
    assert gibbs_error(students, examples) == pytest.approx(wrong.mean())
    assert vote_error(students, examples) == pytest.approx(np.mean(wrong.mean(axis=0) > 0.5))
    assert vote_error(np.array([students[0], -students[0]]), examples) == 0.5


@pytest.mark.parametrize("penalty", [1e-6, 1.0])
def test_logistic_regression_ends_where_the_loss_is_level(penalty):
    examples = Family(8).examples(*read_points(DATA / "shapes/moons.csv"))
    weights = finish(fit_logistic(examples, penalty))
    signed = examples.inputs * examples.labels[:, None]
    pull = expit(-signed @ weights) @ signed
    assert np.linalg.norm(pull - penalty * weights) < 1e-2 * np.linalg.norm(pull)


@pytest.mark.parametrize("row", HOLDOUTS, ids=lambda row: f"degree {row['degree']}")
def test_logistic_errors_agree_with_the_reference(row):
    points = Family(row["degree"]).examples(*read_points(DATA / "shapes" / row["file"]))
    rng = seeded()
    errors = []
    for _ in range(100):
        split = np.split(rng.permutation(len(points.labels)), [row["m"]])
        parts = [Examples(points.inputs[some], points.labels[some]) for some in split]
        weights = finish(fit_logistic(parts[0], row["penalty"]))
        errors.append([gibbs_error(weights[None], part) for part in parts])
    gaps = np.mean(errors, axis=0) - [row["train_logistic"], row["test_logistic"]]
    assert np.all(np.abs(gaps) < 3.5 * np.hypot(np.std(errors, axis=0) / 10, row["se"]))
