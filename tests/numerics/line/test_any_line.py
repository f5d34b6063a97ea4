"""The prior `any`, against spherical polygons whose corners are found with no rounding."""

import json
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats

from numerics.line.best import best_line
from numerics.line.cut import draft_cut
from numerics.line.histogram import exact_log_masses
from numerics.line.holdout import _exact_votes, _sampled_votes, queries
from numerics.line.layouts import generate
from numerics.line.lines import Lines, inputs_of
from numerics.line.posterior import draft_posterior, draw_posterior
from numerics.line.prediction import prediction_probability
from numerics.line.prior import AnyLine
from numerics.line.sequence import feed
from numerics.line.vote import tied_contour, vote, vote_map
from numerics.steps import finish
from tests.numerics.line.brute_force import (
    as_arrays,
    count_errors,
    grid_points,
    rational_fewest_errors,
    read_points,
    seeded,
)

ANY = AnyLine()


def masses(points):
    return np.exp(finish(exact_log_masses(*points, ANY)))


def clipped(corners, normal):
    """The part of a spherical polygon on the positive side of a great circle."""
    heights, kept = [corner @ normal for corner in corners], []
    for i, (p, h) in enumerate(zip(corners, heights, strict=True)):
        q, k = corners[(i + 1) % len(corners)], heights[(i + 1) % len(corners)]
        kept += [p] * (h >= 0) + [p * abs(k) + q * abs(h)] * (h * k < 0)
    return kept if max(heights) > 0 else []


def area(corners):
    """By Girard's theorem."""
    c = np.array(corners, dtype=float)
    one, other = (np.cross(c, np.roll(c, step, axis=0)) for step in (1, -1))
    angles = np.arctan2(np.linalg.norm(np.cross(one, other), axis=1), np.sum(one * other, axis=1))
    return angles.sum() - (len(c) - 2) * np.pi


def polygon_masses(points):
    signs = product((Fraction(1), Fraction(-1)), repeat=3)
    cells = [(list(np.diag(np.array(octant))), 0) for octant in signs]
    for x, y, label in points:
        normal = np.array([2 * x - 1, 2 * y - 1, 1]) * label
        halves = [(clipped(c, s * normal), k + (s < 0)) for c, k in cells for s in (1, -1)]
        cells = [(corners, errors) for corners, errors in halves if corners]
    areas = [area(corners) / (4 * np.pi) for corners, _ in cells]
    return np.bincount([errors for _, errors in cells], areas, len(points) + 1)


def test_the_learning_curve_matches_the_reference(data):
    for row in json.loads((data / "beyond.json").read_text())["any-line"]:
        log_masses = finish(exact_log_masses(*read_points(data / row["file"]), ANY))
        p = prediction_probability(log_masses, row["beta"], np.array(row["m"]))
        assert p == pytest.approx(row["p"], abs=1e-10)


def test_degenerate_sets_match_spherical_polygons():
    rng = seeded(1)
    for _ in range(120):
        points = grid_points(rng, 7)
        found, expected = masses(as_arrays(points)), polygon_masses(points)
        assert found == pytest.approx(expected, abs=1e-11), points
        assert np.array_equal(found == 0, expected == 0), points


def test_a_sliver_keeps_its_digits():
    """Between two close points of opposite class lies a lune, of twice the angle between them."""
    for across, up in ((2.0**-30, 0), (0, 2.0**-30), (2.0**-30, 2.0**-30)):
        found = masses(as_arrays([(0.5, 0.5, 1), (0.5 + across, 0.5 + up, -1)]))
        assert found[0] == pytest.approx(2 * np.hypot(across, up) / (2 * np.pi), rel=1e-3)


def test_the_symmetries_of_the_square_and_of_the_classes_change_nothing(data):
    x, y, labels = read_points(data / "noisy.csv")
    for one, other, sign in product((x, 1 - x), (y, 1 - y), (1, -1)):
        for turned in ((one, other), (other, one)):
            assert masses((*turned, sign * labels)) == pytest.approx(
                masses((x, y, labels)), rel=1e-9
            )


