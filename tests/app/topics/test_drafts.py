"""What the slowest scenes leave out during a drag."""

import pytest

from app.model.lab import DEFAULT, Shared
from app.model.settings import by_name
from app.running.scheduler import Scheduler
from app.scenes.render import render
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


def test_the_watched_run_starts_when_the_pointer_rests():
    now = [0.0]
    scheduler = Scheduler(lambda _: {"run": WATCHED.of(DEFAULT)}, pytest.fail, lambda: now[0])
    scheduler.edited(dragging=True)
    assert scheduler.advance() and not scheduler.jobs
    now[0] = 1.0
    scheduler.advance()
    assert len(scheduler.jobs) == 1
