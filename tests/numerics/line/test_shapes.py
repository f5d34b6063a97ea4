import numpy as np
import pytest

from numerics.line.shapes import SHAPES, moons, ring, spirals, wave


def drawn(shape, count):
    return shape(count, np.random.default_rng(3))


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_shape_lies_in_the_square_in_equal_classes_and_grows_by_adding_points(shape):
    x, y, labels = drawn(shape, 5000)
    assert min(x.min(), y.min()) >= 0 and max(x.max(), y.max()) <= 1
    assert np.mean(labels) == pytest.approx(0, abs=0.05)
    for count in (0, 7):
        np.testing.assert_array_equal(drawn(shape, count), [x[:count], y[:count], labels[:count]])


def test_the_ring_and_the_wave_are_labelled_by_their_borders():
    x, y, labels = drawn(ring, 500)
    assert np.array_equal(labels > 0, 2 * np.pi * ((x - 0.5) ** 2 + (y - 0.5) ** 2) < 1)
    x, y, labels = drawn(wave, 500)
    assert np.array_equal(labels > 0, 4 * y - 2 > np.sin(2 * np.pi * x))


def test_each_moon_scatters_about_a_half_circle():
    x, y, labels = drawn(moons, 4000)
    across, up = 3.8 * x - 1.4 - (labels > 0), 2.5 * y - 1 - 0.5 * (labels > 0)
    assert np.hypot(across, up).mean() == pytest.approx(1, abs=0.015)
    assert np.hypot(across, up).std() == pytest.approx(0.1, abs=0.005)
    assert np.mean(-labels * up) == pytest.approx(2 / np.pi, abs=0.02)


def test_the_spirals_radius_tells_how_far_an_arm_has_turned():
    x, y, labels = drawn(spirals, 4000)
    place = labels * (x - 0.5 + 1j * (y - 0.5))
    expected = np.exp(2j * np.pi * (np.abs(place) - 0.05) / 0.38)
    assert np.median(np.abs(np.angle(place / expected))) < 0.2
