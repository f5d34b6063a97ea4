"""Whole trials, against exact results and the theory."""

import itertools
import math
import tracemalloc

import numpy as np
import pytest

from numerics.learners import margin
from numerics.learners.hebb import hebb
from numerics.perceptron import enumeration, trajectories
from numerics.perceptron.committee import committee_errors, overlap_of_gibbs_error
from numerics.perceptron.overlap import sphere_overlap
from numerics.perceptron.task import Setup
from numerics.perceptron.trial import (
    overlap_trial,
    ratio_trial,
    score_trial,
    trial_bytes,
)
from numerics.steps import finish
from numerics.warm_up import warm_up
from tests.benchmarks.agreement import compare

RULES = {"hebb": hebb, "margin": margin.maximum_margin}


def matched(dimension, examples, noise=0.0, weights="sphere", inputs="sphere"):
    return Setup(dimension, examples, noise, noise, weights, inputs)


def repeat(trial, count, *arguments):
    return [finish(trial(*arguments, np.random.default_rng(seed))) for seed in range(count)]


def agrees(values, expected, allowance=0.0):
    """Whether the mean over trials is within three standard errors, plus the allowance."""
    standard_error = np.std(values, ddof=1) / math.sqrt(len(values))
    return abs(np.mean(values) - expected) <= 3 * standard_error + allowance


@pytest.mark.parametrize("examples", [1, 3, 10])
def test_two_dimensions_give_the_exact_errors(examples):
    scores = repeat(score_trial, 800, matched(2, examples), (), {})
    assert agrees([each.gibbs for each in scores], 2 / (3 * (examples + 1)))
    assert agrees([each.bayes for each in scores], 1 / (2 * (examples + 1)))


@pytest.mark.parametrize(("alpha", "noise"), [(2, 0.0), (2, 0.1)])
def test_learners_land_on_the_theory(alpha, noise):
    result = compare(alpha, noise, assumed_noise=noise, assumed_in_theory=noise)
    assert result.agrees.all()
    assert result.unmixed == 0


def test_learners_with_the_wrong_beta_do_not():
    assert not compare(2, 0.1, assumed_noise=0.25, assumed_in_theory=0.1).agrees.all()


@pytest.mark.parametrize(("inputs", "gibbs"), [("cube", 0.24), ("correlated", 0.15)])
def test_other_inputs_stay_on_the_universal_lines(inputs, gibbs):
    scores = repeat(score_trial, 40, matched(100, 200, inputs=inputs), (3, 10_001), {})
    measured = np.array([each.gibbs for each in scores])
    assert agrees(measured, gibbs, 0.006)
    for index, size in enumerate((3, 10_001)):
        line = committee_errors(overlap_of_gibbs_error(measured), [size])[0]
        assert agrees([each.committees[index] for each in scores] - line, 0, 0.002)
    # The overlap is that of the fields, so it predicts the error for these inputs too.
    assert agrees(np.arccos([each.r for each in scores]) / np.pi - measured, 0, 0.002)


def test_rivals_have_their_known_errors():
    scores = repeat(score_trial, 40, matched(100, 200), (), RULES)
    theory = math.acos((1 + math.pi / 4) ** -0.5) / math.pi
    assert agrees([each.rules["hebb"] for each in scores], theory, 0.002)
    assert agrees([each.rules["margin"] for each in scores], 0.188, 0.002)


def test_maximum_margin_learns_a_teacher_whose_field_can_be_zero():
    scores = repeat(score_trial, 3, matched(6, 1000, 0, "cube", "cube"), (), RULES)
    assert [each.rules["margin"] for each in scores] == [0, 0, 0]


def test_the_cube_falls_smoothly_before_its_jump():
    scores = repeat(score_trial, 200, matched(18, 22, weights="cube"), (), {})
    assert agrees([each.gibbs for each in scores], 0.14, 0.005)


@pytest.mark.parametrize("weights", ["sphere", "cube"])
def test_asking_for_more_learners_changes_no_other_score(weights):
    setup = matched(12, 20, weights=weights)
    (few,) = repeat(score_trial, 1, setup, (7,), {})
    (many,) = repeat(score_trial, 1, setup, (1, 7), RULES)
    assert (few.gibbs, few.bayes, few.q, few.r) == (many.gibbs, many.bayes, many.q, many.r)
    assert many.committees == (pytest.approx(few.gibbs), few.committees[0])
    assert not few.rules


