"""Logistic regression on a family's inputs."""

import numpy as np

from numerics.arrays import Floats
from numerics.learners.examples import Examples
from numerics.learners.logistic import logistic_regression
from numerics.steps import Steps


def fit_logistic(examples: Examples, penalty: float) -> Steps[Floats]:
    """The weights that minimise Σ ln(1 + e^(−σ w·φ)) + ½r|w|², for a penalty r above zero."""
    # The general rule divides each field by √N, but φ has length 1 already.
    lengthened = examples.inputs * np.sqrt(examples.inputs.shape[1])
    plane = yield from logistic_regression(Examples(lengthened, examples.labels), penalty)
    return plane.weights
