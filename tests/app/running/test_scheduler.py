"""The scheduler, with no threads and no Qt. The test sets the clock and does the jobs' work."""

import pytest

from app.model.lab import DEFAULT, Shared
from app.model.settings import by_name
from app.running.experiment import Experiment, Result
from app.running.scheduler import FRAME_SECONDS, REST_SECONDS, Scheduler


class Bench:
    def __init__(self, **seconds):
        """Each experiment reads the noise, and takes so many seconds in ten steps."""
        self.now, self.lab, self.started, self.errors = 0.0, DEFAULT, [], []
        self.experiments = {name: self._experiment(name, each) for name, each in seconds.items()}
        self.scheduler = Scheduler(self._wanted, self.errors.append, lambda: self.now)

    def _experiment(self, name, seconds):
        def compute(lab):
            draft = name == "drafted" and lab.draft
            self.started.append((name, lab.noise, "draft")[: 2 + draft])
            for _ in range(10):
                self.now += 0 if draft else seconds / 10
                yield None
            if lab.noise == 0.5:
                raise ArithmeticError
            yield Result(lab, {})

        return Experiment(name, (Shared.noise, *[Shared.draft] * (name == "drafted")), compute)

    def _wanted(self, draft):
        lab = self.lab.put(Shared.draft.to(draft))
        return {name: experiment.of(lab) for name, experiment in self.experiments.items()}

    def edit(self, dragging=False, **changes):
        """Returns whether a frame is due at once."""
        self.lab = self.lab.edit(by_name(changes))
        self.scheduler.edited(dragging)
        return self.scheduler.advance()

    def work(self):
        """Finish every job. Returns whether a frame is due."""
        for job in self.scheduler.jobs:
            while not job.ended:
                job.work(FRAME_SECONDS)
        return self.scheduler.advance()

    def settled(self):
        self.edit()
        self.work()
        self.started.clear()
        return self

    def noise_shown(self, name):
        return self.scheduler.result(name).lab.noise


def test_an_edit_waits_for_its_quick_jobs_and_is_drawn_once():
    bench = Bench(one=0.001, other=0.001).settled()
    assert [bench.edit(noise=0.1), bench.work(), bench.scheduler.advance()] == [False, True, False]
    assert bench.started == [("one", 0.1), ("other", 0.1)]
    assert bench.scheduler.idle and bench.scheduler.next_advance() is None


def test_what_was_not_read_or_is_remembered_is_not_computed():
    bench = Bench(one=0.001).settled()
    assert bench.edit(alpha=3)
    bench.edit(noise=0.1)
    bench.work()
    assert bench.edit(noise=0) and bench.noise_shown("one") == 0
    assert bench.started == [("one", 0.1)]


def test_a_frame_does_not_wait_for_ever_and_a_late_plot_says_so():
    bench = Bench(one=0.001).settled()
    assert not bench.edit(noise=0.1)
    assert bench.scheduler.next_advance() == pytest.approx(FRAME_SECONDS)
    bench.now += 1.01 * FRAME_SECONDS
    assert bench.scheduler.advance() and bench.noise_shown("one") == 0
    assert not bench.scheduler.is_behind("one")
    bench.now += REST_SECONDS
    assert bench.scheduler.is_behind("one")


def test_of_many_moves_only_the_first_and_the_latest_are_computed():
    bench = Bench(one=0.001).settled()
    for noise in (0.1, 0.2, 0.3):
        bench.edit(dragging=True, noise=noise)
    assert bench.work() and bench.noise_shown("one") == 0.1
    assert bench.work() and bench.started == [("one", 0.1), ("one", 0.3)]


def test_a_drag_gets_drafts_and_slow_work_waits_until_it_rests():
    bench = Bench(drafted=1, slow=1).settled()
    bench.edit(dragging=True, noise=0.1)
    assert bench.work() and bench.started == [("drafted", 0.1, "draft")]
    assert bench.scheduler.is_behind("slow") and not bench.scheduler.idle
    bench.now += bench.scheduler.next_advance()
    bench.scheduler.advance()
    bench.work()
    assert bench.started[1:] == [("drafted", 0.1), ("slow", 0.1)]
    assert bench.scheduler.idle and not bench.scheduler.result("drafted").lab.draft


def test_frames_leave_time_for_a_draft_that_lags():
    bench = Bench(drafted=1).settled()
    for noise in (0.1, 0.2, 0.3):
        assert not bench.edit(dragging=True, noise=noise)
        assert bench.scheduler.next_advance() == pytest.approx(FRAME_SECONDS)
        bench.now += 1.01 * FRAME_SECONDS
        assert bench.scheduler.advance()


def test_an_outdated_slow_job_is_abandoned_at_its_next_step():
    bench = Bench(slow=10).settled()
    bench.edit(noise=0.1)
    (outdated,) = bench.scheduler.jobs
    outdated.work(FRAME_SECONDS)
    bench.edit(noise=0.2)
    bench.work()
    assert outdated.seconds == pytest.approx(1) and bench.noise_shown("slow") == 0.2


def test_stop_holds_until_the_next_edit():
    bench = Bench(slow=10).settled()
    bench.edit(noise=0.1)
    bench.scheduler.stop()
    bench.work()
    assert bench.scheduler.idle and bench.scheduler.is_behind("slow") and not bench.started
    bench.edit()
    assert bench.work() and bench.noise_shown("slow") == 0.1


def test_a_failure_is_reported_once_and_not_tried_again():
    bench = Bench(one=0.001).settled()
    for _ in range(3):
        bench.edit(noise=0.5)
        bench.work()
    assert len(bench.started) == len(bench.errors) == 1 and bench.scheduler.idle