def test_overlaps_coincide_and_narrow_around_q():
    widths = []
    for dimension in (25, 100):
        trials = repeat(overlap_trial, 30, matched(dimension, 2 * dimension, 0.1))
        (q,) = sphere_overlap(2, 0.1).q
        assert agrees([each.students.mean() for each in trials], q, 0.5 / dimension)
        assert agrees([each.students.mean() - each.teacher.mean() for each in trials], 0)
        widths.append(np.std([each.students for each in trials]))
    assert widths[0] / widths[1] == pytest.approx(2, rel=0.2)


@pytest.mark.parametrize(
    ("dimension", "examples", "lost", "below_half", "unchanged"),
    [(14, 4, 0.441, 0.364, None), (20, 16, 0.327, 0.248, 0.078)],
)
def test_volume_ratios_on_the_cube(dimension, examples, lost, below_half, unchanged):
    trials = repeat(ratio_trial, 1250, matched(dimension, examples, weights="cube"))
    values = np.array([each.values for each in trials])
    # The allowances are for the sampling error of the expected values themselves.
    assert agrees(1 - values.mean(axis=1), lost, 0.002)
    assert agrees(np.heaviside(0.5 - values, 0.5).mean(axis=1), below_half, 0.003)
    assert unchanged is None or agrees((values == 1).mean(axis=1), unchanged, 0.002)


@pytest.mark.parametrize("noise", [0.0, 0.2])
@pytest.mark.parametrize("weights", ["sphere", "cube"])
def test_volume_ratios_obey_the_sum_rule(weights, noise):
    # The two labels have ratios Y and 1+k−Y, and a label's probability is its Y/(1+k). So the
    # smaller of the two turns up with probability min(Y, 1+k−Y)/(1+k), at any N.
    k = noise / (1 - noise)
    trials = repeat(ratio_trial, 300, matched(8, 10, noise, weights))
    values = np.array([each.values for each in trials])
    assert k <= values.min() and values.max() <= 1
    predicted = np.minimum(values, 1 + k - values) / (1 + k)
    assert agrees((np.heaviside((1 + k) / 2 - values, 0.5) - predicted).mean(axis=1), 0)


def test_hard_but_ordinary_chains_mix():
    assert all(each.mixed for each in repeat(overlap_trial, 3, matched(100, 1000, 0.2)))


def test_wrong_labels_do_not_trap_a_chain_far_from_the_teacher():
    scores = repeat(score_trial, 300, matched(2, 200, 0.02), (), {})
    assert max(each.gibbs for each in scores) < 0.05


def test_stuck_chains_say_so():
    overconfident = Setup(50, 250, 0.3, 0.001, "sphere", "sphere")
    assert not any(each.mixed for each in repeat(overlap_trial, 3, overconfident))


@pytest.mark.parametrize("weights", ["sphere", "cube"])
@pytest.mark.parametrize("inputs", ["sphere", "cube", "correlated"])
def test_the_edges_of_every_range(weights, inputs):
    noises = [(0, 0), (0, 0.5), (0.5, 0.5), (0.5, 1e-300), (0.1, 0.1)]
    for dimension, examples, noise in itertools.product((1, 2, 3), (0, 1, 30), noises):
        setup = Setup(dimension, examples, *noise, weights, inputs)
        (scores,) = repeat(score_trial, 1, setup, (1,), RULES)
        errors = np.array(
            [scores.gibbs, scores.bayes, scores.rules["hebb"], scores.rules["margin"]]
        )
        assert np.all(np.abs(errors - 0.5) < 1), setup
        (overlaps,) = repeat(overlap_trial, 1, setup)
        assert np.abs([overlaps.students, overlaps.teacher]).max() <= 1, setup
        (ratios,) = repeat(ratio_trial, 1, setup)
        assert np.all((ratios.values >= 0) & (ratios.values <= 1)), setup

    # A second signature would mean a compilation that `warm_up` did not foresee.
    kernels = (
        trajectories.run_chain,
        trajectories.sweep_ladder,
        enumeration._add_errors,
        enumeration._weigh_words,
        margin._improve,
    )
    assert all(len(kernel.signatures) <= 1 for kernel in kernels)


@pytest.mark.parametrize(
    "setup", [matched(400, 40), matched(3, 2000), matched(24, 20, 0.1, "cube")], ids=str
)
def test_the_memory_estimate_is_an_upper_bound(setup):
    warm_up()
    tracemalloc.start()
    try:
        repeat(score_trial, 1, setup, (), {"hebb": hebb})
        repeat(ratio_trial, 1, setup)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak <= trial_bytes(setup) <= 6 * peak
