"""Nothing vanishes from a logarithmic axis without a note."""

import pytest

from app.model.lab import DEFAULT, Shared
from app.model.settings import by_name
from app.plotting.marks import Curve, Dots, floats
from app.plotting.plot import Axis, Plot
from app.scenes.render import PlotInputs, render
from app.scenes.view import View


@pytest.mark.parametrize(
    ("mark", "log", "missing"),
    [
        (Dots("a", "ink", floats(0, 1, 2), floats(1, 0, 1)), True, "2 points."),
        (Dots("a", "ink", floats(0, 1, 2), floats(1, 0, 1)), False, ""),
        (Dots("a", "ink", floats(0.1, 1), floats(1, float("nan"))), True, ""),
        (Curve("a", "ink", floats(0, 1, 2), floats(1, 1, 0.01)), True, ""),
        (Curve("a", "ink", floats(1, 2), floats(1, 0)), True, "a curve that is at 0."),
        (Curve("a", "ink", floats(1, 2), floats(0, 0)), True, "a whole curve."),
    ],
)
def test_any_view_says_what_it_leaves_out(mark, log, missing):
    axis = Axis("", 0.1, 10, log=log)
    view = View("mine", lambda _: Plot("", axis, axis, (mark,)))
    notice = PlotInputs(view, DEFAULT).build({}, set()).notice
    assert notice.endswith(missing) and bool(notice) == bool(missing)


def test_only_the_cube_leaves_the_learning_curves():
    lab = DEFAULT.edit(by_name({"axes.log_x": True, "axes.log_y": True}))
    assert not render("learning-curves", lab).notice
    assert "at 0" in render("learning-curves", lab.edit(Shared.weights.to("cube"))).notice
