import numpy as np
import pytest
from scipy.optimize import minimize, nnls

from numerics.learners.examples import Examples
from numerics.learners.hebb import hebb
from numerics.learners.margin import maximum_margin
from numerics.perceptron.inputs import directions, draw_examples, draw_vectors
from numerics.perceptron.scoring import score
from numerics.steps import finish


def task(dimension, count, kind="sphere"):
    rng = np.random.default_rng([dimension, count])
    teacher = draw_vectors("sphere", 1, dimension, rng)[0]
    return finish(draw_examples(teacher, kind, count, 0.0, rng))


def test_hebb_adds_the_examples_with_their_signs():
    examples = Examples(np.array([[1.0, 2], [3, 5]]), np.array([1.0, -1]))
    assert finish(hebb(examples)).weights.tolist() == [-2, -3]


@pytest.mark.parametrize("kind", ["sphere", "cube", "correlated"])
@pytest.mark.parametrize(
    ("dimension", "count"), [(1, 4), (2, 5000), (5, 1), (6, 400), (30, 10), (100, 500), (200, 2000)]
)
def test_maximum_margin_agrees_with_scipy_least_squares(dimension, count, kind):
    inputs, labels = task(dimension, count, kind)
    points = inputs * labels[:, None]
    coefficients, _ = nnls(np.vstack([points.T, np.ones(count)]), np.eye(dimension + 1)[-1])
    found = directions(finish(maximum_margin(Examples(inputs, labels))).weights)
    assert found == pytest.approx(directions(coefficients @ points), abs=1e-6)
    assert (points @ found).min() > 0


def test_maximum_margin_solves_the_primal_problem():
    inputs, labels = task(8, 40)
    points = inputs * labels[:, None]
    constraint = {"type": "ineq", "fun": lambda w: points @ w - 1}
    primal = minimize(lambda w: w @ w, np.zeros(8), constraints=constraint, tol=1e-10)
    found = finish(maximum_margin(Examples(inputs, labels))).weights
    assert directions(found) == pytest.approx(directions(primal.x), abs=1e-5)


def test_maximum_margin_ends_when_there_is_no_margin():
    inputs, labels = task(5, 200)
    labels[::3] *= -1
    assert finish(maximum_margin(Examples(inputs, labels))).weights == pytest.approx(
        np.zeros(5), abs=1e-9
    )


def test_a_rule_is_fitted_and_scored_on_a_table_with_no_sampler(data):
    x, y, labels = np.loadtxt(data / "baseline.csv", delimiter=",", skiprows=1).T
    table = Examples(np.column_stack([x, y - 0.5]), labels)
    flipped = table._replace(labels=-labels)
    plane = finish(maximum_margin(table))
    assert finish(score([table], {"margin": plane})) == ({"margin": 0}, None)
    assert finish(score([table, flipped, flipped], {"margin": plane})).planes == {"margin": 2 / 3}
