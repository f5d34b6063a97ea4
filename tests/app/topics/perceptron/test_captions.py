"""What the perceptron's captions claim is true, over the whole range of the settings."""

import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.special import ndtr, ndtri

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.running.experiment import Computed
from app.scenes.registry import SCENES
from app.scenes.render import render
from app.words import percent, rounded

NOISES = st.floats(0, 0.5) | st.sampled_from([0, 0.4999, 0.499999, 0.5])


def draw(view, changes):
    return render(view, DEFAULT.edit(by_name(changes)), Computed())


def share_above(level, q, noise):
    """By quadrature over the field, on which Y's own chance is in proportion to Y."""
    k, t = noise / (1 - noise), ndtri((np.arange(20_000) + 0.5) / 20_000)
    y = k + (1 - k) * ndtr(t * np.sqrt(q / (1 - q)))
    return np.average(y > level, weights=y)


@given(st.floats(0, 0.999999), NOISES)
@example(0.51, 0)
@example(0.9, 0)
@example(0.500001, 0.4999)
def test_the_y_density_says_only_what_is_so(q, noise):
    plot, share = draw("y-density", {"density.q": q, "noise": noise}), share_above(0.9, q, noise)
    values = dict(plot.values)
    shown = int(re.search(r"(\d+)%", values["Examples with Y > 0.9"])[1])
    assert shown == pytest.approx(100 * share, abs=1.01)
    if "spike" not in plot.caption and abs(share - 0.5) > 0.001:
        assert ("most examples" in plot.caption) == (share > 0.5)
    assert ("Floor k = 1" in [mark.label for mark in plot.legend]) == (noise == 0.5)
    assert (values["Overlap q"] == "0.5") == (q == 0.5)
    assert ("shaded" in plot.caption) == any(m.name == "error" and len(m.x) for m in plot.marks)


@given(st.floats(0, 0.499) | st.just(0.5), st.sampled_from(["sphere", "cube"]))
def test_an_error_is_said_to_fall_or_jump_only_where_it_does(noise, weights):
    changes = {"noise": noise, "weights": weights}
    curves, effect = draw("learning-curves", changes), draw("weights-effect", changes)
    falls = curves.columns["delta_bayes"][-1] < 0.5 - 1e-9
    assert ("falls" in curves.caption) == ("falls" in effect.caption) == falls
    assert ("jumps" in curves.caption) == (falls and weights == "cube")
    assert ("still learns" in draw("noise-effect", changes).caption) == falls


def test_rounding_never_reaches_a_landmark():
    assert [rounded(x) for x in (0.5, 0.49999, 0.99999, 0.123456)] == (
        ["0.5", "0.49999", "0.99999", "0.1235"]
    )
    assert [percent(x) for x in (0, 0.001, 0.999, 1)] == ["0%", "under 1%", "over 99%", "100%"]


@pytest.mark.parametrize(
    "name",
    [
        "learning-curves",
        "committees",
        "overlap",
        "noise-cost",
        "y-density",
        "noise",
        "weights",
    ],
)
def test_a_scene_asks_a_plain_question_and_has_short_captions(name):
    assert re.fullmatch(r"[A-Za-z ,]{10,58}\?", SCENES[name].question)
    for view in SCENES[name].views:
        plot = render(view.name, DEFAULT)
        assert "(" not in plot.title
        assert len(re.sub(r"^Figure \S+ .*?\. ", "", plot.caption).split(". ")) <= 2
