"""The scene Possible but hard, the free entropy's terms, and the list of transitions."""

import numpy as np
import pytest

from app import cli
from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.model.streams import stream
from app.scenes import runs
from app.scenes.render import render
from app.scenes.tool import Pointer
from app.topics.perceptron.message_passing_run import SEARCHES
from app.topics.perceptron.phase_diagram import DIAGRAM
from numerics.perceptron.search import search
from numerics.steps import finish


def marks(view, changes):
    return {mark.name: mark for mark in render(view, DEFAULT.edit(by_name(changes))).marks}


def test_unsettled_trials_are_counted_and_stay_in_the_mean():
    changes = {"hard.dimension": 60, "hard.alphas": [1.4], "hard.trials": 20}
    lab = runs.started(DEFAULT.edit(by_name(changes)), SEARCHES)
    trials = [finish(search(60, 84, 0, stream(1, SEARCHES.name, n, 84))) for n in range(20)]
    errors = [trial.errors[-1] for trial in trials]
    stray = [trial.errors[-1] for trial in trials if not trial.settled]
    result = SEARCHES.final(lab)
    assert result["unsettled"][0] == len(stray) > 0 and result.notices
    assert result["delta_amp"][0] == pytest.approx(np.mean(errors))
    assert result["delta_amp_se"][0] == pytest.approx(np.std(errors, ddof=1) / 20**0.5)
    crosses = next(mark for mark in render("hard", lab).marks if mark.name == "unsettled")
    assert crosses.y == pytest.approx([np.mean(stray)])


def test_the_hard_band_lies_between_the_jump_and_the_end_whatever_the_weights():
    plot = render("hard", DEFAULT.edit(by_name({"noise": 0.1, "weights": "sphere"})))
    band = next(mark for mark in plot.marks if mark.name == "hard")
    assert (band.x.min(), band.x.max()) == pytest.approx((2.513713, 3.011697))
    assert "hard" not in marks("hard", {"noise": 0.5})


def test_the_ball_stops_on_the_lower_peak_and_with_more_examples_reaches_the_teacher():
    caught = marks("hard-climb", {})
    assert 0.65 < caught["ball"].x[0] < 0.85 and caught["ball"].y[0] < caught["teacher"].y[0]
    assert marks("hard-climb", {"hard.round": 0})["ball"].x == pytest.approx([0])
    assert marks("hard-climb", {"hard.alpha": 2})["ball"].x == pytest.approx([1])


def test_a_click_or_a_drag_sets_both_and_stays_in_the_diagram():
    def at(x, y):
        return Pointer(x, y, DEFAULT, plot, lambda x, y: (x, y))

    plot = render("hard-phases", DEFAULT)
    lab = DEFAULT.edit(DIAGRAM.tool.click(at(2.8, 0.1)))
    assert (lab.get("hard.alpha"), lab.noise) == (2.8, 0.1)
    lab = lab.edit(DIAGRAM.tool.drag(at(1, 0), at(99, -1)))
    assert (lab.get("hard.alpha"), lab.noise) == (6, 0)


@pytest.mark.parametrize("weights", ["sphere", "cube"])
def test_the_room_is_the_free_entropy_without_examples_and_the_fit_is_the_rest(weights):
    apart = marks("free-entropy", {"weights": weights, "noise": 0.1, "view.terms": True})
    empty = marks("free-entropy", {"weights": weights, "alpha": 0})
    assert "room" not in empty and apart["room"].y == pytest.approx(empty["curve"].y)
    assert apart["room"].y + apart["fit"].y == pytest.approx(apart["curve"].y)


def test_each_noise_has_the_row_that_it_has_alone(capsys):
    def rows(*words):
        assert cli.main(["run", "cube-transition", *words]) == 0
        return capsys.readouterr().out.splitlines()[1:]

    alone = [*rows("--set", "noise=0.1"), *rows(), *rows("--noise", "0.5")]
    assert rows("--noise", "0.1,0,0.5") == alone


def test_an_alpha_beyond_the_axis_is_named():
    assert "α = 5 lies beyond" in render("hard", DEFAULT.edit(by_name({"hard.alpha": 5}))).subtitle
    assert "beyond" not in render("hard", DEFAULT).subtitle


@pytest.mark.parametrize(
    ("changes", "state"),
    [({}, "Stuck"), ({"hard.round": 1}, "Searching"), ({"hard.alpha": 2}, "Found the teacher")],
)
def test_the_first_value_says_how_the_run_stands(changes, state):
    assert render("hard-climb", DEFAULT.edit(by_name(changes))).values[0].text == state
