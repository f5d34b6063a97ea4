"""The capacity scene, and the comparisons on the learning curves."""

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.plotting.marks import Dots
from app.scenes import runs
from app.scenes.navigation import showing
from app.scenes.render import render
from app.topics.perceptron.capacity_run import CAPACITY
from numerics.perceptron import separability
from numerics.perceptron.capacity import cover_chance


def opened(alpha, dimension, trials, **more):
    lab = runs.on_arrival(DEFAULT, showing(DEFAULT, "capacity")).edit(by_name(more))
    return lab.edit(
        by_name(
            {"capacity.alpha": alpha, "simulation.dimension": dimension, "capacity.trials": trials}
        )
    )


def curves(**changes):
    lab = DEFAULT.edit(by_name({path.replace("__", "."): value for path, value in changes.items()}))
    plot = render("learning-curves", lab)
    return plot, {mark.name: mark for mark in plot.legend}


def test_random_labels_land_on_covers_curve_and_not_on_its_neighbour():
    run = CAPACITY.final(opened([1.5, 2, 2.5], 4, 400, noise=0.5))
    for name in ("separable", "separable_random"):
        allowed = 3 * run[f"{name}_se"]
        assert np.all(np.abs(run[name] - run["cover"]) < allowed)
        assert np.all(np.abs(run[name] - cover_chance(run["m"], 5)) > allowed)
    assert not run.notices


def test_noisy_labels_stop_fitting_near_gardners_threshold():
    run = CAPACITY.final(opened([2, 3, 4.5], 60, 60, noise=0.1))
    assert run["separable"] == pytest.approx([1, 0.5, 0], abs=0.2)
    assert run["separable_random"][1] == 0 and not run.notices


def test_without_noise_the_teacher_always_fits():
    run = CAPACITY.final(opened([0, 1, 50], 10, 5))
    assert run["separable"].tolist() == [1, 1, 1] and np.isinf(run["capacity"]).all()


def test_an_unfinished_solver_is_marked(monkeypatch):
    def unfinished(inputs, labels):
        yield
        return -labels[0] * inputs[0]

    monkeypatch.setattr(separability, "widest_direction", unfinished)
    plot = render("capacity", opened([2], 3, 2, seed=77))
    assert "undecided" in plot.notice
    assert {m.shape for m in plot.marks if isinstance(m, Dots) and len(m.x)} == {"cross"}


def test_too_many_examples_are_refused_with_a_cure_and_the_theory_stays():
    lab = opened([1e4], 100, 2)
    assert "at most 5,000" in render("capacity", lab).notice
    assert all(np.isfinite(mark.y).all() for mark in render("capacity", lab).marks)
    lab = opened([10], 1000, 2)
    assert CAPACITY.refusal(lab.edit(render("capacity", lab).offer.changes)) is None


@pytest.mark.parametrize("weights", ["sphere", "cube"])
def test_a_compared_noise_has_the_curve_that_it_would_have_alone(weights):
    shared = {"weights": weights, "axes__measure": "epsilon"}
    plot, both = curves(noise=0.3, compare__noises=[0, 0.1], **shared)
    assert np.array_equal(both["bayes-noise2"].y, curves(noise=0.1, **shared)[1]["bayes"].y)
    added = list(plot.columns)[len(curves(**shared)[0].columns) :]
    assert added[:2] == ["delta_gibbs_noise0", "delta_bayes_noise0"] and len(added) == 4


def test_the_annealed_guess_is_optional_and_for_the_sphere():
    assert "annealed" not in curves()[1]
    plot, marks = curves(compare__annealed=True)
    assert marks["annealed"].y[-1] > marks["gibbs"].y[-1]
    assert "δ = 1/α, where Gibbs has 0.625/α" in plot.caption
    plot, marks = curves(compare__annealed=True, weights="cube")
    assert "annealed" not in marks and "only on the sphere" in plot.subtitle
