"""What the slowest scenes leave out during a drag."""

import numpy as np
import pytest

from app.model.lab import DEFAULT, Shared
from app.model.settings import by_name
from app.plotting.marks import Shade
from app.running.experiment import Computed
from app.running.scheduler import Scheduler
from app.scenes.registry import VIEWS
from app.scenes.render import PlotInputs, render
from app.topics.line_learner.this_run import LINE_RUN
from app.topics.perceptron.message_passing_run import WATCHED
from app.topics.real_data.training import STUDENTS

DRAFT = Shared.draft.to(True)


def test_fewer_students_make_nearly_the_same_errors():
    lab = DEFAULT.edit(by_name({"real.examples": 100}))
    exact, draft = STUDENTS.final(lab), STUDENTS.final(lab.put(DRAFT))
    assert len(draft.weights) < len(exact.weights) and not draft.notices
    assert draft.gibbs_error == pytest.approx(exact.gibbs_error, abs=0.015)


def test_the_same_students_vote_during_a_stroke_and_after_it():
    lab = DEFAULT.put(by_name({"real.strokes": ((0.2, 0.2, 0.0), (0.7, 0.8, 1.0))}))
    during, after = render("real-network", lab.put(DRAFT)), render("real-network", lab)
    assert during.columns["vote"].tolist() == after.columns["vote"].tolist()


@pytest.mark.parametrize("count", [10, 150])
def test_a_draft_of_the_traces_follows_the_exact_ones(count):
    lab = DEFAULT.edit(by_name({"data.count": count, "noise": 0.1, "line.beta": 1}))
    exact, draft = LINE_RUN.final(lab), LINE_RUN.final(lab.put(DRAFT))
    assert draft["ln_z"] == pytest.approx(exact["ln_z"], abs=0.3)


def draft_and_exact(view, settings):
    lab = DEFAULT.edit(by_name(settings))
    return render(view, lab.put(DRAFT)), render(view, lab)


@pytest.mark.parametrize(
    ("view", "settings"),
    [
        ("hidden-layer", {"network.m": 20, "noise": 0.1}),
        ("hidden-layer", {"network.steps": 3}),
        ("hidden-layer", {"network.step": 1234}),
        ("learning-curves", {"noise": 0.1, "simulation.assumed_noise": 0.3}),
        ("wrong-noise", {"noise": 0.2, "alpha": 5}),
    ],
)
def test_a_draft_has_points_of_the_exact_curves_and_the_same_values(view, settings):
    draft, exact = draft_and_exact(view, settings)
    assert draft.values == exact.values
    for rough, fine in zip(draft.marks, exact.marks, strict=True):
        shared = np.isin(fine.x, rough.x)
        assert rough.y[np.isin(rough.x, fine.x)] == pytest.approx(fine.y[shared], rel=1e-3)
        assert shared.any() or not len(fine.x)


def shade_at(plot, x, y):
    """The value of the one Shade at this place."""
    shades = (mark for mark in plot.marks if isinstance(mark, Shade))
    (shade,) = (each for each in shades if each.x[0] < x < each.x[1] and each.y[0] < y < each.y[1])
    rows, columns = shade.values.shape
    row, column = np.interp(y, shade.y, (0, rows)), np.interp(x, shade.x, (0, columns))
    return shade.values[int(row), int(column)]


@pytest.mark.parametrize(
    ("view", "settings"), [("hidden-diagram", {"network.units": 7}), ("real-divided", {})]
)
def test_joined_pictures_lie_where_the_separate_ones_do(view, settings):
    lab = DEFAULT.edit(by_name(settings))
    inputs = PlotInputs(VIEWS[view], lab)
    results = {key: Computed().get(request) for key, request in inputs.requests.items()}
    exact = inputs.build(results, set())
    draft = PlotInputs(VIEWS[view], lab.put(DRAFT)).build(results, set())
    assert len(draft.marks) < len(exact.marks)
    for shade in (mark for mark in exact.marks if isinstance(mark, Shade)):
        for across, up in ((0.3, 0.7), (0.54, 0.18)):
            place = np.interp(across, (0, 1), shade.x), np.interp(up, (0, 1), shade.y)
            assert shade_at(draft, *place) == shade_at(exact, *place)


def test_the_watched_run_starts_when_the_pointer_rests():
    now = [0.0]
    scheduler = Scheduler(lambda _: {"run": WATCHED.of(DEFAULT)}, pytest.fail, lambda: now[0])
    scheduler.edited(dragging=True)
    assert scheduler.advance() and not scheduler.jobs
    now[0] = 1.0
    scheduler.advance()
    assert len(scheduler.jobs) == 1


@pytest.mark.parametrize(
    ("view", "need", "setting", "values"),
    [
        ("line-trained", "theory", "line.degree", (1, 2)),
        ("family-vote", "vote", "curved.degree", (1, 2)),
        ("line-questions", "split", "data.count", (10, 20)),
        ("real-network", "students", "real.examples", (5, 10)),
    ],
)
def test_a_slow_step_waits_until_the_pointer_rests(view, need, setting, values):
    now = [0.0]
    first, second = (DEFAULT.edit(by_name({setting: value})) for value in values)
    labs = [first]

    def wanted(draft):
        return {need: VIEWS[view].requests(labs[-1].put(Shared.draft.to(draft)))[need]}

    scheduler = Scheduler(wanted, pytest.fail, lambda: now[0])
    scheduler.advance()
    scheduler.jobs[0].work(np.inf)
    scheduler.advance()
    labs.append(second)
    scheduler.edited(dragging=True)
    assert scheduler.advance() and not scheduler.jobs and scheduler.is_behind(need)
    now[0] = 1.0
    scheduler.advance()
    assert len(scheduler.jobs) == 1


def test_new_points_are_drawn_without_the_border_that_was_learnt_from_the_old_ones():
    view = VIEWS["line-questions"]
    before = PlotInputs(view, DEFAULT.edit(by_name({"data.count": 10})))
    results = {key: Computed().get(request) for key, request in before.requests.items()}
    after = PlotInputs(view, DEFAULT.edit(by_name({"data.count": 20}))).build(results, set())
    assert "bayes" in {mark.name for mark in before.build(results, set()).marks}
    assert "bayes" not in {mark.name for mark in after.marks}
    assert sum(len(mark.x) for mark in after.marks) == 20
