import numpy as np
import pytest

from numerics.perceptron.voting import Votes, count_wrong


def test_a_field_of_zero_votes_minus_one():
    students = np.array([[[1.0, 1], [1, -1]], [[-1, -1], [1, -1]]])
    wrong = count_wrong(students, np.ones((2, 2)), np.array([1.0, -1]))
    assert wrong.tolist() == [[1, 1], [2, 0]]


def test_the_jackknife_removes_the_bias_of_a_small_vote():
    # With the density 2(1−p) of the wrong share, δ_n = (n+3)/(4(n+2)). A plain vote of 20 students
    # would make δ_Bayes too high by 0.012.
    rng = np.random.default_rng(0)
    votes = Votes.of(rng.binomial(10, rng.beta(1, 2, 1_000_000), (2, 1_000_000)), group_size=10)
    assert votes.gibbs_error() == pytest.approx(1 / 3, abs=0.001)
    assert votes.committee_error(1) == pytest.approx(votes.gibbs_error())
    assert votes.committee_error(3) == pytest.approx(0.3, abs=0.002)
    assert votes.committee_error(10_001) == pytest.approx(0.25, abs=0.003)
    assert votes.bayes_error() == pytest.approx(0.25, abs=0.003)
