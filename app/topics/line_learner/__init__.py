"""The tab Line learner, and what other tabs use of it."""

from app.topics.line_learner import (
    how_many_examples,
    let_the_learner_ask,
    own_line,
    points_and_lines,
    rules_on_your_points,
    training_against_test,
    why_a_vote_is_better,
)
from app.topics.line_learner.posterior import seen_and_unseen
from app.topics.line_learner.predicted_learning import P_AXIS, Curves, m_axis, one_curve, own_curve
from app.topics.line_learner.prior import (
    NAMED_PRIORS,
    PRIOR_CONTROLS,
    LinePrior,
    prior_name,
    prior_of,
    prior_title,
)
from app.topics.line_learner.settings import LineAxes, LineLearner

__all__ = [
    "NAMED_PRIORS",
    "PRIOR_CONTROLS",
    "P_AXIS",
    "TOPICS",
    "Curves",
    "LineAxes",
    "LineLearner",
    "LinePrior",
    "m_axis",
    "one_curve",
    "own_curve",
    "prior_name",
    "prior_of",
    "prior_title",
    "seen_and_unseen",
]

# The scenes appear in this order.
TOPICS = (
    points_and_lines.TOPIC,
    own_line.TOPIC,
    rules_on_your_points.TOPIC,
    why_a_vote_is_better.TOPIC,
    training_against_test.TOPIC,
    let_the_learner_ask.TOPIC,
    how_many_examples.TOPIC,
)