@pytest.mark.parametrize("count", [0, 1, 5])
def test_draws_follow_the_posterior(count):
    points = as_arrays(
        [(0.2, 0.5, 1), (0.8, 0.5, -1), (0.2, 0.9, 1), (0, 0, -1), (1, 1, 1)][:count]
    )
    prior = seeded(9).normal(size=(200_000, 3))
    prior /= np.linalg.norm(prior, axis=1, keepdims=True)
    errors = np.sum(prior @ inputs_of(*points[:2]).T * points[2] <= 0, axis=1)
    expected = prior[seeded(8).random(len(prior)) < np.exp(-1.4 * errors)]

    def p_value(lines):
        directions = seeded(7).normal(size=(3, 6))
        return stats.ks_2samp(lines.weights @ directions, expected @ directions).pvalue.min()

    def drawn(beta, size, seed=0):
        return finish(draw_posterior(*points, ANY, beta, size, seeded(seed)))

    first_few = Lines(*np.hstack([drawn(0.7, 32, seed) for seed in range(25)]))
    draft = draft_posterior(draft_cut(*points, ANY), 0.7, 4000, seeded())
    assert min(map(p_value, (drawn(0.7, 20_000), first_few, draft))) > 1e-3
    assert count == 0 or p_value(drawn(0.5, 20_000)) < 1e-4


@pytest.mark.parametrize("count", [40, 400])
@pytest.mark.parametrize("upright", [False, True])
def test_every_draw_and_draft_lies_in_a_thin_version_space(count, upright):
    x, y, labels = generate("narrow", count, (0, 0.5), seeded())
    points = (y, x, labels) if upright else (x, y, -labels)
    assert not count_errors(*finish(draw_posterior(*points, ANY, 50, 999, seeded())), *points).any()
    cut, m = draft_cut(*points, ANY), np.arange(41)
    assert count_errors(*draft_posterior(cut, 50, 384, seeded()), *points).mean() < 0.5
    both = cut.log_masses(), np.log(masses(points) + 1e-300)
    rough, exact = (prediction_probability(each, 3, m) for each in both)
    assert rough == pytest.approx(exact, abs=0.01)


def test_a_run_ends_at_the_evidence_of_all_points(data):
    points = read_points(data / "noisy.csv")
    steps = list(feed(*points, ANY, 1))
    assert steps[0][1] == pytest.approx(0.5)
    assert np.exp(steps[-1][0]) == pytest.approx(masses(points) @ np.exp(-2 * np.arange(41)))


def test_the_map_and_the_boundary_follow_the_vote():
    points = as_arrays([(0.2, 0.3, 1), (0.3, 0.8, 1), (0.8, 0.5, -1)])
    lines = finish(draw_posterior(*points, ANY, 3, 4096, seeded()))
    picture, centres = vote_map(lines, 32), (np.arange(32) + 0.5) / 32
    assert picture == pytest.approx(vote(lines, *np.meshgrid(centres, centres)))
    x, y = (values[:-1] for values in tied_contour(lines, 33))
    assert np.ptp(y) == 1 and vote(lines, x, y) == pytest.approx(0.5, abs=0.01)


def test_the_best_line_makes_the_fewest_errors_and_touches_no_point():
    rng = seeded(2)
    for _ in range(200):
        points = grid_points(rng, 12)
        x, y, labels = as_arrays(points)
        fields = inputs_of(x, y) @ finish(best_line(x, y, labels)) * labels
        assert np.sum(fields < 0) == rational_fewest_errors(points), points
        assert np.all(np.abs(fields) > 1e-3)


def test_a_query_is_the_point_nearest_to_a_tie_and_uses_no_other_label():
    x, y, labels = pool = generate("uniform", 30, (0.6, 0.2), seeded())
    asked = finish(queries(pool, 8, ANY, 3, seeded()))
    exact = finish(_exact_votes(pool, ANY, 3)(asked[:4]))
    assert exact == pytest.approx(
        finish(_sampled_votes(pool, ANY, 3, seeded())(asked[:4])), abs=0.06
    )
    assert abs(exact[asked[4]] - 0.5) == np.abs(np.delete(exact, asked[:4]) - 0.5).min()
    others_flipped = np.where(np.isin(np.arange(30), asked), labels, -labels)
    assert finish(queries((x, y, others_flipped), 8, ANY, 3, seeded())).tolist() == asked.tolist()
