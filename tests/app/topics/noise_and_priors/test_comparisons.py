"""Without noise, the scenes about noise draw a comparison of their own."""

import numpy as np
import pytest

from app.model.lab import DEFAULT, Shared
from app.scenes.figures import figures
from app.scenes.hold import holding
from app.scenes.navigation import showing
from app.scenes.render import render
from app.topics.perceptron import Curves

NOISY = DEFAULT.put(Shared.noise.to(0.1))


def drawn(view, lab, name):
    return np.concatenate([mark.y for mark in render(view, lab).marks if mark.name == name])


def test_label_noise_compares_none_with_a_tenth_either_way_round():
    for one, other in ((DEFAULT, NOISY), (NOISY, DEFAULT)):
        comparison = drawn("noise-effect", one, "other")
        assert np.array_equal(comparison, drawn("noise-effect", other, "now"))
    assert len(drawn("noise-picture", DEFAULT, "other")) == 10
    assert len(drawn("noise-picture", DEFAULT, "flipped")) == 0


@pytest.mark.parametrize("noise", [0.0, 0.5])
def test_the_high_noise_limit_says_that_its_comparison_is_an_example(noise):
    lab = DEFAULT.put(Shared.noise.to(noise))
    assert np.array_equal(drawn("high-noise", lab, "now"), drawn("high-noise", NOISY, "now"))
    assert render("high-noise", lab).legend[-1].label == "For comparison, λ = 0.1"
    assert render("high-noise", NOISY).legend[-1].label == "At λ = 0.1"


def test_an_example_is_not_held_as_if_it_were_the_labs_own():
    def held_curves(lab):
        moved = holding(showing(lab, "noise-cost")).put(Shared.noise.to(0.3))
        return [mark for mark in render("high-noise", moved).marks if "Held" in mark.series]

    assert len(held_curves(NOISY)) == 2
    assert not held_curves(DEFAULT)


def test_the_cost_is_the_ratio_of_the_errors_at_large_alpha():
    far = DEFAULT.put(Curves.alpha.to((1e4,)))
    noisy, clean = (
        render("learning-curves", far.put(Shared.noise.to(noise))).columns["delta_gibbs"][0]
        for noise in (0.1, 0.0)
    )
    for lab, where in ((DEFAULT, "if λ rose to 0.1"), (NOISY, "at λ = 0.1")):
        cost = dict(render("coefficient", lab).values)[f"Examples needed {where}"]
        assert float(cost.split()[0]) == pytest.approx(noisy / clean, abs=0.01)


def test_the_scene_is_not_taken_for_the_figure_that_shows_one_of_its_plots():
    assert "figure" not in render("coefficient", showing(DEFAULT, "noise-cost")).caption
    assert "figure 4" in render("coefficient", figures()["perceptron-4"].lab).caption
