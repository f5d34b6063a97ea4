"""Ordinary algorithms, to set against the Bayes learner."""

from functools import partial

from app.scenes.learners import AMP, LOGISTIC, Beliefs, Rule
from app.scenes.scene import Topic
from numerics.arrays import Floats
from numerics.learners.examples import Examples, Plane
from numerics.learners.hebb import hebb
from numerics.learners.logistic import logistic_regression
from numerics.learners.message_passing import message_passing
from numerics.perceptron import batch_theory, cube
from numerics.perceptron.batch_theory import Errors
from numerics.perceptron.overlap import sphere_overlap
from numerics.steps import Steps

# Numba and scipy.linalg load slowly, so the three fits below import them when they are first used.


def fit_margin(examples: Examples) -> Steps[Plane | None]:
    from numerics.learners.margin import maximum_margin

    plane = yield from maximum_margin(examples)
    return None if plane.mistakes(examples) else plane


def _fit_ridge(examples: Examples, penalty: float) -> Steps[Plane]:
    from numerics.learners.ridge import ridge_regression

    return ridge_regression(examples, penalty)


def _fit_pseudo_inverse(examples: Examples) -> Steps[Plane]:
    from numerics.learners.ridge import pseudo_inverse

    return pseudo_inverse(examples)


def _message_passing_theory(alpha: Floats, beliefs: Beliefs) -> Errors:
    """It is Bayes on the sphere. On the cube it stays on the poor branch to its end."""
    overlap = cube.reachable_overlap if beliefs.weights == "cube" else sphere_overlap
    return batch_theory.posterior_mean(overlap(alpha, beliefs.noise), beliefs.noise)


HEBB = Rule(
    "hebb",
    "Hebb rule",
    "ink",
    dash="stitched",
    shape="plus",
    fit=lambda _: hebb,
    theory=lambda alpha, beliefs: batch_theory.hebb(alpha, beliefs.noise),
)
PSEUDO_INVERSE = Rule(
    "pinv",
    "Pseudo-inverse",
    "sky",
    dash="chained",
    shape="square",
    fit=lambda _: _fit_pseudo_inverse,
    theory=lambda alpha, beliefs: batch_theory.pseudo_inverse(alpha, beliefs.noise),
)
RIDGE = Rule(
    "ridge",
    "Ridge regression",
    "wine",
    dash="beaded",
    shape="triangle",
    fit=lambda beliefs: partial(_fit_ridge, penalty=beliefs.penalty),
    theory=lambda alpha, beliefs: batch_theory.ridge(alpha, beliefs.noise, beliefs.penalty),
    penalised=True,
)
LOGISTIC_RULE = Rule(
    **vars(LOGISTIC),
    fit=lambda beliefs: partial(logistic_regression, penalty=beliefs.penalty),
    theory=lambda alpha, beliefs: batch_theory.logistic(
        alpha, beliefs.noise, beliefs.penalty, beliefs.draft
    ),
    penalised=True,
    iterative=True,
)
MARGIN = Rule(
    "margin",
    "Maximum margin",
    "grey",
    dash="dot-pairs",
    shape="left",
    fit=lambda _: fit_margin,
    theory=lambda alpha, beliefs: (
        None if beliefs.noise else batch_theory.margin(alpha, beliefs.draft)
    ),
    no_answer="no plane fits the examples",
)
MESSAGE_PASSING = Rule(
    **vars(AMP),
    fit=lambda beliefs: partial(
        message_passing, noise=beliefs.noise, cube=beliefs.weights == "cube"
    ),
    theory=_message_passing_theory,
    iterative=True,
    needs_independent_inputs=True,
)

TOPIC = Topic(rules=(HEBB, PSEUDO_INVERSE, RIDGE, LOGISTIC_RULE, MARGIN, MESSAGE_PASSING))
