"""Families compared by their evidence, when all were equally likely beforehand."""

from collections.abc import Sequence

import numpy as np
import scipy

from numerics.arrays import Floats
from numerics.curved.estimates import Evidence


def evidence_shares(evidences: Sequence[Evidence]) -> tuple[Floats, Floats]:
    """Each family's Z over the sum of all, and the standard errors of those shares."""
    shares = scipy.special.softmax([each.ln_z for each in evidences])
    errors = np.array([each.se for each in evidences])
    # Row i holds the slopes of share i with respect to each ln Z, whose errors are independent.
    slopes = np.diag(shares) - np.outer(shares, shares)
    return shares, np.linalg.norm(slopes * errors, axis=1)
