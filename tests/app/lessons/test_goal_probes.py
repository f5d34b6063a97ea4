"""The author is warned of a goal whose number the student cannot alter."""

import json

import pytest

from app import lessons
from app.data.table_settings import TableData
from app.homework.hand_out import warnings_of
from app.homework.printing.solving import Solver
from app.lessons.editing.computed_warnings import FindingsInputs
from app.lessons.goal_probes import GoalProbes

AT_CURSOR = "of learning-curves with curves.alpha={alpha}"
WARNING = "The goal's number stayed the same"


@pytest.mark.parametrize(
    ("recipe", "may_set", "is_warned"),
    [
        (f"delta_bayes {AT_CURSOR}", ["curves.committee", "axes.alpha_max"], True),
        (f"delta_bayes {AT_CURSOR}", ["curves.committee", "alpha"], False),
        (f"delta_bayes {AT_CURSOR}", ["weights"], False),
        ("delta_bayes of learning-curves", ["curves.committee"], True),
        ("delta_bayes of learning-curves", ["axes.alpha_max"], False),  # it moves the last row
    ],
)
def test_the_editor_and_hand_out_warn_if_no_setting_alters_the_number(
    tmp_path, recipe, may_set, is_warned
):
    path = tmp_path / "goal.toml"
    path.write_text(
        f"""version = 3
        [[step]]
        set.view.scene = "learning-curves"
        ask = "Lower the error."
        goal = "{recipe}"
        may_set = {json.dumps(may_set)}
        at_most = 0.001
        """,
        "utf-8",
    )
    lesson = lessons.load(path)
    solver = Solver()
    assert (f"Step 1: {WARNING}" in " ".join(warnings_of(lesson, solver))) is is_warned

    (step,) = lesson.steps
    inputs = FindingsInputs(step, step)
    results = {name: solver.get(request) for name, request in inputs.requests.items()}
    assert (WARNING in inputs.findings(results).warning) is is_warned
    assert not inputs.findings(dict.fromkeys(results)).warning


def test_a_goal_of_choosing_rows_is_not_probed():
    steps = lessons.load(lessons.BUILT_IN[5]).steps
    (step,) = [each for each in steps if TableData.added in each.goal_reads]
    assert not GoalProbes(step).requests
