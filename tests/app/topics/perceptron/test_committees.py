"""The scene Committees: its values, its network, and the handle that sets α."""

import numpy as np
import pytest

from app.model.lab import DEFAULT
from app.model.settings import by_name
from app.plotting.marks import Note
from app.scenes.render import render
from app.scenes.tool import Pointer
from app.topics.perceptron.committees import VIEW


def pointer_at(x, lab):
    return Pointer(x, 0.4, lab, render("committee", lab), lambda x, y: (x, y))


def test_the_values_and_the_network_give_the_errors_of_the_last_committee():
    lab = DEFAULT.edit(by_name({"curves.committee": [7, 3]}))
    gibbs, committee, bayes = render("committee", lab).values
    q = 0.7283  # at α = 2
    assert gibbs.text == f"δ = {np.arccos(q) / np.pi:.3f}"
    assert bayes.text == f"δ = {np.arccos(np.sqrt(q)) / np.pi:.3f}"
    assert committee.label == "Committee of 3" and bayes.text < committee.text < gibbs.text
    words = [mark.text for mark in render("network", lab).marks if isinstance(mark, Note)]
    assert words == ["N inputs", "3 students", gibbs.text, "Majority", committee.text]


@pytest.mark.parametrize("changes", [{}, {"noise": 0.2}, {"weights": "cube"}])
def test_the_handle_goes_where_it_is_dragged(changes):
    lab = DEFAULT.edit(by_name(changes))
    lab = lab.edit(VIEW.tool.drag(pointer_at(0.1, lab), pointer_at(0.4, lab)))
    x, _ = VIEW.tool.stops(pointer_at(0.1, lab))[0]
    assert x == pytest.approx(0.4, abs=0.003) and lab.alpha < 2


@pytest.mark.parametrize("changes", [{"noise": 0.5}, {"view.cursor": False}])
def test_a_click_changes_nothing_where_no_handle_can_move(changes):
    assert not VIEW.tool.press(pointer_at(0.3, DEFAULT.edit(by_name(changes))))
