"""The colours, as people with and without colour blindness see them."""

from typing import get_args

import numpy as np
import pytest

from app.plotting.marks import Colour
from app.plotting.palette import DARK, LIGHT, contrast

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
EYES = {
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
PLAINLY_DIFFERENT = 40  # in CIELAB, where black and white are 100 apart


def as_seen(code, eyes):
    """In CIELAB."""
    shares = np.array(list(bytes.fromhex(code[1:]))) / 255
    light = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(EYES[eyes] @ light, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def difference(one, other, eyes):
    return np.linalg.norm(as_seen(one, eyes) - as_seen(other, eyes))


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("palette", [LIGHT, DARK])
@pytest.mark.parametrize(("one", "other"), [("gibbs", "bayes"), ("positive", "negative")])
def test_opposites_differ_without_red_or_green_cones(palette, eyes, one, other):
    assert difference(palette[one], palette[other], eyes) > PLAINLY_DIFFERENT


def test_the_simulation_confuses_the_green_and_purple_of_okabe_and_ito():
    assert difference("#009E73", "#CC79A7", "deuteranopia") < PLAINLY_DIFFERENT / 2


def test_contrast_agrees_with_published_ratios():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#FFFFFF", "#767676") == pytest.approx(4.54, abs=0.005)
    assert contrast("#0000FF", "#FFFFFF") == pytest.approx(8.59, abs=0.005)


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_text_of_every_colour_can_be_read(palette):
    for colour in set(get_args(Colour)) - {"paper"}:
        for ground in ("paper", "grid"):
            assert contrast(palette.text(colour), palette[ground]) >= 4.5, colour
    assert palette.text("rule") == palette["rule"]  # which needs no help
