"""Every theory beside a simulation follows the assumed noise, or says that it cannot."""

import numpy as np
import pytest

from app import cli
from app.model.lab import DEFAULT, Shared
from app.model.settings import by_name
from app.plotting.marks import Curve, Dots
from app.scenes import runs
from app.scenes.render import render
from app.topics.perceptron import LEARNING_CURVES, Simulation
from app.topics.perceptron.simulate import SIMULATE

FOLLOWING = "learning-curves", "committee", "overlaps"


def lab_of(assumed, settings=None):
    return DEFAULT.edit(
        Shared.noise.to(0.1), Simulation.assumed_noise.to(assumed), by_name(settings or {})
    )


def drawn(plot, kind, name):
    return [m for m in plot.marks if isinstance(m, kind) and m.name == name and len(m.x)]


def test_a_simulation_lands_on_the_theory_and_not_on_the_matched_one():
    settings = {"dimension": 60, "alpha": [2], "trials": 80, "rivals": ["amp"]}
    lab = lab_of(0.3, {f"simulation.{name}": value for name, value in settings.items()})
    run = SIMULATE.final(runs.started(lab, SIMULATE))
    matched = LEARNING_CURVES.final(lab_of(None, {"curves.alpha": [2]}))

    def agrees(column, theory):
        return abs(run[column][0] - theory[0]) < 3 * run[f"{column}_se"][0] + 0.006

    for column in ("delta_gibbs", "delta_n3", "q", "r"):
        assert agrees(column, run[f"{column}_theory"]), column
        assert not agrees(column, matched[column]), column
    assert agrees("delta_bayes", run["delta_bayes_theory"])
    assert agrees("delta_amp", run["delta_amp_theory"])
    assert run["delta_amp_theory"] == run["delta_bayes_theory"]


@pytest.mark.parametrize(("noise", "lowest"), [(0, 0.1), (0.123, 0.123), (0.4, 0.4)])
def test_the_scene_shows_the_vote_at_its_best_at_the_true_noise(noise, lowest):
    plot = render("wrong-noise", DEFAULT.put(Shared.noise.to(noise)))
    assert drawn(plot, Dots, "bayes")[0].x == [lowest]
    assert drawn(plot, Dots, "gibbs")[0].x < lowest
    assert plot.cursor == lowest
    assert ("is an example" in plot.subtitle) == (noise == 0)


@pytest.mark.parametrize("settings", [{"noise": 0.5}, {"alpha": 0}])
def test_where_nothing_is_learnt_no_noise_is_called_the_best(settings):
    plot = render("wrong-noise", lab_of(0.2, settings))
    assert [value.label for value in plot.values] == ["Gibbs", "Bayes"]


def test_the_unstable_part_of_a_curve_is_dashed_and_named():
    plot = render("learning-curves", lab_of(0.001, {"alpha": 5}))
    stable, unstable = drawn(plot, Curve, "bayes")
    assert (stable.dash, unstable.dash) == ("solid", "dashed")
    last_stable = plot.columns["alpha"][plot.columns["stability"] <= 1][-1]
    assert stable.x[-1] == unstable.x[0] == last_stable
    assert "Unstable theory" in [entry.label for entry in plot.legend]
    assert plot.values[1].text == "δ = 0.170, unstable"


def test_the_overlaps_have_a_line_each():
    plot = render("overlaps", lab_of(0.3))
    places = [drawn(plot, Curve, name)[0].x[0] for name in ("theory", "theory-r")]
    assert places == pytest.approx([0.230538, 0.337086], abs=1e-6)


@pytest.mark.parametrize("view", FOLLOWING)
@pytest.mark.parametrize(
    ("assumed", "settings", "words"),
    [
        (0.3, {"weights": "cube"}, "no theory"),
        (0.001, {"alpha": 5}, "unstable"),
        (0, {"alpha": 5}, "capacity"),
    ],
)
def test_a_plot_says_where_the_theory_fails(view, assumed, settings, words):
    plot = render(view, lab_of(assumed, settings))
    assert words in plot.caption
    assert "nan" not in " ".join(value.text for value in plot.values)
    assert words != "no theory" or not drawn(plot, Curve, "bayes")


def test_on_the_cube_the_scene_says_that_it_draws_the_sphere():
    plot = render("wrong-noise", lab_of(None, {"weights": "cube"}))
    assert "no theory" in plot.notice
    assert plot.offer.changes == Shared.weights.to("sphere")


@pytest.mark.parametrize("view", ["noise-effect", "weights-effect", "online", "hard"])
def test_scenes_that_have_no_assumed_noise_ignore_it(view):
    wrong, true = (render(view, lab_of(assumed)) for assumed in (0.3, None))
    for one, other in zip(wrong.marks, true.marks, strict=True):
        np.testing.assert_array_equal(one.y, other.y)


def test_the_command_gives_r_and_stability_and_warns(capsys):
    line = "run learning-curves --alpha 5 --noise 0.1 --assumed-noise 0.001"
    assert cli.main(line.split()) == 0
    out, err = capsys.readouterr()
    row = dict(zip(*(line.split(",") for line in out.splitlines()), strict=True))
    assert float(row["r"]) == pytest.approx(0.825772, abs=1e-6)
    assert float(row["stability"]) == pytest.approx(1.127952, abs=1e-6)
    assert "unstable" in err
