"""When failed trials make a mean unreliable."""

import numpy as np
import pytest

from numerics.perceptron import failures
from numerics.tally import Tally


def judged(trials, failed, offset=0.0):
    """Values of deviation 1, of which the first few failed and are off by `offset`."""
    tally = Tally(1, failures.record_width(1))
    for trial in range(trials):
        value = (-1.0) ** trial + offset * (trial < failed)
        tally.add(failures.record(np.array([value]), mixed=trial >= failed))
    return failures.judge(tally, 1)


@pytest.mark.parametrize(
    ("trials", "failed", "offset", "harmless"),
    [
        (1, 0, 0, 1),
        (1, 1, 0, 0),
        (100, 0, 0, 1),
        (100, 2, 0, 1),
        (100, 2, 10, 0),
        (100, 4, 0, 0),
        (100, 100, 0, 0),
        (2000, 14, 0, 1),
        (2000, 40, 0, 0),
    ],
)
def test_failures_are_weighed_against_the_error_bar(trials, failed, offset, harmless):
    found = judged(trials, failed, offset)
    assert found.share == pytest.approx([failed / trials])
    assert found.harmless == [harmless]
